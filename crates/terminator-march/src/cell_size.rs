use alloc::vec::Vec;

use crate::error::{Error, require};

/// A size that changes by less than this share may be taken to change evenly.
const EVEN_CHANGE: f64 = 0.025;

/// The ground size of a grid's cells, in the unit of its heights.
///
/// A size is `[width, height]`: west to east, then north to south. Each is from 1e-12 to 1e12.
#[derive(Clone, Debug, PartialEq)]
pub struct CellSize {
    sizes: Vec<[f64; 2]>,
    is_per_row: bool,
}

impl CellSize {
    /// Square cells.
    ///
    /// # Errors
    ///
    /// If the size is out of range.
    pub fn square(side: f64) -> Result<Self, Error> {
        Self::new([side; 2])
    }

    /// One size for every cell.
    ///
    /// # Errors
    ///
    /// If a size is out of range.
    pub fn new(size: [f64; 2]) -> Result<Self, Error> {
        Ok(Self { is_per_row: false, ..Self::per_row([size].into_iter())? })
    }

    /// One size for each row, from north to south, as on a grid in degrees.
    ///
    /// # Errors
    ///
    /// If a size is out of range, or there are more than 2²⁶.
    pub fn per_row(sizes: impl ExactSizeIterator<Item = [f64; 2]>) -> Result<Self, Error> {
        require(sizes.len() <= 1 << 26, "the row count", sizes.len() as f64, "at most 67108864")?;
        let sizes: Vec<_> = sizes.collect();
        sizes.as_flattened().iter().try_for_each(|&side| require_length_in_range(side))?;
        Ok(Self { sizes, is_per_row: true })
    }

    #[inline(always)]
    pub(crate) fn of_row(&self, row: usize) -> [f64; 2] {
        self.sizes[row.min(self.sizes.len() - 1)]
    }

    /// At a row that need not be whole, or on the map.
    pub(crate) fn between_rows(&self, row: f64) -> [f64; 2] {
        let before = row as usize;
        let share = (row - before as f64).clamp(0.0, 1.0);
        let [from, to] = [before, before.saturating_add(1)].map(|row| self.of_row(row));
        [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
    }

    /// The rows over which no size changes by more than a few hundredths.
    pub(crate) fn even_rows(&self) -> f64 {
        let changes = self
            .sizes
            .windows(2)
            .flat_map(|pair| [0, 1].map(|axis| pair[1][axis] / pair[0][axis] - 1.0));
        EVEN_CHANGE / changes.map(f64::abs).fold(0.0, f64::max)
    }

    pub(crate) fn require_rows(&self, rows: usize) -> Result<(), Error> {
        let sizes = self.sizes.len();
        if self.is_per_row && sizes != rows {
            Err(Error::CellSizeCount { sizes, rows })
        } else {
            Ok(())
        }
    }
}

pub(crate) fn require_length_in_range(side: f64) -> Result<(), Error> {
    require((1e-12..=1e12).contains(&side), "cell size", side, "from 1e-12 to 1e12")
}
