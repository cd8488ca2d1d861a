//! Settles how large a grid's cells are, from what the file says and what the caller overrides.

use super::reference::{Horizontal, Method, Planet};
use super::{Ellipsoid, Footprint, Projection, Reference, Steps, Transform, Unit, grid_unit};
use crate::error::{ErrorKind, Result, malformed};

/// The sides of a cell, in the heights' unit, whose squares and quotients are still finite.
const SIDES: std::ops::RangeInclusive<f64> = 1e-12..=1e12;
/// The rows and columns that are tried in search of a cell on the planet.
const PROBES: usize = 32;

/// What the caller knows better than the file, as in [`Options`](crate::Options).
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides {
    pub cell_size: Option<[f64; 2]>,
    pub grid_unit: Option<Unit>,
    pub height_unit: Option<Unit>,
}

#[derive(Debug)]
pub(super) struct Scale {
    /// Of the upright grid.
    pub transform: Transform,
    /// Every cell's size and shape, if they do not come from the projection.
    pub even: Option<Footprint>,
    pub projection: Option<Projection>,
    /// Why there is none, though the file has a reference system.
    pub fault: Option<String>,
    pub planet: Option<Ellipsoid>,
    pub grid_unit: Unit,
    pub height_unit: Unit,
    /// A cell that is on the planet, as near the grid's middle as was found.
    pub middle: [usize; 2],
    pub is_scaled: bool,
    pub is_taken_for_degrees: bool,
    pub is_height_unit_assumed: bool,
}

impl Scale {
    pub fn settle(
        shape: (usize, usize),
        placed: Option<Transform>,
        reference: Reference,
        overrides: Overrides,
        steps: impl FnOnce() -> Result<Steps>,
    ) -> Result<Self> {
        let is_scaled = placed.is_some() || overrides.cell_size.is_some();
        let is_overridden =
            overrides.cell_size.is_some() || (overrides.grid_unit.is_some() && is_scaled);
        let (horizontal, mut fault) = match reference.horizontal {
            Ok(horizontal) => (horizontal, None),
            Err(cause) if is_overridden => (Horizontal::default(), Some(cause.to_string())),
            Err(cause) => return Err(ErrorKind::Reference(Box::new(cause))),
        };
        if !is_scaled && overrides.grid_unit.is_some() {
            return Err(ErrorKind::NoCellSize);
        }

        let stated_height_unit = stated_height_unit(overrides, reference.vertical.unit)?;
        let stated_unit = overrides.grid_unit.or(horizontal.unit);
        let grid_unit = match (stated_unit, placed) {
            (Some(stated), _) => stated,
            // Coordinates with no unit may be degrees or metres.
            (None, Some(placed)) if overrides.cell_size.is_none() => {
                grid_unit::by_heights(placed, shape, stated_height_unit, steps)?
            }
            // The caller's cell size is a length, and a grid with no place has no other.
            (None, _) => Unit::METRE,
        };
        let length_unit = if grid_unit.is_angle() { Unit::METRE } else { grid_unit };
        // A survey in feet has its heights in feet too, unless it says otherwise.
        let height_unit = stated_height_unit.unwrap_or(length_unit);

        let mut transform = placed.unwrap_or(Transform::UNIT);
        let mut ground_size = overrides.cell_size;
        // A cell size in degrees is a step on the map, and not a size on the ground.
        if overrides.grid_unit.is_some_and(Unit::is_angle) {
            let placed = placed.ok_or(ErrorKind::NoLatitude)?;
            transform = ground_size.take().map_or(placed, |size| placed.with_steps(size));
        }
        let projection = placed.map(|_| projection(&horizontal, grid_unit)).transpose();
        let projection = match projection {
            Ok(projection) => projection.flatten(),
            Err(cause) if ground_size.is_some() => {
                fault = Some(cause.to_string());
                None
            }
            Err(cause) => return Err(cause),
        };

        let even = match (ground_size, &projection) {
            (Some(size), _) => Some(transform.with_steps(size)),
            (None, None) => Some(transform),
            (None, Some(_)) => None,
        };
        let in_heights = |even: Transform| {
            let [across, down] =
                [even.across, even.down].map(|step| step.map(|x| x * length_unit.size()));
            Footprint { across, down, north: Footprint::UP }.divided_by(height_unit.size())
        };
        let named_planet = horizontal.planet.map(|planet| planet.ellipsoid);
        let mut scale = Self {
            transform,
            even: even.map(in_heights),
            planet: projection.as_ref().map(Projection::ellipsoid).or(named_planet),
            projection,
            fault,
            grid_unit,
            height_unit,
            middle: [shape.0 / 2, shape.1 / 2],
            is_scaled,
            is_taken_for_degrees: stated_unit.is_none() && grid_unit.is_angle(),
            is_height_unit_assumed: stated_height_unit.is_none() && height_unit != Unit::METRE,
        };
        if !is_scaled {
            scale.even = Some(Footprint::upright([1.0; 2]));
        }
        scale.checked(shape)
    }

    /// `None` off the planet.
    pub fn footprint(&self, cell: [usize; 2]) -> Option<Footprint> {
        let Some(projection) = &self.projection else { return self.even };
        let projected = projection.footprint(self.transform, cell)?;
        match self.even {
            Some(even) => Some(Footprint { north: projected.north, ..even.handed_like(projected) }),
            None => Some(projected.divided_by(self.height_unit.size())),
        }
    }

    /// Finds the middle, and refuses a grid that is not on its planet or has absurd cells.
    fn checked(mut self, shape: (usize, usize)) -> Result<Self> {
        match self.find_middle(shape) {
            Ok(middle) => self.middle = middle,
            // A size was given, so the projection is needed only for north.
            Err(cause) if self.even.is_some() => {
                self.fault = Some(cause.to_string());
                self.projection = None;
            }
            Err(cause) => return Err(ErrorKind::Reference(Box::new(cause))),
        }
        let size = self.footprint(self.middle).map_or([f64::NAN; 2], Footprint::size);
        match size.into_iter().find(|side| !SIDES.contains(side)) {
            Some(side) => {
                malformed(format!("its cell size is {side:?}; it must be from 1e-12 to 1e12"))
            }
            None => Ok(self),
        }
    }

    fn find_middle(&self, (rows, columns): (usize, usize)) -> Result<[usize; 2]> {
        let is_on_planet = |cell: &[usize; 2]| self.footprint(*cell).is_some();
        if self.projection.as_ref().is_some_and(Projection::is_geographic)
            && let Some(row) =
                [0, rows - 1].into_iter().find(|&row| !is_on_planet(&[row, columns / 2]))
        {
            let latitude = self.transform.centre([row, columns / 2])[1] * self.grid_unit.size();
            return malformed(format!("a row's latitude is {latitude}; it must be from -90 to 90"));
        }
        let spread = |count: usize| (0..=PROBES).map(move |probe| probe * (count - 1) / PROBES);
        let others = spread(rows).flat_map(|row| spread(columns).map(move |column| [row, column]));
        let found = [self.middle].into_iter().chain(others).find(is_on_planet);
        found.map_or_else(|| malformed("its coordinates lie outside its projection"), Ok)
    }
}

/// The caller's unit wins, so the file's may then be one that is not known.
fn stated_height_unit(
    overrides: Overrides,
    declared: Option<std::result::Result<Unit, String>>,
) -> Result<Option<Unit>> {
    match overrides.height_unit {
        Some(Unit::Angle { .. }) => malformed("the heights' unit must be a length"),
        Some(given) => Ok(Some(given)),
        None => declared.transpose().map_err(ErrorKind::HeightUnit),
    }
}

pub(super) fn projection(horizontal: &Horizontal, grid_unit: Unit) -> Result<Option<Projection>> {
    let planet = horizontal.planet.unwrap_or(Planet::WGS84);
    match (grid_unit, &horizontal.method) {
        (Unit::Angle { degrees }, _) => Ok(Some(Projection::geographic(planet, degrees))),
        (Unit::Length { .. }, Method::None) => Ok(None),
        (Unit::Length { metres }, Method::Proj(terms)) => {
            Projection::new(terms, planet, metres).map(Some)
        }
        (Unit::Length { .. }, Method::Unknown(name)) => Err(ErrorKind::Projection(name.clone())),
    }
}
