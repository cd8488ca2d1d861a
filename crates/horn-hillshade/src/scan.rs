//! Walks a terrain's rows span by span: vectors inside, the careful window at borders and holes.

use alloc::borrow::Cow;
use core::ops::Range;

use ndarray::ArrayViewMut2;

use crate::frame::{Frame, Oblique, Stretched, Turned, Upright};
use crate::gradient::Gradient;
use crate::height::Height;
use crate::rows::fill_rows;
use crate::shading::{Shading, Variant};
use crate::span::{Span, is_settled};
use crate::terrain::Terrain;
use crate::window::rises_at;

/// A span with a hole's rim in it is gone over twice, so spans are short.
const SPAN_CELLS: usize = 1024;
/// A processor fetches cache lines in pairs.
const FETCH_BYTES: usize = 128;
/// A grid of more cells than these is taken not to be in the cache.
const CACHED_CELLS: usize = 1 << 22;

/// A row, and the heights of the three around it if it has a row on each side.
#[derive(Clone, Copy)]
struct Row<'a, H> {
    index: usize,
    heights: Option<[&'a [H]; 3]>,
}

/// Cells of one row that share a frame.
struct Stretch<'a, H> {
    row: Row<'a, H>,
    columns: Range<usize>,
    /// The first one's place in its run.
    first_in_run: usize,
}

impl<H: Height> Terrain<'_, H> {
    /// Fills `out`, which has this terrain's shape, with what `measure` makes of each gradient.
    pub(crate) fn scan_into<T: Copy + Default + Send + Sync>(
        &self,
        out: ArrayViewMut2<'_, T>,
        measure: impl Fn(Gradient) -> T + Copy + Sync,
    ) {
        fill_rows(out, |row, out| self.scan_row(self.rows.start + row, out, measure));
    }

    /// As [`Self::scan_into`], for shades. The variant is chosen outside the loop, so that each loop
    /// vectorises.
    pub(crate) fn shade_grid<T: Copy + Default + Send + Sync>(
        &self,
        shading: Shading,
        out: ArrayViewMut2<'_, T>,
        store: impl Fn(f32) -> T + Copy + Sync,
    ) {
        macro_rules! each_cell {
            ($shade:ident) => {
                self.scan_into(
                    out,
                    #[inline(always)]
                    move |gradient| store(shading.$shade(gradient)),
                )
            };
        }
        match shading.variant() {
            Variant::Regular => each_cell!(regular),
            Variant::Combined => each_cell!(combined),
            Variant::Multidirectional => each_cell!(multidirectional),
            Variant::Igor => each_cell!(igor),
        }
    }

    /// As [`Self::scan_into`], for one row of the heights.
    pub(crate) fn scan_row<T: Copy>(
        &self,
        index: usize,
        out: &mut [T],
        measure: impl Fn(Gradient) -> T + Copy,
    ) {
        self.scan_cells(index, self.columns.clone(), out, measure);
    }

    /// As [`Self::scan_row`], for some columns of the heights.
    pub(crate) fn scan_cells<T: Copy>(
        &self,
        index: usize,
        own: Range<usize>,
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
            fetch(&below[own.clone()]);
        }
        let Some((runs, skipped)) = self.cell_size.runs(index) else {
            let size = self.cell_size.of_row(index).expect("the row count was checked in `new`");
            let stretch = Stretch { row, columns: own, first_in_run: 0 };
            return self.scan_stretch(stretch, Upright::new(size, self.exaggeration), out, measure);
        };
        let among_own = |column: usize| column.saturating_sub(skipped).clamp(own.start, own.end);
        let mut covered = 0;
        for run in runs {
            let columns = among_own(run.columns.start)..among_own(run.columns.end);
            if columns.is_empty() {
                continue;
            }
            let start = columns.start - own.start;
            out[covered..start].fill(measure(Gradient::MISSING));
            covered = start + columns.len();
            let out = &mut out[start..covered];
            let first_in_run = columns.start + skipped - run.columns.start;
            let stretch = Stretch { row, columns, first_in_run };
            let oblique = Oblique::new(run, self.exaggeration);
            match (Turned::new(run, oblique), Stretched::new(run, oblique)) {
                (Some(turned), _) => self.scan_stretch(stretch, turned, out, measure),
                (None, Some(stretched)) => self.scan_stretch(stretch, stretched, out, measure),
                (None, None) => self.scan_stretch(stretch, oblique, out, measure),
            }
        }
        out[covered..].fill(measure(Gradient::MISSING));
    }

    fn row(&self, row: usize) -> Cow<'_, [H]> {
        let row = self.heights.row(row);
        row.to_slice().map_or_else(|| Cow::Owned(row.to_vec()), Cow::Borrowed)
    }

    fn scan_stretch<T>(
        &self,
        Stretch { row, columns, first_in_run }: Stretch<'_, H>,
        frame: impl Frame,
        out: &mut [T],
        measure: impl Fn(Gradient) -> T + Copy,
    ) {
        let in_out = |column: usize| column - columns.start;
        let careful = |column: usize| {
            let rises = rises_at(&self.heights, (row.index, column), self.method, self.edges);
            let gradient = rises.map(|rises| frame.careful(first_in_run + in_out(column), rises));
            measure(gradient.unwrap_or(Gradient::MISSING))
        };
        let inner = columns.start.max(1)..columns.end.min(self.heights.ncols().saturating_sub(1));
        let Some(heights) = row.heights.filter(|_| !inner.is_empty()) else {
            return columns.clone().for_each(|column| out[in_out(column)] = careful(column));
        };
        for start in inner.clone().step_by(SPAN_CELLS) {
            let cells = start..inner.end.min(start + SPAN_CELLS);
            let span = Span {
                level: self.level,
                rows: heights.map(|row| &row[start - 1..]),
                method: self.method,
                frame,
                first: first_in_run + in_out(start),
            };
            if span.measure_into(&mut out[in_out(start)..in_out(cells.end)], measure) {
                continue;
            }
            let settled = &mut [true; SPAN_CELLS][..cells.len()];
            span.measure_into(settled, is_settled);
            for (column, _) in cells.zip(settled).filter(|(_, settled)| !**settled) {
                if heights[1][column].to_f64().is_finite() {
                    out[in_out(column)] = careful(column);
                }
            }
        }
        for column in (columns.start..inner.start).chain(inner.end..columns.end) {
            out[in_out(column)] = careful(column);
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

    use fearless_simd::Level;
    use ndarray::Array2;

    use super::*;
    use crate::span::best_level;
    use crate::{CellSize, Footprint, Run};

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
