//! A copy of the heights that one band's rays meet in a few lines.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::Level;
use ndarray::{ArrayView2, ArrayViewMut2, Axis, s};

use super::copy::{fetch, merge_grid};
use super::course::Course;
use crate::ground::Ground;

/// The tile has a line in each row, whichever way the map was turned. Where there is no ground it
/// holds NaN.
#[derive(Default)]
pub(super) struct Tile {
    heights: Vec<f32>,
    first_line: isize,
    cells: Range<isize>,
}

/// A stretch of a tile's rows or columns.
struct Piece {
    in_tile: Range<usize>,
    /// `None` if there is no ground.
    on_map: Option<Range<usize>>,
    /// Whether it lies past a pole: backward, and half a turn round.
    is_mirrored: bool,
}

impl Tile {
    pub fn load(
        &mut self,
        level: Level,
        heights: ArrayView2<'_, f32>,
        course: &Course<'_>,
        [lines, cells]: [Range<isize>; 2],
    ) {
        self.heights.resize(self.heights.len().max(lines.len() * cells.len()), 0.0);
        let tile = ArrayViewMut2::from_shape((lines.len(), cells.len()), &mut self.heights);
        let mut tile = course.upright(tile.expect("there is room"));
        self.first_line = lines.start;
        self.cells = cells.clone();

        let [rows, columns] = course.swapped([course.flipped(lines), cells]);
        for down in pieces(course.ground, 0, rows) {
            let turn = if down.is_mirrored { heights.ncols() as isize / 2 } else { 0 };
            for across in pieces(course.ground, 1, columns.start + turn..columns.end + turn) {
                let mut to = tile.slice_mut(s![down.in_tile.clone(), across.in_tile]);
                let Some((rows, columns)) = down.on_map.clone().zip(across.on_map) else {
                    to.fill(f32::NAN);
                    continue;
                };
                if down.is_mirrored {
                    to.invert_axis(Axis(0));
                }
                let from = heights.slice(s![rows, columns]);
                fetch(from);
                // Adding 0 times itself turns an infinite height into NaN.
                merge_grid(level, to, from, |_, height| height + 0.0 * height);
            }
        }
    }

    /// A line's heights from this cell on.
    #[inline(always)]
    pub fn from(&self, line: isize, cell: isize) -> &[f32] {
        let start =
            (line - self.first_line) * self.cells.len() as isize + (cell - self.cells.start);
        &self.heights[start as usize..]
    }
}

/// Cuts rows (0) or columns (1) wherever they pass an edge of the map.
fn pieces(ground: &Ground<'_>, axis: usize, range: Range<isize>) -> impl Iterator<Item = Piece> {
    let count = ground.counts[axis] as isize;
    let repeats = ground.repeats[axis];
    let [before, after] = ground.goes_on(axis);
    let mut start = range.start;
    core::iter::from_fn(move || {
        let copy = start.div_euclid(count);
        let is_mirrored = !repeats && ((copy == -1 && before) || (copy == 1 && after));
        let has_ground = repeats || copy == 0 || is_mirrored;
        let end = match copy {
            _ if has_ground => (copy + 1) * count,
            ..0 => {
                if before {
                    -count
                } else {
                    0
                }
            }
            _ => range.end,
        }
        .min(range.end);
        let within = [start, end].map(|index| index - copy * count);
        let on_map = if is_mirrored { [count - within[1], count - within[0]] } else { within };
        let piece = Piece {
            in_tile: (start - range.start) as usize..(end - range.start) as usize,
            on_map: has_ground.then(|| on_map[0] as usize..on_map[1] as usize),
            is_mirrored,
        };
        start = end;
        (!piece.in_tile.is_empty()).then_some(piece)
    })
}
