//! Between a grid's rows and columns and its map's coordinates.

use geotiff_core::geokeys::GeoKeyDirectory;

use crate::error::{Result, malformed};

/// A skew under this share of a step is rounding, even across the largest grid.
const ROUNDING: f64 = 1e-9;

/// What puts a result in the same place as the grid that it was made from. The default is nowhere.
#[derive(Clone, Debug, Default)]
pub struct Georeference {
    /// Of the cells in the order in which the file stores them.
    pub(crate) transform: Option<Transform>,
    /// The horizontal reference system alone, since a result holds no heights.
    pub(crate) keys: Option<GeoKeyDirectory>,
}

impl Georeference {
    /// How the file's order of cells differs from the map's.
    pub(crate) fn mirror(&self) -> Mirror {
        self.transform.map(Transform::mirror).unwrap_or_default()
    }

    /// Whether the file stores the map's bottom row first.
    pub fn is_stored_south_up(&self) -> bool {
        self.mirror().rows
    }
}

/// Which axes a file stores backward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mirror {
    pub rows: bool,
    pub columns: bool,
}

/// An affine map. Each member is `[x, y]`, in the grid's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// The outer corner of the first cell.
    pub corner: [f64; 2],
    /// To the next column.
    pub across: [f64; 2],
    /// To the next row.
    pub down: [f64; 2],
}

impl Transform {
    pub const UNIT: Self = Self { corner: [0.0; 2], across: [1.0, 0.0], down: [0.0, -1.0] };

    pub fn new(corner: [f64; 2], mut across: [f64; 2], mut down: [f64; 2]) -> Result<Self> {
        let rounding = ROUNDING * across[0].abs().min(down[1].abs());
        if across[1].abs() <= rounding && down[0].abs() <= rounding {
            (across[1], down[0]) = (0.0, 0.0);
        }
        let transform = Self { corner, across, down };
        let is_finite = [corner, across, down].as_flattened().iter().all(|x| x.is_finite());
        if !is_finite || !transform.determinant().is_normal() {
            return malformed(format!(
                "its corner {corner:?} and steps {across:?}, {down:?} place no grid"
            ));
        }
        Ok(transform)
    }

    /// From the centre of the first cell.
    pub fn from_centre(centre: [f64; 2], across: [f64; 2], down: [f64; 2]) -> Result<Self> {
        Self::new([0, 1].map(|axis| centre[axis] - 0.5 * (across[axis] + down[axis])), across, down)
    }

    pub fn centre(self, [row, column]: [usize; 2]) -> [f64; 2] {
        self.at([row as f64 + 0.5, column as f64 + 0.5])
    }

    /// The point this many rows and columns from the corner.
    pub fn at(self, [rows, columns]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + columns * self.across[axis] + rows * self.down[axis])
    }

    pub fn determinant(self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    /// Whether rows run along x, and columns along y.
    pub fn is_upright(self) -> bool {
        self.across[1] == 0.0 && self.down[0] == 0.0
    }

    /// The lengths of the two steps.
    pub fn steps(self) -> [f64; 2] {
        [self.across, self.down].map(|[x, y]| libm::hypot(x, y))
    }

    /// With steps of these lengths, in the same directions.
    pub fn with_steps(self, [width, height]: [f64; 2]) -> Self {
        let [old_width, old_height] = self.steps();
        let across = self.across.map(|x| x / old_width * width);
        Self { across, down: self.down.map(|x| x / old_height * height), ..self }
    }

    pub fn mirror(self) -> Mirror {
        Mirror { rows: self.down[1] > 0.0, columns: self.across[0] < 0.0 }
    }

    /// The same grid, counted from the map's top left.
    pub fn upright(self, (rows, columns): (usize, usize)) -> Self {
        let mirror = self.mirror();
        let start = |is_mirrored: bool, count: usize| if is_mirrored { count as f64 } else { 0.0 };
        let step =
            |is_mirrored: bool, step: [f64; 2]| if is_mirrored { step.map(|x| -x) } else { step };
        Self {
            corner: self.at([start(mirror.rows, rows), start(mirror.columns, columns)]),
            across: step(mirror.columns, self.across),
            down: step(mirror.rows, self.down),
        }
    }
}
