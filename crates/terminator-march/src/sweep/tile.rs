//! A copy of the heights that one band's rays meet in a few lines.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::Level;
use ndarray::ArrayViewMut2;

use super::course::Course;
use super::surround;
use crate::heights::Heights;

/// The tile has a line in each row, whichever way the map was turned. Where there is no ground it
/// holds NaN.
#[derive(Default)]
pub(super) struct Tile {
    heights: Vec<f32>,
    first_line: isize,
    cells: Range<isize>,
}

impl Tile {
    pub fn load(
        &mut self,
        level: Level,
        heights: &Heights<'_>,
        course: &Course<'_>,
        [lines, cells]: [Range<isize>; 2],
    ) {
        self.heights.resize(self.heights.len().max(lines.len() * cells.len()), 0.0);
        let tile = ArrayViewMut2::from_shape((lines.len(), cells.len()), &mut self.heights);
        let tile = course.upright(tile.expect("there is room"));
        self.first_line = lines.start;
        self.cells = cells.clone();

        let ranges = course.swapped([course.flipped(lines), cells]);
        surround::copy_into(level, heights, course.ground, ranges, tile);
    }

    /// A line's heights from this cell on.
    #[inline(always)]
    pub fn from(&self, line: isize, cell: isize) -> &[f32] {
        let start =
            (line - self.first_line) * self.cells.len() as isize + (cell - self.cells.start);
        &self.heights[start as usize..]
    }
}
