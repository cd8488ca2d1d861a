//! Where a grid lies, down to each cell's place, size and north.

mod ellipsoid;
mod footprint;
mod grid_unit;
mod lattice;
mod projection;
mod reference;
mod scale;
mod transform;
mod unit;

use std::ops::Range;

use self::ellipsoid::Ellipsoid;
pub use self::footprint::{Footprint, North, Run};
pub(crate) use self::grid_unit::Steps;
use self::lattice::Lattice;
pub use self::projection::Place;
use self::projection::Projection;
pub(crate) use self::reference::epsg::WGS84;
pub(crate) use self::reference::{Reference, as_text};
pub(crate) use self::scale::Overrides;
use self::scale::Scale;
pub use self::transform::Georeference;
pub(crate) use self::transform::{Mirror, Transform};
pub use self::unit::Unit;
use crate::error::Result;

/// A grid's two sides meet if they miss by less than this, since files round their cell size.
const SEAM_CELLS: f64 = 0.2;

/// The ground under a grid. Its lengths are in the unit of the heights.
#[derive(Debug)]
pub struct Ground {
    shape: (usize, usize),
    georeference: Georeference,
    scale: Scale,
    lattice: Lattice,
}

/// One cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Where its centre is, if the grid lies on a planet.
    pub place: Option<Place>,
    /// Its true size and shape, and where north is.
    pub footprint: Footprint,
}

/// The cells of some rows, in the simplest form that describes them.
#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    /// Upright rectangles of this width and height.
    Even([f64; 2]),
    /// Upright rectangles of one size for each row, as on a grid in degrees.
    PerRow(Vec<[f64; 2]>),
    /// For each row, its runs from left to right. A cell that is in none is off the planet.
    Runs(Vec<Vec<Run>>),
}

impl Ground {
    /// `steps` is called only if the heights must show what the coordinates are.
    pub(crate) fn new(
        shape: (usize, usize),
        stored: Option<Transform>,
        mut reference: Reference,
        overrides: Overrides,
        steps: impl FnOnce() -> Result<Steps>,
    ) -> Result<Self> {
        let georeference = Georeference { transform: stored, keys: reference.keys.take() };
        let upright = stored.map(|stored| stored.upright(shape));
        let scale = Scale::settle(shape, upright, reference, overrides, steps)?;
        Ok(Self { shape, georeference, scale, lattice: Lattice::new(shape) })
    }

    /// The rows and the columns.
    pub fn shape(&self) -> (usize, usize) {
        self.shape
    }

    /// The cell at `[row, column]`, or `None` if it is outside the grid or off the planet, as the
    /// corners of a world map are.
    pub fn cell(&self, [row, column]: [usize; 2]) -> Option<Cell> {
        if row >= self.shape.0 || column >= self.shape.1 {
            return None;
        }
        let centre = self.scale.transform.centre([row, column]);
        let place = self.scale.projection.as_ref().and_then(|projection| projection.place(centre));
        Some(Cell { place, footprint: self.scale.footprint([row, column])? })
    }

    /// Where a `[row, column]` is, counted from the grid's corner, so that a cell's centre is at +0.5.
    /// `None` off the planet, or if the grid lies on none.
    pub fn place(&self, point: [f64; 2]) -> Option<Place> {
        self.scale.projection.as_ref()?.place(self.scale.transform.at(point))
    }

    /// The columns in one turn, if the grid goes round its planet from left to right: all of them,
    /// or all but a last one that repeats the first.
    pub fn columns_around(&self) -> Option<usize> {
        let (rows, columns) = self.shape;
        let goes_round = |&count: &usize| {
            count > 2
                && [0, rows / 2].iter().all(|&row| self.closes_after(count, row) == Some(true))
        };
        [columns, columns - 1].into_iter().find(goes_round)
    }

    /// The steps to the next column and to the next row, each as `[x, y]` on the map.
    pub fn map_steps(&self) -> [[f64; 2]; 2] {
        [self.scale.transform.across, self.scale.transform.down]
    }

    /// The width and height of every cell, unless they come from a projection.
    pub fn even_size(&self) -> Option<[f64; 2]> {
        self.scale.even.map(Footprint::size)
    }

    /// The cell in the middle of the grid or, if that is off the planet, one that is on it.
    pub fn middle(&self) -> Cell {
        self.cell(self.scale.middle).expect("it was checked when the file was opened")
    }

    /// All the cells of some rows, far faster than one by one, and within 0.02% and 0.01° of
    /// [`Self::cell`]. A cell's values do not depend on which rows are asked for.
    ///
    /// Rows past the last are left out. True north is the map's top if [`Self::knows_north`] is false.
    pub fn cells(&self, rows: Range<usize>, north: North) -> Cells {
        let rows = rows.start.min(self.shape.0)..rows.end.min(self.shape.0);
        let scale = &self.scale;
        let is_turned = north == North::True && self.knows_north() && !self.is_in_degrees();
        let size = |footprint: Footprint| [footprint.across[0], -footprint.down[1]];
        match scale.even {
            Some(even) if !is_turned && scale.transform.is_upright() => Cells::Even(size(even)),
            Some(even) if !is_turned => {
                let run = Run { columns: 0..self.shape.1, first: even, last: even };
                Cells::Runs(vec![vec![run]; rows.len()])
            }
            None if self.is_in_degrees() && scale.transform.is_upright() => {
                let of_row = |row| scale.footprint([row, 0]).expect("its latitude was checked");
                Cells::PerRow(rows.map(of_row).map(size).collect())
            }
            _ => Cells::Runs(self.lattice.runs(
                rows,
                |cell| scale.footprint(cell),
                |footprint| footprint.facing(north, scale.transform),
            )),
        }
    }

    /// Whether the file or the options gave cells a size. If not, each is a square of side 1.
    pub fn is_scaled(&self) -> bool {
        self.scale.is_scaled
    }

    /// Whether the grid lies on a planet by a projection that is understood.
    pub fn knows_north(&self) -> bool {
        self.scale.projection.is_some()
    }

    /// Why true north is not known, if the file names a reference system that should have told it.
    pub fn reference_fault(&self) -> Option<&str> {
        self.scale.fault.as_deref()
    }

    /// The unit of the grid's coordinates.
    pub fn grid_unit(&self) -> Unit {
        self.scale.grid_unit
    }

    /// Whether there is no reference system, and the heights showed the grid to be in degrees.
    pub fn is_taken_for_degrees(&self) -> bool {
        self.scale.is_taken_for_degrees
    }

    /// The unit of the heights, and of every length here.
    pub fn height_unit(&self) -> Unit {
        self.scale.height_unit
    }

    /// Whether nothing declares the heights' unit, and it was taken from a grid that is not in
    /// metres. Grids in feet come with heights in feet and in metres alike.
    pub fn is_height_unit_assumed(&self) -> bool {
        self.scale.is_height_unit_assumed
    }

    /// The mean of the planet's three semi-axes, if the grid lies on one.
    pub fn planet_radius(&self) -> Option<f64> {
        Some(self.scale.planet?.mean_radius_m() / self.scale.height_unit.size())
    }

    /// The planet's equatorial and polar radius, if the grid lies on one.
    pub fn semi_axes(&self) -> Option<[f64; 2]> {
        let planet = self.scale.planet?;
        let equatorial = planet.radius_m / self.scale.height_unit.size();
        Some([equatorial, equatorial * (1.0 - planet.flattening)])
    }

    pub(crate) fn georeference(&self) -> &Georeference {
        &self.georeference
    }

    /// Whether `count` even steps along a row come back to its first cell. `None` off the planet.
    fn closes_after(&self, count: usize, row: usize) -> Option<bool> {
        let centre = |column: usize| self.place([row as f64 + 0.5, column as f64 + 0.5]);
        let first = centre(0)?;
        let second = centre(1)?;
        let again = centre(count)?;
        let step_deg = 360.0 / count as f64;
        let turn_deg =
            |to: Place| libm::remainder(to.longitude_deg - first.longitude_deg, 360.0).abs();
        let errors_deg =
            [turn_deg(second) - step_deg, turn_deg(again), again.latitude_deg - first.latitude_deg];
        Some(errors_deg.iter().all(|error| error.abs() < SEAM_CELLS * step_deg))
    }

    fn is_in_degrees(&self) -> bool {
        self.scale.projection.as_ref().is_some_and(Projection::is_geographic)
    }
}
