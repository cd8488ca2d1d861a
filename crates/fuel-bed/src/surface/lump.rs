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
        let mut between = |low: f32, high: f32| lerp(low, high, stream.next_unit());
        // Some lumps hold out longer than others.
        let spent = burn * (0.4 + 0.6 * burn) * between(0.65, 1.0);
        let left = 0.97 * (1.0 - 0.5 * spent);
        let half_size = shard.per_half_size.map(|per_half| left / (per_half * grade.scale));
        let size = min(half_size[0], half_size[1]);

        let tilt = [between(-0.3, 0.3), between(-0.3, 0.3)];
        let facets = core::array::from_fn(|index| {
            let (sin, cos) = libm::sincosf(2.1 * index as f32 + between(0.0, 1.6));
            let rise = if index == 0 { 0.0 } else { between(0.5, 1.2) };
            let rises = [tilt[0] + rise * cos, tilt[1] + rise * sin];
            let over_shoulder = rise * size * between(0.2, 0.65);
            let flattening = 1.0 - 0.6 * spent;
            Facet {
                rises: rises.map(|r| r * flattening),
                over_shoulder: over_shoulder * flattening,
            }
        });
        let shoulder = between(grade.shoulders[0], grade.shoulders[1]) * (1.0 - 0.45 * spent);
        let per_half_size = half_size.map(|half| 1.0 / ((half + grade.margin()) * grade.scale));
        Self {
            bounds: Shard { per_half_size, ..shard },
            grade,
            shoulder,
            half_size,
            chips: [[(); 2]; 2]
                .map(|pair| pair.map(|()| size * (between(0.1, 0.75) + 0.3 * spent))),
            facets,
            per_bevel: (5.0 + 3.0 * grade.scale) * (1.0 - 0.35 * spent),
            bevel_height: 0.4 * shoulder,
            crack_density: between(3.2, 6.0),
            crack_offset: [between(8.0, 200.0), between(8.0, 200.0)],
            heat: between(0.0, 1.0),
            ash: between(0.0, 1.0),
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
            across: q * (0.7 * self.crack_density) + self.crack_offset[1],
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
        let rounding = 0.035 / self.grade.smallness();
        soft_min(soft_min(to_end, to_side, rounding), to_chip, rounding)
    }

    #[inline(always)]
    fn height(&self, p: f32, q: f32, inside: f32) -> f32 {
        let plane = |facet: Facet| facet.rises[0] * p + facet.rises[1] * q + facet.over_shoulder;
        let [first, second, third, fourth] = self.facets;
        let roof =
            soft_min(min(plane(first), plane(second)), min(plane(third), plane(fourth)), 0.02);
        let bevel = min(max(1.0 - inside * self.per_bevel, 0.0), 1.0);
        self.shoulder + min(roof, 0.2) - self.bevel_height * bevel * bevel * (0.4 + 0.6 * bevel)
    }
}
