use std::ops::Range;

use ndarray::{Ix2, SliceInfo, SliceInfoElem, s};

/// Enough work to share between threads, and little enough to stay in the cache.
const BAND_CELLS: usize = 1 << 19;
/// No band is made larger than this for the sake of fewer, longer reads.
pub(crate) const MOST_BAND_CELLS: usize = 1 << 24;
/// On a wide grid, a thinner band would be mostly the two rows around it.
const LEAST_ROWS: usize = 8;
/// On a narrow grid, what is kept for each row would otherwise outweigh the heights.
const MOST_ROWS: usize = 1 << 12;

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// Counted from the map's top.
    pub rows: Range<usize>,
    /// Counted from the map's left.
    pub columns: Range<usize>,
}

impl Window {
    /// All of a grid that has these rows and columns.
    pub fn whole((rows, columns): (usize, usize)) -> Self {
        Self { rows: 0..rows, columns: 0..columns }
    }

    /// Its rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.columns.len())
    }

    /// The cells that are in both, if there are any.
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let shared = |a: &Range<usize>, b: &Range<usize>| {
            Some(a.start.max(b.start)..a.end.min(b.end)).filter(|range| !range.is_empty())
        };
        Some(Self {
            rows: shared(&self.rows, &other.rows)?,
            columns: shared(&self.columns, &other.columns)?,
        })
    }

    /// What slices these cells from an array that holds those of `outer`.
    ///
    /// # Panics
    ///
    /// If they start before `outer` does.
    pub fn slice_of(&self, outer: &Self) -> SliceInfo<[SliceInfoElem; 2], Ix2, Ix2> {
        let Self { rows, columns } = self.moved(outer.corner(), [0; 2]);
        s![rows, columns]
    }

    /// From the top down, in strips of at most this many rows, and at least one.
    pub fn strips(&self, most_rows: usize) -> impl Iterator<Item = Self> + use<> {
        let Self { rows, columns } = self.clone();
        let most_rows = most_rows.max(1);
        rows.clone().step_by(most_rows).map(move |top| Self {
            rows: top..rows.end.min(top.saturating_add(most_rows)),
            columns: columns.clone(),
        })
    }

    pub(crate) fn corner(&self) -> [usize; 2] {
        [self.rows.start, self.columns.start]
    }

    /// Moved as far as it is from one `[row, column]` to another.
    pub(crate) fn moved(&self, from: [usize; 2], to: [usize; 2]) -> Self {
        let along = |range: &Range<usize>, axis: usize| {
            range.start - from[axis] + to[axis]..range.end - from[axis] + to[axis]
        };
        Self { rows: along(&self.rows, 0), columns: along(&self.columns, 1) }
    }
}

/// The rows that are read at a time, in a pass over a grid of this width.
pub(crate) fn band_rows(columns: usize) -> usize {
    (BAND_CELLS / columns).clamp(LEAST_ROWS, MOST_ROWS)
}
