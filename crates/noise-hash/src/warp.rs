//! Domain warp: noise that moves the points at which other noise is read.

use crate::chunk::Chunk;
use crate::coordinate::{Coordinate, padded};
use crate::error::{Error, require, require_length};
use crate::grid::Grid;
use crate::noise::Noise;
use crate::seed::Seed;
use crate::settings::Settings;
use crate::span::{PIECE_POINTS, Spans};

/// A smooth displacement of space, with one noise for each axis. It swirls hills and frays borders.
///
/// ```
/// use noise_hash::{Grid, Noise, Settings, Warp};
///
/// let settings = Settings { octaves: 6, ..Settings::default() };
/// let (noise, warp) = (Noise::new(1, settings)?, Warp::new(2, settings, 1.5)?);
/// let grid = Grid::new([64, 48], 0.02)?;
/// let mut marble = [0.0; 64 * 48];
/// noise.warped_grid_into_slice(&warp, &grid, &mut marble)?;
/// assert_eq!(marble[20 * 64 + 10], noise.sample(warp.moved(grid.point([10, 20]))));
/// # Ok::<(), noise_hash::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Warp {
    pushes: [Noise; 3],
    cells: f32,
}

impl Warp {
    /// Moves each point by up to `cells` along each axis, by the noise of the seed's child 0, 1 or 2.
    /// To keep a noise tiling, give its warp the same period.
    ///
    /// # Errors
    ///
    /// As [`Noise::new`], or if `cells` is outside `0..=1e6`.
    pub fn new(seed: impl Into<Seed>, settings: Settings, cells: f32) -> Result<Self, Error> {
        require((0.0..=1e6).contains(&cells), "a warp's cells", cells.into(), "from 0 to 1e6")?;
        let seed = seed.into();
        let push = |axis| Noise::new(seed.child(axis), settings);
        Ok(Self { pushes: [push(0)?, push(1)?, push(2)?], cells })
    }

    /// Where a point goes. Pass that to any method of a [`Noise`].
    pub fn moved<const D: usize>(&self, point: [impl Coordinate; D]) -> [f64; D] {
        let from = padded(point);
        core::array::from_fn(|axis| self.pushed(from[axis], self.pushes[axis].sample(point)))
    }

    /// Where each point goes.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn moved_into<const D: usize>(
        &self,
        points: &[[impl Coordinate; D]],
        out: &mut [[f64; D]],
    ) -> Result<(), Error> {
        require_length(points.len(), out.len())?;
        let mut pushes = [0.0; PIECE_POINTS];
        for (points, out) in points.chunks(PIECE_POINTS).zip(out.chunks_mut(PIECE_POINTS)) {
            for axis in 0..D {
                self.pushes[axis].samples_into(points, &mut pushes[..points.len()])?;
                for ((&point, out), &push) in points.iter().zip(&mut *out).zip(&pushes) {
                    out[axis] = self.pushed(padded(point)[axis], push);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pushed(&self, x: f64, push: f32) -> f64 {
        x + f64::from(self.cells * push)
    }
}

impl Noise {
    /// The noise at each point of a grid once a warp has moved it, with x running fastest.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the grid has points.
    pub fn warped_grid_into_slice<const D: usize>(
        &self,
        warp: &Warp,
        grid: &Grid<D>,
        out: &mut [f32],
    ) -> Result<(), Error> {
        require_length(grid.count(), out.len())?;
        grid.spans().share(out, &|spans, out| self.fill_warped(warp, spans, out));
        Ok(())
    }

    fn fill_warped(&self, warp: &Warp, spans: &Spans, out: &mut [f32]) {
        let [width, height, _] = spans.size();
        let mut pushes = [[0.0; PIECE_POINTS]; 3];
        let pushes = &mut pushes[..spans.dimensions];
        let mut values = [0.0; PIECE_POINTS];
        for ([x, y, z], piece) in spans.pieces() {
            let [columns, rows, _] = piece.size();
            let values = &mut values[..columns * rows];
            for (noise, pushes) in warp.pushes.iter().zip(&mut *pushes) {
                noise.fill(&piece, &mut pushes[..values.len()]);
            }
            let mut done = 0;
            Chunk::each_of_grid(self.level, &piece, values, |chunk, values| {
                for (coordinates, pushes) in chunk.coordinates.iter_mut().zip(&*pushes) {
                    for (x, &push) in coordinates.iter_mut().zip(&pushes[done..]) {
                        *x = warp.pushed(*x, push);
                    }
                }
                self.sum_chunk(spans.is_solid(), chunk, values);
                done += values.len();
            });
            for (row, values) in values.chunks_exact(columns).enumerate() {
                out[(z * height + y + row) * width + x..][..columns].copy_from_slice(values);
            }
        }
    }
}
