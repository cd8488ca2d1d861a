//! Noise at scattered points.

use fearless_simd::dispatch;

use crate::chunk::{CHUNK, Chunk};
use crate::coordinate::Coordinate;
use crate::error::{Error, require_length};
use crate::formula::{Formula, with_formula};
use crate::noise::Noise;

impl Noise {
    /// The noise at each point, several times faster than one by one.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn samples_into<const D: usize>(
        &self,
        points: &[[impl Coordinate; D]],
        out: &mut [f32],
    ) -> Result<(), Error> {
        require_length(points.len(), out.len())?;
        Chunk::each_of_points(self.level, points, out, |chunk, out| {
            self.sum_chunk(D == 3, chunk, out)
        });
        Ok(())
    }

    pub(crate) fn sum_chunk(&self, is_solid: bool, chunk: &mut Chunk, sums: &mut [f32]) {
        with_formula!(self.kind, self.tiles, F => match is_solid {
            false => self.sum_chunk_by::<2, F>(chunk, sums),
            true => self.sum_chunk_by::<3, F>(chunk, sums),
        })
    }

    fn sum_chunk_by<const D: usize, F: Formula>(&self, chunk: &mut Chunk, sums: &mut [f32]) {
        dispatch!(self.level, _ => self.add_octaves::<D, F>(chunk, sums));
    }

    #[inline(always)]
    fn add_octaves<const D: usize, F: Formula>(&self, chunk: &mut Chunk, sums: &mut [f32]) {
        let count = sums.len().min(CHUNK);
        chunk.move_to_lattice::<D, F>(self, count);
        sums.fill(self.start);
        for index in 0..self.octaves.count() {
            let octave = self.octaves.at(index);
            chunk.find_spots::<D>(&octave, count);
            for (point, sum) in sums[..count].iter_mut().enumerate() {
                *sum = self.add(*sum, F::value::<D>(&octave, chunk.spots::<D>(point)));
            }
        }
    }
}
