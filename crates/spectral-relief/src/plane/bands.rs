use ndarray::{Array2, s};
use noise_hash::Seed;
use num_complex::Complex;

use super::modes::Modes;
use super::settings::PlaneSettings;
use crate::error::Error;
use crate::fourier::{self, Transform};
use crate::real::Real;

/// Few enough cells to stay cached on their way to a file.
const BAND_CELLS: usize = 1 << 19;

/// The rows of a [`plane`](crate::plane), with the same bits, a band at a time from the top. One band
/// can be written out while the next is made, and a smooth field that tiles is never held whole.
///
/// ```
/// use spectral_relief::{PlaneBands, PlaneSettings, plane};
///
/// let (settings, shape) = (PlaneSettings::default(), (1201, 1000));
/// let rows = PlaneBands::<f32>::new(7, settings, shape)?.flatten();
/// assert!(rows.eq(plane::<f32>(7, settings, shape)?));
/// # Ok::<(), spectral_relief::Error>(())
/// ```
pub struct PlaneBands<T> {
    /// Each row's spectrum or, if there is nothing left to `sum`, its values.
    rows: Array2<T>,
    sum: Option<(Vec<Complex<T>>, Transform<T>)>,
    columns: usize,
    next_row: usize,
}

impl<T> std::fmt::Debug for PlaneBands<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PlaneBands").field("next_row", &self.next_row).finish_non_exhaustive()
    }
}

impl<T: Real> PlaneBands<T> {
    /// The bands of a seed's plane.
    ///
    /// # Errors
    ///
    /// As [`plane`](crate::plane).
    pub fn new(
        seed: impl Into<Seed>,
        settings: PlaneSettings,
        shape: (usize, usize),
    ) -> Result<Self, Error> {
        let seed = seed.into();
        let modes = Modes::new(settings, shape)?;
        let stored = if settings.tiling { 2 * modes.orders() - 1 } else { shape.1 };
        let mut rows = Array2::zeros((shape.0, stored));
        let mut sum = None;
        if settings.tiling {
            sum = Some((modes.fill_spectra(seed, rows.view_mut()), Transform::inverse(shape.1)));
        } else {
            modes.fill(seed, rows.view_mut());
        }
        Ok(Self { rows, sum, columns: shape.1, next_row: 0 })
    }
}

impl<T: Real> Iterator for PlaneBands<T> {
    type Item = Array2<T>;

    fn next(&mut self) -> Option<Array2<T>> {
        // Rows are summed in pairs, which must be those of the whole plane.
        let height = (BAND_CELLS / self.columns).next_multiple_of(2);
        let rows = self.next_row..self.rows.nrows().min(self.next_row + height);
        self.next_row = rows.end;
        if rows.is_empty() {
            return None;
        }
        let mut band = Array2::zeros((rows.len(), self.columns));
        band.slice_mut(s![.., ..self.rows.ncols()]).assign(&self.rows.slice(s![rows, ..]));
        if let Some((factors, transform)) = &self.sum {
            fourier::sum_rows(band.view_mut(), factors, transform);
        }
        Some(band)
    }
}
