//! One sample, and what kind of place it is.

use crate::math::{max, step};
use crate::surface::fringe::Fringe;
use crate::surface::top::{SHELTER, Top};
use crate::surface::weather::Air;

/// The height of the powder in a burnt-out bed, and how far under the ground it starts.
const DEEPEST_POWDER: f32 = 0.35;
const POWDER_START: f32 = 0.07;
/// The share of its height that a burnt-out pile has lost.
const SINKING: f32 = 0.35;
/// By the height over the powder.
const BURIED: [f32; 2] = [0.035, -0.02];
/// By the distance to a lump above.
const SHELTERED: [f32; 2] = [SHELTER, -0.02];
/// By the distance in from the outline.
const NEAR_EDGE: [f32; 2] = [0.17, -0.06];
/// By the height.
const LOW: [f32; 2] = [0.42, 0.08];
/// A lump is alight if it is this hot, and this large.
const ALIGHT_HEAT: [f32; 2] = [0.66, 0.8];
const ALIGHT_BULK: [f32; 2] = [0.2, 0.4];

/// What is known of a sample before its look is worked out.
pub(in crate::surface) struct Spot {
    pub top: Top<f32>,
    pub air: Air<f32>,
    pub fringe: Fringe,
    /// That of the whole bed.
    pub burn: f32,
    /// What the draught loses to the rim.
    pub chill: f32,
}

/// Shares from 0 to 1, but for the last.
pub(super) struct Situation {
    pub burn: f32,
    /// Close under another lump.
    pub sheltered: f32,
    /// Near its own lump's outline.
    pub edge: f32,
    /// Down in a gap.
    pub low: f32,
    /// On a lump that glows through its whole body.
    pub alight: f32,
    /// Under the powder that burnt lumps slump into.
    pub buried: f32,
    pub powder_height: f32,
}

impl Spot {
    #[inline(always)]
    pub(super) fn situation(&self) -> Situation {
        let Self { top, air, .. } = self;
        let fringe = self.fringe.ragged(0.5 * air.draught + 0.2 * air.dust);
        let burn = fringe.burn(self.burn);

        // Powder gathers slowly at first, and then in drifts.
        let powder_level = DEEPEST_POWDER * burn * burn * (0.6 + 0.4 * burn) - POWDER_START;
        let drifts = burn * (0.2 * air.pockets + 0.07 * air.bumps);
        let powder_height = powder_level + drifts;
        let buried = step(BURIED, top.height - powder_height + 0.04 * air.grain);
        let bare = 1.0 - buried;

        let height_when_fresh = max(top.height, powder_height) / (1.0 - SINKING * burn);
        let fanned_heat = top.heat + 0.3 * air.draught;
        Situation {
            burn,
            sheltered: step(SHELTERED, top.clearance) * bare,
            edge: step(NEAR_EDGE, top.inside + 0.16 * air.bumps) * bare,
            low: step(LOW, height_when_fresh),
            alight: step(ALIGHT_HEAT, fanned_heat) * step(ALIGHT_BULK, top.bulk) * bare,
            buried,
            powder_height,
        }
    }
}
