//! The look of whatever is on top: its cracks, its ash, its heat and its relief.
//!
//! A number that multiplies a layer of noise or a share is that term's weight. A named pair is the
//! two ends of a [`step`](crate::math::step).

mod ash;
mod cracks;
mod heat;
mod relief;
mod spot;

use self::cracks::Cracks;
pub(crate) use self::relief::GREATEST_HEIGHT;
use self::spot::Situation;
pub(super) use self::spot::Spot;
use super::patch::Fields;
use crate::glow::heat::share_of;
use crate::math::{lerp, max, step, unit};

const CHAR_REFLECTANCE: f32 = 0.03;
const ASH_REFLECTANCE: f32 = 0.5;
/// What ash loses of that where it lies thin on the bare ground.
const SOOT: f32 = 0.75;
const CHAR_ROUGHNESS: f32 = 0.58;
const ASH_ROUGHNESS: f32 = 0.97;
/// The shares of the light that are lost under a lump, in a gap, and in a crack.
const SHADE_OF_SHELTER: f32 = 0.75;
const SHADE_OF_GAP: f32 = 0.55;
const SHADE_OF_CRACK: f32 = 0.6;
/// In from a lump's outline, over which it turns opaque.
const OPAQUE_INSIDE: [f32; 2] = [0.0, 0.012];
/// The cover of the ground over which the fire starts.
const BURNING_COVER: [f32; 2] = [0.0, 0.5];
const USUAL_OPENNESS: f32 = 0.85;

#[inline(always)]
pub(super) fn look(spot: &Spot) -> Fields<f32> {
    let Spot { top, air, fringe, .. } = spot;
    let situation = spot.situation();
    let cracks = Cracks::at(spot, &situation);
    let ash = ash::cover(spot, &situation, &cracks);
    let heat = heat::at(spot, &situation, &cracks, ash);
    let height = relief::height(spot, &situation, &cracks, ash);

    let raggedness = 0.45 * air.dust + 0.2 * air.draught + 0.12 * air.grain;
    let ground_cover = fringe.cover(raggedness);
    let burning = step(BURNING_COVER, ground_cover);
    Fields {
        height: height * fringe.depth(),
        heat: share_of(heat) * burning,
        breaths: breaths(spot),
        openness: unit(USUAL_OPENNESS + air.wear - 0.25 * situation.buried) * burning,
        reflectance: reflectance(spot, &situation, ash, ground_cover),
        roughness: lerp(CHAR_ROUGHNESS + 0.3 * air.grain, ASH_ROUGHNESS, ash),
        occlusion: occlusion(&situation, &cracks),
        alpha: max(ground_cover, step(OPAQUE_INSIDE, top.inside)),
    }
}

/// Each lump adds its own draws to the noise, so that neighbours breathe apart.
#[inline(always)]
fn breaths(Spot { top, air, .. }: &Spot) -> [f32; 2] {
    const OF_NOISE: f32 = 0.95;
    let own = [0.45 * (top.ash - 0.5) * top.bulk, 0.35 * (top.heat - 0.5)];
    [unit(0.5 + OF_NOISE * air.breaths[0] + own[0]), unit(0.5 + OF_NOISE * air.breaths[1] + own[1])]
}

#[inline(always)]
fn reflectance(Spot { air, .. }: &Spot, situation: &Situation, ash: f32, ground_cover: f32) -> f32 {
    let of_char = CHAR_REFLECTANCE + 0.02 * air.grain;
    let burnt_white = ASH_REFLECTANCE + 0.12 * situation.alight + 0.16 * situation.buried;
    let of_ash = burnt_white + 0.22 * air.grain + 0.3 * air.dust;
    let cleanness = 1.0 - SOOT * (1.0 - ground_cover);
    lerp(of_char, of_ash * cleanness, ash * ash)
}

#[inline(always)]
fn occlusion(situation: &Situation, cracks: &Cracks) -> f32 {
    let shade = max(SHADE_OF_SHELTER * situation.sheltered, SHADE_OF_GAP * situation.low);
    let unfilled = 1.0 - 0.75 * situation.buried;
    (1.0 - shade * unfilled) * (1.0 - SHADE_OF_CRACK * cracks.open)
}
