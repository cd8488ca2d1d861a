//! Moving blocks of cells between a map, which may be turned, and a tile in row order.

use alloc::vec::Vec;
use core::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use ndarray::{ArrayView2, ArrayViewMut2, Axis, s};

/// The side of the squares in which a block is transposed.
pub(super) const SQUARE: usize = 8;

/// Merges one block into another, where either may lie in memory by columns.
pub(super) fn merge_block(
    level: Level,
    mut to: ArrayViewMut2<'_, f32>,
    mut from: ArrayView2<'_, f32>,
    merge: impl Fn(f32, f32) -> f32,
) {
    // Turn both until `to` lies by rows, and both run forward where they are dense.
    if to.stride_of(Axis(0)).abs() == 1 {
        (to, from) = (to.reversed_axes(), from.reversed_axes());
    }
    let mut is_backward = false;
    for axis in [Axis(0), Axis(1)] {
        if to.stride_of(axis) == -1 || from.stride_of(axis) == -1 {
            to.invert_axis(axis);
            from.invert_axis(axis);
            is_backward = true;
        }
    }
    let is_crossed = to.stride_of(Axis(1)) == 1 && from.stride_of(Axis(0)) == 1;
    let [rows, columns] =
        [to.nrows(), to.ncols()].map(|side| if is_crossed { side / SQUARE * SQUARE } else { 0 });
    let mut to_rows: Vec<&mut [f32]> = to
        .slice_mut(s![..rows, ..columns])
        .into_outer_iter_mut()
        .filter_map(|row| row.into_slice())
        .collect();
    let whole = from.slice(s![..rows, ..columns]);
    let from_columns: Vec<&[f32]> =
        whole.axis_iter(Axis(1)).filter_map(|column| column.to_slice()).collect();
    // Square by square, along whichever side is the shorter: that one is dense in the map.
    let (down, across) = (to_rows.len() / SQUARE, from_columns.len() / SQUARE);
    dispatch!(level, simd => {
        for index in 0..down * across {
            // In the sweep's own direction, what the processor fetches ahead is the next block.
            let index = if is_backward { down * across - 1 - index } else { index };
            let (row, column) =
                if down < across { (index % down, index / down) } else { (index / across, index % across) };
            let from = &from_columns[column * SQUARE..][..SQUARE];
            let square = transposed(simd, from_fn(|i| from[i].as_chunks().0[row]));
            let to = &mut to_rows[row * SQUARE..][..SQUARE];
            // Read first, or a merge that may keep a cell compiles to masked stores, which AMD runs slowly.
            let old: [[f32; SQUARE]; SQUARE] = from_fn(|i| to[i].as_chunks().0[column]);
            for i in 0..SQUARE {
                to[i].as_chunks_mut::<SQUARE>().0[column] = from_fn(|j| merge(old[i][j], square[i][j]));
            }
        }
    });
    for rest in [s![rows.., ..], s![..rows, columns..]] {
        to.slice_mut(rest).zip_mut_with(&from.slice(rest), |to, &from| *to = merge(*to, from));
    }
}

/// Each perfect shuffle moves one bit of a cell's row number into its column number.
#[inline(always)]
fn transposed<S: Simd>(simd: S, square: [[f32; SQUARE]; SQUARE]) -> [[f32; SQUARE]; SQUARE] {
    let mut rows = square.map(|row| f32x8::simd_from(simd, row));
    for _ in 0..SQUARE.ilog2() {
        let before = rows;
        for i in 0..SQUARE / 2 {
            (rows[2 * i], rows[2 * i + 1]) = before[i].interleave(before[i + SQUARE / 2]);
        }
    }
    rows.map(Into::into)
}
