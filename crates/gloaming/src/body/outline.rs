//! The body's edge in the picture.

use std::f64::consts::TAU;

use super::surface::Surface;
use super::{BodySettings, Vector};
use crate::error::Error;

/// The ellipse that fits an outline, from its harmonics 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutlineFit {
    /// From the body's centre to the ellipse's, with y up.
    pub offset_px: [f64; 2],
    /// Its semi-axes along x and y.
    pub radii_px: [f64; 2],
    /// The outline's standard deviation, as a share of the body's radius.
    pub rms: f64,
}

/// Places are in pixels from the centre, with y up.
#[derive(Debug)]
pub(super) struct Silhouette {
    semi_axes_px: [f64; 2],
    /// At even longitudes, once the semi-axes are divided out.
    radii: Vec<f64>,
    range: [f64; 2],
}

impl Silhouette {
    pub fn through(points: &[Vector], settings: &BodySettings) -> Self {
        let [a, b, _] = settings.semi_axes_px;
        Self::new(points.iter().map(|[x, y, _]| libm::hypot(x / a, y / b)).collect(), settings)
    }

    pub fn of_limb(surface: &Surface, settings: &BodySettings) -> Result<Self, Error> {
        let steps = (4.0 * 360.0 / surface.resolution_deg) as usize;
        Ok(Self::new(
            surface.relief.limb_table(steps)?[..steps].iter().map(|h| 1.0 + h).collect(),
            settings,
        ))
    }

    fn new(radii: Vec<f64>, settings: &BodySettings) -> Self {
        let range = [f64::min, f64::max].map(|pick| radii.iter().copied().fold(radii[0], pick));
        Self { semi_axes_px: [settings.semi_axes_px[0], settings.semi_axes_px[1]], radii, range }
    }

    pub fn extent_px(&self) -> [f64; 2] {
        self.semi_axes_px.map(|semi_axis| semi_axis * self.range[1])
    }

    pub fn divided(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x / self.semi_axes_px[0], y / self.semi_axes_px[1]]
    }

    pub fn is_well_inside(&self, place: [f64; 2], margin_px: f64) -> bool {
        let (radius, per_px) = self.radius(place);
        radius + margin_px * per_px < self.range[0]
            || (radius < self.range[1] && self.depth_px(place) > margin_px)
    }

    pub fn is_well_outside(&self, place: [f64; 2], margin_px: f64) -> bool {
        let (radius, per_px) = self.radius(place);
        radius - margin_px * per_px > self.range[1] || self.depth_px(place) < -margin_px
    }

    /// How far inside the outline a place is.
    pub fn depth_px(&self, place: [f64; 2]) -> f64 {
        let ([x, y], (radius, per_px), count) =
            (self.divided(place), self.radius(place), self.radii.len());
        let position = (libm::atan2(y, x) / TAU + 1.0) * count as f64;
        let (before, after) =
            (self.radii[position as usize % count], self.radii[(position as usize + 1) % count]);
        (before + (after - before) * position.fract() - radius) / per_px
    }

    /// The divided place, nearer the centre by some pixels.
    pub fn moved_inward(&self, place: [f64; 2], by_px: f64) -> [f64; 2] {
        let (radius, per_px) = self.radius(place);
        self.divided(place).map(|part| part * (1.0 - by_px * per_px / radius).max(0.0))
    }

    /// The divided place's distance from the centre, and how much of that one pixel is there.
    fn radius(&self, place: [f64; 2]) -> (f64, f64) {
        let length = |[x, y]: [f64; 2]| (x * x + y * y).sqrt();
        let radius = length(self.divided(place));
        if radius == 0.0 {
            (1e-9, 1.0 / self.semi_axes_px[0])
        } else {
            (radius, length(self.divided(self.divided(place))) / radius)
        }
    }

    pub fn fit(&self) -> OutlineFit {
        let ([a, b], count) = (self.semi_axes_px, self.radii.len() as f64);
        let harmonic = |wave: fn(f64) -> f64, order: f64| {
            let terms = self
                .radii
                .iter()
                .zip(0..)
                .map(|(radius, k)| radius * wave(order * TAU * f64::from(k) / count));
            2.0 * terms.sum::<f64>() / count
        };
        let (mean, stretch) = (0.5 * harmonic(libm::cos, 0.0), harmonic(libm::cos, 2.0));
        let variance =
            self.radii.iter().map(|radius| (radius - mean) * (radius - mean)).sum::<f64>() / count;
        OutlineFit {
            offset_px: [a * harmonic(libm::cos, 1.0), b * harmonic(libm::sin, 1.0)],
            radii_px: [a * (mean + stretch), b * (mean - stretch)],
            rms: variance.sqrt(),
        }
    }
}
