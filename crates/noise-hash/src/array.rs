//! Grids as `ndarray` arrays.

use ndarray::{Array, ArrayViewMut, Dim, Dimension, IntoDimension, Ix3, s};

use crate::error::Error;
use crate::fill::Block;
use crate::grid::Grid;
use crate::noise::Noise;

/// The rows and columns of the pieces in which a view that is not in row order is filled.
const PIECE: (usize, usize) = (32, 128);

impl Noise {
    /// The noise at each point of a grid, indexed `[row, column]` or `[layer, row, column]`.
    ///
    /// ```
    /// use noise_hash::{Grid, Noise, Settings};
    ///
    /// let (noise, grid) = (Noise::new(7, Settings::default())?, Grid::new([40, 30], 0.1)?);
    /// let (mut turned, array) = (noise_hash::ndarray::Array2::zeros((40, 30)), noise.grid(&grid));
    /// noise.grid_into(&grid, turned.view_mut().reversed_axes())?;
    /// assert_eq!((array.dim(), turned.t()), ((30, 40), array.view()));
    /// # Ok::<(), noise_hash::Error>(())
    /// ```
    pub fn grid<const D: usize>(&self, grid: &Grid<D>) -> Array<f32, Dim<[usize; D]>>
    where
        [usize; D]: IntoDimension<Dim = Dim<[usize; D]>>,
        Dim<[usize; D]>: Dimension,
    {
        let mut shape = grid.size();
        shape.reverse();
        let mut out = Array::zeros(shape);
        self.grid_into(grid, out.view_mut()).expect("the array was made to fit");
        out
    }

    /// [`Self::grid`] into the caller's view, of any layout.
    ///
    /// # Errors
    ///
    /// If `out` has another shape.
    pub fn grid_into<const D: usize>(
        &self,
        grid: &Grid<D>,
        mut out: ArrayViewMut<'_, f32, Dim<[usize; D]>>,
    ) -> Result<(), Error>
    where
        Dim<[usize; D]>: Dimension,
    {
        let expected = core::array::from_fn(|axis| grid.size().get(axis).copied().unwrap_or(1));
        let found =
            core::array::from_fn(|axis| if axis < D { out.shape()[D - 1 - axis] } else { 1 });
        if expected != found {
            return Err(Error::SizeMismatch { expected, found });
        }
        if let Some(slice) = out.as_slice_mut() {
            return self.grid_into_slice(grid, slice);
        }
        let out =
            if D == 2 { out.into_dyn().insert_axis(ndarray::Axis(0)) } else { out.into_dyn() };
        let mut out = out.into_dimensionality::<Ix3>().expect("a grid has two or three dimensions");
        let ([columns, rows, layers], mut buffer) = (expected, [0.0; PIECE.0 * PIECE.1]);
        for z in 0..layers {
            for y in (0..rows).step_by(PIECE.0) {
                for x in (0..columns).step_by(PIECE.1) {
                    let ends = (rows.min(y + PIECE.0), columns.min(x + PIECE.1));
                    let mut piece = out.slice_mut(s![z, y..ends.0, x..ends.1]);
                    let results = &mut buffer[..piece.len()];
                    self.fill_block(
                        grid,
                        Block { first: [x, y, z], width: piece.ncols(), results },
                    );
                    piece.iter_mut().zip(&buffer).for_each(|(cell, value)| *cell = *value);
                }
            }
        }
        Ok(())
    }
}
