//! Maps that are far coarser than the picture, for what changes slowly across it.

use core::ops::Range;

use ndarray::{Array2, ArrayViewMut2, Axis, Zip};

use crate::bands::RUN;
use crate::frame::Frame;
use crate::math::{lerp, split};

/// Runs a one-pole filter both ways, twice, along each axis. That is close to a Gaussian with these
/// standard deviations in rows and columns, and takes no room.
pub(super) fn blur(map: &mut Array2<f32>, sigmas: [f32; 2]) {
    const PASSES: usize = 4;
    for (axis, sigma) in sigmas.into_iter().enumerate() {
        // A pass that keeps the share `k` adds the variance `k / (1 − k)²`.
        let variance = sigma * sigma / PASSES as f32;
        let kept = 2.0 * variance / (2.0 * variance + 1.0 + libm::sqrtf(4.0 * variance + 1.0));
        let mut view = map.view_mut();
        for _ in 0..PASSES {
            smear(view.view_mut(), Axis(axis), kept);
            view.invert_axis(Axis(axis));
        }
    }
}

fn smear(mut map: ArrayViewMut2<'_, f32>, axis: Axis, kept: f32) {
    let mut lines = map.axis_iter_mut(axis);
    let Some(mut previous) = lines.next() else { return };
    for mut line in lines {
        Zip::from(&mut line).and(&previous).for_each(|here, &last| *here = lerp(*here, last, kept));
        previous = line;
    }
}

/// Reads a coarse map, which is in row order and covers the `fine` frame with a margin, along one of
/// that frame's rows, for some columns. `out` has room for a [`RUN`] more.
#[inline(always)]
pub(super) fn enlarge(
    map: &Array2<f32>,
    [coarse, fine]: [Frame; 2],
    row: usize,
    fine_columns: Range<usize>,
    out: &mut [f32],
) {
    let first = fine_columns.start;
    let count = fine_columns.len();
    let (above, down) = split(fine.rows.centre(row) * coarse.rows.per_width as f32 - 0.5);
    let above = (i64::from(above) - coarse.rows.first) as usize;
    let [above, below] =
        [above, above + 1].map(|row| map.row(row).to_slice().expect("the map is in row order"));
    let blended = |column: usize| lerp(above[column], below[column], down);

    // `out[index]` lies `start + index · step` coarse columns after the first one's centre.
    let Frame { columns, .. } = coarse;
    let step = columns.per_width as f32 / fine.columns.per_width as f32;
    let start = fine.columns.centre(first) * columns.per_width as f32 - 0.5 - columns.first as f32;
    let mut index = 0;
    let mut left = start as usize;
    while index < count {
        let (from, to) = (blended(left), blended(left + 1));
        let offset = start - left as f32;
        let end = count.min(((1.0 - offset) * (1.0 / step)) as usize + 1);
        // Whole runs, of which the next column overwrites what is too much.
        for first in (index..end).step_by(RUN) {
            for (lane, out) in out[first..first + RUN].iter_mut().enumerate() {
                *out = lerp(from, to, offset + (first as i32 as f32 + lane as f32) * step);
            }
        }
        index = end;
        left += 1;
    }
}
