//! The edge of a round bed, where the fire has burnt out and the ash runs thin.

use crate::bed::Bed;
use crate::math::{max, sqrt, step};

/// How far out the fire has burnt down, and to what.
const BURNT: [f32; 2] = [0.4, 0.86];
const OUTER_BURN: f32 = 0.9;
const DEEP: [f32; 2] = [1.0, 0.5];
/// The ash ends raggedly at the first, and in any case at the second, which is inside the map.
const COVERED: [f32; 2] = [0.93, 0.83];
const IN_THE_MAP: [f32; 2] = [0.995, 0.95];
/// A lump keeps this much room for each width of its radius.
const ROOM_PER_RADIUS: f32 = 2.6;

/// How far out a place lies: 0 at the centre and 1 at the middle of a side. A square bed has no
/// fringe, so it is 0 all over.
#[derive(Clone, Copy)]
pub(super) struct Fringe(f32);

impl Fringe {
    #[inline(always)]
    pub fn at(bed: &Bed, u: f32, v: f32) -> Self {
        let (across, down) = (u - 0.5, v - 0.5);
        let roundness = if bed.settings.round { 2.0 } else { 0.0 };
        Self(roundness * sqrt(across * across + down * down))
    }

    /// With its circles made ragged by noise.
    #[inline(always)]
    pub fn ragged(self, noise: f32) -> Self {
        Self(self.0 * (1.0 + noise))
    }

    /// Whether a lump that is centred here, with this radius in widths, lies on the bed.
    pub fn holds(self, radius: f32) -> bool {
        self.0 == 0.0 || self.0 + ROOM_PER_RADIUS * radius < COVERED[0]
    }

    #[inline(always)]
    pub fn burn(self, whole_burn: f32) -> f32 {
        max(whole_burn, OUTER_BURN * step(BURNT, self.0))
    }

    /// The share of its depth that the pile has.
    #[inline(always)]
    pub fn depth(self) -> f32 {
        step(DEEP, self.0)
    }

    /// How much of the ground the ash hides, for noise that is mostly within ±0.3.
    #[inline(always)]
    pub fn cover(self, noise: f32) -> f32 {
        step(COVERED, self.ragged(noise).0) * step(IN_THE_MAP, self.0)
    }
}
