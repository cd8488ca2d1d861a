//! Noise at one point.

use fearless_simd::dispatch;

use crate::coordinate::{Coordinate, padded};
use crate::formula::{Formula, with_formula};
use crate::noise::{Noise, Sampler};
use crate::octave::MAX_OCTAVES;
use crate::settings::Kind;

/// A point has no neighbours to fill a vector with, so this many of its octaves do.
const OCTAVES_AT_ONCE: usize = 8;

impl Noise {
    /// The noise at `[x]`, `[x, y]` or `[x, y, z]`.
    ///
    /// ```
    /// use noise_hash::{Noise, Settings};
    ///
    /// let shake = Noise::new(3, Settings { octaves: 2, ..Settings::default() })?;
    /// let seconds = 1.25;
    /// let roll_degrees = 2.0 * shake.sample([12.0 * seconds]);
    /// assert!(roll_degrees.abs() <= 2.0);
    /// # Ok::<(), noise_hash::Error>(())
    /// ```
    #[inline(always)]
    pub fn sample<const D: usize>(&self, point: [impl Coordinate; D]) -> f32 {
        let [x, y, z] = padded(point);
        self.samplers[usize::from(D == 3)](self, x, y, z)
    }

    /// A plain noise has one octave, and no ridges.
    pub(crate) fn samplers(kind: Kind, tiles: bool, is_plain: bool) -> [Sampler; 2] {
        with_formula!(kind, tiles, F => match is_plain {
            true => [Self::one_octave::<2, F>, Self::one_octave::<3, F>],
            false => [Self::many_octaves::<2, F>, Self::many_octaves::<3, F>],
        })
    }

    fn one_octave<const D: usize, F: Formula>(&self, x: f64, y: f64, z: f64) -> f32 {
        let point = self.on_lattice::<D, F>([x, y, z]);
        let mut octave = self.octaves.at(0);
        // The first octave's frequency is always 1. Knowing that, the compiler drops the products.
        octave.axes.iter_mut().for_each(|axis| axis.frequency = 1.0);
        F::scalar_value::<D>(&octave, octave.spots::<D>(point), &self.gradients)
    }

    fn many_octaves<const D: usize, F: Formula>(&self, x: f64, y: f64, z: f64) -> f32 {
        dispatch!(self.level, _ => self.sum_in_groups::<D, F>([x, y, z]))
    }

    #[inline(always)]
    fn sum_in_groups<const D: usize, F: Formula>(&self, point: [f64; 3]) -> f32 {
        let point = self.on_lattice::<D, F>(point);
        let count = self.octaves.count();
        let mut sum = self.start;
        for group in 0..count.div_ceil(OCTAVES_AT_ONCE).min(MAX_OCTAVES / OCTAVES_AT_ONCE) {
            let first = group * OCTAVES_AT_ONCE;
            let mut values = [0.0; OCTAVES_AT_ONCE];
            for (lane, value) in values.iter_mut().enumerate() {
                let octave = self.octaves.at(first + lane);
                *value = F::value::<D>(&octave, octave.spots::<D>(point));
            }
            for &value in values.iter().take(count - first) {
                sum = self.add(sum, value);
            }
        }
        sum
    }
}
