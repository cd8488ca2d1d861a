use core::ops::Range;

use crate::error::{Error, require};

/// The parallelogram of ground that a cell covers, and where north is.
///
/// Each member is `[right, up]` on the ground as seen from above. Up is any direction that turns
/// only slowly across the grid, such as the map's top. Lengths are in the unit of the heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// From this cell to the one in the next column.
    pub across: [f64; 2],
    /// From this cell to the one in the next row.
    pub down: [f64; 2],
    /// Toward the north of every result, at any length. `[0, 1]` is the fastest, and `[0, 0]` means
    /// the same. If it shrinks to nothing at a pole, a run may pass over that pole.
    pub north: [f64; 2],
}

/// Cells of one row whose footprints change evenly from the first to the last.
///
/// If their sides change by 2% along it, the gradients between are right within 0.01%.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The cells.
    pub columns: Range<usize>,
    /// Of the first cell.
    pub first: Footprint,
    /// Of the last cell.
    pub last: Footprint,
}

impl Footprint {
    /// The cell's width and height: the lengths of its two steps.
    pub fn size(self) -> [f64; 2] {
        [self.across, self.down].map(|[right, up]| libm::sqrt(right * right + up * up))
    }

    /// Positive if the grid shows the ground as seen from above, and not mirrored.
    pub(crate) fn area(self) -> f64 {
        self.across[1] * self.down[0] - self.across[0] * self.down[1]
    }

    fn check(self) -> Result<(), Error> {
        let [width, height] = checked_size(self.size())?;
        let sine = self.area().abs() / (width * height);
        require(sine >= 1e-9, "the sine of a cell's corner", sine, "at least 1e-9")?;
        let longest = self.north[0].abs() + self.north[1].abs();
        require(longest <= 1e12, "the length of north", longest, "at most 1e12")
    }
}

impl Run {
    pub(crate) fn check(&self, room: Range<usize>) -> Result<(), Error> {
        let Range { start, end } = self.columns;
        if start < room.start || end > room.end || start >= end {
            return Err(Error::MisplacedRun { start, end });
        }
        self.first.check().and(self.last.check())
    }
}

pub(crate) fn checked_size(size: [f64; 2]) -> Result<[f64; 2], Error> {
    for side in size {
        require((1e-12..=1e12).contains(&side), "cell size", side, "from 1e-12 to 1e12")?;
    }
    Ok(size)
}
