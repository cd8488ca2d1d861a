//! A heap: a grid of cells, each of which may hold a shard.

use core::f32::consts::PI;
use core::ops::RangeInclusive;

use noise_hash::lattice;

use crate::math::{lerp, sqrt};
use crate::settings::Settings;
use crate::shard::{Fracture, Shard};

const STRETCH: [f32; 2] = [0.62, 1.24];
const HEAT: [f32; 2] = [0.58, 1.0];
const FRACTURES: [FractureKind; 2] = [
    FractureKind { depth: 0.30, frequency: 2.2, offset_per_cell: 9.0, salt: 0x1f1f },
    FractureKind { depth: 0.14, frequency: 5.5, offset_per_cell: 31.0, salt: 0x2b2b },
];

// Each of a shard's draws takes the lattice of the heap's seed, changed by its own salt.
const PRESENCE_SALT: u32 = 0xabcd;
const PLACE_SALTS: [u32; 2] = [0, 0x9e37];
const ANGLE_SALT: u32 = 0x77a1;
const STRETCH_SALT: u32 = 0x33d1;
const RADIUS_SALT: u32 = 0x1b3f;
const HEAT_SALT: u32 = 0x51ed;

struct FractureKind {
    depth: f32,
    frequency: f32,
    /// Moves each shard to its own part of the noise.
    offset_per_cell: f32,
    salt: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heap {
    pub cells: f32,
    pub seed: u32,
    weight: f32,
    settings: Settings,
}

impl Heap {
    pub fn new(cells: f32, weight: f32, seed: u32, settings: Settings) -> Self {
        Self {
            cells: if settings.tiling { libm::roundf(cells) } else { cells },
            seed,
            weight,
            settings,
        }
    }

    /// Every shard that can touch a box, given in cells.
    pub fn shards_near(
        &self,
        [left, top]: [f32; 2],
        [right, bottom]: [f32; 2],
    ) -> impl Iterator<Item = Shard> {
        let extent = self.extent();
        let search = extent + self.settings.jitter;
        let cells = move |from: f32, to: f32| -> RangeInclusive<i32> {
            libm::ceilf(from - 0.5 - search) as i32..=libm::floorf(to - 0.5 + search) as i32
        };
        let is_near = move |[x, y]: [f32; 2]| {
            x > left - extent && x < right + extent && y > top - extent && y < bottom + extent
        };
        let all = cells(top, bottom).flat_map(move |j| cells(left, right).map(move |i| [i, j]));
        all.filter_map(move |index| self.shard(index, is_near))
    }

    /// How far a corner of the largest, longest and most fractured shard is from its centre.
    fn extent(&self) -> f32 {
        let least: f32 = FRACTURES.iter().map(|f| 1.0 - f.depth * self.settings.fracture).product();
        let [long, short] = [1.0 / STRETCH[0], 1.0 / (2.0 - STRETCH[0])];
        1.01 * self.settings.radius[1] / least * sqrt(long * long + short * short)
    }

    fn shard(&self, index: [i32; 2], is_wanted: impl Fn([f32; 2]) -> bool) -> Option<Shard> {
        let Settings { jitter, sparseness, radius, fracture, tiling, .. } = self.settings;
        let cell = if tiling { index.map(|i| i.rem_euclid(self.cells as i32)) } else { index };
        let draw = |salt: u32| lattice(cell[0], cell[1], self.seed ^ salt);
        let between = |[low, high]: [f32; 2], salt| lerp(low, high, draw(salt));
        if draw(PRESENCE_SALT) < sparseness || sparseness == 1.0 {
            return None;
        }
        let place = |i: i32, salt| i as f32 + 0.5 + (2.0 * draw(salt) - 1.0) * jitter;
        let centre = Some([place(index[0], PLACE_SALTS[0]), place(index[1], PLACE_SALTS[1])])
            .filter(|&at| is_wanted(at))?;
        let (sin, cos) = libm::sincosf(draw(ANGLE_SALT) * PI);
        let stretch = between(STRETCH, STRETCH_SALT);
        let radius = between(radius, RADIUS_SALT);
        Some(Shard {
            cell,
            centre,
            sin,
            cos,
            per_half_size: [stretch / radius, (2.0 - stretch) / radius],
            peak: self.weight * between(HEAT, HEAT_SALT),
            fractures: FRACTURES.map(|FractureKind { depth, frequency, offset_per_cell, salt }| {
                Fracture {
                    depth: depth * fracture,
                    frequency,
                    offset: cell.map(|i| i as f32 * offset_per_cell),
                    seed: self.seed ^ salt,
                }
            }),
        })
    }
}
