//! Walks a terrain's rows span by span: vectors inside, the careful window at borders and holes.

use alloc::borrow::Cow;
use core::ops::Range;

use fearless_simd::Level;
use ndarray::{ArrayViewMut2, Axis, s};

use crate::height::Height;
use crate::span::{Span, is_settled};
use crate::terrain::Terrain;
use crate::window::gradient_at;

/// Short, so that the processor is still fetching the next heights while these are measured.
const SPAN_CELLS: usize = 512;
/// Enough work to be worth handing to another thread.
const TASK_CELLS: usize = 1 << 15;

pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

impl<H: Height> Terrain<'_, H> {
    /// Fills `out`, which has this terrain's shape, with what `measure` makes of each span.
    pub(crate) fn scan_into<T: Copy + Default + Send + Sync>(
        &self,
        mut out: ArrayViewMut2<'_, T>,
        measure: impl Fn(&Span<'_>, &mut [T]) + Sync,
    ) {
        let task_rows = TASK_CELLS.div_ceil(out.ncols().max(1));
        let tasks = out.axis_chunks_iter_mut(Axis(0), task_rows);
        #[cfg(feature = "rayon")]
        use ndarray::parallel::prelude::*;
        #[cfg(feature = "rayon")]
        let tasks = tasks.into_par_iter();
        tasks.enumerate().for_each(|(task, mut out)| {
            let first = self.rows.start + task * task_rows;
            let mut gathered = [T::default(); SPAN_CELLS];
            self.scan(first..first + out.nrows(), |row, columns, span| {
                let mut target = out.slice_mut(s![row - first, columns]);
                if let Some(target) = target.as_slice_mut() {
                    measure(span, target);
                } else {
                    measure(span, &mut gathered[..target.len()]);
                    target.iter_mut().zip(&gathered).for_each(|(cell, value)| *cell = *value);
                }
            });
        });
    }

    /// Calls `visit` with the row, the columns and the gradients of each span, in reading order.
    pub(crate) fn scan(
        &self,
        rows: Range<usize>,
        mut visit: impl FnMut(usize, Range<usize>, &Span<'_>),
    ) {
        let (mut east, mut north) = ([0.0; SPAN_CELLS], [0.0; SPAN_CELLS]);
        let (row_count, width) = self.heights.dim();
        for row in rows {
            let scale = self.scale(row);
            let neighbours = match self.edges.rows_around(row, row_count) {
                [Some(above), _, Some(below)] => Some([above, row, below].map(|r| self.row(r))),
                _ => None,
            };
            for start in (0..width).step_by(SPAN_CELLS) {
                let end = width.min(start + SPAN_CELLS);
                let (east, north) = (&mut east[..end - start], &mut north[..end - start]);
                let neighbours = neighbours.as_ref().map(|rows| rows.each_ref().map(|r| &**r));
                let mut span = Span { level: self.level, east, north };
                self.fill(&mut span, (row, start), neighbours, scale);
                visit(row, start..end, &span);
            }
        }
    }

    fn row(&self, row: usize) -> Cow<'_, [H]> {
        let row = self.heights.row(row);
        row.to_slice().map_or_else(|| Cow::Owned(row.to_vec()), Cow::Borrowed)
    }

    fn fill(
        &self,
        span: &mut Span<'_>,
        (row, start): (usize, usize),
        neighbours: Option<[&[H]; 3]>,
        scale: [f64; 2],
    ) {
        let count = span.east.len();
        let settle = |span: &mut Span<'_>, x: usize| {
            let cell = (row, start + x);
            let gradient = gradient_at(&self.heights, cell, self.method, self.edges, scale);
            (span.east[x], span.north[x]) = (gradient.east, gradient.north);
        };
        let inner = usize::from(start == 0)..count.min(self.heights.ncols() - 1 - start);
        let Some(neighbours) = neighbours.filter(|_| !inner.is_empty()) else {
            return (0..count).for_each(|x| settle(span, x));
        };
        let rows = neighbours.map(|row| &row[start + inner.start - 1..]);
        let (east, north) = (&mut span.east[inner.clone()], &mut span.north[inner.clone()]);
        if !(Span { level: self.level, east, north }).differentiate(rows, self.method, scale) {
            for x in inner.clone() {
                let present = neighbours[1][start + x].to_f64().is_finite();
                if present && !is_settled(span.east[x], span.north[x]) {
                    settle(span, x);
                }
            }
        }
        (0..inner.start).chain(inner.end..count).for_each(|x| settle(span, x));
    }
}

#[cfg(test)]
mod tests {
    use alloc::{vec, vec::Vec};

    use ndarray::Array2;

    use super::*;
    use crate::{CellSize, Shading, Variant};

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
        let terrain = Terrain::new(heights.view(), CellSize::new([10.0, 7.0]).unwrap()).unwrap();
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
