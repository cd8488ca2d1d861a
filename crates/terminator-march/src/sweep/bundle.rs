//! Takes one band's rays across the map, a tile at a time.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use ndarray::{ArrayView2, ArrayViewMut2, Axis, s};

use super::copy::{SQUARE, fetch, merge_grid};
use super::course::Course;
use super::line::Rays;
use super::measure::Measure;
use super::memory::GROUP;
use super::plan::{Crossing, Plan};
use super::stencil::REACH;
use super::tile::Tile;
use crate::heights::Heights;
use crate::parallel::Shared;

/// The lines that are copied together, so that a turned map is still read in whole cache lines.
const TILE_LINES: usize = 64;
/// A sentinel for cells of another band, which no result can equal.
const FOREIGN: f32 = f32::MAX;

/// A block of the result, turned. Bands share its lines, so each strip of them has a lock.
pub(super) struct Target<'a> {
    strips: Vec<Shared<ArrayViewMut2<'a, f32>>>,
    pub lines: Range<isize>,
    pub cells: Range<isize>,
}

impl<'a> Target<'a> {
    pub fn new(turned: ArrayViewMut2<'a, f32>, [lines, cells]: [Range<isize>; 2]) -> Self {
        let strips =
            turned.into_axis_chunks_iter_mut(Axis(0), TILE_LINES).map(Shared::new).collect();
        Self { strips, lines, cells }
    }

    /// The strip of a line, which is negative in a run-up, and the line's place in it.
    fn strip_of(&self, line: isize) -> (isize, usize) {
        let line = line - self.lines.start;
        (line.div_euclid(TILE_LINES as isize), line.rem_euclid(TILE_LINES as isize) as usize)
    }
}

pub(super) struct Bundle<'a, M: Measure> {
    pub level: Level,
    pub heights: Heights<'a>,
    pub course: &'a Course<'a>,
    pub measure: M,
    pub rays: Rays<M>,
}

impl<M: Measure> Bundle<'_, M> {
    pub fn follow(mut self, plan: &Plan<'_>, target: &Target<'_>) {
        let mut tile = Tile::default();
        let near_lines = plan.near_lines;
        let mut results = Vec::new();
        let mut crossings =
            plan.crossings().take_while(|crossing| crossing.line < target.lines.end).peekable();
        let mut batch = Vec::with_capacity(TILE_LINES);
        while let Some(first) = crossings.peek() {
            let (strip, in_strip) = target.strip_of(first.line);
            batch.clear();
            batch.extend(crossings.by_ref().take(TILE_LINES - in_strip));
            // Cells look a few lines back, and a whole square of lines is as quick to copy.
            let lines = batch[0].line - near_lines.next_multiple_of(SQUARE) as isize
                ..batch[batch.len() - 1].line + 1;
            tile.load(
                self.level,
                &self.heights,
                self.course,
                [lines, cells_read(&batch, near_lines)],
            );

            let cells = hull(batch.iter().map(|crossing| crossing.cells.clone()));
            let width = cells.len() + GROUP;
            results.resize(results.len().max(batch.len() * width), FOREIGN);
            let rows = results.chunks_exact_mut(width);
            dispatch!(self.level, simd => self.cross(simd, &tile, &batch, &cells, rows));
            let wanted = cells.start.max(target.cells.start)..cells.end.min(target.cells.end);
            if wanted.is_empty() || strip < 0 {
                continue;
            }
            let results =
                ArrayView2::from_shape((batch.len(), width), &results).expect("there is room");
            let counted_from = |start: isize| wanted.start - start..wanted.end - start;
            let own = counted_from(target.cells.start);
            let measure = self.measure;
            target.strips[strip as usize].change(|strip| {
                let to = strip.slice_mut(s![in_strip..in_strip + batch.len(), own]);
                fetch(to.view());
                let merge = |old, new| if new == FOREIGN { old } else { measure.merge(old, new) };
                merge_grid(self.level, to, results.slice(s![.., counted_from(cells.start)]), merge);
            });
        }
    }

    /// Each row of `results` starts at the first of `cells`, and has a spare group at its end.
    #[inline(always)]
    fn cross<'r, S: Simd>(
        &mut self,
        simd: S,
        tile: &Tile,
        batch: &[Crossing],
        cells: &Range<isize>,
        results: impl Iterator<Item = &'r mut [f32]>,
    ) {
        for (crossing, row) in batch.iter().zip(results) {
            self.rays.cross(simd, tile, crossing);
            let start = if crossing.cells.is_empty() {
                0
            } else {
                (crossing.cells.start - cells.start) as usize
            };
            if !crossing.cells.is_empty() {
                let count = crossing.cells.len().next_multiple_of(GROUP);
                self.rays.measure_cells(tile, crossing, &mut row[start..][..count]);
            }
            row[..start].fill(FOREIGN);
            row[start + crossing.cells.len()..].fill(FOREIGN);
        }
    }
}

/// The cells that the rays and the band's own cells look at, in whole groups.
fn cells_read(batch: &[Crossing], near_lines: usize) -> Range<isize> {
    hull(batch.iter().map(|crossing| {
        let cell_of = |group: usize| crossing.first_cell + (group * GROUP) as isize;
        let drifted = (crossing.drift.abs() * near_lines as f32) as isize;
        let margin = drifted.max(crossing.shift.abs()) + REACH + 1;
        let groups = &crossing.step.groups;
        // The band's own cells start anywhere in a group, and so may run into one more.
        cell_of(groups.start) - margin..cell_of(groups.end + 1) + margin
    }))
}

fn hull(ranges: impl Iterator<Item = Range<isize>>) -> Range<isize> {
    let full = ranges.filter(|range| !range.is_empty());
    full.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or(0..0)
}
