//! Settles the ground size of cells from what the file says and what the user overrides.

use horn_hillshade::{CellSize, Ellipsoid};

use super::{Placement, Projection, Reference, Unit};
use crate::cli::failure::FileError;
use crate::cli::values;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Scale (read from the file unless given)")]
pub struct GroundOptions {
    /// Width and height of a cell on the ground, in the grid's unit; metres on a grid in degrees
    #[arg(long, value_name = "X[,Y]", value_parser = values::cell_size)]
    pub cell_size: Option<[f64; 2]>,
    /// Unit of the grid's coordinates: m, km, cm, mm, ft, us-ft, degrees or arcsec
    #[arg(long, value_name = "UNIT", value_parser = grid_unit)]
    pub grid_unit: Option<Unit>,
    /// Unit of the heights: m, km, cm, mm, ft or us-ft [default: the grid's, or m]
    #[arg(long, value_name = "UNIT", value_parser = height_unit)]
    pub height_unit: Option<Unit>,
}

fn grid_unit(name: &str) -> Result<Unit, &'static str> {
    Unit::from_name(name).ok_or("it must be m, km, cm, mm, ft, us-ft, degrees or arcsec")
}

fn height_unit(name: &str) -> Result<Unit, &'static str> {
    let length = Unit::from_name(name).filter(|unit| !unit.is_angle());
    length.ok_or("it must be m, km, cm, mm, ft or us-ft")
}

/// The scale of a grid, in the unit of its heights.
#[derive(Clone, Debug)]
pub struct Ground {
    cell_size: CellSize,
    /// Whether the file or the user gave a scale at all.
    pub is_scaled: bool,
    pub planet_radius: Option<f64>,
    /// What was taken, for the user to check.
    pub summary: String,
}

impl Ground {
    pub fn new(
        shape: (usize, usize),
        placement: Option<&Placement>,
        reference: &Reference,
        options: GroundOptions,
    ) -> Result<Self, FileError> {
        let Some(step) = options.cell_size.or(placement.map(|placement| placement.step)) else {
            if options.grid_unit.is_some() {
                let problem = "it has no cell size for --grid-unit to apply to; give --cell-size";
                return Err(FileError::Malformed(problem.into()));
            }
            let summary = "no scale (give --cell-size), north at the top".into();
            return Ok(Self {
                cell_size: CellSize::square(1.0)?,
                is_scaled: false,
                planet_radius: None,
                summary,
            });
        };
        let guessed = placement.filter(|placement| looks_geographic(placement, shape));
        let stated = reference.grid_unit.or(guessed.map(|_| Unit::DEGREE));
        let stated = stated.filter(|unit| !(unit.is_angle() && options.cell_size.is_some()));
        let unit = options.grid_unit.or(stated);
        let length = unit.filter(|unit| !unit.is_angle());
        let height_unit = options.height_unit.or(reference.height_unit).or(length);
        let height_unit = height_unit.unwrap_or(Unit::METRE);

        let planet = reference.planet.unwrap_or(Ellipsoid::WGS84);
        let projection = options.cell_size.map_or(reference.projection, |_| Projection::Local);
        let north = placement.map(|placement| placement.north);
        let (metres, grid) = match (unit.unwrap_or(Unit::METRE), north) {
            (Unit::Angle { degrees }, Some(north)) => {
                let step_deg = step.map(|step| step * degrees);
                let size = CellSize::geographic(planet, north * degrees, step_deg, shape.0)?;
                let guess = reference.grid_unit.or(options.grid_unit).is_none();
                (size, Some(if guess { "taken to be in degrees" } else { "in degrees" }))
            }
            (Unit::Angle { .. }, None) => {
                let problem = "it has no latitude, so --grid-unit must be a length";
                return Err(FileError::Malformed(problem.into()));
            }
            (Unit::Length { metres }, north) => {
                let map = (north.unwrap_or(0.0), step, metres);
                (projection.cell_size(planet, map, shape.0)?, projection.name())
            }
        };
        let in_unit = |row, unit: Unit| metres.of_row(row).unwrap_or(step).map(|m| m / unit.size());

        let shown = length.unwrap_or(Unit::METRE);
        let [width, height] = in_unit(shape.0 / 2, shown).map(values::rounded);
        let per_row = grid.map(|grid| format!(" in the middle row (the grid is {grid})"));
        let flipped = placement.is_some_and(|placement| placement.storage.south_first);
        let summary = format!(
            "cells {width} x {height} {shown}{}, heights in {height_unit}{}",
            per_row.unwrap_or_default(),
            if flipped { ", stored south-up" } else { "" },
        );
        let cell_size = match grid {
            Some(_) => CellSize::per_row((0..shape.0).map(|row| in_unit(row, height_unit)))?,
            None => CellSize::new(in_unit(0, height_unit))?,
        };
        let is_on_planet = reference.planet.is_some() || grid.is_some();
        let planet_radius = is_on_planet.then(|| planet.mean_radius() / height_unit.size());
        Ok(Self { cell_size, is_scaled: true, planet_radius, summary })
    }

    /// The width and height of the cells in one of the grid's rows.
    pub fn of_row(&self, row: usize) -> [f64; 2] {
        self.cell_size.of_row(row).expect("every row of the grid has a size")
    }
}

fn looks_geographic(placement: &Placement, (rows, columns): (usize, usize)) -> bool {
    let &Placement { west, north, step: [dx, dy], .. } = placement;
    let (east, south) = (west + dx * columns as f64, north - dy * rows as f64);
    let within = west >= -180.0 - dx && east <= 360.0 + dx && north.max(-south) <= 90.0 + dy;
    within && dx.max(dy) < 0.01
}
