//! Noise at scattered points.

use fearless_simd::dispatch;

use crate::cell;
use crate::error::{Error, require_length};
use crate::noise::{Noise, specialised};

/// Few enough points to stay in the nearest cache while every octave passes over them.
pub(crate) const CHUNK: usize = 256;

impl Noise {
    /// The noise at each point, several times faster than one by one.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn samples_into<const D: usize>(
        &self,
        points: &[[f32; D]],
        out: &mut [f32],
    ) -> Result<(), Error> {
        require_length(points.len(), out.len())?;
        dispatch!(self.level, _ => specialised!(self.sum_over(points, out)));
        Ok(())
    }

    #[inline(always)]
    fn sum_over<const D: usize, const GRADIENT: bool, const TILES: bool>(
        &self,
        points: &[[f32; D]],
        out: &mut [f32],
    ) {
        let [mut xs, mut ys, mut zs] = [[0.0; CHUNK]; 3];
        for (points, sums) in points.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            let count = points.len().min(CHUNK);
            let sums = &mut sums[..count];
            for i in 0..count {
                [xs[i], ys[i], zs[i]] = self.confined::<D, TILES>(points[i]);
                sums[i] = self.start;
            }
            for octave in self.octaves() {
                for i in 0..count {
                    let places = octave.places::<D, TILES>([xs[i], ys[i], zs[i]]);
                    sums[i] = self
                        .add(sums[i], cell::value::<D, GRADIENT>(places, octave.weights[D - 2]));
                }
            }
        }
    }
}
