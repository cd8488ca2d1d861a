use ndarray::{ArrayViewMut1, ArrayViewMut2};

/// Calls `fill` with each row and its index, on several threads if the `rayon` feature is on.
pub(crate) fn for_each_row<T: Send + Sync>(
    mut grid: ArrayViewMut2<'_, T>,
    fill: impl Fn(usize, ArrayViewMut1<'_, T>) + Sync,
) {
    let rows = grid.outer_iter_mut();
    #[cfg(feature = "rayon")]
    use rayon::prelude::*;
    #[cfg(feature = "rayon")]
    let rows = rows.into_par_iter();
    rows.enumerate().for_each(|(index, row)| fill(index, row));
}
