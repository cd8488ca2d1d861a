//! Analytic derivatives.

use fearless_simd::dispatch;

use crate::chunk::{CHUNK, Chunk};
use crate::coordinate::{Coordinate, padded};
use crate::error::{Error, require_length};
use crate::formula::{Formula, simplex, with_formula};
use crate::grid::Grid;
use crate::noise::Noise;
use crate::octave::{Octave, Spot};

impl Noise {
    /// The noise at a point, and how fast it rises there along each axis, per cell.
    ///
    /// ```
    /// use noise_hash::{Noise, Settings};
    ///
    /// let hills = Noise::new(7, Settings { octaves: 3, ..Settings::default() })?;
    /// let (height, [east, _]) = hills.sample_with_derivative([2.5, 1.0]);
    /// assert!((hills.sample([2.501, 1.0]) - (height + 0.001 * east)).abs() < 1e-4);
    /// # Ok::<(), noise_hash::Error>(())
    /// ```
    pub fn sample_with_derivative<const D: usize>(
        &self,
        point: [impl Coordinate; D],
    ) -> (f32, [f32; D]) {
        with_formula!(self.kind, self.tiles, F => self.sloped_at::<D, F>(padded(point)))
    }

    /// How fast the noise rises along each axis at a point, per cell.
    pub fn derivative<const D: usize>(&self, point: [impl Coordinate; D]) -> [f32; D] {
        self.sample_with_derivative(point).1
    }

    /// The derivative at each point.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn derivatives_into<const D: usize>(
        &self,
        points: &[[impl Coordinate; D]],
        out: &mut [[f32; D]],
    ) -> Result<(), Error> {
        require_length(points.len(), out.len())?;
        Chunk::each_of_points(self.level, points, out, |chunk, out| self.differentiate(chunk, out));
        Ok(())
    }

    /// The derivative at each point of a grid, with x running fastest.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the grid has points.
    pub fn derivative_grid_into_slice<const D: usize>(
        &self,
        grid: &Grid<D>,
        out: &mut [[f32; D]],
    ) -> Result<(), Error> {
        require_length(grid.count(), out.len())?;
        grid.spans().share(out, &|spans, out| {
            Chunk::each_of_grid(self.level, spans, out, |chunk, out| {
                self.differentiate(chunk, out)
            });
        });
        Ok(())
    }

    fn sloped_at<const D: usize, F: Formula>(&self, point: [f64; 3]) -> (f32, [f32; D]) {
        let point = self.on_lattice::<D, F>(point);
        let mut sum = self.start;
        let mut sums = [0.0; 3];
        for index in 0..self.octaves.count() {
            let octave = self.octaves.at(index);
            let (value, rises) = self.sloped_octave::<D, F>(&octave, octave.spots::<D>(point));
            sum = self.add(sum, value);
            sums = [sums[0] + rises[0], sums[1] + rises[1], sums[2] + rises[2]];
        }
        (sum, off_lattice::<D, F>(sums))
    }

    fn differentiate<const D: usize>(&self, chunk: &mut Chunk, out: &mut [[f32; D]]) {
        with_formula!(self.kind, self.tiles, F => {
            dispatch!(self.level, _ => self.differentiate_by::<D, F>(chunk, out))
        });
    }

    #[inline(always)]
    fn differentiate_by<const D: usize, F: Formula>(
        &self,
        chunk: &mut Chunk,
        out: &mut [[f32; D]],
    ) {
        let count = out.len().min(CHUNK);
        let [mut xs, mut ys, mut zs] = [[0.0; CHUNK]; 3];
        chunk.move_to_lattice::<D, F>(self, count);
        for index in 0..self.octaves.count() {
            let octave = self.octaves.at(index);
            chunk.find_spots::<D>(&octave, count);
            for point in 0..count {
                let (_, [x, y, z]) = self.sloped_octave::<D, F>(&octave, chunk.spots::<D>(point));
                xs[point] += x;
                ys[point] += y;
                if D == 3 {
                    zs[point] += z;
                }
            }
        }
        for (point, out) in out[..count].iter_mut().enumerate() {
            *out = off_lattice::<D, F>([xs[point], ys[point], zs[point]]);
        }
    }

    /// An octave's value, and what it adds to the derivative along the first octave's lattice.
    #[inline(always)]
    fn sloped_octave<const D: usize, F: Formula>(
        &self,
        octave: &Octave,
        spots: [Spot; 3],
    ) -> (f32, [f32; 3]) {
        let (value, rises) = F::sloped::<D>(octave, spots);
        // A ridge turns the sign of the derivative wherever it turns that of the value.
        let turned = !value.to_bits() & self.forced_sign;
        let rise = |axis: usize| {
            f32::from_bits(rises[axis].to_bits() ^ turned) * octave.axes[axis].frequency as f32
        };
        (value, [rise(0), rise(1), rise(2)])
    }
}

#[inline(always)]
fn off_lattice<const D: usize, F: Formula>(rises: [f32; 3]) -> [f32; D] {
    let rises = if F::SKEWED { simplex::rises_before_skew::<D>(rises) } else { rises };
    core::array::from_fn(|axis| rises[axis])
}
