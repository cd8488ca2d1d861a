//! How high the surface stands. Lengths are in coarse cells.

use super::cracks::Cracks;
use super::spot::{Situation, Spot};
use crate::math::{max, min, soft_min};

pub(crate) const GREATEST_HEIGHT: f32 = 1.0;
/// The pile is lifted and flattened by these, so that it stays between 0 and the greatest height.
const GROUND_HEIGHT: f32 = 0.08;
const FLATTENING: f32 = 0.85;
/// A crack, and the rounded shoulders beside it.
const CRACK_DEPTH: f32 = 0.022;
const SHOULDER_DEPTH: f32 = 0.02;
const BUMP_HEIGHT: f32 = 0.055;
/// The width of the corner where a lump meets the powder, and what burning out adds to it.
const FRESH_SLUMP: f32 = 0.01;
const BURNT_SLUMP: f32 = 0.14;
/// The grain of char, and how much finer that of powder is.
const GRAIN_HEIGHT: f32 = 0.008;
const POWDER_SMOOTHING: f32 = 0.003;
const ASH_THICKNESS: f32 = 0.006;

#[inline(always)]
pub(super) fn height(spot: &Spot, situation: &Situation, cracks: &Cracks, ash: f32) -> f32 {
    let Spot { top, air, .. } = spot;
    let carved = CRACK_DEPTH * cracks.open + SHOULDER_DEPTH * cracks.near;
    let solid = top.height + BUMP_HEIGHT * air.bumps - carved;
    let slump = FRESH_SLUMP + BURNT_SLUMP * situation.burn * situation.burn;
    let heaped = -soft_min(-solid, -situation.powder_height, slump);
    let grain = (GRAIN_HEIGHT - POWDER_SMOOTHING * situation.buried) * air.grain;
    let texture = grain + ASH_THICKNESS * ash;
    min(max(GROUND_HEIGHT + FLATTENING * heaped + texture, 0.0), GREATEST_HEIGHT)
}
