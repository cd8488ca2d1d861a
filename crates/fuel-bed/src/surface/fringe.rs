//! The edge of a round bed, where the fire has burnt out and the ash runs thin.

use crate::bed::Bed;
use crate::math::{max, sqrt, step_between};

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
        self.0 == 0.0 || self.0 + 2.6 * radius < 0.93
    }

    #[inline(always)]
    pub fn burn(self, whole_burn: f32) -> f32 {
        max(whole_burn, 0.9 * step_between(0.4, 0.86, self.0))
    }

    /// The share of its depth that the pile has.
    #[inline(always)]
    pub fn depth(self) -> f32 {
        step_between(1.0, 0.5, self.0)
    }

    /// How much of the ground the ash hides, for noise that is mostly within ±0.3.
    #[inline(always)]
    pub fn cover(self, noise: f32) -> f32 {
        step_between(0.93, 0.83, self.ragged(noise).0) * step_between(0.995, 0.95, self.0)
    }
}
