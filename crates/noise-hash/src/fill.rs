//! Noise on a grid.
//!
//! A column's place in its cell is the same in every row, and many rows lie between the same two
//! lattice rows. With both kept, a row of results is one blend of two arrays.

use core::ops::Range;

use fearless_simd::dispatch;

use crate::cell::{self, Place, Row};
use crate::error::{Error, require_length};
use crate::grid::Grid;
use crate::noise::{Noise, specialised};
use crate::octave::{Octave, confine};

/// What is kept for a block of this many columns takes 48 kB of stack.
const COLUMNS: usize = 1024;
/// Enough rows to repay placing the columns, and few enough to stay cached between octaves.
const ROWS: usize = 512;

/// A box of results within one layer.
pub(crate) struct Block<'a> {
    /// The grid index of its first result, as x, y and z.
    pub first: [usize; 3],
    pub width: usize,
    /// Whole rows of that width.
    pub results: &'a mut [f32],
}

impl Noise {
    /// The noise at each point of a grid, with x running fastest. It is the fastest way in.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the grid has points.
    pub fn grid_into_slice<const D: usize>(
        &self,
        grid: &Grid<D>,
        out: &mut [f32],
    ) -> Result<(), Error> {
        require_length(grid.count(), out.len())?;
        let (width, height) = (grid.size()[0].max(1), grid.size()[1].max(1));
        #[cfg(feature = "rayon")]
        use rayon::prelude::*;
        #[cfg(feature = "rayon")]
        let pieces = <[f32]>::par_chunks_mut;
        #[cfg(not(feature = "rayon"))]
        let pieces = <[f32]>::chunks_mut;
        pieces(out, width * height).enumerate().for_each(|(z, layer)| {
            let rows = ROWS.min(height);
            pieces(layer, width * rows).enumerate().for_each(|(band, results)| {
                self.fill_block(grid, Block { first: [0, band * rows, z], width, results });
            });
        });
        Ok(())
    }

    pub(crate) fn fill_block<const D: usize>(&self, grid: &Grid<D>, block: Block<'_>) {
        dispatch!(self.level, _ => specialised!(self.sum_block(grid, block)));
    }

    #[inline(always)]
    fn sum_block<const D: usize, const GRADIENT: bool, const TILES: bool>(
        &self,
        grid: &Grid<D>,
        Block { first, width, results }: Block<'_>,
    ) {
        let height = results.len() / width;
        let (mut columns, mut rows, mut layer) =
            (Line::<COLUMNS>::EMPTY, Line::<ROWS>::EMPTY, Line::<1>::EMPTY);
        let mut lattice = Lattice::EMPTY;
        rows.load::<D, TILES>(grid, 1, first[1]..first[1] + height, self.periods);
        if D == 3 {
            layer.load::<D, TILES>(grid, 2, first[2]..first[2] + 1, self.periods);
        }
        for start in (0..width).step_by(COLUMNS) {
            let end = width.min(start + COLUMNS);
            columns.load::<D, TILES>(grid, 0, first[0] + start..first[0] + end, self.periods);
            for (index, octave) in self.octaves().iter().enumerate() {
                columns.place::<TILES>(octave, 0);
                rows.place::<TILES>(octave, 1);
                layer.place::<TILES>(octave, 2);
                lattice.keys = [None; 2];
                for (row, sums) in results.chunks_exact_mut(width).enumerate() {
                    let y = rows.at(row);
                    let around = lattice.around::<D, GRADIENT>(&columns, y, layer.at(0));
                    let (shares, sums) =
                        (cell::shares(y, octave.weights[D - 2]), &mut sums[start..end]);
                    match (index, self.forced_sign) {
                        (0, 0) => blend::<GRADIENT>(around, shares, sums, |_, value| value),
                        (0, _) => blend::<GRADIENT>(around, shares, sums, |_, value| {
                            self.add(self.start, value)
                        }),
                        _ => blend::<GRADIENT>(around, shares, sums, |sum, value| {
                            self.add(sum, value)
                        }),
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn blend<const GRADIENT: bool>(
    [above, below]: [&LatticeRow; 2],
    shares: [Row; 2],
    sums: &mut [f32],
    add: impl Fn(f32, f32) -> f32,
) {
    // A loop with a second way out would leave its last two vectors to scalar code.
    for column in 0..sums.len().min(COLUMNS) {
        let value = cell::between::<GRADIENT>([above.at(column), below.at(column)], shares);
        sums[column] = add(sums[column], value);
    }
}

/// Up to `N` coordinates along one axis, and their places in the octave at hand.
#[repr(C, align(64))]
struct Line<const N: usize> {
    confined: [f32; N],
    keys: [[u32; N]; 2],
    along: [f32; N],
    fades: [f32; N],
    count: usize,
}

impl<const N: usize> Line<N> {
    const EMPTY: Self =
        Self { confined: [0.0; N], keys: [[0; N]; 2], along: [0.0; N], fades: [0.0; N], count: 0 };

    #[inline(always)]
    fn load<const D: usize, const TILES: bool>(
        &mut self,
        grid: &Grid<D>,
        axis: usize,
        indices: Range<usize>,
        periods: [f32; 3],
    ) {
        self.count = indices.len();
        grid.coordinates(axis, indices.start, &mut self.confined[..self.count]);
        for x in &mut self.confined[..self.count] {
            *x = confine::<TILES>(*x, periods[axis]);
        }
    }

    #[inline(always)]
    fn place<const TILES: bool>(&mut self, octave: &Octave, axis: usize) {
        for i in 0..self.count.min(N) {
            let Place { keys, along, fade } = octave.place::<TILES>(axis, self.confined[i]);
            ([self.keys[0][i], self.keys[1][i]], self.along[i], self.fades[i]) =
                (keys, along, fade);
        }
    }

    #[inline(always)]
    fn at(&self, i: usize) -> Place {
        Place {
            keys: [self.keys[0][i], self.keys[1][i]],
            along: self.along[i],
            fade: self.fades[i],
        }
    }
}

/// The two lattice rows that were used last.
struct Lattice {
    rows: [LatticeRow; 2],
    keys: [Option<u32>; 2],
}

#[repr(C, align(64))]
struct LatticeRow {
    levels: [f32; COLUMNS],
    slopes: [f32; COLUMNS],
}

impl LatticeRow {
    #[inline(always)]
    fn at(&self, column: usize) -> Row {
        Row { level: self.levels[column], slope: self.slopes[column] }
    }
}

impl Lattice {
    const EMPTY: Self = Self {
        rows: [const { LatticeRow { levels: [0.0; COLUMNS], slopes: [0.0; COLUMNS] } }; 2],
        keys: [None; 2],
    };

    /// The lattice rows above and below `y`, of which only those not yet kept are computed.
    #[inline(always)]
    fn around<const D: usize, const GRADIENT: bool>(
        &mut self,
        columns: &Line<COLUMNS>,
        y: Place,
        z: Place,
    ) -> [&LatticeRow; 2] {
        let above = usize::from(self.keys[1] == Some(y.keys[0]));
        for (slot, key) in [(above, y.keys[0]), (1 - above, y.keys[1])] {
            if self.keys[slot] == Some(key) {
                continue;
            }
            self.keys[slot] = Some(key);
            let LatticeRow { levels, slopes } = &mut self.rows[slot];
            for i in 0..columns.count.min(COLUMNS) {
                let row = cell::row::<D, GRADIENT>(columns.at(i), key, z);
                levels[i] = row.level;
                if GRADIENT {
                    slopes[i] = row.slope;
                }
            }
        }
        [&self.rows[above], &self.rows[1 - above]]
    }
}

#[cfg(test)]
mod tests {
    use std::{vec, vec::Vec};

    use fearless_simd::Level;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::{Grid, Kind, Noise, Settings};

    fn levels(best: Level) -> Vec<Level> {
        #[cfg(target_arch = "x86_64")]
        let between = {
            use fearless_simd::Simd;
            [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let between = [None];
        between.into_iter().flatten().chain([Level::baseline(), best]).collect()
    }

    fn bits(values: &[f32]) -> Vec<u32> {
        values.iter().map(|value| value.to_bits()).collect()
    }

    fn assert_every_way_agrees<const D: usize>(noise: &Noise, grid: Grid<D>) {
        let points: Vec<_> = grid.points().collect();
        let singly: Vec<f32> = points.iter().map(|&point| noise.sample(point)).collect();
        let rises: Vec<_> = points.iter().map(|&point| noise.derivative(point)).collect();
        for level in levels(noise.level) {
            let mut noise = noise.clone();
            noise.level = level;
            let (mut batch, mut filled) = (vec![9.0; points.len()], vec![9.0; points.len()]);
            noise.samples_into(&points, &mut batch).unwrap();
            noise.grid_into_slice(&grid, &mut filled).unwrap();
            assert!(bits(&batch) == bits(&singly) && bits(&filled) == bits(&singly), "{level:?}");
            let mut filled = vec![[9.0; D]; points.len()];
            noise.derivative_grid_into_slice(&grid, &mut filled).unwrap();
            assert!(bits(filled.as_flattened()) == bits(rises.as_flattened()), "{level:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn points_batches_and_grids_have_the_same_bits_at_every_level(
            seed: u64, is_value: bool, ridged: bool, octaves in 1..4_u32, lacunarity in 1.0..3.0_f32,
            period in prop::array::uniform3(prop::option::weighted(0.2, 1..9_u32)),
            size in prop_oneof![(0..700_usize, 0..9_usize), (0..9_usize, 0..600_usize)],
            origin in prop_oneof![-400..400_i64, any::<i64>()],
            spacing in prop_oneof![0.001..3.0, Just(2.0), Just(0.25), Just(1e12)],
        ) {
            let kind = if is_value { Kind::Value } else { Kind::Gradient };
            let noise = Noise::new(seed, Settings { kind, octaves, lacunarity, gain: 0.6, ridged, period })?;
            assert_every_way_agrees(&noise, Grid::new([size.0, size.1], spacing)?.with_origin([origin, origin / -2]));
            assert_every_way_agrees(&noise, Grid::new([size.0, size.1, 2], spacing)?.with_origin([origin; 3]));
        }
    }
}
