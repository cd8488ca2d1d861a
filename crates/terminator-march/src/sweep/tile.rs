//! A copy of the heights that one bundle of rays meets in a few lines.

use alloc::vec::Vec;
use core::ops::Range;

use ndarray::{ArrayViewMut2, s};

use super::block::{SQUARE, merge_block};
use super::course::Course;
use crate::math::{blend, split};

/// The tile is in row order whichever way the map was turned. Off the map it holds NaN.
#[derive(Default)]
pub(super) struct Tile {
    heights: Vec<f32>,
    first_line: usize,
    cells: Range<isize>,
    on_map: Range<usize>,
}

impl Tile {
    /// Loads `lines`, and a whole square for the two before them. Returns whether the rays come near
    /// the map there.
    pub fn load(&mut self, course: &Course<'_>, lines: Range<usize>, rays: &Range<isize>) -> bool {
        let (lines, count) =
            (lines.start.saturating_sub(SQUARE)..lines.end, course.heights.ncols() as isize);
        let at_ends = |ray: isize| {
            [lines.start, lines.end - 1]
                .map(|line| course.cell_at(ray as f64 + course.shift(line)).0)
        };
        let ([a, b], [c, d]) = (at_ends(rays.start), at_ends(rays.end));
        (self.first_line, self.cells) =
            (lines.start, (a.min(b) - 1).max(-1)..(c.max(d) + 3).min(count + 1));
        let on_map = self.cells.start.max(0)..self.cells.end.min(count);
        if on_map.is_empty() {
            return false;
        }
        self.on_map = on_map.start as usize..on_map.end as usize;
        let (on_map, width) = (self.on_map(), self.width());
        let columns = self.columns(&on_map);
        self.heights.resize(lines.len() * width, 0.0);
        let mut tile = ArrayViewMut2::from_shape((lines.len(), width), &mut self.heights)
            .expect("it was just resized");
        tile.column_mut(0).fill(f32::NAN);
        tile.column_mut(width - 1).fill(f32::NAN);
        // Adding 0 times itself turns an infinite height into NaN.
        merge_block(
            course.level,
            tile.slice_mut(s![.., columns]),
            course.heights.slice(s![lines, on_map]),
            |_, h| h + 0.0 * h,
        );
        true
    }

    pub fn on_map(&self) -> Range<usize> {
        self.on_map.clone()
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Where some cells of the map are in the tile.
    pub fn columns(&self, cells: &Range<usize>) -> Range<usize> {
        let first =
            (cells.start as isize - self.cells.start).clamp(0, self.width() as isize) as usize;
        first..first + cells.len()
    }

    #[inline(always)]
    pub fn cells(&self, line: usize, cells: &Range<usize>) -> (&[f32], Range<usize>) {
        (&self.line(line)[self.columns(cells)], self.columns(cells))
    }

    /// The ground in a line under consecutive rays.
    #[inline(always)]
    pub fn sample_rays(
        &self,
        course: &Course<'_>,
        line: Option<usize>,
        first_ray: isize,
        out: &mut [f32],
    ) {
        let Some(line) = line else { return out.fill(f32::NAN) };
        self.sample(
            course,
            line,
            |index| (first_ray + index as isize) as f64 + course.shift(line),
            out,
        );
    }

    /// The ground one line sunward of consecutive cells.
    #[inline(always)]
    pub fn sample_before(
        &self,
        course: &Course<'_>,
        line: usize,
        first_cell: usize,
        out: &mut [f32],
    ) {
        let Some(before) = line.checked_sub(1).filter(|_| !out.is_empty()) else {
            return out.fill(f32::NAN);
        };
        let drift = course.shift(line) - course.shift(before);
        self.sample(course, before, |index| course.lane_of(first_cell + index) - drift, out);
    }

    #[inline(always)]
    fn line(&self, line: usize) -> &[f32] {
        &self.heights[(line - self.first_line) * self.width()..][..self.width()]
    }

    #[inline(always)]
    fn sample(
        &self,
        course: &Course<'_>,
        line: usize,
        lane: impl Fn(usize) -> f64,
        out: &mut [f32],
    ) {
        let heights = self.line(line);
        if !course.is_straight() {
            for (index, out) in out.iter_mut().enumerate() {
                let (cell, share) = course.cell_at(lane(index));
                let pair = heights
                    .get((cell - self.cells.start) as usize..)
                    .and_then(<[f32]>::first_chunk);
                *out = pair.map_or(f32::NAN, |&[a, b]| blend(a, b, share));
            }
            return;
        }
        // All of them lie the same share of the way between two cells.
        let (cell, share) = split(lane(0));
        let (column, count) = (cell - self.cells.start, out.len() as isize);
        let start = (-column).clamp(0, count);
        let end = (heights.len() as isize - 1 - column).clamp(start, count);
        out[..start as usize].fill(f32::NAN);
        out[end as usize..].fill(f32::NAN);
        if let Some(heights) = heights.get((column + start) as usize..).filter(|_| end > start) {
            for ((out, &a), &b) in
                out[start as usize..end as usize].iter_mut().zip(heights).zip(&heights[1..])
            {
                *out = blend(a, b, share);
            }
        }
    }
}
