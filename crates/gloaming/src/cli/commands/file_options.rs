//! What the user knows better than an elevation file.

use dem_grid::{Encoding, Nodata, Options, Unit};

use crate::cli::values;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "The file (read from it unless given)")]
pub struct FileOptions {
    /// Width and height of a cell on the ground, in the grid's unit; metres on a grid in degrees
    #[arg(long, value_name = "X[,Y]", value_parser = values::cell_size)]
    cell_size: Option<[f64; 2]>,
    /// Unit of the grid's coordinates: m, km, cm, mm, ft, us-ft, degrees or arcsec
    #[arg(long, value_name = "UNIT", value_parser = grid_unit)]
    grid_unit: Option<Unit>,
    /// Unit of the heights: m, km, cm, mm, ft or us-ft [default: the grid's, or m]
    #[arg(long, value_name = "UNIT", value_parser = height_unit)]
    height_unit: Option<Unit>,
    /// The band that holds the heights, counted from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    #[arg(conflicts_with = "encoding")]
    band: Option<u16>,
    /// The stored value that means a missing height; with none, every number is a height
    #[arg(long, value_name = "VALUE|none", value_parser = nodata)]
    nodata: Option<Nodata>,
    /// How the colours of a web map's tile hold heights
    #[arg(long, value_name = "NAME")]
    encoding: Option<EncodingName>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum EncodingName {
    /// Mapbox's, in steps of 0.1 m from -10000 m
    TerrainRgb,
    /// Mapzen's, in steps of 1/256 m from -32768 m
    Terrarium,
}

impl FileOptions {
    pub fn options(&self) -> Options {
        Options {
            band: self.band.map(usize::from),
            encoding: self.encoding.map(|name| match name {
                EncodingName::TerrainRgb => Encoding::TerrainRgb,
                EncodingName::Terrarium => Encoding::Terrarium,
            }),
            nodata: self.nodata.unwrap_or_default(),
            cell_size: self.cell_size,
            grid_unit: self.grid_unit,
            height_unit: self.height_unit,
        }
    }
}

fn grid_unit(name: &str) -> Result<Unit, &'static str> {
    Unit::from_name(name).ok_or("it must be m, km, cm, mm, ft, us-ft, degrees or arcsec")
}

fn height_unit(name: &str) -> Result<Unit, &'static str> {
    let length = Unit::from_name(name).filter(|unit| !unit.is_angle());
    length.ok_or("it must be m, km, cm, mm, ft or us-ft")
}

fn nodata(text: &str) -> Result<Nodata, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Nodata::None);
    }
    text.trim().parse().map(Nodata::Value).map_err(|_| "it must be a number, or none")
}
