//! Noise at scattered points.

use fearless_simd::dispatch;

use crate::cell::{self, Place};
use crate::error::{Error, require_length};
use crate::noise::{Noise, padded, specialised};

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
            if !TILES && self.is_plain_at(points.as_flattened()) {
                // Straight from the pairs, the formula would be compiled for vectors half as wide.
                for i in 0..count {
                    [xs[i], ys[i], zs[i]] = padded(points[i]);
                }
                let octave = &self.octaves()[0];
                for i in 0..count {
                    let place = |axis, position| octave.place_at::<false>(axis, position, false);
                    let z = if D == 3 { place(2, zs[i]) } else { Place::default() };
                    let places = [place(0, xs[i]), place(1, ys[i]), z];
                    sums[i] = cell::value::<D, GRADIENT>(places, octave.weights[D - 2]);
                }
                continue;
            }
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

    /// Whether there is one plain octave, and no coordinate that needs guarding.
    #[inline(always)]
    fn is_plain_at(&self, coordinates: &[f32]) -> bool {
        // Sizes sort as their bits do, with NaN last.
        let sizes = coordinates.iter().map(|x| x.abs().to_bits());
        self.plain_reach > 0.0 && sizes.fold(0, u32::max) < self.plain_reach.to_bits()
    }
}
