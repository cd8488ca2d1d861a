use core::convert::identity;
use core::ops::Range;

use fearless_simd::Level;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::cell_size::CellSize;
use crate::error::{Error, require, require_shape};
use crate::gradient::Gradient;
use crate::height::Height;
use crate::shading::{Shading, shade_to_byte};
use crate::span::best_level;
use crate::window::{Edges, Method};

/// A grid of heights, and how to read slopes from it.
///
/// Any view will do: strided, transposed, or flipped with `s![..;-1, ..]` if it is stored south-up.
/// Every result has the terrain's [`shape`](Self::shape), is missing where the height is, and has
/// an `_into` twin that fills the caller's grid. Empty and one-row grids are fine.
#[derive(Clone, Debug)]
pub struct Terrain<'a, H> {
    pub(crate) heights: ArrayView2<'a, H>,
    pub(crate) cell_size: CellSize,
    pub(crate) exaggeration: f64,
    pub(crate) method: Method,
    pub(crate) edges: Edges,
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
    pub(crate) level: Level,
}

/// Defines a measure of each cell's gradient, in its allocating and its `_into` form.
macro_rules! measure {
    ($(#[$doc:meta])* $name:ident, $name_into:ident -> $value:ty = $of_cell:expr) => {
        $(#[$doc])*
        pub fn $name(&self) -> Array2<$value> {
            self.collect(|out| self.scan_into(out, $of_cell))
        }

        #[doc = concat!("[`Self::", stringify!($name), "`] into the caller's grid.")]
        ///
        /// # Errors
        ///
        /// If `out` has another shape.
        pub fn $name_into(&self, out: ArrayViewMut2<'_, $value>) -> Result<(), Error> {
            require_shape(self.shape(), out.dim()).map(|()| self.scan_into(out, $of_cell))
        }
    };
}

impl<'a, H: Height> Terrain<'a, H> {
    /// A terrain with Horn's gradient, extrapolated edges and no exaggeration.
    ///
    /// # Errors
    ///
    /// If the cell sizes are per row, and their count is not that of the rows, or a run passes
    /// the last column.
    pub fn new(heights: ArrayView2<'a, H>, cell_size: CellSize) -> Result<Self, Error> {
        cell_size.require_shape(heights.dim())?;
        Ok(Self {
            rows: 0..heights.nrows(),
            columns: 0..heights.ncols(),
            heights,
            cell_size,
            exaggeration: 1.0,
            method: Method::default(),
            edges: Edges::default(),
            level: best_level(),
        })
    }

    /// Multiplies every gradient by `factor`. [`SlopeSurvey`](crate::SlopeSurvey) finds a good one.
    ///
    /// # Errors
    ///
    /// If the factor is outside `1e-18..=1e18`.
    pub fn with_exaggeration(self, factor: f64) -> Result<Self, Error> {
        require((1e-18..=1e18).contains(&factor), "exaggeration", factor, "from 1e-18 to 1e18")?;
        Ok(Self { exaggeration: factor, ..self })
    }

    /// Chooses how gradients are estimated.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Chooses what lies beyond the grid.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Limits results to these rows; the others serve only as neighbours.
    ///
    /// A band with one such row on each side gives the same bits as the whole grid, so a grid
    /// larger than memory can be shaded piece by piece.
    ///
    /// # Errors
    ///
    /// If the rows are not all in the grid.
    pub fn with_rows(self, rows: Range<usize>) -> Result<Self, Error> {
        let Range { start, end } = rows;
        if start > end || end > self.heights.nrows() {
            return Err(Error::RowsOutside { start, end, rows: self.heights.nrows() });
        }
        Ok(Self { rows, ..self })
    }

    /// As [`Self::with_rows`], for columns.
    ///
    /// # Errors
    ///
    /// If the columns are not all in the grid.
    pub fn with_columns(self, columns: Range<usize>) -> Result<Self, Error> {
        let Range { start, end } = columns;
        if start > end || end > self.heights.ncols() {
            return Err(Error::ColumnsOutside { start, end, columns: self.heights.ncols() });
        }
        Ok(Self { columns, ..self })
    }

    /// The rows and columns of every result.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.columns.len())
    }

    /// The heights of the cells that get a result.
    pub fn heights(&self) -> ArrayView2<'a, H> {
        self.heights.slice_move(ndarray::s![self.rows.clone(), self.columns.clone()])
    }

    /// The gradient at one `[row, column]` of [`Self::gradients`], with the same bits; `None`
    /// outside it. Unless the heights are stored row by row, this copies three rows.
    pub fn gradient_at(&self, [row, column]: [usize; 2]) -> Option<Gradient> {
        let row = self.rows.clone().nth(row)?;
        let column = self.columns.clone().nth(column)?;
        let mut cell = [Gradient::default()];
        self.scan_cells(row, column..column + 1, &mut cell, identity);
        Some(cell[0])
    }

    /// The shade of one cell, as [`Self::gradient_at`].
    pub fn shade_at(&self, shading: Shading, cell: [usize; 2]) -> Option<f32> {
        self.gradient_at(cell).map(|gradient| shading.shade(gradient))
    }

    /// Each cell's shade, in `0..=1`.
    pub fn shade(&self, shading: Shading) -> Array2<f32> {
        self.collect(|out| self.shade_grid(shading, out, identity))
    }

    /// [`Self::shade`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// If `out` has another shape.
    pub fn shade_into(&self, shading: Shading, out: ArrayViewMut2<'_, f32>) -> Result<(), Error> {
        require_shape(self.shape(), out.dim()).map(|()| self.shade_grid(shading, out, identity))
    }

    /// Each cell's shade as a byte, as [`shade_to_byte`] gives it: 1 to 255, and 0 if missing.
    pub fn shade_bytes(&self, shading: Shading) -> Array2<u8> {
        self.collect(|out| self.shade_grid(shading, out, shade_to_byte))
    }

    /// [`Self::shade_bytes`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// If `out` has another shape.
    pub fn shade_bytes_into(
        &self,
        shading: Shading,
        out: ArrayViewMut2<'_, u8>,
    ) -> Result<(), Error> {
        require_shape(self.shape(), out.dim())
            .map(|()| self.shade_grid(shading, out, shade_to_byte))
    }

    measure! {
        /// Each cell's angle from the horizontal, in `0..=90`.
        slope_degrees, slope_degrees_into -> f32 = Gradient::slope_degrees
    }

    measure! {
        /// Each cell's rise in 100 units of run.
        slope_percent, slope_percent_into -> f32 = Gradient::slope_percent
    }

    measure! {
        /// The compass direction that each cell faces, in `0..360`; NaN where it is flat.
        aspect_degrees, aspect_degrees_into -> f32 = Gradient::aspect_degrees
    }

    measure! {
        /// Each cell's unit normal, as (right, down, up).
        normals, normals_into -> [f32; 3] = Gradient::normal
    }

    measure! {
        /// Each cell's gradient, exaggeration included.
        gradients, gradients_into -> Gradient = identity
    }

    fn collect<T: Copy + Default>(&self, fill: impl FnOnce(ArrayViewMut2<'_, T>)) -> Array2<T> {
        let mut out = Array2::from_elem(self.shape(), T::default());
        fill(out.view_mut());
        out
    }
}
