//! What a sweep makes of each cell's horizon.

use alloc::vec::Vec;
use core::f64::consts::PI;

use super::hulls::Hulls;
use super::memory::{Across, GROUP, Memory};
use super::occluders::Occluders;
use crate::math::{atan2, higher, lower, sqrt};
use crate::sun::Disc;
use crate::tally::{Moment, Tally};

/// The sun's disc has an occluder for each slice of this height: four for the real sun.
const SLICE_RAD: f32 = 0.0025;
const MOST_SLICES: usize = 24;
/// A lamp has one more occluder for each such turn of its rays along the longest shadow.
pub(crate) const TURN_PER_SPARE_RAD: f64 = 0.012;
const MOST_SPARES: usize = 4;
/// Where on the sun's disc a tally keeps occluders.
const TALLY_RADII: [f32; 3] = [-0.6, 0.0, 0.6];
/// A smaller share of the sun is not its first or last.
const LEAST_SHOWN: f32 = 0.05;
/// The tangents at which the sky view keeps occluders. They crowd where most horizons lie.
const SKY_TANGENTS: [f32; 10] = [0.01, 0.05, 0.1, 0.16, 0.24, 0.34, 0.47, 0.66, 1.0, 1.9];

/// A mean over all directions hardly depends on where each one points.
const MEAN_SLACK: f64 = 8.0;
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
    /// The level of the ground past the map, less the height of the eye.
    pub floor: f32,
    pub curvature: f32,
    /// The sine and the cosine of the aim's altitude, from the first cell on.
    pub altitude: [Across; 2],
}

impl Views<'_> {
    /// A missing cell stays so.
    #[inline(always)]
    fn replace_each(&self, horizons: &mut [f32], measure: impl Fn(f32) -> f32) {
        for (horizon, height) in horizons.iter_mut().zip(self.heights) {
            *horizon = measure(*horizon) + 0.0 * height;
        }
    }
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
        let Views { heights, floor, curvature, altitude: [sine, cosine] } = *views;
        let radius = self.0.radius;
        if sine.first.min(sine.of(heights.len() as f32)) <= radius {
            // The horizon of the ground past the map.
            for (horizon, height) in horizons.iter_mut().zip(heights) {
                *horizon = higher(*horizon, -sqrt(2.0 * curvature * higher(0.0, height - floor)));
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

/// One moment of a [`Tally`].
#[derive(Clone, Copy)]
pub(crate) struct SunTally(pub Tally, pub Moment);

impl Measure for SunTally {
    type Memory = Occluders;

    /// A sum needs the middle of a shadow's edge, and not its shape.
    fn memory(self, groups: usize, curve: Curve) -> Occluders {
        let radius = self.1.sun.disc.radius;
        Occluders::new(groups, curve.curvature, Vec::from(TALLY_RADII.map(|radii| radii * radius)))
    }

    fn margin_rad(self) -> f64 {
        SunShare(self.1.sun.disc).margin_rad()
    }

    #[inline(always)]
    fn replace_horizons(self, views: &Views<'_>, horizons: &mut [f32]) {
        SunShare(self.1.sun.disc).replace_horizons(views, horizons);
    }

    /// The sun is taken to show for its share of a moment: at the end of the first, and at the start
    /// of the last.
    #[inline(always)]
    fn merge(self, earlier: f32, share: f32) -> f32 {
        let start = self.1.start as f32;
        let duration = self.1.duration as f32;
        let shows = share > LEAST_SHOWN;
        let first =
            if shows & earlier.is_nan() { start + duration * (1.0 - share) } else { earlier };
        let last = if shows { start + duration * share } else { earlier };
        let timed = if self.0 == Tally::First { first } else { last };
        if self.0 == Tally::Sum { earlier + duration * share } else { timed }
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
        views.replace_each(
            horizons,
            #[inline(always)]
            |horizon| atan2(horizon, 1.0).to_degrees(),
        );
    }
}

/// One term of a mean over directions.
#[derive(Clone, Copy)]
pub(crate) struct Mean {
    pub index: usize,
    pub count: usize,
}

impl Mean {
    #[inline(always)]
    fn merge(self, earlier: f32, measured: f32) -> f32 {
        let divisor = if self.index + 1 == self.count { self.count as f32 } else { 1.0 };
        (if self.index == 0 { measured } else { earlier + measured }) / divisor
    }
}

/// `1 − sin(horizon)`, with a horizon under 0 taken as 0.
#[inline(always)]
pub(crate) fn open_sky(horizon: f32) -> f32 {
    let tangent = lower(SHEER, higher(0.0, horizon));
    1.0 - tangent / sqrt(1.0 + tangent * tangent)
}

/// From the zenith down to a horizon. Where there is no ground it is taken to be level.
#[inline(always)]
pub(crate) fn zenith_degrees(horizon: f32) -> f32 {
    atan2(1.0, if horizon == f32::NEG_INFINITY { 0.0 } else { horizon }).to_degrees()
}

/// The mean of [`open_sky`].
#[derive(Clone, Copy)]
pub(crate) struct OpenSky(pub Mean);

impl Measure for OpenSky {
    type Memory = Occluders;

    fn memory(self, groups: usize, curve: Curve) -> Occluders {
        Occluders::new(groups, curve.curvature, Vec::from(SKY_TANGENTS))
    }

    fn margin_rad(self) -> f64 {
        0.0
    }

    fn slack(self) -> f64 {
        MEAN_SLACK
    }

    #[inline(always)]
    fn replace_horizons(self, views: &Views<'_>, horizons: &mut [f32]) {
        views.replace_each(horizons, open_sky);
    }

    #[inline(always)]
    fn merge(self, earlier: f32, measured: f32) -> f32 {
        self.0.merge(earlier, measured)
    }
}

/// The mean of [`zenith_degrees`].
#[derive(Clone, Copy)]
pub(crate) struct ZenithAngle(pub Mean);

impl Measure for ZenithAngle {
    type Memory = Hulls;

    fn memory(self, groups: usize, curve: Curve) -> Hulls {
        HorizonAngle.memory(groups, curve)
    }

    fn margin_rad(self) -> f64 {
        HorizonAngle.margin_rad()
    }

    fn slack(self) -> f64 {
        MEAN_SLACK
    }

    #[inline(always)]
    fn replace_horizons(self, views: &Views<'_>, horizons: &mut [f32]) {
        views.replace_each(horizons, zenith_degrees);
    }

    #[inline(always)]
    fn merge(self, earlier: f32, measured: f32) -> f32 {
        self.0.merge(earlier, measured)
    }
}
