//! One pass over a grid in bands of rows, each with the rows above and below it.

use std::ops::Range;

use ndarray::{ArrayView2, ArrayViewMut2, s};

use crate::error::Error;
use crate::height::Height;
use crate::source::Dem;
use crate::window::{Window, band_rows};

/// Some rows of a grid or of a window, with their neighbours.
#[derive(Debug)]
#[non_exhaustive]
pub struct Band<'a, H> {
    /// Its place in the grid.
    pub rows: Range<usize>,
    /// Those rows, and the row on each side where there is one.
    pub heights: ArrayView2<'a, H>,
    /// Where `rows` lie in `heights`.
    pub own_rows: Range<usize>,
}

/// A pass over a grid, from [`Dem::bands`].
#[derive(Debug)]
pub struct Bands<'a, H> {
    dem: &'a Dem,
    window: Window,
    band_rows: usize,
    next_row: usize,
    /// The rows of the last band.
    cells: Vec<H>,
    /// The grid's last row and its first, if they are neighbours.
    seam: Option<[Vec<H>; 2]>,
}

impl Dem {
    /// One pass from the top row to the bottom, in memory that follows the width alone.
    pub fn bands<H: Height>(&self) -> Bands<'_, H> {
        self.bands_in(Window::whole(self.shape())).expect("the whole is inside")
    }

    /// [`Self::bands`] for a window, with the row above and below it where the grid has one.
    ///
    /// # Errors
    ///
    /// If the window is not inside the grid.
    pub fn bands_in<H: Height>(&self, window: Window) -> Result<Bands<'_, H>, Error> {
        self.require_inside(&window, window.shape())?;
        let band_rows = band_rows(window.columns.len().max(1)).max(self.least_rows());
        let next_row = window.rows.start;
        Ok(Bands { dem: self, window, band_rows, next_row, cells: Vec::new(), seam: None })
    }
}

impl<H: Height> Bands<'_, H> {
    /// Puts the last row above the first, and the first below the last, as in terrain that tiles.
    ///
    /// # Errors
    ///
    /// If the file is damaged.
    pub fn wrapping(self) -> Result<Self, Error> {
        let rows = self.dem.shape().0;
        let row = |row: usize| {
            let window = Window { rows: row..row + 1, ..self.window.clone() };
            Ok(self.dem.window(&window)?.into_iter().collect())
        };
        let first = row(0)?;
        Ok(Self { seam: Some([row(rows - 1)?, first]), ..self })
    }

    /// The next band, or `None` after the last.
    ///
    /// # Errors
    ///
    /// If the file is damaged.
    pub fn next_band(&mut self) -> Result<Option<Band<'_, H>>, Error> {
        let grid_rows = self.dem.shape().0;
        let columns = self.window.columns.len();
        let rows = self.next_row..self.window.rows.end.min(self.next_row + self.band_rows);
        if rows.is_empty() {
            return Ok(None);
        }
        self.next_row = rows.end;
        let above = usize::from(rows.start > 0 || self.seam.is_some());
        let below = usize::from(rows.end < grid_rows || self.seam.is_some());
        let own_rows = above..above + rows.len();
        if let Some(whole) = self.dem.in_memory().filter(|_| self.seam.is_none()) {
            let heights = whole
                .slice_move(s![rows.start - above..rows.end + below, self.window.columns.clone()]);
            return Ok(Some(Band { rows, heights, own_rows }));
        }

        let shape = (own_rows.end + below, columns);
        self.read(&rows, shape.0)?;
        let heights = ArrayView2::from_shape(shape, &self.cells).expect("it was just resized");
        Ok(Some(Band { rows, heights, own_rows }))
    }

    /// Fills `cells` with a band's rows and their neighbours, which are `count` rows in all.
    fn read(&mut self, rows: &Range<usize>, count: usize) -> Result<(), Error> {
        let grid_rows = self.dem.shape().0;
        let columns = self.window.columns.len();
        let mut unread = rows.start.saturating_sub(1)..grid_rows.min(rows.end + 1);
        let mut filled = 0;
        // The band before ended with this one's first two rows, and no row is read twice.
        if rows.start > self.window.rows.start {
            unread.start += 2;
            filled = 2 * columns;
            let last_two = self.cells.len() - filled;
            self.cells.copy_within(last_two.., 0);
        }
        self.cells.resize(count * columns, H::MISSING);

        if let Some([last, first]) = &self.seam {
            if rows.start == 0 {
                filled = columns;
                self.cells[..filled].copy_from_slice(last);
            }
            if rows.end == grid_rows {
                self.cells[(count - 1) * columns..].copy_from_slice(first);
            }
        }

        let window = Window { rows: unread, ..self.window.clone() };
        let target = ArrayViewMut2::from_shape(window.shape(), &mut self.cells[filled..]);
        self.dem.window_into(&window, target.expect("there is room for the rows"))
    }
}
