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
    /// For each meridian about the sun and each step along it, the sine of the sun's clearance. It
    /// changes smoothly across a shadow's edge, so blending it places the edge between samples.
    clearances: Vec<f32>,
    disc: Disc,
    level: Level,
}

impl core::fmt::Debug for ShadowMap {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ShadowMap").field("steps", &self.steps).finish_non_exhaustive()
    }
}

impl ShadowMap {
    pub(crate) fn new(frame: [Vector; 3], steps: usize, clearances: Vec<f32>, disc: Disc) -> Self {
        Self { frame, steps, clearances, disc, level: best_level() }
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
        require_length(directions.len(), out.len())?;
        dispatch!(self.level, _ => {
            let (mut arounds, mut alongs) = ([0.0; CHUNK], [0.0; CHUNK]);
            for (directions, out) in directions.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
                for (i, &direction) in (0..CHUNK).zip(directions) {
                    [arounds[i], alongs[i]] = self.place(direction);
                }
                for (i, out) in (0..CHUNK).zip(&mut *out) {
                    *out = self.clearance([arounds[i], alongs[i]]);
                }
                for out in out {
                    *out = self.share(*out);
                }
            }
        });
        Ok(())
    }

    /// In meridians round the sun, and steps from the point under it.
    #[inline(always)]
    fn place(&self, [x, y, z]: Vector) -> [f32; 2] {
        let along = |[a, b, c]: Vector| (a * x + b * y + c * z) as f32;
        let (first, second, sunward) =
            (along(self.frame[0]), along(self.frame[1]), along(self.frame[2]));
        let (around, from_sun) =
            (atan2(-second, -first) + PI, atan2(sqrt(first * first + second * second), sunward));
        [around * (self.steps as f32 / PI), from_sun * (self.steps as f32 / PI)]
    }

    #[inline(always)]
    fn clearance(&self, [around, along]: [f32; 2]) -> f32 {
        let (meridian, step) = (
            (around as u32).min(2 * self.steps as u32 - 1),
            (along as u32).min(self.steps as u32 - 1),
        );
        let next = if meridian + 1 == 2 * self.steps as u32 { 0 } else { meridian + 1 };
        let on = |meridian: u32| {
            let pair =
                &self.clearances[meridian as usize * (self.steps + 1) + step as usize..][..2];
            pair[0] + (pair[1] - pair[0]) * (along - step as f32)
        };
        on(meridian) + (on(next) - on(meridian)) * (around - meridian as f32)
    }

    /// Within the sun's radius, two terms of the arc sine are enough.
    #[inline(always)]
    fn share(&self, sine: f32) -> f32 {
        self.disc.share(sine + sine * sine * sine * (1.0 / 6.0))
    }
}
