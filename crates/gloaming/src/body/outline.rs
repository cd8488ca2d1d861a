//! The body's edge in the picture.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::ellipse::Ellipse;
use super::shape::Shape;
use super::view::{View, turns};
use crate::error::Error;
use crate::rows::map_in_order;

/// The coarsest and the finest step between samples of the outline, in degrees.
const STEPS_DEG: [f64; 2] = [0.25, 0.1];

/// The ellipse that fits an outline: what is left has no harmonics 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OutlineFit {
    /// From the body's centre to the ellipse's, with y up.
    pub offset_px: [f64; 2],
    /// Its semi-axes: the one nearer to x, and the one nearer to y.
    pub radii_px: [f64; 2],
    /// How far those are turned clockwise from x and y, from −45 to 45.
    pub tilt_deg: f64,
    /// The outline's standard deviation, as a share of the smooth body's.
    pub rms: f64,
}

/// The outline on even meridians, anticlockwise from the right.
#[derive(Clone, Debug)]
pub(super) struct Silhouette {
    view: View,
    /// How far out along each spoke it lies.
    reaches: Vec<f64>,
}

impl Silhouette {
    /// The farthest that any ground reaches.
    pub fn of_surface(shape: &Shape, view: View) -> Self {
        let quarter = steps_in_a_quarter(shape);
        let step = FRAC_PI_2 / quarter as f64;
        let [first, last] = view.limb_zone(shape.radii).map(|angle| (angle / step) as usize);
        let turns = turns(first.saturating_sub(1)..last + 3, step);
        let reaches = map_in_order(0..4 * quarter, |index| {
            let meridian = view.meridian(index as f64 / (4 * quarter) as f64);
            let directions: Vec<_> = turns.iter().map(|&turn| meridian.direction(turn)).collect();
            let mut heights = vec![0.0; turns.len()];
            shape.sample(&directions, &mut heights, None);
            let reach = |(&turn, height): (_, f32)| meridian.reach(turn, 1.0 + f64::from(height));
            summit(&turns.iter().zip(heights).map(reach).collect::<Vec<_>>())
        });
        Self { view, reaches }
    }

    /// The relief's own profile on the equator, for the default camera.
    pub fn of_limb(shape: &Shape, view: View) -> Result<Self, Error> {
        let count = (16 * steps_in_a_quarter(shape)).max(8 * shape.relief.harmonics().max_degree());
        let reaches = shape.relief.limb_table(count)?[..count].iter().map(|h| 1.0 + h).collect();
        Ok(Self { view, reaches })
    }

    /// At any share of a turn from 0 up.
    pub fn reach_at(&self, turns: f64) -> f64 {
        let count = self.reaches.len();
        let position = turns * count as f64;
        let before = self.reaches[position as usize % count];
        let after = self.reaches[(position as usize + 1) % count];
        before + (after - before) * position.fract()
    }

    /// In pixels from the centre, with y up.
    pub fn points(&self) -> impl ExactSizeIterator<Item = [f64; 2]> + '_ {
        self.reaches
            .iter()
            .enumerate()
            .map(|(index, reach)| self.view.meridian(self.turns(index)).spoke.map(|px| px * reach))
    }

    /// With the longest reach taken for every spoke, so that it hardly changes as a body turns.
    pub fn extent_px(&self) -> [f64; 2] {
        let longest = self.reaches.iter().copied().fold(0.0, f64::max);
        self.spokes().map(|[first, second]| longest * libm::hypot(first, second))
    }

    pub fn fit(&self) -> OutlineFit {
        let ellipse = Ellipse::through(&self.reaches).mapped(self.spokes());
        let (radii_px, tilt) = ellipse.axes();
        let shares: Vec<f64> = (self.reaches.iter().enumerate())
            .map(|(index, reach)| reach / self.smooth_reach(self.turns(index)))
            .collect();
        let rms = ndarray::aview1(&shares).std(0.0);
        OutlineFit { offset_px: ellipse.centre, radii_px, tilt_deg: -tilt.to_degrees(), rms }
    }

    fn turns(&self, index: usize) -> f64 {
        index as f64 / self.reaches.len() as f64
    }

    /// The matrix that takes a cosine and a sine to their spoke.
    fn spokes(&self) -> [[f64; 2]; 2] {
        let [first, second] = [0.0, 0.25].map(|turns| self.view.meridian(turns).spoke);
        [[first[0], second[0]], [first[1], second[1]]]
    }

    /// That of a body with no relief, where the line of sight touches the unit circle.
    fn smooth_reach(&self, turns: f64) -> f64 {
        let meridian = self.view.meridian(turns);
        let cos = meridian.approach[1];
        meridian.reach([(1.0 - cos * cos).sqrt(), cos], 1.0)
    }
}

/// `h` where the plane through the centre, square to the axis, cuts the ground.
pub(super) fn limb_heights(shape: &Shape, view: &View, count: usize) -> Vec<f64> {
    let on_limb = |index: usize| view.meridian(index as f64 / count as f64).direction([1.0, 0.0]);
    shape.heights(&(0..count).map(on_limb).collect::<Vec<_>>()).into_iter().map(f64::from).collect()
}

fn steps_in_a_quarter(shape: &Shape) -> usize {
    let [coarsest, finest] = STEPS_DEG.map(f64::to_radians);
    (0.25 * TAU / shape.relief_detail().clamp(finest, coarsest)).round() as usize
}

/// The top of a parabola through the greatest value and its neighbours.
fn summit(values: &[f64]) -> f64 {
    let three = values.windows(3).max_by(|a, b| a[1].total_cmp(&b[1])).unwrap_or(values);
    let slope = 0.5 * (three[2] - three[0]);
    let bend = three[2] + three[0] - 2.0 * three[1];
    let offset = if bend < 0.0 { (-slope / bend).clamp(-1.0, 1.0) } else { 0.0 };
    three[1] + offset * (slope + 0.5 * offset * bend)
}
