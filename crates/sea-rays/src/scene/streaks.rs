//! The fine streaks that run along the beams, and through the haze between them.

use noise_hash::lattice;

use super::view::{LANES, RUN};
use crate::math::smoothstep;

/// Value noise across the streaks, in `-0.5..=0.5`. Each lattice point waxes and wanes once as `phase`
/// grows by 1, which takes half the work of noise with an axis of time.
pub(super) struct Streaks {
    pub phase: f32,
    pub seed: u32,
}

impl Streaks {
    /// The noise at `count` places, `step` cells apart from `start` on. A streak is many pixels wide,
    /// so this goes cell by cell.
    #[inline(always)]
    pub fn along(&self, start: f32, step: f32, count: usize) -> [f32; RUN + LANES] {
        let mut out = [0.0; RUN + LANES];
        let first_cell = libm::floorf(start);
        let mut cell = first_cell as i32;
        let mut offset = start - first_cell;
        let mut after = self.waxing(cell);
        let mut index = 0;
        while index < count {
            cell = cell.wrapping_add(1);
            let before = after;
            after = self.waxing(cell);
            let end = count.min(((1.0 - offset) * (1.0 / step)) as usize + 1);
            // Whole vectors, of which the next cell overwrites what is too much.
            for first in (index..end).step_by(LANES) {
                for (lane, out) in out[first..first + LANES].iter_mut().enumerate() {
                    let along = offset + (first as i32 as f32 + lane as f32) * step;
                    *out = before + (after - before) * (along * along * (3.0 - 2.0 * along));
                }
            }
            index = end;
            offset -= 1.0;
        }
        out
    }

    #[inline(always)]
    fn waxing(&self, cell: i32) -> f32 {
        let cycles = self.phase + lattice(cell, 0, self.seed);
        let within = cycles - cycles as i32 as f32;
        smoothstep((2.0 * within - 1.0).abs()) - 0.5
    }
}
