//! Maps of a whole body in longitude and latitude.

use std::f64::consts::{PI, TAU};

use ndarray::{Array2, ArrayViewMut1, s};

use super::vector::Vector;
use crate::error::{Error, require, require_each};

/// The cells that the cubic needs beyond each edge.
const MARGIN: usize = 3;

/// Heights or albedos over a whole body. Between cells it is read by a cubic that passes through them.
#[derive(Clone)]
pub struct Globe {
    /// With a margin on each side, so that no sample needs to wrap an index.
    cells: Array2<f32>,
    /// In radians, of the first cell's centre.
    first_longitude: f64,
    first_latitude: f64,
    per_longitude: f64,
    per_latitude: f64,
}

impl std::fmt::Debug for Globe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Globe").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

impl Globe {
    /// A map whose columns go once round eastward from the longitude of its left edge, and whose rows
    /// run from pole to pole, the north first. NaN is filled in from its neighbours.
    ///
    /// # Errors
    ///
    /// If a side is under 4, the longitude is outside ±720, or no value is finite.
    pub fn new(values: Array2<f32>, west_deg: f64) -> Result<Self, Error> {
        let half_row_deg = 90.0 / values.nrows() as f64;
        let first_longitude_deg = west_deg + 180.0 / values.ncols() as f64;
        Self::placed(values, first_longitude_deg, [90.0 - half_row_deg, half_row_deg - 90.0])
    }

    /// From the longitude of the first column's centre, and the latitudes of the first and last rows'.
    pub(crate) fn placed(
        mut values: Array2<f32>,
        first_longitude_deg: f64,
        [north_deg, south_deg]: [f64; 2],
    ) -> Result<Self, Error> {
        let (rows, columns) = values.dim();
        require_each([
            (
                "a side of a global map",
                rows.min(columns) as f64,
                4.0..=f64::MAX,
                "at least 4 cells",
            ),
            (
                "a global map's first longitude",
                first_longitude_deg,
                -720.0..=720.0,
                "from -720 to 720",
            ),
        ])?;
        fill_holes(&mut values)?;
        let row_deg = (north_deg - south_deg) / (rows - 1) as f64;
        let has_rows_on_the_poles = 90.0 - north_deg < 0.25 * row_deg;
        Ok(Self {
            cells: with_margin(&values, has_rows_on_the_poles),
            first_longitude: first_longitude_deg.to_radians(),
            first_latitude: north_deg.to_radians(),
            per_longitude: columns as f64 / TAU,
            per_latitude: 1.0 / row_deg.to_radians(),
        })
    }

    fn shape(&self) -> (usize, usize) {
        (self.cells.nrows() - 2 * MARGIN, self.cells.ncols() - 2 * MARGIN)
    }

    /// The smaller side of a cell on the equator, in radians.
    pub(super) fn cell_size(&self) -> f64 {
        1.0 / self.per_longitude.max(self.per_latitude)
    }

    /// The least and the greatest value, with room for the cubic's overshoot.
    pub(super) fn bounds(&self) -> [f64; 2] {
        let least = f64::from(self.cells.fold(f32::MAX, |a, &b| a.min(b)));
        let greatest = f64::from(self.cells.fold(f32::MIN, |a, &b| a.max(b)));
        let overshoot = 0.29 * (greatest - least);
        [least - overshoot, greatest + overshoot]
    }

    /// By area.
    pub(crate) fn mean(&self) -> f64 {
        let (rows, columns) = self.shape();
        let inner = self.cells.slice(s![MARGIN..MARGIN + rows, MARGIN..MARGIN + columns]);
        let mut sum = 0.0;
        let mut area = 0.0;
        for (index, row) in inner.outer_iter().enumerate() {
            let width = libm::cos(self.first_latitude - index as f64 / self.per_latitude).max(0.0);
            sum += width * row.fold(0.0, |sum, &value| sum + f64::from(value));
            area += width * row.len() as f64;
        }
        sum / area
    }

    pub(crate) fn mapped(mut self, change: impl Fn(f64) -> f64) -> Self {
        self.cells.mapv_inplace(|value| change(value.into()) as f32);
        self
    }

    /// Calls `take` with each of `out` and the value in its unit direction.
    #[inline(always)]
    pub(super) fn sample(
        &self,
        directions: &[Vector],
        out: &mut [f32],
        take: impl Fn(&mut f32, f32),
    ) {
        const CHUNK: usize = 64;
        let width = self.cells.ncols();
        let cells = self.cells.as_slice().expect("the cells are in row order");
        let [mut rows, mut columns] = [[0.0; CHUNK]; 2];
        for (directions, out) in directions.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            for (index, &direction) in (0..CHUNK).zip(directions) {
                [rows[index], columns[index]] = self.locate(direction);
            }
            for ((out, &row), &column) in out.iter_mut().zip(&rows).zip(&columns) {
                let (top, left) = (row as u32, column as u32);
                let across = catmull_rom((column - f64::from(left)) as f32);
                let mut sums = [0.0; 4];
                for (below, weight) in
                    catmull_rom((row - f64::from(top)) as f32).into_iter().enumerate()
                {
                    let four = &cells[(top as usize + below) * width + left as usize..][..4];
                    sums.iter_mut().zip(four).for_each(|(sum, value)| *sum += weight * value);
                }
                take(out, sums.iter().zip(across).map(|(sum, weight)| sum * weight).sum());
            }
        }
    }

    /// The row and column of the first of the sixteen cells around a direction, with their fractions.
    #[inline(always)]
    fn locate(&self, [x, y, z]: Vector) -> [f64; 2] {
        let (rows, columns) = self.shape();
        let latitude = atan2(z, (x * x + y * y).sqrt());
        let turns = (atan2(y, x) - self.first_longitude) * (1.0 / TAU);
        let row =
            ((self.first_latitude - latitude) * self.per_latitude).max(-1.5).min(rows as f64 + 0.5);
        [row + (MARGIN - 1) as f64, (turns - turns.floor()) * columns as f64 + (MARGIN - 1) as f64]
    }
}

/// The weights of four cells in a row, `t` of the way from the second to the third.
#[inline(always)]
fn catmull_rom(t: f32) -> [f32; 4] {
    let rest = 1.0 - t;
    let inner = |near: f32| 1.0 + near * near * (1.5 * near - 2.5);
    [-0.5 * t * rest * rest, inner(t), inner(rest), -0.5 * rest * t * t]
}

/// Without branches, within 1e-10. Halving the angle twice leaves a short series.
#[inline(always)]
fn atan2(y: f64, x: f64) -> f64 {
    let half = y / ((x * x + y * y).sqrt() + x.abs() + f64::MIN_POSITIVE);
    let quarter = half / (1.0 + (1.0 + half * half).sqrt());
    let mut series = 0.0;
    for term in (0..12).rev() {
        series = 1.0 / f64::from(2 * term + 1) - quarter * quarter * series;
    }
    let to_the_right = 4.0 * quarter * series;
    if x < 0.0 { PI.copysign(y) - to_the_right } else { to_the_right }
}

/// Over a pole lies the other side of the same rows.
fn with_margin(values: &Array2<f32>, has_rows_on_the_poles: bool) -> Array2<f32> {
    let (rows, columns) = values.dim();
    let skipped = usize::from(has_rows_on_the_poles);
    Array2::from_shape_fn((rows + 2 * MARGIN, columns + 2 * MARGIN), |(row, column)| {
        let (row, turn) = match row.checked_sub(MARGIN) {
            None => (MARGIN - 1 - row + skipped, columns / 2),
            Some(row) if row >= rows => (2 * rows - 1 - row - skipped, columns / 2),
            Some(row) => (row, 0),
        };
        values[[row, (column + columns - MARGIN + turn) % columns]]
    })
}

/// Along each row, and then down the columns for the rows that had no value at all.
fn fill_holes(values: &mut Array2<f32>) -> Result<(), Error> {
    let has_holes = |values: &Array2<f32>| values.iter().any(|value| !value.is_finite());
    values.rows_mut().into_iter().for_each(bridge);
    if has_holes(values) {
        values.columns_mut().into_iter().for_each(bridge);
    }
    require(!has_holes(values), "the count of a global map's values", 0.0, "at least 1")
}

/// Straight across each gap, and level beyond the first and last values.
fn bridge(mut line: ArrayViewMut1<'_, f32>) {
    let mut previous: Option<usize> = None;
    for known in 0..line.len() {
        let to = line[known];
        if to.is_finite() {
            let (start, from) = previous.map_or((0, to), |index| (index + 1, line[index]));
            for missing in start..known {
                line[missing] =
                    from + (to - from) * (missing + 1 - start) as f32 / (known + 1 - start) as f32;
            }
            previous = Some(known);
        }
    }
    if let Some(last) = previous {
        let value = line[last];
        line.slice_mut(s![last..]).fill(value);
    }
}
