use std::f64::consts::{PI, TAU};

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayViewMut2, s};
use noise_hash::Seed;
use num_complex::Complex;

use super::draw::draw;
use super::grain::Grain;
use super::settings::PlaneSettings;
use crate::error::{Error, require};
use crate::float::Float;
use crate::fourier::{self, Transform, turn};
use crate::math::{exp, ln};
use crate::spectrum::Spectrum;

const MAX_SIDE: usize = 16384;

/// The modes of one periodic grid: half of a ring in the plane of wavenumbers.
// `pub` only for the sealed trait. No other crate can name it.
#[derive(Debug)]
pub struct Modes {
    settings: PlaneSettings,
    shape: (usize, usize),
    /// The squares of the least wavenumber and of the first one that is too high.
    band: [f64; 2],
    grain: Grain,
}

impl Modes {
    pub(super) fn new(
        settings: PlaneSettings,
        (rows, columns): (usize, usize),
    ) -> Result<Self, Error> {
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
        let lengths = [correlation, settings.y_correlation_cells.unwrap_or(correlation)];
        let grain = Grain::new(lengths, settings.grain_angle_deg)?;
        require(shortest >= 2.0, "the shortest wavelength", shortest, "at least 2 cells")?;
        require(longest > shortest, "the longest wavelength", longest, "over the shortest")?;

        let reach = if settings.spectrum == Spectrum::Gaussian {
            Spectrum::GAUSSIAN_REACH / lengths[0].min(lengths[1])
        } else {
            PI
        };
        // A wave of exactly the longest length stays in, and one of two cells out, however they round.
        let band = [TAU / longest, reach.min(TAU / shortest)].map(|k| k * k * (1.0 - 1e-12));
        let grown = if settings.tiling { 1 } else { 2 };
        let modes = Self { settings, shape: (grown * rows, grown * columns), band, grain };
        let has_modes = (0..modes.orders()).any(|across| modes.has_mode(across));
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
    pub(super) fn orders(&self) -> usize {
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

    /// Whether a wave with this count across the grid is in the band, and has some variance.
    fn has_mode(&self, across: usize) -> bool {
        let steps = self.steps_down(across);
        let kx = across as f64 * (TAU / self.shape.1 as f64);
        let per_step = TAU / self.shape.0 as f64;
        let strongest = self.grain.least_at(kx) / per_step;
        let nearest = strongest.abs().round().max(steps.start as f64).min(steps.end as f64 - 1.0);
        let ky = nearest.copysign(strongest) * per_step;
        !steps.is_empty() && self.grain.k_squared(kx, ky) < self.reach_squared()
    }

    /// With a grain, the Gaussian spectrum ends on an ellipse inside the band.
    fn reach_squared(&self) -> f64 {
        let reach = Spectrum::GAUSSIAN_REACH / self.settings.correlation_cells;
        let is_cut = self.settings.spectrum == Spectrum::Gaussian && !self.grain.is_even();
        if is_cut { reach * reach } else { f64::INFINITY }
    }

    pub(super) fn is_tiling(&self) -> bool {
        self.settings.tiling
    }

    pub(super) fn fill<T: Float>(&self, seed: Seed, mut out: ArrayViewMut2<'_, T>) {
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

    fn synthesize<T: Float>(&self, seed: Seed, mut out: ArrayViewMut2<'_, T>) {
        let factors = self.fill_spectra(seed, out.view_mut());
        fourier::sum_rows(out, &factors, &Transform::inverse(self.shape.1));
    }

    /// Gives each row its own spectrum, and returns what each of its modes is to be multiplied by.
    pub(super) fn fill_spectra<T: Float>(
        &self,
        seed: Seed,
        out: ArrayViewMut2<'_, T>,
    ) -> Vec<Complex<T>> {
        let (rows, columns) = self.shape;
        let seed = seed.named("plane");
        let transform = Transform::inverse(rows);
        let powers = fourier::fill_modes(
            out,
            self.orders(),
            || (transform.clone(), vec![0.0; rows]),
            |(transform, sizes), modes, lines| {
                let fill = |(across, line): (usize, &mut &mut [Complex<T>])| {
                    let stream = seed.stream([across as i64]);
                    let steps = self.steps_down(across);
                    let sizes = &mut sizes[..steps.len()];
                    self.size(across, steps.start, 1.0, sizes);
                    line.fill(T::zero().into());
                    let mut power =
                        draw(&stream, steps.start as i32, rows, sizes, &mut line[steps.clone()]);
                    // On either axis, the wave that runs the other way is the same wave.
                    if across > 0 && steps.end > 1 {
                        let upward = &mut line[rows + 1 - steps.end..=rows - steps.start.max(1)];
                        if !self.grain.is_even() {
                            self.size(across, steps.start, -1.0, sizes);
                        }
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
        (0..self.orders()).map(|across| turn(PI * across as f64 / columns as f64, scale)).collect()
    }

    /// The standard deviations of the modes with `first_down` and more waves down the grid, or up it
    /// if the `sign` is negative.
    fn size(&self, across: usize, first_down: usize, sign: f64, sizes: &mut [f32]) {
        let [g, p, c] = self.settings.spectrum.terms(self.settings.correlation_cells);
        let least = self.k_squared(1, 0).min(self.k_squared(0, 1)) * self.grain.least_stretch();
        // Relative to the longest mode, so that `f32` can hold the sizes whatever the spectrum.
        let [g, p, c, per_longest] = [g, p, c, 1.0 / (c + least)].map(|term| term as f32);
        let kx = across as f64 * (TAU / self.shape.1 as f64);
        // The square of the wavenumber is a parabola in the cycles for each row.
        let least_cycles = (sign * self.grain.least_at(kx) / TAU) as f32;
        let least_squared = self.grain.k_squared(kx, self.grain.least_at(kx)) as f32;
        let steepness = (self.grain.k_squared(0.0, 1.0) * TAU * TAU) as f32;
        let per_row = 1.0 / self.shape.0 as f32;
        let reach_squared = self.reach_squared() as f32;
        dispatch!(Level::new(), _ => for (index, size) in sizes.iter_mut().enumerate() {
            let cycles = (first_down + index) as i32 as f32 * per_row - least_cycles;
            let k_squared = least_squared + cycles * cycles * steepness;
            let unlimited = size_of_mode([g, p, c], per_longest, k_squared);
            *size = if k_squared < reach_squared { unlimited } else { 0.0 };
        });
    }
}

/// The root of the spectrum that has these terms.
#[inline(always)]
fn size_of_mode([g, p, c]: [f32; 3], per_longest: f32, k_squared: f32) -> f32 {
    /// A smaller one would be subnormal.
    const LEAST_EXPONENT: f32 = -80.0;
    let exponent = -0.5 * (g * k_squared + p * ln((c + k_squared) * per_longest));
    exp(exponent.max(LEAST_EXPONENT))
}
