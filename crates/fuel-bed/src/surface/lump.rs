//! One shard as a solid lump. Lengths are in the cells of the coarse heap.

use noise_hash::Stream;

use super::top::{SHELTER, Top};
use crate::math::{lerp, max, min, soft_min};
use crate::shard::Shard;

/// How far a unit of noise moves a large lump's outline.
const WARP: f32 = 0.1;
/// Stronger noise is rare. Cutting it off keeps each lump's bounds tight.
const MOST_WARP_NOISE: f32 = 0.45;
const FACETS: usize = 4;
/// A fresh lump's share of its shard.
const FRESH_SIZE: f32 = 0.97;
/// The shares that a spent lump has lost: of its size, its height, and the steepness of its roof
/// and of its sides.
const SHRINKING: f32 = 0.5;
const SINKING: f32 = 0.45;
const FLATTENING: f32 = 0.6;
const SLUMPING: f32 = 0.35;

// The ranges that each lump draws from.
const BURN_RATE: [f32; 2] = [0.65, 1.0];
const TILT: [f32; 2] = [-0.3, 0.3];
const FACET_RISE: [f32; 2] = [0.5, 1.2];
/// How far from the centre a facet meets the flat top, and how much a corner has lost, in half-sizes.
const FACET_START: [f32; 2] = [0.2, 0.65];
const CHIP: [f32; 2] = [0.1, 0.75];
/// The facets face about a third of a turn apart.
const FACET_TURN_RAD: f32 = 2.1;
const FACET_JITTER_RAD: [f32; 2] = [0.0, 1.6];
const CRACK_DENSITY: [f32; 2] = [3.2, 6.0];
const CRACK_OFFSET: [f32; 2] = [8.0, 200.0];

/// A block of crust is this share as dense across the grain as along it.
const CRACK_GRAIN: f32 = 0.7;
/// The widths over which the corners of an outline and the ridges of a roof are rounded.
const CORNER_ROUNDING: f32 = 0.035;
const RIDGE_ROUNDING: f32 = 0.02;
const HIGHEST_ROOF: f32 = 0.2;

/// What the lumps of one heap have in common.
#[derive(Clone, Copy)]
pub(super) struct Grade {
    /// The heap's cells in one coarse cell.
    pub scale: f32,
    /// The least and the greatest height at which a lump's sides meet its top.
    pub shoulders: [f32; 2],
    pub fracture: f32,
}

impl Grade {
    fn warp(self) -> f32 {
        WARP * self.fracture / (0.75 + 0.25 * self.scale)
    }

    /// Distances from a small lump count for this many times more.
    pub fn smallness(self) -> f32 {
        0.5 + 0.5 * self.scale
    }

    /// How far past its rectangle a lump can have an effect.
    pub fn margin(self) -> f32 {
        SHELTER / self.smallness() + MOST_WARP_NOISE * self.warp()
    }
}

/// A plane that bounds a lump's top.
#[derive(Clone, Copy)]
struct Facet {
    rises: [f32; 2],
    over_shoulder: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Lump {
    /// Its shard, grown by its grade's margin.
    pub bounds: Shard,
    pub grade: Grade,
    pub shoulder: f32,
    pub half_size: [f32; 2],
    /// How much of each corner has broken off.
    chips: [[f32; 2]; 2],
    facets: [Facet; FACETS],
    /// One over the width of the slope from its outline up to its shoulder, and that slope's height.
    per_bevel: f32,
    bevel_height: f32,
    /// The cells of its cracks in a coarse cell, and where their pattern starts.
    crack_density: f32,
    crack_offset: [f32; 2],
    heat: f32,
    ash: f32,
}

impl Lump {
    pub fn new(shard: Shard, grade: Grade, burn: f32, mut stream: Stream) -> Self {
        let mut between = |[low, high]: [f32; 2]| lerp(low, high, stream.next_unit());
        let spent = burn * (0.4 + 0.6 * burn) * between(BURN_RATE);
        let left = FRESH_SIZE * (1.0 - SHRINKING * spent);
        let half_size = shard.per_half_size.map(|per_half| left / (per_half * grade.scale));
        let size = min(half_size[0], half_size[1]);

        let tilt = [between(TILT), between(TILT)];
        let steepness = 1.0 - FLATTENING * spent;
        let facets = core::array::from_fn(|index| {
            let facing = FACET_TURN_RAD * index as f32 + between(FACET_JITTER_RAD);
            let (sin, cos) = libm::sincosf(facing);
            let rise = if index == 0 { 0.0 } else { between(FACET_RISE) };
            let rises = [tilt[0] + rise * cos, tilt[1] + rise * sin];
            let over_shoulder = rise * size * between(FACET_START);
            Facet { rises: rises.map(|r| r * steepness), over_shoulder: over_shoulder * steepness }
        });
        let shoulder = between(grade.shoulders) * (1.0 - SINKING * spent);
        let mut chip = || size * (between(CHIP) + 0.3 * spent);
        let chips = [[chip(), chip()], [chip(), chip()]];
        let per_half_size = half_size.map(|half| 1.0 / ((half + grade.margin()) * grade.scale));
        Self {
            bounds: Shard { per_half_size, ..shard },
            grade,
            shoulder,
            half_size,
            chips,
            facets,
            per_bevel: (5.0 + 3.0 * grade.scale) * (1.0 - SLUMPING * spent),
            bevel_height: 0.4 * shoulder,
            crack_density: between(CRACK_DENSITY),
            crack_offset: [between(CRACK_OFFSET), between(CRACK_OFFSET)],
            heat: between([0.0, 1.0]),
            ash: between([0.0, 1.0]),
        }
    }

    /// What it shows at a point that the warp's noise moves. `inside` is negative outside it.
    #[inline(always)]
    pub fn at(&self, [x, y]: [f32; 2], warp: [f32; 2]) -> Top<f32> {
        let Grade { scale, .. } = self.grade;
        let shift =
            |noise: f32| min(max(noise, -MOST_WARP_NOISE), MOST_WARP_NOISE) * self.grade.warp();
        let (x, y) = (x + shift(warp[0]), y + shift(warp[1]));
        let [p, q] = self.bounds.own_axes([x * scale, y * scale]);
        let (p, q) = (p * (1.0 / scale), q * (1.0 / scale));
        let inside = self.inside(p, q);
        Top {
            height: self.height(p, q, inside),
            clearance: SHELTER,
            inside: inside * self.grade.smallness(),
            along: p * self.crack_density + self.crack_offset[0],
            across: q * (CRACK_GRAIN * self.crack_density) + self.crack_offset[1],
            heat: self.heat,
            ash: self.ash,
            bulk: 1.0 / scale,
        }
    }

    /// The distance in from the outline, at a point along the lump's own axes.
    #[inline(always)]
    fn inside(&self, p: f32, q: f32) -> f32 {
        let to_end = self.half_size[0] - p.abs();
        let to_side = self.half_size[1] - q.abs();
        let on_side = |[left, right]: [f32; 2]| if q < 0.0 { left } else { right };
        let [back, front] = [on_side(self.chips[0]), on_side(self.chips[1])];
        let to_chip = 0.7 * (to_end + to_side - if p < 0.0 { back } else { front });
        let rounding = CORNER_ROUNDING / self.grade.smallness();
        soft_min(soft_min(to_end, to_side, rounding), to_chip, rounding)
    }

    #[inline(always)]
    fn height(&self, p: f32, q: f32, inside: f32) -> f32 {
        let plane = |facet: Facet| facet.rises[0] * p + facet.rises[1] * q + facet.over_shoulder;
        let [first, second, third, fourth] = self.facets;
        let roof = soft_min(
            min(plane(first), plane(second)),
            min(plane(third), plane(fourth)),
            RIDGE_ROUNDING,
        );
        let bevel = min(max(1.0 - inside * self.per_bevel, 0.0), 1.0);
        self.shoulder + min(roof, HIGHEST_ROOF)
            - self.bevel_height * bevel * bevel * (0.4 + 0.6 * bevel)
    }
}
