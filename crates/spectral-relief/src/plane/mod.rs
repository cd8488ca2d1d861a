//! Fields on a flat grid.

mod bands;
mod draw;
mod grain;
mod modes;
mod real;
mod settings;

use ndarray::{Array2, ArrayViewMut2};
use noise_hash::Seed;

use self::bands::Bands;
use self::modes::Modes;
pub use self::real::Real;
pub use self::settings::PlaneSettings;
use crate::error::Error;

/// A random field of any shape, with mean 0 and exactly the rms asked for.
///
/// Scale the shape and the correlation length together, and one seed gives the same terrain.
///
/// ```
/// use spectral_relief::{PlaneSettings, plane};
///
/// let heights = plane::<f64>(7, PlaneSettings { rms: 40.0, ..Default::default() }, (606, 1000))?;
/// assert!((heights.std(0.0) - 40.0).abs() < 1e-9);
/// # Ok::<(), spectral_relief::Error>(())
/// ```
///
/// # Errors
///
/// If a setting is out of range, a side is 0 or over 16384, or no mode fits the grid.
pub fn plane<T: Real>(
    seed: impl Into<Seed>,
    settings: PlaneSettings,
    shape: (usize, usize),
) -> Result<Array2<T>, Error> {
    let modes = Modes::new(settings, shape)?;
    let mut out = Array2::from_elem(shape, T::default());
    T::fill_plane(&modes, seed.into(), out.view_mut());
    Ok(out)
}

/// [`plane`] into the caller's grid. A tiling field in row order needs next to no other memory.
///
/// # Errors
///
/// As [`plane`].
pub fn plane_into<T: Real>(
    seed: impl Into<Seed>,
    settings: PlaneSettings,
    out: ArrayViewMut2<'_, T>,
) -> Result<(), Error> {
    let modes = Modes::new(settings, out.dim())?;
    T::fill_plane(&modes, seed.into(), out);
    Ok(())
}

/// The rows of a [`plane`], with the same bits, a band at a time from the top. One band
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
pub struct PlaneBands<T>(Bands<T>);

impl<T: Real> PlaneBands<T> {
    /// The bands of a seed's plane.
    ///
    /// # Errors
    ///
    /// As [`plane`].
    pub fn new(
        seed: impl Into<Seed>,
        settings: PlaneSettings,
        shape: (usize, usize),
    ) -> Result<Self, Error> {
        let modes = Modes::new(settings, shape)?;
        Ok(Self(T::plane_bands(&modes, seed.into(), shape)))
    }
}

impl<T: Real> Iterator for PlaneBands<T> {
    type Item = Array2<T>;

    fn next(&mut self) -> Option<Array2<T>> {
        self.0.next()
    }
}

impl<T> std::fmt::Debug for PlaneBands<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PlaneBands").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{PI, TAU};

    use noise_hash::Seed;
    use num_complex::Complex;

    use super::*;
    use crate::Spectrum;
    use crate::fourier::turn;

    #[test]
    fn the_transforms_equal_the_direct_sum_of_the_draws() {
        let spectrum = Spectrum::VonKarman { smoothness: 0.5 };
        let settings =
            PlaneSettings { spectrum, correlation_cells: 3.0, ..PlaneSettings::default() };
        for (rows, columns) in [(12, 40), (9, 37), (1, 8), (7, 1)] {
            let mut direct = Array2::<f64>::zeros((rows, columns));
            for across in 0..columns {
                let mut stream = Seed::new(5).named("plane").stream([across as i64]);
                for (down, sign) in (0..rows).flat_map(|down| [(down, 1.0), (down, -1.0)]) {
                    stream.seek((sign * down as f64) as i64 as u64);
                    let bits = stream.next_u64();
                    let length =
                        (-2.0 * libm::log(((bits >> 33) as f64 + 0.5) / 2_147_483_648.0)).sqrt();
                    let Complex { re, im } =
                        turn::<f64>(TAU * f64::from(bits as u32) / 4_294_967_296.0, length);
                    let (kx, ky) = (
                        TAU * across as f64 / columns as f64,
                        sign * TAU * down as f64 / rows as f64,
                    );
                    let is_repeat = sign < 0.0 && across * down == 0;
                    if across + down > 0 && !is_repeat && kx * kx + ky * ky < PI * PI - 1e-9 {
                        let size = spectrum.variance(kx * kx + ky * ky, 3.0).sqrt();
                        for ((row, column), sum) in direct.indexed_iter_mut() {
                            let (sin, cos) =
                                libm::sincos(kx * (column as f64 + 0.5) + ky * (row as f64 + 0.5));
                            *sum += size * (re * cos - im * sin);
                        }
                    }
                }
            }
            let error =
                plane::<f64>(5, settings, (rows, columns)).unwrap() - &direct / direct.std(0.0);
            assert!(error.iter().all(|error| error.abs() < 1e-5), "{rows} x {columns}");
        }
    }
}
