use ndarray::ArrayViewMut2;
use noise_hash::Seed;
use rand_distr::{Distribution, Poisson, StandardNormal};

use crate::error::{Error, require_each};
use crate::rows::for_each_row;

/// A detector's noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sensor {
    electrons: f64,
    read_noise: f64,
}

impl Sensor {
    /// One that gathers this many electrons in a pixel of brightness 1, and reads them with this
    /// standard deviation.
    ///
    /// # Errors
    ///
    /// If the first is outside `0.001..=1e9`, or the second outside `0..=1e9`.
    pub fn new(electrons: f64, read_noise: f64) -> Result<Self, Error> {
        require_each([
            ("the count of electrons", electrons, 0.001..=1e9, "from 0.001 to 1e9"),
            ("the read noise", read_noise, 0.0..=1e9, "from 0 to 1e9 electrons"),
        ])?;
        Ok(Self { electrons, read_noise })
    }

    /// Adds shot and read noise to a picture, which stays in units of brightness and may go under 0.
    pub fn add_noise(&self, seed: impl Into<Seed>, picture: ArrayViewMut2<'_, f32>) {
        let seed = seed.into().named("sensor");
        for_each_row(picture, |row, pixels| {
            let mut stream = seed.stream([row as i64]);
            for pixel in pixels {
                // There is no distribution for a mean of 0.
                let shots = Poisson::new(f64::from(*pixel) * self.electrons);
                let caught: f64 = shots.map_or(0.0, |shots| shots.sample(&mut stream));
                let misread: f64 = StandardNormal.sample(&mut stream);
                *pixel = ((caught + self.read_noise * misread) / self.electrons) as f32;
            }
        });
    }
}
