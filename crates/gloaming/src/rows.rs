use ndarray::{ArrayViewMut1, ArrayViewMut2};

/// Calls `fill` with each row and its index, on several threads if the `rayon` feature is on.
pub(crate) fn for_each_row<T: Send + Sync>(
    mut grid: ArrayViewMut2<'_, T>,
    fill: impl Fn(usize, ArrayViewMut1<'_, T>) + Sync,
) {
    for_each_in(grid.outer_iter_mut().collect(), fill);
}

/// The same for the items of a list.
pub(crate) fn for_each_in<T: Send>(items: Vec<T>, fill: impl Fn(usize, T) + Sync) {
    #[cfg(feature = "rayon")]
    use rayon::prelude::*;
    #[cfg(feature = "rayon")]
    let items = items.into_par_iter();
    #[cfg(not(feature = "rayon"))]
    let items = items.into_iter();
    items.enumerate().for_each(|(index, item)| fill(index, item));
}

/// The result of `work` for each index, in order, likewise.
pub(crate) fn map_in_order<R: Send>(
    indices: std::ops::Range<usize>,
    work: impl Fn(usize) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "rayon")]
    use rayon::prelude::*;
    #[cfg(feature = "rayon")]
    let indices = indices.into_par_iter().with_max_len(1);
    indices.map(work).collect()
}
