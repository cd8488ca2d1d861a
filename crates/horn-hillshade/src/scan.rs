//! Walks a terrain's rows span by span: vectors inside, the careful window at borders and holes.

use alloc::borrow::Cow;
use alloc::vec;
use core::ops::Range;

use fearless_simd::Level;
use ndarray::{ArrayView1, ArrayViewMut2, Axis};

use crate::frame::{Frame, Oblique, Stretched, Turned, Upright};
use crate::gradient::Gradient;
use crate::height::Height;
use crate::span::{Span, is_settled};
use crate::terrain::Terrain;
use crate::window::rises_at;

/// A span with a hole's rim in it is gone over twice, so spans are short.
const SPAN_CELLS: usize = 1024;
/// Enough work to be worth handing to another thread.
const TASK_CELLS: usize = 1 << 15;
/// A processor fetches cache lines in pairs.
const FETCH_BYTES: usize = 128;
/// A grid of more cells than these is taken not to be in the cache.
const CACHED_CELLS: usize = 1 << 22;

pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// A row, and the heights of the three around it if it has a row on each side.
#[derive(Clone, Copy)]
struct Row<'a, H> {
    index: usize,
    heights: Option<[&'a [H]; 3]>,
}

impl<H: Height> Terrain<'_, H> {
    /// Fills `out`, which has this terrain's shape, with what `measure` makes of each gradient.
    pub(crate) fn scan_into<T: Copy + Default + Send + Sync>(
        &self,
        mut out: ArrayViewMut2<'_, T>,
        measure: impl Fn(Gradient) -> T + Copy + Sync,
    ) {
        let task_rows = TASK_CELLS.div_ceil(out.ncols().max(1));
        let tasks = out.axis_chunks_iter_mut(Axis(0), task_rows);
        #[cfg(feature = "rayon")]
        use ndarray::parallel::prelude::*;
        #[cfg(feature = "rayon")]
        let tasks = tasks.into_par_iter();
        tasks.enumerate().for_each(|(task, mut out)| {
            for (row, mut target) in (self.rows.start + task * task_rows..).zip(out.rows_mut()) {
                if let Some(target) = target.as_slice_mut() {
                    self.scan_row(row, target, measure);
                } else {
                    let mut gathered = vec![T::default(); target.len()];
                    self.scan_row(row, &mut gathered, measure);
                    target.assign(&ArrayView1::from(&gathered));
                }
            }
        });
    }

    /// As [`Self::scan_into`], for one row of the heights.
    pub(crate) fn scan_row<T: Copy>(
        &self,
        index: usize,
        out: &mut [T],
        measure: impl Fn(Gradient) -> T + Copy,
    ) {
        let around = match self.edges.rows_around(index, self.heights.nrows()) {
            [Some(above), _, Some(below)] => Some([above, index, below].map(|row| self.row(row))),
            _ => None,
        };
        let row =
            Row { index, heights: around.as_ref().map(|rows| rows.each_ref().map(|row| &**row)) };
        if let Some([_, _, below]) = row.heights.filter(|_| self.heights.len() > CACHED_CELLS) {
            fetch(below);
        }
        let Some(runs) = self.cell_size.runs(index) else {
            let size = self.cell_size.of_row(index).expect("the row count was checked in `new`");
            return self.scan_run(
                row,
                0..out.len(),
                Upright::new(size, self.exaggeration),
                out,
                measure,
            );
        };
        let mut covered = 0;
        for run in runs {
            out[covered..run.columns.start].fill(measure(Gradient::MISSING));
            covered = run.columns.end;
            let oblique = Oblique::new(run, self.exaggeration);
            let columns = run.columns.clone();
            match (Turned::new(run, oblique), Stretched::new(run, oblique)) {
                (Some(turned), _) => self.scan_run(row, columns, turned, out, measure),
                (None, Some(stretched)) => self.scan_run(row, columns, stretched, out, measure),
                (None, None) => self.scan_run(row, columns, oblique, out, measure),
            }
        }
        out[covered..].fill(measure(Gradient::MISSING));
    }

    fn row(&self, row: usize) -> Cow<'_, [H]> {
        let row = self.heights.row(row);
        row.to_slice().map_or_else(|| Cow::Owned(row.to_vec()), Cow::Borrowed)
    }

    fn scan_run<T>(
        &self,
        row: Row<'_, H>,
        columns: Range<usize>,
        frame: impl Frame,
        out: &mut [T],
        measure: impl Fn(Gradient) -> T + Copy,
    ) {
        let careful =
            |column: usize| {
                let rises = rises_at(&self.heights, (row.index, column), self.method, self.edges);
                measure(rises.map_or(Gradient::MISSING, |rises| {
                    frame.careful(column - columns.start, rises)
                }))
            };
        let inner = columns.start.max(1)..columns.end.min(out.len().saturating_sub(1));
        let Some(heights) = row.heights.filter(|_| !inner.is_empty()) else {
            return columns.clone().for_each(|column| out[column] = careful(column));
        };
        for start in inner.clone().step_by(SPAN_CELLS) {
            let cells = start..inner.end.min(start + SPAN_CELLS);
            let rows = heights.map(|row| &row[start - 1..]);
            let span = Span {
                level: self.level,
                rows,
                method: self.method,
                frame,
                first: start - columns.start,
            };
            if span.measure_into(&mut out[cells.clone()], measure) {
                continue;
            }
            let settled = &mut [true; SPAN_CELLS][..cells.len()];
            span.measure_into(settled, is_settled);
            for (column, _) in cells.zip(settled).filter(|(_, settled)| !**settled) {
                if heights[1][column].to_f64().is_finite() {
                    out[column] = careful(column);
                }
            }
        }
        for column in (columns.start..inner.start).chain(inner.end..columns.end) {
            out[column] = careful(column);
        }
    }
}

/// Brings a row into the cache. These loads all wait for memory together, where those of the vector
/// loop, far apart among its sums, would wait one after another.
fn fetch<H: Copy>(row: &[H]) {
    for lines in row.chunks(FETCH_BYTES / size_of::<H>()) {
        core::hint::black_box(lines[0]);
    }
}

#[cfg(test)]
mod tests {
    use alloc::{vec, vec::Vec};

    use ndarray::Array2;

    use super::*;
    use crate::{CellSize, Footprint, Run, Shading, Variant};

    fn levels() -> Vec<Level> {
        let best = best_level();
        #[cfg(target_arch = "x86_64")]
        let between = {
            use fearless_simd::Simd;
            [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let between = [None];
        between.into_iter().flatten().chain([Level::baseline(), best]).collect()
    }

    #[test]
    fn every_vector_level_gives_the_bits_of_a_single_cell() {
        let heights = Array2::from_shape_fn((9, 2100), |(row, column)| {
            let wave = 40.0 * libm::sinf((row * row * 3 + column * column) as f32);
            if wave > 39.9 { f32::NAN } else { wave }
        });
        let runs = |lean, north| {
            let first = Footprint { across: [10.0, lean], down: [lean, -7.0], north: [0.0, 1.0] };
            let last = Footprint { across: [10.1, lean], north, ..first };
            CellSize::from_runs(vec![vec![Run { columns: 0..2100, first, last }]; 9])
        };
        for cells in [
            CellSize::new([10.0, 7.0]),
            runs(0.0, [0.0, 1.0]),
            runs(1.0, [0.0, 1.0]),
            runs(1.0, [1.0, -0.2]),
        ] {
            compare_levels(Terrain::new(heights.view(), cells.unwrap()).unwrap());
        }
    }

    fn compare_levels(terrain: Terrain<'_, f32>) {
        let gradients = terrain.gradients();
        let bits = |grid: Array2<f32>| grid.mapv(|x| (!x.is_nan()).then_some(x.to_bits()));
        for level in levels() {
            let terrain = Terrain { level, ..terrain.clone() };
            let mut pairs = vec![
                (terrain.slope_degrees(), gradients.mapv(|g| g.slope_degrees())),
                (terrain.aspect_degrees(), gradients.mapv(|g| g.aspect_degrees())),
            ];
            for variant in
                [Variant::Regular, Variant::Combined, Variant::Multidirectional, Variant::Igor]
            {
                let shading = Shading::default().with_variant(variant);
                pairs.push((terrain.shade(shading), gradients.mapv(|g| shading.shade(g))));
            }
            for (grid, cells) in pairs {
                assert_eq!(bits(grid), bits(cells), "{level:?}");
            }
        }
    }
}
