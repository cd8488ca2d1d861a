//! Between a grid's rows and columns and its map's coordinates.

use geotiff_core::geokeys::GeoKeyDirectory;

use super::Ellipsoid;
use super::reference::geo_keys;
use crate::error::{ErrorKind, Result, malformed};
use crate::window::Window;

/// A skew under this share of a step is rounding, even across the largest grid.
const ROUNDING: f64 = 1e-9;
/// A box that reaches less far into a cell only meets its edge, as typed with a few decimals.
const TOUCH_CELLS: f64 = 0.01;

/// What puts a result in the same place as the grid that it was made from. The default is nowhere.
#[derive(Clone, Debug, Default)]
pub struct Georeference {
    /// Of the cells in the order in which the file stores them.
    pub(crate) transform: Option<Transform>,
    /// The horizontal reference system alone, since a result holds no heights.
    pub(crate) keys: Option<GeoKeyDirectory>,
}

impl Georeference {
    /// A whole sphere in degrees, from the north pole down, and eastward from a longitude.
    ///
    /// # Errors
    ///
    /// If a side is 0, the longitude is not finite, or the radius is outside 0.001 to 1e12 metres.
    pub fn of_globe(
        (rows, columns): (usize, usize),
        west_deg: f64,
        radius_m: f64,
    ) -> Result<Self, ErrorKind> {
        let sphere = Ellipsoid::new(radius_m, 0.0)?;
        let transform = Transform::new(
            [west_deg, 90.0],
            [360.0 / columns as f64, 0.0],
            [0.0, -180.0 / rows as f64],
        )?;
        Ok(Self { transform: Some(transform), keys: Some(geo_keys::of_sphere(sphere.radius_m)) })
    }

    /// How the file's order of cells differs from the map's.
    pub(crate) fn mirror(&self) -> Mirror {
        self.transform.map(Transform::mirror).unwrap_or_default()
    }

    /// Whether the file stores the map's bottom row first.
    pub fn is_stored_south_up(&self) -> bool {
        self.mirror().rows
    }

    /// For the same cells, stored from the map's top left.
    pub(crate) fn upright(&self, shape: (usize, usize)) -> Self {
        Self { transform: self.transform.map(|stored| stored.upright(shape)), ..self.clone() }
    }

    /// For a window of a grid of this shape.
    pub(crate) fn cropped(&self, window: &Window, shape: (usize, usize)) -> Self {
        let corner = self.mirror().window(window, shape).corner().map(|at| at as f64);
        let transform = self.transform.map(|whole| Transform { corner: whole.at(corner), ..whole });
        Self { transform, ..self.clone() }
    }

    pub(crate) fn window_over(&self, bounds: [f64; 4], shape: (usize, usize)) -> Result<Window> {
        let refusal = |problem: String| Err(ErrorKind::OutsideGrid(problem));
        let Some(transform) = self.upright(shape).transform else {
            return refusal("it has no coordinates to give a window in".into());
        };
        let [west, south, east, north] = bounds;
        if !(west < east && south < north) {
            return refusal(
                "a window's west must be under its east, and its south under its north".into(),
            );
        }
        let counts = [shape.0, shape.1].map(|count| count as f64);
        let corners = |[left, right]: [f64; 2], [low, high]: [f64; 2]| {
            [[left, low], [left, high], [right, low], [right, high]]
        };
        let cells = corners([west, east], [south, north]).map(|point| transform.locate(point));
        let [rows, columns] = [0, 1].map(|axis| {
            let [least, most] = extremes(cells, axis);
            let start = (least + TOUCH_CELLS).floor();
            let end = (most - TOUCH_CELLS).ceil().max(start + 1.0);
            start as usize..end.min(counts[axis]) as usize
        });
        if rows.is_empty() || columns.is_empty() {
            let points = corners([0.0, counts[0]], [0.0, counts[1]]).map(|cell| transform.at(cell));
            let [[west, east], [south, north]] = [0, 1].map(|axis| extremes(points, axis));
            return refusal(format!(
                "the window misses it: it covers {west},{south},{east},{north}"
            ));
        }
        Ok(Window { rows, columns })
    }
}

fn extremes(points: [[f64; 2]; 4], axis: usize) -> [f64; 2] {
    let along = points.map(|point| point[axis]);
    [f64::min, f64::max].map(|pick| along.into_iter().fold(f64::NAN, pick))
}

/// Which axes a file stores backward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mirror {
    pub rows: bool,
    pub columns: bool,
}

impl Mirror {
    /// The same cells of a grid of this shape, counted from the other end of each such axis.
    pub fn window(self, window: &Window, (rows, columns): (usize, usize)) -> Window {
        let mut mirrored = window.clone();
        if self.rows {
            mirrored.rows = rows - window.rows.end..rows - window.rows.start;
        }
        if self.columns {
            mirrored.columns = columns - window.columns.end..columns - window.columns.start;
        }
        mirrored
    }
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

    /// The inverse of [`Self::at`].
    pub fn locate(self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| point[axis] - self.corner[axis]);
        let rows = self.across[0] * y - self.across[1] * x;
        let columns = self.down[1] * x - self.down[0] * y;
        [rows, columns].map(|cells| cells / self.determinant())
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
