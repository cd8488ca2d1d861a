//! What a sweep makes of each cell's horizon.

use alloc::vec::Vec;
use core::f64::consts::PI;

use super::hulls::Hulls;
use super::memory::{Across, GROUP, Memory};
use super::occluders::Occluders;
use crate::math::{atan2, higher, lower, sqrt};
use crate::sun::Disc;

/// The sun's disc has an occluder for each slice of this height: four for the real sun.
const SLICE_RAD: f32 = 0.0025;
const MOST_SLICES: usize = 24;
/// A lamp has one more occluder for each such turn of its rays along the longest shadow.
const TURN_PER_SPARE_RAD: f64 = 0.012;
const MOST_SPARES: usize = 4;
/// The tangents at which the sky view keeps occluders. They crowd where most horizons lie.
const SKY_TANGENTS: [f32; 10] = [0.01, 0.05, 0.1, 0.16, 0.24, 0.34, 0.47, 0.66, 1.0, 1.9];

/// A horizon steeper than this is sheer, and its square is still finite.
const SHEER: f32 = 1e9;

/// How the ground curves under the rays.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    /// One over the planet's radius.
    pub curvature: f64,
    /// How far from parallel the rays at the two ends of the longest shadow are: 0 under a distant
    /// sun, but not under a lamp that has one altitude everywhere.
    pub lamp_turn_rad: f64,
}

/// Some cells of one line.
pub(crate) struct Views<'a> {
    pub heights: &'a [f32],
    /// Of the whole map.
    pub lowest: f32,
    pub curvature: f32,
    /// The sine and the cosine of the aim's altitude, from the first cell on.
    pub altitude: [Across; 2],
}

pub(crate) trait Measure: Copy + Sync {
    type Memory: Memory;

    fn memory(self, groups: usize, curve: Curve) -> Self::Memory;

    /// How far under the aim a horizon still matters.
    fn margin_rad(self) -> f64;

    /// A factor on how far off in direction the rays may be.
    fn slack(self) -> f64 {
        1.0
    }

    /// Each horizon is a tangent, and −∞ where there is no ground that way.
    fn replace_horizons(self, views: &Views<'_>, horizons: &mut [f32]);

    /// What a cell of the result becomes.
    #[inline(always)]
    fn merge(self, _earlier: f32, measured: f32) -> f32 {
        measured
    }
}

/// The share of the sun's disc that is above the horizon.
#[derive(Clone, Copy)]
pub(crate) struct SunShare(pub Disc);

impl Measure for SunShare {
    type Memory = Occluders;

    fn memory(self, groups: usize, curve: Curve) -> Occluders {
        let radius = self.0.radius;
        let slices = (libm::ceilf(2.0 * radius / SLICE_RAD) as usize).clamp(1, MOST_SLICES);
        let middle = |slice: usize| radius * ((2 * slice + 1) as f32 / slices as f32 - 1.0);
        // The older a lamp's shadow, the faster it falls, so a lower one may yet overtake it.
        let spares = ((curve.lamp_turn_rad / TURN_PER_SPARE_RAD) as usize).min(MOST_SPARES);
        let steeper = |spare: usize| {
            radius + curve.lamp_turn_rad as f32 * (spare + 1) as f32 / (2 * spares + 1) as f32
        };
        let angles = (0..slices).map(middle).chain((0..spares).map(steeper));
        Occluders::new(groups, curve.curvature, angles.collect())
    }

    fn margin_rad(self) -> f64 {
        self.0.radius.into()
    }

    #[inline(always)]
    fn replace_horizons(self, views: &Views<'_>, horizons: &mut [f32]) {
        let Views { heights, lowest, curvature, altitude: [sine, cosine] } = *views;
        let radius = self.0.radius;
        if sine.first.min(sine.of(heights.len() as f32)) <= radius {
            // The horizon of the lowest ground, which goes on past the map.
            for (horizon, height) in horizons.iter_mut().zip(heights) {
                *horizon = higher(*horizon, -sqrt(2.0 * curvature * (height - lowest)));
            }
        }
        let mut index = 0;
        for (horizon, height) in horizons.iter_mut().zip(heights) {
            let tangent = lower(SHEER, higher(-SHEER, *horizon));
            let clearance = sine.of(index as f32) - cosine.of(index as f32) * tangent;
            index = i32::wrapping_add(index, 1);
            // The sine of the sun's angle over the horizon, or NaN if the cell is missing.
            *horizon = clearance / sqrt(1.0 + tangent * tangent) + 0.0 * height;
        }
        for group in horizons.as_chunks_mut::<GROUP>().0 {
            // Few groups meet the edge of a shadow, and the disc's share is slow to work out.
            let is_on_edge = group.iter().fold(false, |any, sine| any | (sine.abs() < radius));
            if is_on_edge {
                group.iter_mut().for_each(|sine| *sine = self.0.share(small_angle(*sine)));
            } else {
                group
                    .iter_mut()
                    .for_each(|sine| *sine = if *sine < 0.0 { 0.0 } else { 1.0 + 0.0 * *sine });
            }
        }
    }
}

/// The arcsine, within 4e-6 up to the largest sun's radius.
#[inline(always)]
fn small_angle(sine: f32) -> f32 {
    let square = sine * sine;
    sine * (1.0 + square * (1.0 / 6.0 + square * (3.0 / 40.0)))
}

/// The horizon's angle in degrees.
#[derive(Clone, Copy)]
pub(crate) struct HorizonAngle;

impl Measure for HorizonAngle {
    type Memory = Hulls;

    fn memory(self, groups: usize, curve: Curve) -> Hulls {
        Hulls::new(groups, curve.curvature)
    }

    fn margin_rad(self) -> f64 {
        PI / 2.0
    }

    #[inline(always)]
    fn replace_horizons(self, views: &Views<'_>, horizons: &mut [f32]) {
        for (horizon, height) in horizons.iter_mut().zip(views.heights) {
            *horizon = atan2(*horizon, 1.0).to_degrees() + 0.0 * height;
        }
    }
}

/// One term of the mean of `1 − sin(horizon)`.
#[derive(Clone, Copy)]
pub(crate) struct OpenSky {
    pub is_first: bool,
    /// What the sum is then divided by: 1 until the last term.
    pub divisor: f32,
}

impl Measure for OpenSky {
    type Memory = Occluders;

    fn memory(self, groups: usize, curve: Curve) -> Occluders {
        Occluders::new(groups, curve.curvature, Vec::from(SKY_TANGENTS))
    }

    fn margin_rad(self) -> f64 {
        0.0
    }

    /// A mean over all directions hardly depends on where each one points.
    fn slack(self) -> f64 {
        8.0
    }

    #[inline(always)]
    fn replace_horizons(self, views: &Views<'_>, horizons: &mut [f32]) {
        for (horizon, height) in horizons.iter_mut().zip(views.heights) {
            let tangent = lower(SHEER, higher(0.0, *horizon));
            *horizon = 1.0 - tangent / sqrt(1.0 + tangent * tangent) + 0.0 * height;
        }
    }

    #[inline(always)]
    fn merge(self, earlier: f32, measured: f32) -> f32 {
        (if self.is_first { measured } else { earlier + measured }) / self.divisor
    }
}
