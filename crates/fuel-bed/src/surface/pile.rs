//! The shards as solid lumps in a pile, and which of them is on top at each texel.
//!
//! Lengths are in the cells of the coarse heap.

use alloc::{vec, vec::Vec};

use noise_hash::Seed;

use super::moment::Moment;
use super::weather::WeatherRow;
use crate::bands::RUN;
use crate::bed::Bed;
use crate::heap::Heap;
use crate::math::{lerp, max, min, step_between};
use crate::settings::Settings;
use crate::shard::Shard;

pub(super) const GREATEST_HEIGHT: f32 = 1.0;
/// How far the noise moves a point at its strongest.
const WARP: f32 = 0.085;
/// How far past its outline a lump traps heat in what lies under it.
pub(super) const SHELTER: f32 = 0.16;
const FACETS: usize = 4;

#[derive(Clone, Copy)]
struct Lump {
    /// Its shard, grown by what the lump shelters and by how far the noise can move it.
    bounds: Shard,
    half_height: f32,
    /// Its heap's cells in one coarse cell.
    scale: f32,
    half_size: [f32; 2],
    /// How much of each corner has broken off.
    chips: [f32; 4],
    /// The height of its shoulder, where the sides meet the top.
    shoulder: f32,
    /// Planes that bound its top: the rise along each axis, and the height over the shoulder.
    facets: [[f32; 3]; FACETS],
    /// The size of its cracks' cells, and where their pattern starts.
    crack_density: f32,
    crack_offset: [f32; 2],
    heat: f32,
    ash: f32,
}

pub(super) struct Pile {
    lumps: Vec<Lump>,
    cells: f32,
    warp: f32,
}

/// What is on top along one row. Where it is the ground, `heat` and `ash` are 0.
pub(super) struct Top {
    pub runs: Vec<TopRun>,
}

#[derive(Clone, Copy)]
pub(super) struct TopRun {
    pub height: [f32; RUN],
    /// The distance to the nearest lump that lies over it, up to [`SHELTER`].
    pub clearance: [f32; RUN],
    /// The distance in from the lump's outline.
    pub inside: [f32; RUN],
    /// The place in the pattern of cracks, along the grain and across it.
    pub along: [f32; RUN],
    pub across: [f32; RUN],
    pub heat: [f32; RUN],
    pub ash: [f32; RUN],
}

impl TopRun {
    const GROUND: Self = Self {
        height: [0.0; RUN],
        clearance: [SHELTER; RUN],
        inside: [0.0; RUN],
        along: [0.0; RUN],
        across: [0.0; RUN],
        heat: [0.0; RUN],
        ash: [0.0; RUN],
    };
}

impl Top {
    pub fn new(width: usize) -> Self {
        Self { runs: vec![TopRun::GROUND; width / RUN] }
    }
}

impl Pile {
    pub fn new(bed: &Bed, moment: Moment) -> Self {
        let [coarse, fine] = bed.heaps;
        // Rubble and crumbs lie in the gaps that the field leaves as ash.
        let filler =
            Settings { sparseness: 0.0, tiling: bed.settings.tiling, ..Settings::default() };
        let rubble = Heap::new(coarse.cells * 2.5, 1.0, bed.seed ^ 0x5bd1, filler);
        let crumbs = Heap::new(coarse.cells * 5.0, 1.0, bed.seed ^ 0x6c07, filler);
        let warp = WARP * bed.settings.fracture;
        let mut lumps = Vec::new();
        for (heap, shoulders) in [
            (coarse, [0.5, 0.8]),
            (fine, [0.34, 0.56]),
            (rubble, [0.16, 0.34]),
            (crumbs, [0.04, 0.16]),
        ] {
            let (scale, seed) = (heap.cells / coarse.cells, Seed::new(heap.seed.into()));
            let shards = heap.shards_near([-0.5; 2], [heap.cells + 0.5; 2]);
            lumps
                .extend(shards.map(|shard| Lump::new(shard, scale, shoulders, warp, seed, moment)));
        }
        lumps.sort_by(|a, b| a.shoulder.total_cmp(&b.shoulder));
        Self { lumps, cells: coarse.cells, warp }
    }

    #[inline(always)]
    pub fn find_top(
        &self,
        us: &[f32],
        v: f32,
        width: usize,
        noise: &WeatherRow<'_>,
        top: &mut Top,
    ) {
        top.runs.fill(TopRun::GROUND);
        let [us, warp_x, warp_y] =
            [us, noise.warp[0], noise.warp[1]].map(|row| row.as_chunks::<RUN>().0);
        for lump in &self.lumps {
            let (cells, bounds) = (self.cells * lump.scale, &lump.bounds);
            if (v * cells - bounds.centre[1]).abs() > lump.half_height {
                continue;
            }
            let columns = bounds.columns(v * cells, 1.0, width as f32 / cells, width);
            // A copy, so that the compiler sees that no store below changes it.
            let lump = *lump;
            for run in columns.start / RUN..columns.end.div_ceil(RUN) {
                let (us, warp_x, warp_y, top) =
                    (&us[run], &warp_x[run], &warp_y[run], &mut top.runs[run]);
                for i in 0..RUN {
                    let (x, y) = (
                        us[i] * self.cells + warp_x[i] * self.warp,
                        v * self.cells + warp_y[i] * self.warp,
                    );
                    lump.draw([x, y], top, i);
                }
            }
        }
    }
}

impl Lump {
    fn new(
        shard: Shard,
        scale: f32,
        shoulders: [f32; 2],
        warp: f32,
        seed: Seed,
        moment: Moment,
    ) -> Self {
        let mut stream = seed.stream(shard.cell.map(i64::from));
        let mut between = |low: f32, high: f32| lerp(low, high, stream.next_unit());
        let half_size = shard.per_half_size.map(|per_half| 0.95 / (per_half * scale));
        let size = min(half_size[0], half_size[1]);
        let tilt = [between(-0.3, 0.3), between(-0.3, 0.3)];
        let mut facet = |index: usize| {
            let (sin, cos) = libm::sincosf(2.1 * index as f32 + between(0.0, 1.6));
            let rise = if index == 0 { 0.0 } else { between(0.5, 1.2) };
            [tilt[0] + rise * cos, tilt[1] + rise * sin, rise * size * between(0.2, 0.65)]
        };
        let facets = core::array::from_fn(&mut facet);
        let margin = SHELTER / (0.5 + 0.5 * scale) + warp;
        let bounds =
            Shard { per_half_size: half_size.map(|half| 1.0 / ((half + margin) * scale)), ..shard };
        Self {
            bounds,
            half_height: bounds.half_height(1.0),
            scale,
            half_size,
            facets,
            chips: [(); 4].map(|()| size * between(0.1, 0.75)),
            shoulder: between(shoulders[0], shoulders[1]),
            crack_density: between(3.2, 6.0),
            crack_offset: [between(8.0, 200.0), between(8.0, 200.0)],
            heat: between(0.0, 1.0) + 0.13 * moment.wave(between(0.09, 0.25), between(0.0, 1.0)),
            ash: between(0.0, 1.0),
        }
    }

    #[inline(always)]
    fn draw(&self, [x, y]: [f32; 2], top: &mut TopRun, i: usize) {
        let [p, q] = self.bounds.own_axes([x * self.scale, y * self.scale]);
        let (p, q) = (p * (1.0 / self.scale), q * (1.0 / self.scale));
        let (to_end, to_side) = (self.half_size[0] - p.abs(), self.half_size[1] - q.abs());
        let [a, b, c, d] = self.chips;
        let chip = if p < 0.0 {
            if q < 0.0 { a } else { b }
        } else if q < 0.0 {
            c
        } else {
            d
        };
        let inside =
            soft_min(soft_min(to_end, to_side, 0.04), 0.7 * (to_end + to_side - chip), 0.03);
        let plane = |[along, across, above]: [f32; 3]| along * p + across * q + above;
        let [first, second, third, fourth] = self.facets;
        let roof =
            soft_min(min(plane(first), plane(second)), min(plane(third), plane(fourth)), 0.02);
        let bevel = max(1.0 - inside * (5.0 + 3.0 * self.scale), 0.0);
        let height = self.shoulder + min(roof, 0.2)
            - 0.4 * self.shoulder * bevel * bevel * (0.4 + 0.6 * bevel);

        let pick = |new: f32, old: f32| if inside > 0.0 { new } else { old };
        top.clearance[i] = pick(SHELTER, min(top.clearance[i], -inside * (0.5 + 0.5 * self.scale)));
        top.height[i] = lerp(top.height[i], height, step_between(0.0, 0.016, inside));
        top.inside[i] = pick(inside * (0.6 + 0.4 * self.scale), top.inside[i]);
        top.along[i] = pick(p * self.crack_density + self.crack_offset[0], top.along[i]);
        top.across[i] = pick(q * 0.7 * self.crack_density + self.crack_offset[1], top.across[i]);
        top.heat[i] = pick(self.heat, top.heat[i]);
        top.ash[i] = pick(self.ash, top.ash[i]);
    }
}

/// The smaller of two, with the corner between them rounded over `width`.
#[inline(always)]
fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = max(width - (a - b).abs(), 0.0);
    min(a, b) - overlap * overlap * (0.25 / width)
}
