//! What every map shares: its limits, its texel centres, and its division into bands of rows.

use alloc::vec::Vec;
use core::convert::Infallible;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::error::{Error, require};

pub(crate) const BAND_ROWS: usize = 32;
/// Rows are worked on in whole runs of this many texels, the widest vector.
pub(crate) const RUN: usize = 16;

pub(crate) fn require_size((rows, columns): (usize, usize)) -> Result<(), Error> {
    let side = rows.max(columns);
    require(side <= 16384, "a map's side", side as f64, "at most 16384 texels")
}

pub(crate) fn centre(index: usize, count: usize) -> f32 {
    (index as f32 + 0.5) / count as f32
}

/// The centres of a row's texels, and of enough more to fill the last run.
pub(crate) fn centres(count: usize) -> Vec<f32> {
    (0..count.next_multiple_of(RUN)).map(|index| centre(index, count)).collect()
}

/// Calls `fill` with each band and its index, on several threads if the `rayon` feature is on.
pub(crate) fn for_each<B: Send>(bands: impl Iterator<Item = B>, fill: impl Fn(usize, B) + Sync) {
    let Ok(()) = try_for_each(bands.enumerate(), |(index, band)| {
        fill(index, band);
        Ok::<(), Infallible>(())
    });
}

/// The same for work that can fail.
pub(crate) fn try_for_each<B: Send, E: Send>(
    bands: impl Iterator<Item = B>,
    fill: impl Fn(B) -> Result<(), E> + Sync,
) -> Result<(), E> {
    #[cfg(feature = "rayon")]
    let bands = bands.collect::<Vec<_>>().into_par_iter().with_max_len(1);
    #[cfg(not(feature = "rayon"))]
    let mut bands = bands;
    bands.try_for_each(&fill)
}

/// [`for_each`] over the rows of a picture that is in row order. Nothing is collected.
pub(crate) fn for_each_row<T: Send>(
    pixels: &mut [T],
    width: usize,
    fill: impl Fn(usize, &mut [T]) + Sync,
) {
    #[cfg(feature = "rayon")]
    let rows = pixels.par_chunks_mut(width.max(1));
    #[cfg(not(feature = "rayon"))]
    let rows = pixels.chunks_mut(width.max(1));
    rows.enumerate().for_each(|(index, row)| fill(index, row));
}
