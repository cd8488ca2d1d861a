//! Fills a grid of any layout row by row, on all threads if there is `rayon`.

use alloc::vec;

use ndarray::{ArrayView1, ArrayViewMut2, Axis};

/// Enough work to be worth handing to another thread.
const TASK_CELLS: usize = 1 << 15;

/// `fill` is given each row's index, and must set all of its cells.
pub(crate) fn fill_rows<T: Copy + Default + Send + Sync>(
    mut out: ArrayViewMut2<'_, T>,
    fill: impl Fn(usize, &mut [T]) + Sync,
) {
    let task_rows = TASK_CELLS.div_ceil(out.ncols().max(1));
    let tasks = out.axis_chunks_iter_mut(Axis(0), task_rows);
    #[cfg(feature = "rayon")]
    use ndarray::parallel::prelude::*;
    #[cfg(feature = "rayon")]
    let tasks = tasks.into_par_iter();
    tasks.enumerate().for_each(|(task, mut out)| {
        for (row, mut target) in (task * task_rows..).zip(out.rows_mut()) {
            if let Some(target) = target.as_slice_mut() {
                fill(row, target);
            } else {
                let mut gathered = vec![T::default(); target.len()];
                fill(row, &mut gathered);
                target.assign(&ArrayView1::from(&gathered));
            }
        }
    });
}
