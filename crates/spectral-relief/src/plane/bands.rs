//! A plane, a band of rows at a time.

use ndarray::{Array2, s};
use noise_hash::Seed;

use super::modes::Modes;
use crate::float::Float;
use crate::fourier::{self, Transform};

/// Few enough cells to stay cached on their way to a file.
const BAND_CELLS: usize = 1 << 19;

pub(super) type Bands<T> = Box<dyn Iterator<Item = Array2<T>> + Send + Sync>;

pub(super) fn bands<T: Float>(
    modes: &Modes,
    seed: Seed,
    (rows, columns): (usize, usize),
) -> Bands<T> {
    // Each row's spectrum or, if there is nothing left to sum, its values.
    let mut stored;
    let mut sum = None;
    if modes.is_tiling() {
        stored = Array2::zeros((rows, 2 * modes.orders() - 1));
        sum = Some((modes.fill_spectra(seed, stored.view_mut()), Transform::inverse(columns)));
    } else {
        stored = Array2::zeros((rows, columns));
        modes.fill(seed, stored.view_mut());
    }

    // Rows are summed in pairs, which must be those of the whole plane.
    let height = (BAND_CELLS / columns).next_multiple_of(2);
    Box::new((0..rows).step_by(height).map(move |top| {
        let own = stored.slice(s![top..rows.min(top + height), ..]);
        let mut band = Array2::zeros((own.nrows(), columns));
        band.slice_mut(s![.., ..own.ncols()]).assign(&own);
        if let Some((factors, transform)) = &sum {
            fourier::sum_rows(band.view_mut(), factors, transform);
        }
        band
    }))
}
