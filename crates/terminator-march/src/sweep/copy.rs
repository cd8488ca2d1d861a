//! Moving cells between a map, which may be turned, and a tile in row order.

use alloc::vec::Vec;
use core::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use ndarray::{ArrayView2, ArrayViewMut2, Axis, s};

/// The side of the squares in which cells are transposed.
pub(super) const SQUARE: usize = 8;
/// The cells in a line of the cache.
const LINE_CELLS: usize = 16;

/// Brings cells into the cache. These loads all wait for memory together, where those of a copy
/// would wait one short row after another.
pub(super) fn fetch(cells: ArrayView2<'_, f32>) {
    let cells = if cells.stride_of(Axis(0)).abs() == 1 { cells.reversed_axes() } else { cells };
    let mut bits = 0;
    for row in cells.rows().into_iter().filter_map(|row| row.to_slice_memory_order()) {
        for line in row.as_chunks::<LINE_CELLS>().0 {
            bits ^= line[0].to_bits();
        }
        bits ^= row.last().map_or(0, |cell| cell.to_bits());
    }
    core::hint::black_box(bits);
}

/// Merges one grid into another, where either may lie in memory by columns.
pub(super) fn merge_grid(
    level: Level,
    mut to: ArrayViewMut2<'_, f32>,
    mut from: ArrayView2<'_, f32>,
    merge: impl Fn(f32, f32) -> f32,
) {
    // Turn both until `to` lies by rows, and both run forward where they are dense.
    if to.stride_of(Axis(0)).abs() == 1 {
        (to, from) = (to.reversed_axes(), from.reversed_axes());
    }
    for axis in [Axis(0), Axis(1)] {
        if to.stride_of(axis) == -1 || from.stride_of(axis) == -1 {
            to.invert_axis(axis);
            from.invert_axis(axis);
        }
    }
    let [rows, columns] =
        match [to.stride_of(Axis(1)), from.stride_of(Axis(0)), from.stride_of(Axis(1))] {
            [1, _, 1] => return merge_rows(level, to, from, merge),
            [1, 1, _] => [to.nrows(), to.ncols()].map(|side| side / SQUARE * SQUARE),
            _ => [0; 2],
        };
    let squares = s![..rows, ..columns];
    merge_squares(level, to.slice_mut(squares), from.slice(squares), &merge);
    for rest in [s![rows.., ..], s![..rows, columns..]] {
        to.slice_mut(rest).zip_mut_with(&from.slice(rest), |to, &from| *to = merge(*to, from));
    }
}

fn merge_rows(
    level: Level,
    mut to: ArrayViewMut2<'_, f32>,
    from: ArrayView2<'_, f32>,
    merge: impl Fn(f32, f32) -> f32,
) {
    let to_rows = to.rows_mut().into_iter().filter_map(|row| row.into_slice());
    let from_rows = from.rows().into_iter().filter_map(|row| row.to_slice());
    dispatch!(level, _ => for (to, from) in to_rows.zip(from_rows) {
        for (to, &from) in to.iter_mut().zip(from) {
            *to = merge(*to, from);
        }
    });
}

/// `to` is dense along its rows and `from` along its columns, and both are whole squares.
fn merge_squares(
    level: Level,
    to: ArrayViewMut2<'_, f32>,
    from: ArrayView2<'_, f32>,
    merge: impl Fn(f32, f32) -> f32,
) {
    let mut to_rows: Vec<&mut [f32]> =
        to.into_outer_iter_mut().filter_map(|row| row.into_slice()).collect();
    let from_columns: Vec<&[f32]> =
        from.axis_iter(Axis(1)).filter_map(|column| column.to_slice()).collect();
    let to_rows = to_rows.as_chunks_mut::<SQUARE>().0;
    let from_columns = from_columns.as_chunks::<SQUARE>().0;
    dispatch!(level, simd => merge_each_square(simd, to_rows, from_columns, &merge));
}

/// The inner loop runs along the shorter side, since that one is dense in the map.
#[inline(always)]
fn merge_each_square<S: Simd>(
    simd: S,
    to_rows: &mut [[&mut [f32]; SQUARE]],
    from_columns: &[[&[f32]; SQUARE]],
    merge: impl Fn(f32, f32) -> f32,
) {
    if to_rows.len() < from_columns.len() {
        for (column, from) in from_columns.iter().enumerate() {
            for (row, to) in to_rows.iter_mut().enumerate() {
                merge_square(simd, to, from, [row, column], &merge);
            }
        }
    } else {
        for (row, to) in to_rows.iter_mut().enumerate() {
            for (column, from) in from_columns.iter().enumerate() {
                merge_square(simd, to, from, [row, column], &merge);
            }
        }
    }
}

#[inline(always)]
fn merge_square<S: Simd>(
    simd: S,
    to: &mut [&mut [f32]; SQUARE],
    from: &[&[f32]; SQUARE],
    [row, column]: [usize; 2],
    merge: impl Fn(f32, f32) -> f32,
) {
    let square = transposed(simd, from_fn(|i| from[i].as_chunks().0[row]));
    // Read first, or a merge that may keep a cell compiles to masked stores, which AMD runs slowly.
    let old: [[f32; SQUARE]; SQUARE] = from_fn(|i| to[i].as_chunks().0[column]);
    for i in 0..SQUARE {
        to[i].as_chunks_mut::<SQUARE>().0[column] = from_fn(|j| merge(old[i][j], square[i][j]));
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
