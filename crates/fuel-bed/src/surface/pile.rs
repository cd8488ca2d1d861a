//! The lumps over one tile, and which of them is on top at each sample.

use alloc::vec::Vec;

use noise_hash::Seed;

use super::fringe::Fringe;
use super::lump::{Grade, Lump};
use super::top::Stack;
use crate::bands::RUN;
use crate::bed::Bed;
use crate::frame::Frame;
use crate::heap::Heap;
use crate::settings::Settings;

/// A heap of small lumps, for the gaps that the field leaves as ash.
struct Filler {
    /// Its cells in a coarse cell.
    scale: f32,
    salt: u32,
    shoulders: [f32; 2],
}

/// Rubble, crumbs and grit.
const FILLERS: [Filler; 3] = [
    Filler { scale: 2.5, salt: 0x5bd1, shoulders: [0.17, 0.36] },
    Filler { scale: 5.0, salt: 0x6c07, shoulders: [0.06, 0.22] },
    Filler { scale: 11.0, salt: 0x7a3d, shoulders: [0.02, 0.15] },
];
/// The heights of the shoulders in the field's own two heaps.
const SHOULDERS: [[f32; 2]; 2] = [[0.5, 0.8], [0.34, 0.56]];
/// An outline is a sample wide, within these widths in coarse cells.
const SHARPEST_EDGE: f32 = 0.009;
const SOFTEST_EDGE: f32 = 0.03;

pub(super) struct Pile {
    /// The highest first, each with the least and the greatest y that it touches.
    lumps: Vec<(Lump, [f32; 2])>,
    frame: Frame,
    cells: f32,
}

/// A bed's heaps, the coarsest first.
pub(super) fn heaps(bed: &Bed) -> Vec<(Heap, Grade)> {
    let Settings { tiling, fracture, .. } = bed.settings;
    let packed = Settings { sparseness: 0.0, tiling, ..Settings::default() };
    let fillers = FILLERS.map(|Filler { scale, salt, shoulders }| {
        (Heap::new(bed.cells() * scale, 1.0, bed.seed ^ salt, packed), shoulders)
    });
    let graded = |(heap, shoulders): (Heap, _)| {
        (heap, Grade { scale: heap.cells / bed.cells(), shoulders, fracture })
    };
    bed.heaps.into_iter().zip(SHOULDERS).chain(fillers).map(graded).collect()
}

impl Pile {
    pub fn new(bed: &Bed, heaps: &[(Heap, Grade)], burn: f32, frame: Frame) -> Self {
        let mut lumps = Vec::new();
        for &(heap, grade) in heaps {
            let margin = grade.margin() * grade.scale;
            let [left, right] = frame.columns.ends().map(|u| u * heap.cells);
            let [top, bottom] = frame.rows.ends().map(|v| v * heap.cells);
            let seed = Seed::new(heap.seed.into());
            for shard in
                heap.shards_near([left - margin, top - margin], [right + margin, bottom + margin])
            {
                let [u, v] = shard.centre.map(|x| x / heap.cells);
                let fringe = Fringe::at(bed, u, v);
                let stream = seed.stream(shard.cell.map(i64::from));
                let lump = Lump::new(shard, grade, fringe.burn(burn), stream);
                let [long, short] = lump.half_size;
                let reach = lump.bounds.half_height(1.0);
                let touched = [shard.centre[1] - reach, shard.centre[1] + reach];
                if fringe.holds(libm::hypotf(long, short) / bed.cells()) {
                    lumps.push((lump, touched.map(|y| y / grade.scale)));
                }
            }
        }
        lumps.sort_by(|(a, _), (b, _)| b.shoulder.total_cmp(&a.shoulder));
        Self { lumps, frame, cells: bed.cells() }
    }

    /// Lays the lumps of one row of the frame.
    #[inline(always)]
    pub fn stack_up(
        &self,
        row: usize,
        us: &[[f32; RUN]],
        warp: [&[[f32; RUN]]; 2],
        stacks: &mut [Stack],
    ) {
        let Frame { rows, columns } = self.frame;
        let y = rows.centre(row) * self.cells;
        let sample_width = self.cells / rows.per_width.min(columns.per_width) as f32;
        let per_edge = 1.0 / SHARPEST_EDGE.max(sample_width).min(SOFTEST_EDGE);
        let samples_per_cell = columns.per_width as f32 / self.cells;
        stacks.fill(Stack::EMPTY);
        for (lump, [least_y, greatest_y]) in &self.lumps {
            if y < *least_y || y > *greatest_y {
                continue;
            }
            // A copy, so that the compiler sees that no store below changes it.
            let lump = *lump;
            let per_edge = per_edge / lump.grade.smallness();
            let samples_per_own_cell = samples_per_cell / lump.grade.scale;
            let run_of = |x: f32| (x * samples_per_own_cell - columns.first as f32) / RUN as f32;
            let [left, right] = lump.bounds.chord(y * lump.grade.scale, 1.0).map(run_of);
            for run in left as usize..stacks.len().min((right + 1.0) as usize) {
                let us = &us[run];
                let stack = &mut stacks[run];
                if stack.is_covered() {
                    continue;
                }
                let [warp_x, warp_y] = [&warp[0][run], &warp[1][run]];
                for lane in 0..RUN {
                    let point = [us[lane] * self.cells, y];
                    stack.lay(lane, lump.at(point, [warp_x[lane], warp_y[lane]]), per_edge);
                }
            }
        }
    }
}
