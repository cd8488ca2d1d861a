use alloc::vec::Vec;

use crate::ellipsoid::Ellipsoid;
use crate::error::{Error, require};
use crate::footprint::{Run, checked_size};

/// The ground size of a grid's cells, in the unit of its heights.
///
/// A size is `[width, height]`: west to east, then north to south. Each is from 1e-12 to 1e12.
#[derive(Clone, Debug, PartialEq)]
pub struct CellSize(Sizes);

#[derive(Clone, Debug, PartialEq)]
enum Sizes {
    Uniform([f64; 2]),
    PerRow(Vec<[f64; 2]>),
    /// With the runs' column at which the grid starts, if it is cut from a wider one.
    Runs(Vec<Vec<Run>>, Option<usize>),
}

impl CellSize {
    /// The most rows that may have a size each.
    pub const MAX_ROWS: usize = 1 << 26;

    /// Square cells.
    ///
    /// # Errors
    ///
    /// If the size is out of range.
    pub fn square(side: f64) -> Result<Self, Error> {
        Self::new([side, side])
    }

    /// One size for every cell.
    ///
    /// # Errors
    ///
    /// If a size is out of range.
    pub fn new(size: [f64; 2]) -> Result<Self, Error> {
        Ok(Self(Sizes::Uniform(checked_size(size)?)))
    }

    /// One size for each row, from north to south.
    ///
    /// # Errors
    ///
    /// If a size is out of range, or there are more than [`Self::MAX_ROWS`].
    pub fn per_row(sizes: impl ExactSizeIterator<Item = [f64; 2]>) -> Result<Self, Error> {
        let rows = sizes.len();
        require(rows <= Self::MAX_ROWS, "the row count", rows as f64, "at most 67108864")?;
        Ok(Self(Sizes::PerRow(sizes.map(checked_size).collect::<Result<_, _>>()?)))
    }

    /// A grid in degrees, whose top edge is at `north_deg` and whose cells span `step_deg` of
    /// longitude and latitude.
    ///
    /// # Errors
    ///
    /// If a row lies beyond a pole, or as [`Self::per_row`].
    pub fn geographic(
        ellipsoid: Ellipsoid,
        north_deg: f64,
        step_deg: [f64; 2],
        rows: usize,
    ) -> Result<Self, Error> {
        let [across, down] = step_deg;
        let latitude = |row: usize| north_deg - (row as f64 + 0.5) * down;
        for end in [latitude(0), latitude(rows.saturating_sub(1))] {
            let on_planet = end.abs() <= 90.0 + 0.5 * down.abs();
            require(on_planet, "a row's latitude", end, "from -90 to 90 degrees")?;
        }
        // A row centred on a pole has no width, so it takes the width a quarter of a cell away.
        let highest = 90.0 - 0.25 * down;
        Self::per_row((0..rows).map(|row| {
            let [east, north] = ellipsoid.degree_lengths(latitude(row).abs().min(highest));
            [east * across, north * down]
        }))
    }

    /// A grid in Web Mercator (EPSG:3857), whose top edge is at the northing `north_m` and whose
    /// cells span `step_m` on the map. The ground sizes are metres on WGS 84.
    ///
    /// # Errors
    ///
    /// As [`Self::per_row`].
    pub fn web_mercator(north_m: f64, step_m: [f64; 2], rows: usize) -> Result<Self, Error> {
        let radius = Ellipsoid::WGS84.equatorial_radius();
        let [across_deg, down_deg] = step_m.map(|step| (step / radius).to_degrees());
        Self::per_row((0..rows).map(|row| {
            // The map is y = a asinh(tan φ), so dφ = cos φ · dy / a.
            let northing = north_m - (row as f64 + 0.5) * step_m[1];
            let latitude = libm::atan(libm::sinh(northing / radius));
            let [east, north] = Ellipsoid::WGS84.degree_lengths(latitude.to_degrees());
            [east * across_deg, north * down_deg * libm::cos(latitude)]
        }))
    }

    /// Cells of any shape that change across the grid, as on a projected or a rotated map: for each
    /// row, its runs from left to right. A cell that is in no run is missing in every result.
    ///
    /// ```
    /// use horn_hillshade::{CellSize, Footprint, Run, Terrain, ndarray::array};
    ///
    /// // Square cells on a map whose north is to the right.
    /// let cell = Footprint { across: [10.0, 0.0], down: [0.0, -10.0], north: [1.0, 0.0] };
    /// let row = vec![Run { columns: 0..2, first: cell, last: cell }];
    /// let heights = array![[0, 5], [0, 5]];
    /// let terrain = Terrain::new(heights.view(), CellSize::from_runs(vec![row; 2])?)?;
    ///
    /// assert_eq!(terrain.aspect_degrees()[[0, 0]], 180.0);
    /// # Ok::<(), horn_hillshade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a footprint has no area or a side out of range, or a row's runs are not in order.
    pub fn from_runs(rows: Vec<Vec<Run>>) -> Result<Self, Error> {
        for runs in &rows {
            let mut covered = 0;
            for run in runs {
                run.check(covered..usize::MAX)?;
                covered = run.columns.end;
            }
        }
        Ok(Self(Sizes::Runs(rows, None)))
    }

    /// The same cells, for a grid that is cut out of theirs and starts at this column. Runs stay
    /// whole, so the part gives the bits of the whole.
    #[must_use]
    pub fn starting_at_column(self, column: usize) -> Self {
        match self.0 {
            Sizes::Runs(rows, _) => Self(Sizes::Runs(rows, Some(column))),
            alike => Self(alike),
        }
    }

    /// The size of a row's cells, or `None` past the last row that has one. If they differ, it is
    /// that of one near the middle.
    pub fn of_row(&self, row: usize) -> Option<[f64; 2]> {
        match &self.0 {
            Sizes::Uniform(size) => Some(*size),
            Sizes::PerRow(sizes) => sizes.get(row).copied(),
            Sizes::Runs(rows, _) => {
                rows.get(row).and_then(|runs| runs.get(runs.len() / 2)).map(|run| run.first.size())
            }
        }
    }

    /// With their column at which the grid starts; `None` if the row's cells are upright and alike.
    pub(crate) fn runs(&self, row: usize) -> Option<(&[Run], usize)> {
        let Sizes::Runs(rows, first_column) = &self.0 else { return None };
        Some((&rows[row], first_column.unwrap_or(0)))
    }

    pub(crate) fn require_shape(&self, (rows, columns): (usize, usize)) -> Result<(), Error> {
        let sizes = match &self.0 {
            Sizes::Uniform(_) => rows,
            Sizes::PerRow(sizes) => sizes.len(),
            Sizes::Runs(all, Some(_)) => all.len(),
            Sizes::Runs(all, None) => {
                all.iter()
                    .filter_map(|runs| runs.last())
                    .try_for_each(|run| run.check(0..columns))?;
                all.len()
            }
        };
        if sizes == rows { Ok(()) } else { Err(Error::CellSizeCount { sizes, rows }) }
    }
}
