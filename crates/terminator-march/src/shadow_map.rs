use alloc::vec::Vec;
use core::f32::consts::PI;

use fearless_simd::{Level, dispatch};

use crate::error::{Error, require_length};
use crate::math::{atan2, best_level, sqrt};
use crate::sun::Disc;
use crate::vector::Vector;

/// The points whose places are found together, in vectors, before their values are fetched.
const CHUNK: usize = 64;

/// How much sun falls on a [`Body`](crate::Body), in any direction from its centre.
///
/// Directions are those that the height function takes, of any length. For a point on an ellipsoid,
/// divide its coordinates by the semi-axes.
#[derive(Clone)]
pub struct ShadowMap {
    frame: [Vector; 3],
    steps: usize,
    /// One for each meridian about the sun.
    strips: Vec<Strip>,
    disc: Disc,
    level: Level,
}

/// For some steps along a meridian, the sine of the sun's clearance. It changes smoothly across a
/// shadow's edge, so blending it places the edge between samples.
#[derive(Clone)]
pub(crate) struct Strip {
    pub first: usize,
    pub clearances: Vec<f32>,
}

impl Strip {
    /// Between a step and the next. Where nothing was swept, the ground is in full sun or full night.
    #[inline(always)]
    fn at(&self, step: u32, share: f32, if_unswept: f32) -> f32 {
        let index = (step as usize).wrapping_sub(self.first);
        match self.clearances.get(index..).and_then(<[f32]>::first_chunk) {
            Some([here, next]) => here + (next - here) * share,
            None => if_unswept,
        }
    }
}

impl core::fmt::Debug for ShadowMap {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ShadowMap").field("steps", &self.steps).finish_non_exhaustive()
    }
}

impl ShadowMap {
    pub(crate) fn new(frame: [Vector; 3], strips: Vec<Strip>, disc: Disc) -> Self {
        Self { frame, steps: strips.len() / 2, strips, disc, level: best_level() }
    }

    /// The share of the sun in view from the surface, in `0..=1`. A NaN direction gives NaN.
    pub fn sunlit(&self, direction: [f64; 3]) -> f32 {
        self.share(self.clearance(self.place(direction)))
    }

    /// [`Self::sunlit`] in each direction, with the same bits.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn sunlit_into(&self, directions: &[[f64; 3]], out: &mut [f32]) -> Result<(), Error> {
        self.clearances_into(directions, out)?;
        dispatch!(self.level, _ => out.iter_mut().for_each(|out| *out = self.share(*out)));
        Ok(())
    }

    /// In each direction, the sine of the angle from the horizon up to the sun's centre. Far from any
    /// shadow's edge it may be only 1 or −1.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn clearances_into(&self, directions: &[[f64; 3]], out: &mut [f32]) -> Result<(), Error> {
        require_length(directions.len(), out.len())?;
        for (directions, out) in directions.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            dispatch!(self.level, _ => self.look_up_chunk(directions, out));
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up_chunk(&self, directions: &[Vector], out: &mut [f32]) {
        let mut arounds = [0.0; CHUNK];
        let mut alongs = [0.0; CHUNK];
        for (i, &direction) in (0..CHUNK).zip(directions) {
            [arounds[i], alongs[i]] = self.place(direction);
        }
        for (i, out) in (0..CHUNK).zip(out) {
            *out = self.clearance([arounds[i], alongs[i]]);
        }
    }

    /// In meridians round the sun, and steps from the point under it.
    #[inline(always)]
    fn place(&self, [x, y, z]: Vector) -> [f32; 2] {
        let along = |[a, b, c]: Vector| (a * x + b * y + c * z) as f32;
        let first = along(self.frame[0]);
        let second = along(self.frame[1]);
        let sunward = along(self.frame[2]);
        let around = atan2(-second, -first) + PI;
        let from_sun = atan2(sqrt(first * first + second * second), sunward);
        [around * (self.steps as f32 / PI), from_sun * (self.steps as f32 / PI)]
    }

    #[inline(always)]
    fn clearance(&self, [around, along]: [f32; 2]) -> f32 {
        let meridian = (around as u32).min(2 * self.steps as u32 - 1);
        let step = (along as u32).min(self.steps as u32 - 1);
        let next = if meridian + 1 == 2 * self.steps as u32 { 0 } else { meridian + 1 };
        let if_unswept = if 2 * step < self.steps as u32 { 1.0 } else { -1.0 };
        let on = |meridian: u32| {
            self.strips[meridian as usize].at(step, along - step as f32, if_unswept)
        };
        on(meridian) + (on(next) - on(meridian)) * (around - meridian as f32)
    }

    /// Within the sun's radius, two terms of the arc sine are enough.
    #[inline(always)]
    fn share(&self, sine: f32) -> f32 {
        self.disc.share(sine + sine * sine * sine * (1.0 / 6.0))
    }
}
