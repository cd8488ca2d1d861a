//! Fields on a flat grid.

use std::f64::consts::{PI, TAU};

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayViewMut2, s};
use noise_hash::Seed;
use num_complex::Complex;

use crate::draw::draw;
use crate::error::{Error, require};
use crate::fourier::{self, Real, Transform, turn};
use crate::math::{exp, ln};
use crate::spectrum::Spectrum;

const MAX_SIDE: usize = 16384;

/// What a [`plane`] looks like. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaneSettings {
    /// The standard deviation of the result, whose mean is 0. Default 1.
    pub rms: f64,
    /// From 1.5 cells, under which a grid cannot hold the spectrum, to 1e6. Default 32.
    pub correlation_cells: f64,
    /// Default Gaussian.
    pub spectrum: Spectrum,
    /// Longer waves are left out.
    pub longest_wavelength_cells: Option<f64>,
    /// Shorter waves are left out, from 2 cells up. Default 2.
    pub shortest_wavelength_cells: f64,
    /// Whether the field repeats without a seam, as it does by default. If not, it is cut from a
    /// field twice as long and wide, so that its opposite edges have nothing in common.
    pub tiling: bool,
}

impl Default for PlaneSettings {
    fn default() -> Self {
        Self {
            rms: 1.0,
            correlation_cells: 32.0,
            spectrum: Spectrum::Gaussian,
            longest_wavelength_cells: None,
            shortest_wavelength_cells: 2.0,
            tiling: true,
        }
    }
}

/// A random field of any shape, alike in every direction, with mean 0 and exactly the rms asked for.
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
    seed: u64,
    settings: PlaneSettings,
    shape: (usize, usize),
) -> Result<Array2<T>, Error> {
    let modes = Modes::new(settings, shape)?;
    let mut out = Array2::zeros(shape);
    modes.fill(seed, out.view_mut());
    Ok(out)
}

/// [`plane`] into the caller's grid. A tiling field in row order needs next to no other memory.
///
/// # Errors
///
/// As [`plane`].
pub fn plane_into<T: Real>(
    seed: u64,
    settings: PlaneSettings,
    out: ArrayViewMut2<'_, T>,
) -> Result<(), Error> {
    Modes::new(settings, out.dim())?.fill(seed, out);
    Ok(())
}

/// The modes of one periodic grid: half of a ring in the plane of wavenumbers.
struct Modes {
    settings: PlaneSettings,
    shape: (usize, usize),
    /// The squares of the least wavenumber and of the first one that is too high.
    band: [f64; 2],
}

impl Modes {
    fn new(settings: PlaneSettings, (rows, columns): (usize, usize)) -> Result<Self, Error> {
        let PlaneSettings {
            correlation_cells: correlation,
            shortest_wavelength_cells: shortest,
            ..
        } = settings;
        let longest = settings.longest_wavelength_cells.unwrap_or(f64::INFINITY);
        settings.spectrum.check(settings.rms)?;
        for side in [rows, columns] {
            require(
                (1..=MAX_SIDE).contains(&side),
                "a side",
                side as f64,
                "from 1 to 16384 cells",
            )?;
        }
        require(
            (1.5..=1e6).contains(&correlation),
            "the correlation length",
            correlation,
            "from 1.5 to 1e6 cells",
        )?;
        require(shortest >= 2.0, "the shortest wavelength", shortest, "at least 2 cells")?;
        require(longest > shortest, "the longest wavelength", longest, "over the shortest")?;

        let reach = if settings.spectrum == Spectrum::Gaussian {
            Spectrum::GAUSSIAN_REACH / correlation
        } else {
            PI
        };
        // A wave of exactly the longest length stays in, and one of two cells out, however they round.
        let band = [TAU / longest, reach.min(TAU / shortest)].map(|k| k * k * (1.0 - 1e-12));
        let grown = if settings.tiling { 1 } else { 2 };
        let modes = Self { settings, shape: (grown * rows, grown * columns), band };
        let has_modes = (0..modes.orders()).any(|across| modes.steps_down(across).next().is_some());
        if has_modes && rows * columns > 1 {
            Ok(modes)
        } else {
            Err(Error::NoModes { shape: (rows, columns) })
        }
    }

    fn k_squared(&self, across: usize, down: usize) -> f64 {
        let (kx, ky) = (
            across as f64 * (TAU / self.shape.1 as f64),
            down as f64 * (TAU / self.shape.0 as f64),
        );
        kx * kx + ky * ky
    }

    /// The count of waves across the grid that is too high.
    fn orders(&self) -> usize {
        (self.band[1].sqrt() * self.shape.1 as f64 / TAU).ceil().max(1.0) as usize
    }

    /// The counts of waves down the grid that lie in the band.
    fn steps_down(&self, across: usize) -> std::ops::Range<usize> {
        let first_at = |k_squared: f64| {
            (k_squared - self.k_squared(across, 0)).max(0.0).sqrt() * self.shape.0 as f64 / TAU
        };
        let [start, end] =
            self.band.map(|edge| first_at(edge).ceil().min(self.shape.0 as f64) as usize);
        start.max(usize::from(across == 0))..end
    }

    fn fill<T: Real>(&self, seed: u64, mut out: ArrayViewMut2<'_, T>) {
        if self.settings.tiling && out.is_standard_layout() {
            return self.synthesize(seed, out);
        }
        let mut whole = Array2::zeros(self.shape);
        self.synthesize(seed, whole.view_mut());
        let mut part = whole.slice_mut(s![..out.nrows(), ..out.ncols()]);
        if !self.settings.tiling {
            let count = part.len() as f64;
            let mean = part.iter().map(|value: &T| value.widened()).sum::<f64>() / count;
            let squares: f64 = part.iter().map(|value| value.widened() - mean).map(|x| x * x).sum();
            let scale = self.settings.rms / (squares / count).sqrt().max(f64::MIN_POSITIVE);
            part.mapv_inplace(|value| T::nearest((value.widened() - mean) * scale));
        }
        out.assign(&part);
    }

    fn synthesize<T: Real>(&self, seed: u64, mut out: ArrayViewMut2<'_, T>) {
        let ((rows, columns), seed) = (self.shape, Seed::new(seed).named("plane"));
        let transform = Transform::inverse(rows);
        let powers = fourier::fill_modes(
            out.view_mut(),
            self.orders(),
            || (transform.clone(), vec![0.0; rows]),
            |(transform, sizes), modes, lines| {
                let fill = |(across, line): (usize, &mut &mut [Complex<T>])| {
                    let (stream, steps) = (seed.stream([across as i64]), self.steps_down(across));
                    let sizes = &mut sizes[..steps.len()];
                    self.size(across, steps.start, sizes);
                    line.fill(T::zero().into());
                    let mut power =
                        draw(&stream, steps.start as i32, rows, sizes, &mut line[steps.clone()]);
                    // On either axis, the wave that runs the other way is the same wave.
                    if across > 0 && steps.end > 1 {
                        let upward = &mut line[rows + 1 - steps.end..=rows - steps.start.max(1)];
                        sizes.reverse();
                        power += draw(&stream, 1 - steps.end as i32, rows, sizes, upward);
                    }
                    transform.run(line);
                    power
                };
                modes.zip(lines).map(fill).sum::<f64>()
            },
        );
        // By Parseval's theorem, the variance is half the sum of the squared amplitudes.
        let scale = self.settings.rms / (0.5 * powers.iter().sum::<f64>()).sqrt();
        // Half a cell's turn puts the samples at the cells' centres.
        let factors: Vec<_> = (0..self.orders())
            .map(|across| turn(PI * across as f64 / columns as f64, scale))
            .collect();
        fourier::sum_rows(out, &factors);
    }

    /// The standard deviations of the modes with `first_down` and more waves down the grid.
    fn size(&self, across: usize, first_down: usize, sizes: &mut [f32]) {
        let [g, p, c] = self.settings.spectrum.terms(self.settings.correlation_cells);
        let least = self.k_squared(1, 0).min(self.k_squared(0, 1));
        // Relative to the longest mode, so that `f32` can hold the sizes whatever the spectrum.
        let [g, p, c, per_longest] = [g, p, c, 1.0 / (c + least)].map(|term| term as f32);
        let (kx_squared, per_row) = (self.k_squared(across, 0) as f32, 1.0 / self.shape.0 as f32);
        dispatch!(Level::new(), _ => {
            for (index, size) in sizes.iter_mut().enumerate() {
                let cycles = (first_down + index) as i32 as f32 * per_row;
                let k_squared = kx_squared + cycles * cycles * (TAU * TAU) as f32;
                *size = exp(-0.5 * (g * k_squared + p * ln((c + k_squared) * per_longest)));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
