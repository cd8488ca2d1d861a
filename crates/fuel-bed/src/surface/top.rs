//! What shows from above. Lumps are laid from the highest down, so that hidden ones cost nothing.

use crate::bands::RUN;
use crate::math::{max, min, smoothstep};

/// How far past its outline a large lump traps heat in what lies under it, in coarse cells.
pub(super) const SHELTER: f32 = 0.16;

#[derive(Clone, Copy)]
pub(super) struct Top<T> {
    pub height: T,
    /// The distance to the nearest lump that lies over it, up to [`SHELTER`].
    pub clearance: T,
    /// The distance in from the lump's outline, which is 0 on the ground.
    pub inside: T,
    /// The place in the pattern of cracks, along the grain and across it.
    pub along: T,
    pub across: T,
    /// The lump's own draws, from 0 to 1.
    pub heat: T,
    pub ash: T,
    /// 1 for the largest lumps, and near 0 for grit.
    pub bulk: T,
}

/// The lumps laid so far, over a run of samples.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Stack {
    /// Each lump's values, times the share of the sample that it shows in.
    sums: Top<[f32; RUN]>,
    /// The share that no lump covers yet.
    open: [f32; RUN],
    /// The clearance of whatever is laid next.
    clearance: [f32; RUN],
}

impl Stack {
    pub const EMPTY: Self = {
        let none = [0.0; RUN];
        let sums = Top {
            height: none,
            clearance: none,
            inside: none,
            along: none,
            across: none,
            heat: none,
            ash: none,
            bulk: none,
        };
        Self { sums, open: [1.0; RUN], clearance: [SHELTER; RUN] }
    };

    #[inline(always)]
    pub fn is_covered(&self) -> bool {
        self.open.iter().fold(0, |bits, open| bits | open.to_bits()) == 0
    }

    /// Slides a lump under the others. `per_edge` is one over the width of its soft outline.
    #[inline(always)]
    pub fn lay(&mut self, lane: usize, lump: Top<f32>, per_edge: f32) {
        let sums = &mut self.sums;
        let was_open = self.open[lane];
        let shown = was_open * smoothstep(0.5 + lump.inside * per_edge);
        self.open[lane] = was_open - shown;
        sums.height[lane] += shown * lump.height;
        sums.inside[lane] += shown * lump.inside;
        sums.heat[lane] += shown * lump.heat;
        sums.ash[lane] += shown * lump.ash;
        sums.bulk[lane] += shown * lump.bulk;
        sums.clearance[lane] += shown * self.clearance[lane];
        self.clearance[lane] = min(self.clearance[lane], max(-lump.inside, 0.0));

        // A blend of two places would race through the pattern.
        let is_chief = (was_open > 0.5) & (shown > 0.0);
        sums.along[lane] = if is_chief { lump.along } else { sums.along[lane] };
        sums.across[lane] = if is_chief { lump.across } else { sums.across[lane] };
    }

    /// With the ground showing through what is still open.
    #[inline(always)]
    pub fn top(&self, lane: usize) -> Top<f32> {
        const GROUND_HEAT: f32 = 0.8;
        const GROUND_ASH: f32 = 0.5;
        let sums = &self.sums;
        let ground = self.open[lane];
        Top {
            height: sums.height[lane],
            clearance: sums.clearance[lane] + ground * self.clearance[lane],
            inside: sums.inside[lane],
            along: sums.along[lane],
            across: sums.across[lane],
            heat: sums.heat[lane] + ground * GROUND_HEAT,
            ash: sums.ash[lane] + ground * GROUND_ASH,
            bulk: sums.bulk[lane],
        }
    }
}
