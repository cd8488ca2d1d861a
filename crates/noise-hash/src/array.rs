//! Grids as `ndarray` arrays.

use ndarray::{Array, ArrayViewMut, Dim, Dimension, IntoDimension, Ix3, s};

use crate::error::Error;
use crate::grid::Grid;
use crate::noise::Noise;
use crate::span::PIECE_POINTS;
use crate::warp::Warp;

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
        filled(grid, |out| self.grid_into_slice(grid, out))
    }

    /// [`Self::grid`], once a warp has moved each point.
    pub fn warped_grid<const D: usize>(
        &self,
        warp: &Warp,
        grid: &Grid<D>,
    ) -> Array<f32, Dim<[usize; D]>>
    where
        [usize; D]: IntoDimension<Dim = Dim<[usize; D]>>,
        Dim<[usize; D]>: Dimension,
    {
        filled(grid, |out| self.warped_grid_into_slice(warp, grid, out))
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
        let spans = grid.spans();
        let expected = spans.size();
        let found =
            core::array::from_fn(|axis| if axis < D { out.shape()[D - 1 - axis] } else { 1 });
        if expected != found {
            return Err(Error::SizeMismatch { expected, found });
        }
        if let Some(slice) = out.as_slice_mut() {
            return self.grid_into_slice(grid, slice);
        }
        let mut out = out.into_dyn();
        while out.ndim() < 3 {
            out.insert_axis_inplace(ndarray::Axis(0));
        }
        let mut out = out.into_dimensionality::<Ix3>().expect("it was padded to three axes");
        let mut values = [0.0; PIECE_POINTS];
        for ([x, y, z], piece) in spans.pieces() {
            let [columns, rows, _] = piece.size();
            self.fill(&piece, &mut values[..columns * rows]);
            let mut cells = out.slice_mut(s![z, y..y + rows, x..x + columns]);
            cells.iter_mut().zip(&values).for_each(|(cell, value)| *cell = *value);
        }
        Ok(())
    }
}

fn filled<const D: usize>(
    grid: &Grid<D>,
    fill: impl FnOnce(&mut [f32]) -> Result<(), Error>,
) -> Array<f32, Dim<[usize; D]>>
where
    [usize; D]: IntoDimension<Dim = Dim<[usize; D]>>,
    Dim<[usize; D]>: Dimension,
{
    let mut shape = grid.size();
    shape.reverse();
    let mut out = Array::zeros(shape);
    fill(out.as_slice_mut().expect("a new array is in row order")).expect("it was made to fit");
    out
}
