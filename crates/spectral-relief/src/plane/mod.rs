//! Fields on a flat grid.

mod bands;
mod draw;
mod grain;
mod modes;
mod settings;

use ndarray::{Array2, ArrayViewMut2};
use noise_hash::Seed;

pub use self::bands::PlaneBands;
use self::modes::Modes;
pub use self::settings::PlaneSettings;
use crate::error::Error;
use crate::real::Real;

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
    let mut out = Array2::zeros(shape);
    modes.fill(seed.into(), out.view_mut());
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
    Modes::new(settings, out.dim())?.fill(seed.into(), out);
    Ok(())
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
