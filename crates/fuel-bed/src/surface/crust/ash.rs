//! Where ash lies: in flakes on the lumps, and as powder between them.

use super::cracks::Cracks;
use super::spot::{Situation, Spot};
use crate::math::{lerp, step, unit};

/// What a fresh lump lacks of the ash that would show, and what a lump that is alight starts with.
const FRESH_LACK: f32 = 0.33;
const SKIN_WHEN_ALIGHT: f32 = 0.14;
/// By the sum of all that makes ash.
const FLAKING: [f32; 2] = [-0.16, 0.24];
const POWDER_COVER: f32 = 0.93;
/// Crumbs of char show through the powder where its grain is this coarse.
const CRUMBS: [f32; 2] = [0.3, 0.5];

/// The share of a sample that ash covers.
#[inline(always)]
pub(super) fn cover(Spot { top, air, .. }: &Spot, situation: &Situation, cracks: &Cracks) -> f32 {
    let Situation { burn, edge, low, alight, buried, .. } = *situation;
    let settled = 0.8 * air.dust + 0.5 * (top.ash - 0.5) + 0.12 * (cracks.block - 0.5);
    let burnt = 0.75 * burn - FRESH_LACK + 0.2 * edge + 0.06 * cracks.near;
    // On a lump that is alight, the skin peels in sharp flakes.
    let peeling = SKIN_WHEN_ALIGHT + air.dust - 0.8 * air.wear + 0.3 * air.grain - 0.25 * edge;
    let blown_from_gaps = 0.2 * low * (1.0 - burn);
    let skin = alight * peeling - blown_from_gaps;
    let flakes = step(FLAKING, settled + burnt + skin + 0.3 * air.grain);

    let crumbs = step(CRUMBS, air.grain + 0.5 * air.wear);
    let powder = unit(POWDER_COVER + 0.35 * air.dust - 0.7 * crumbs);
    lerp(flakes * (1.0 - cracks.open), powder, buried)
}
