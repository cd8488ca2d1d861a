//! A cubic B-spline over colatitude and longitude.

use std::f64::consts::{FRAC_PI_2, PI};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};
use ndarray::{Array2, s};

use crate::parallel;

/// The points repeated beyond each edge, so that no sample needs to wrap an index.
pub(super) const MARGIN: usize = 3;
/// The points whose places are found together, in vectors, before their values are fetched.
const CHUNK: usize = 128;

/// Row `i` is at colatitude `i + 0.5` steps, and column `j` at longitude `j` steps.
#[derive(Debug)]
pub(super) struct Spline {
    points: Vec<f32>,
    width: usize,
    rows: usize,
    pub level: Level,
    /// The spline is a weighted mean of its points, so no value lies outside these.
    pub bounds: [f32; 2],
}

/// Colatitude and longitude in half turns: `0..=1` and `0..=2`, or NaN.
pub(super) type Angles = [f64; 2];

#[inline(always)]
pub(super) fn from_degrees([latitude, longitude]: [f64; 2]) -> Angles {
    let wrapped = |half_turns: f64| half_turns - 2.0 * (0.5 * half_turns).floor();
    let colatitude = wrapped(0.5 - latitude / 180.0);
    let is_over_pole = colatitude > 1.0;
    let longitude = wrapped(longitude / 180.0 + if is_over_pole { 1.0 } else { 0.0 });
    [if is_over_pole { 2.0 - colatitude } else { colatitude }, longitude]
}

#[inline(always)]
pub(super) fn from_direction([x, y, z]: [f64; 3]) -> Angles {
    let from_axis = (x * x + y * y).sqrt();
    let longitude = upper_atan2(y.abs(), x);
    let colatitude = if from_axis + z.abs() > 0.0 { upper_atan2(from_axis, z) } else { f64::NAN };
    [colatitude, if y < 0.0 { 2.0 - longitude } else { longitude }]
}

/// The angle of `(x, y)` in half turns, for `y ≥ 0`, within 2e-8. Abramowitz and Stegun 4.4.49.
#[inline(always)]
fn upper_atan2(y: f64, x: f64) -> f64 {
    const TERMS: [f64; 8] = [
        -0.0161657367,
        0.0429096138,
        -0.0752896400,
        0.1065626393,
        -0.1420889944,
        0.1999355085,
        -0.3333314528,
        1.0,
    ];
    let steep = y > x.abs();
    let (short, long) = if steep { (x.abs(), y) } else { (y, x.abs()) };
    let ratio = short / (long + f64::MIN_POSITIVE);
    let octant = ratio * TERMS.iter().fold(0.0028662257, |sum, term| sum * (ratio * ratio) + term);
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }) * (1.0 / PI)
}

/// The weights of four points in a row, for a place `t` of the way from the second to the third.
#[inline(always)]
fn weights<S: Simd>(simd: S, t: f32) -> f32x4<S> {
    let lanes = |values: [f32; 4]| f32x4::simd_from(simd, values.map(|value| value / 6.0));
    ((lanes([-1.0, 3.0, -3.0, 1.0]) * t + lanes([3.0, -6.0, 3.0, 0.0])) * t
        + lanes([-3.0, 0.0, 3.0, 0.0]))
        * t
        + lanes([1.0, 4.0, 1.0, 0.0])
}

#[inline(always)]
fn weight_slopes<S: Simd>(simd: S, t: f32) -> f32x4<S> {
    let lanes = |values: [f32; 4]| f32x4::simd_from(simd, values);
    (lanes([-0.5, 1.5, -1.5, 0.5]) * t + lanes([1.0, -2.0, 1.0, 0.0])) * t
        + lanes([-0.5, 0.0, 0.5, 0.0])
}

#[inline(always)]
fn blend<S: Simd>([a, b, c, d]: [f32x4<S>; 4], down: f32x4<S>, across: f32x4<S>) -> f32 {
    let terms = ((a * down[0] + b * down[1]) + (c * down[2] + d * down[3])) * across;
    (terms[0] + terms[2]) + (terms[1] + terms[3])
}

/// The least and the greatest of 0 and a ring's points, of which there is a multiple of 16.
fn extremes(ring: &[f32]) -> [f32; 2] {
    let mut lowest = [0.0_f32; 16];
    let mut highest = [0.0_f32; 16];
    for run in ring.as_chunks::<16>().0 {
        for lane in 0..16 {
            lowest[lane] = if run[lane] < lowest[lane] { run[lane] } else { lowest[lane] };
            highest[lane] = if run[lane] > highest[lane] { run[lane] } else { highest[lane] };
        }
    }
    [lowest.into_iter().fold(0.0, f32::min), highest.into_iter().fold(0.0, f32::max)]
}

impl Spline {
    /// Fills the margins of `points`.
    pub fn new(mut points: Array2<f32>, level: Level) -> Self {
        let rows = points.nrows() - 2 * MARGIN;
        let width = points.ncols();
        let columns = width - 2 * MARGIN;
        // Over a pole lies the other side of the same rings.
        for beyond in 0..MARGIN {
            for (to, from) in [
                (MARGIN - 1 - beyond, MARGIN + beyond),
                (MARGIN + rows + beyond, MARGIN + rows - 1 - beyond),
            ] {
                let mut ring = points.slice(s![from, MARGIN..MARGIN + columns]).to_vec();
                ring.rotate_left(columns / 2);
                points.slice_mut(s![to, MARGIN..MARGIN + columns]).assign(&ndarray::aview1(&ring));
            }
        }
        let (mut points, _) = points.into_raw_vec_and_offset();
        let extremes = parallel::map(
            points.chunks_exact_mut(width),
            || (),
            |(), _, row| {
                row.copy_within(columns..columns + MARGIN, 0);
                row.copy_within(MARGIN..2 * MARGIN, MARGIN + columns);
                extremes(&row[MARGIN..MARGIN + columns])
            },
        );
        let bounds = extremes.into_iter().fold([0.0_f32; 2], |[lowest, highest], [low, high]| {
            [lowest.min(low), highest.max(high)]
        });
        // With room for the rounding of the weights.
        Self { points, width, rows, level, bounds: bounds.map(|bound| bound * 1.00001) }
    }

    /// Radians between neighbouring points.
    pub fn step(&self) -> f64 {
        PI / self.rows as f64
    }

    /// The index of the first of the sixteen points around a place, and where it lies among them.
    #[inline(always)]
    fn locate(&self, [colatitude, longitude]: Angles) -> (u32, f32, f32) {
        let row = colatitude * self.rows as f64 + (MARGIN as f64 - 1.5);
        let column = longitude * self.rows as f64 + (MARGIN as f64 - 1.0);
        let index = row.floor() * self.width as f64 + column.floor();
        // Adding 2⁵² leaves the integer in the low bits; a cast would not vectorise.
        let index =
            (if index >= 0.0 { index } else { 0.0 } + 4_503_599_627_370_496.0).to_bits() as u32;
        (index, (row - row.floor()) as f32, (column - column.floor()) as f32)
    }

    #[inline(always)]
    fn around<S: Simd>(&self, simd: S, index: u32) -> [f32x4<S>; 4] {
        let points = &self.points[index as usize..][..3 * self.width + 4];
        let row = |row: usize| f32x4::from_slice(simd, &points[row * self.width..][..4]);
        [row(0), row(1), row(2), row(3)]
    }

    /// The value times `scale` at each point, whose place `angles` finds.
    #[inline(always)]
    pub fn sample<P: Copy>(
        &self,
        points: &[P],
        angles: impl Fn(P) -> Angles,
        scale: f32,
        out: &mut [f32],
    ) {
        dispatch!(self.level, simd => self.sample_in_chunks(simd, points, &angles, scale, out));
    }

    /// The rise per radian of colatitude, and per radian of longitude.
    pub fn derivatives(&self, angles: Angles) -> [f64; 2] {
        let rises = dispatch!(self.level, simd => self.rises(simd, angles));
        rises.map(|rise| f64::from(rise) / self.step())
    }

    #[inline(always)]
    fn sample_in_chunks<S: Simd, P: Copy>(
        &self,
        simd: S,
        points: &[P],
        angles: &impl Fn(P) -> Angles,
        scale: f32,
        out: &mut [f32],
    ) {
        // One point would spend most of its time clearing the arrays below.
        if let ([point], [out]) = (points, &mut *out) {
            let (index, down, across) = self.locate(angles(*point));
            *out = scale * self.value(simd, index, down, across);
            return;
        }
        let mut indices = [0; CHUNK];
        let mut downs = [0.0; CHUNK];
        let mut acrosses = [0.0; CHUNK];
        for (points, out) in points.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            for (i, &point) in (0..CHUNK).zip(points) {
                (indices[i], downs[i], acrosses[i]) = self.locate(angles(point));
            }
            for (i, out) in (0..CHUNK).zip(out) {
                *out = scale * self.value(simd, indices[i], downs[i], acrosses[i]);
            }
        }
    }

    #[inline(always)]
    fn value<S: Simd>(&self, simd: S, index: u32, down: f32, across: f32) -> f32 {
        blend(self.around(simd, index), weights(simd, down), weights(simd, across))
    }

    /// Southward and eastward, for each step of the grid.
    #[inline(always)]
    fn rises<S: Simd>(&self, simd: S, angles: Angles) -> [f32; 2] {
        let (index, down, across) = self.locate(angles);
        let points = self.around(simd, index);
        // The common part has no slope, and would only add its rounding.
        let points = [0, 1, 2, 3].map(|row| points[row] - points[1][1]);
        let southward = blend(points, weight_slopes(simd, down), weights(simd, across));
        let eastward = blend(points, weights(simd, down), weight_slopes(simd, across));
        [southward, eastward]
    }
}
