//! The char field as a map. Each shard is drawn once, over the spans of rows that it can reach.

use alloc::{vec, vec::Vec};

use fearless_simd::dispatch;
use ndarray::{Array2, ArrayView1, ArrayViewMut2, Axis};

use crate::bands::{self, BAND_ROWS, RUN, centre, centres, require_size};
use crate::bed::Bed;
use crate::error::Error;
use crate::math::max;
use crate::shard::Shard;

impl Bed {
    /// The [field](Self::field) at the centre of each texel, with the same bits.
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn bake(&self, shape: (usize, usize)) -> Result<Array2<f32>, Error> {
        require_size(shape)?;
        let mut out = Array2::zeros(shape);
        self.bake_into(out.view_mut())?;
        Ok(out)
    }

    /// [`Self::bake`] into the caller's map.
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn bake_into(&self, mut out: ArrayViewMut2<'_, f32>) -> Result<(), Error> {
        require_size(out.dim())?;
        let (rows, width) = out.dim();
        let near =
            |heap: usize| self.heaps[heap].shards_near([0.0; 2], [self.heaps[heap].cells; 2]);
        let mut shards: Vec<(usize, Shard)> =
            (0..2).flat_map(|heap| near(heap).map(move |s| (heap, s))).collect();
        // Brightest first, so that what they cover need not be drawn at all.
        shards.sort_by(|a, b| b.1.peak.total_cmp(&a.1.peak));
        let us = centres(width);
        let xs = self.heaps.map(|heap| us.iter().map(|u| u * heap.cells).collect::<Vec<_>>());

        bands::for_each(out.axis_chunks_iter_mut(Axis(0), BAND_ROWS), |band, mut out| {
            let vs: Vec<f32> =
                (0..out.nrows()).map(|row| centre(band * BAND_ROWS + row, rows)).collect();
            let mut values = vec![0.0; vs.len() * us.len()];
            dispatch!(self.level, _ => self.draw_band(&shards, &xs, (&us, &vs), width, &mut values));
            for (mut row, values) in out.outer_iter_mut().zip(values.chunks(us.len().max(1))) {
                row.assign(&ArrayView1::from(&values[..width]));
            }
        });
        Ok(())
    }

    #[inline(always)]
    fn draw_band(
        &self,
        shards: &[(usize, Shard)],
        xs: &[Vec<f32>; 2],
        (us, vs): (&[f32], &[f32]),
        width: usize,
        values: &mut [f32],
    ) {
        for &(heap, shard) in shards {
            let cells = self.heaps[heap].cells;
            let reach = shard.outer_reach();
            let half_height = shard.half_height(reach);
            for (row, v) in vs.iter().enumerate() {
                let y = v * cells;
                if (y - shard.centre[1]).abs() > half_height {
                    continue;
                }
                let columns = shard.columns(y, reach, width as f32 / cells, width);
                let runs = values[row * us.len()..][..us.len()].as_chunks_mut::<RUN>().0;
                let reached =
                    runs.iter_mut().zip(xs[heap].as_chunks().0).take(columns.end.div_ceil(RUN));
                for (values, xs) in reached.skip(columns.start / RUN) {
                    draw_run(&shard, xs, y, values);
                }
            }
        }
        for (row, &v) in vs.iter().enumerate() {
            for (value, &u) in values[row * us.len()..].iter_mut().zip(us) {
                *value *= self.rim(u, v);
            }
        }
    }
}

#[inline(always)]
fn draw_run(shard: &Shard, xs: &[f32; RUN], y: f32, values: &mut [f32; RUN]) {
    if values.iter().fold(false, |shows, &value| shows | (value < shard.peak)) {
        for i in 0..RUN {
            values[i] = max(values[i], shard.value([xs[i], y]));
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use crate::{Bed, Moment, Settings};

    #[test]
    fn every_vector_level_gives_the_same_bits() {
        let best = Bed::new(3, Settings::default()).unwrap();
        #[cfg(target_arch = "x86_64")]
        let between = {
            use fearless_simd::Simd;
            [best.level.as_sse4_2().map(Simd::level), best.level.as_avx2().map(Simd::level)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let between = [None];
        let maps = |bed: Bed| (bed.bake((70, 150)), bed.material(Moment::default(), (70, 150)));
        for level in between.into_iter().flatten().chain([Level::baseline()]) {
            assert!(maps(Bed { level, ..best }) == maps(best), "{level:?}");
        }
    }
}
