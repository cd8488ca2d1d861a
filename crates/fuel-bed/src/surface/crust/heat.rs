//! How hot the surface is, on the scale of the char field: a hot core under a skin that cools.

use super::cracks::Cracks;
use super::spot::{Situation, Spot};
use crate::math::{lerp, soft_min, step};

/// The fire of a fresh bed in an average draught, and the share of it that a lump's core has.
const FRESH_FIRE: f32 = 0.74;
const CORE_SHARE: f32 = 0.72;
/// A gap's heat levels off at the first, over a width of the second.
const HOTTEST_GAP: f32 = 0.8;
const LEVELLING: f32 = 0.3;
/// By the air that a gap draws.
const CHOKED: [f32; 2] = [0.55, 0.15];
const ROARING: [f32; 2] = [0.45, 0.9];
/// By a small lump's own draw.
const CINDER: [f32; 2] = [0.5, 0.25];
/// By the noise, for the dark specks in a gap.
const SPECKS: [f32; 2] = [0.12, 0.28];
/// A lump of this heat neither warms nor cools the fire in it, nor a gap what it shelters.
const NEUTRAL: f32 = 0.4;

#[inline(always)]
pub(super) fn at(spot: &Spot, situation: &Situation, cracks: &Cracks, ash: f32) -> f32 {
    let Spot { top, air, chill, .. } = spot;
    let Situation { burn, sheltered, edge, low, alight, buried, .. } = *situation;
    // It dies down slowly at first, and fast at the end.
    let fanned = FRESH_FIRE + 0.75 * (air.draught - chill);
    let fire = fanned - 0.05 * burn - 0.75 * burn * burn * burn;
    let drawn_air = fire + 0.85 * air.pockets;
    let in_gap = soft_min(drawn_air, HOTTEST_GAP, LEVELLING) - 0.38 * step(CHOKED, drawn_air);

    // Among small lumps, black cinders lie beside bright ones.
    let cinder = step(CINDER, top.heat) * (1.0 - top.bulk);
    let in_rubble = in_gap + 0.3 * (top.heat - 0.5) - 0.4 * cinder;
    let in_lump = CORE_SHARE * fire + 0.3 * (top.heat - NEUTRAL) + 0.22 * air.bumps;
    let core = lerp(in_lump, in_rubble, low);

    // A top cools the most. A side stays hot only where it faces a hot gap.
    let hot_side = edge * step(ROARING, drawn_air + 0.5 * air.wear);
    let exposure = (0.2 + 0.8 * top.height) * (1.0 - 0.8 * alight) * (1.0 - 0.85 * hot_side);
    let under_ash = (0.3 + 0.2 * alight) * ash;
    let lost_to_skin = (exposure + under_ash) * (1.0 - 0.35 * cracks.near) * (1.0 - cracks.open);

    let trapped = 0.5 * sheltered * (in_gap - NEUTRAL + 0.8 * air.wear);
    let specks = step(SPECKS, 0.6 * air.dust - air.grain);
    let grit = 0.24 * air.grain - 0.28 * specks * low;
    core - lost_to_skin + trapped + grit - 0.1 * buried
}
