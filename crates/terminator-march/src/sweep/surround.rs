//! Any rectangle of a map and of what surrounds it: its other side where it wraps, or no ground.

use core::ops::Range;

use fearless_simd::Level;
use ndarray::{ArrayViewMut2, Axis, s};

use super::copy::{fetch, merge_grid};
use crate::ground::Ground;
use crate::heights::Heights;

/// A stretch of a tile's rows or columns.
struct Piece {
    in_tile: Range<usize>,
    /// `None` if there is no ground.
    on_map: Option<Range<usize>>,
    /// Whether it lies past a pole: backward, and half a turn round.
    is_mirrored: bool,
}

/// Where there is no ground, or its height is not finite, `tile` gets NaN.
pub(crate) fn copy_into(
    level: Level,
    heights: &Heights<'_>,
    ground: &Ground<'_>,
    [rows, columns]: [Range<isize>; 2],
    mut tile: ArrayViewMut2<'_, f32>,
) {
    for down in pieces(ground, 0, rows) {
        let turn = if down.is_mirrored { ground.counts[1] as isize / 2 } else { 0 };
        for across in pieces(ground, 1, columns.start + turn..columns.end + turn) {
            let mut to = tile.slice_mut(s![down.in_tile.clone(), across.in_tile]);
            let Some((rows, columns)) = down.on_map.clone().zip(across.on_map) else {
                to.fill(f32::NAN);
                continue;
            };
            if down.is_mirrored {
                to.invert_axis(Axis(0));
            }
            let from = heights.part([rows, columns]);
            fetch(from.view());
            // Adding 0 times itself turns an infinite height into NaN.
            merge_grid(level, to, from.view(), |_, height| height + 0.0 * height);
        }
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
        let ground_start = if before { -count } else { 0 };
        let end = match copy {
            _ if has_ground => (copy + 1) * count,
            ..0 => ground_start,
            _ => range.end,
        };
        let end = end.min(range.end);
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
