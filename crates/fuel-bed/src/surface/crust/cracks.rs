//! The cracks that part a lump's crust into blocks: the borders of cellular noise.

use noise_hash::lattice_bits;

use super::spot::{Situation, Spot};
use crate::math::{lerp, max, min, split, sqrt, step};

/// In blocks: a hairline, and what wear and burning add to it.
const LEAST_WIDTH: f32 = 0.04;
const WIDTH_OF_WEAR: f32 = 0.12;
const WIDTH_OF_BURN: f32 = 0.05;
const WORN: [f32; 2] = [-0.15, 0.5];
/// A lump cracks under this strain, if it is this large.
const BREAKING_STRAIN: [f32; 2] = [-0.2, 0.15];
const BREAKING_BULK: [f32; 2] = [0.15, 0.45];
/// A hotter lump than this is strained.
const UNSTRAINED_HEAT: f32 = 0.55;
/// Cracks fade out at an outline, where one lump's pattern gives way to another's.
const CLEAR_OF_OWN_OUTLINE: [f32; 2] = [0.0, 0.015];
const CLEAR_OF_OTHERS: [f32; 2] = [0.0, 0.1];
/// By the distance to a crack, in blocks.
const NEAR: [f32; 2] = [0.5, 0.0];
/// The share of a block over which its centre may lie.
const JITTER: f32 = 0.5;

pub(super) struct Cracks {
    /// 1 in a crack.
    pub open: f32,
    /// 1 beside one.
    pub near: f32,
    /// A draw for the block between them.
    pub block: f32,
}

impl Cracks {
    #[inline(always)]
    pub fn at(Spot { top, air, .. }: &Spot, situation: &Situation) -> Self {
        let (distance, block) = nearest_crack(top.along, top.across);
        let width =
            LEAST_WIDTH + WIDTH_OF_WEAR * step(WORN, air.wear) + WIDTH_OF_BURN * situation.burn;
        let strain = air.wear + 0.3 * (top.heat - UNSTRAINED_HEAT) + 0.2 * situation.edge;
        let clear_of_outlines =
            step(CLEAR_OF_OWN_OUTLINE, top.inside) * step(CLEAR_OF_OTHERS, top.clearance);
        let cracked = step(BREAKING_STRAIN, strain)
            * clear_of_outlines
            * step(BREAKING_BULK, top.bulk)
            * (1.0 - situation.buried);
        Self {
            open: cracked * step([1.0, 0.0], distance / width),
            near: cracked * step(NEAR, distance),
            block: lerp(0.5, block, cracked),
        }
    }
}

/// The distance to the nearest crack, as Worley's F2 − F1, and a draw for the block.
#[inline(always)]
fn nearest_crack(along: f32, across: f32) -> (f32, f32) {
    let (i, x) = split(along);
    let (j, y) = split(across);
    let mut nearest = f32::MAX;
    let mut second = f32::MAX;
    let mut block = 0.0;
    for (di, dj) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let bits = i32::from(lattice_bits(i.wrapping_add(di), j.wrapping_add(dj), 0));
        let draws = [(bits & 0xff) as f32 / 256.0, (bits >> 8) as f32 / 256.0];
        let dx = di as f32 + JITTER * (draws[0] - 0.5) - x;
        let dy = dj as f32 + JITTER * (draws[1] - 0.5) - y;
        let squared_distance = dx * dx + dy * dy;
        block = if squared_distance < nearest { draws[0] } else { block };
        second = min(second, max(nearest, squared_distance));
        nearest = min(nearest, squared_distance);
    }
    (sqrt(second) - sqrt(nearest), block)
}
