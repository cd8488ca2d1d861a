//! `shadows` and `sky-view`: how much of the sun and of the sky each cell sees.

use horn_hillshade::{Altitude, Azimuth};
use terminator_march::{Sun, Terrain};

use super::terrain_options::{NORTH_WITHOUT_DIRECTIONS, TerrainOptions};
use crate::cli::failure::Failure;
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::error::require;
use crate::map::{self, Product};

/// Cast shadows: the share of the sun that each cell sees, 0 to 1
///
/// Writes .tif or .npy (floats, NaN where missing), or .png. The ground curves as the file's planet
/// does, and is flat if the file names none.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gloaming shadows N44W072.hgt --azimuth 260 --altitude 5 -o dusk.png"
)]
#[command(mut_arg("altitude", |altitude| altitude.default_value("15")))]
pub struct Shadows {
    #[command(flatten)]
    sun: SunOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

/// The sky-view factor: the share of the sky that each cell sees, 0 to 1
///
/// Writes .tif or .npy (floats, NaN where missing), or .png.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming sky-view N44W072.hgt -o sky.tif")]
#[command(mut_arg("north", |north| north.help(NORTH_WITHOUT_DIRECTIONS)))]
pub struct SkyView {
    #[command(flatten)]
    sky: SkyOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

#[derive(Debug, clap::Args)]
pub struct SunOptions {
    /// Where the light comes from, in degrees clockwise from north
    #[arg(long, value_name = "DEGREES", default_value = "315", value_parser = values::azimuth)]
    pub azimuth: Azimuth,
    /// Height of the light above the horizon, 0 to 90 degrees
    #[arg(long, value_name = "DEGREES", default_value = "45", value_parser = values::altitude)]
    pub altitude: Altitude,
    /// The sun's diameter, which softens cast shadows, 0 to 30 degrees; 0 is a point
    #[arg(long, value_name = "DEGREES", default_value_t = Sun::DIAMETER_DEG)]
    sun_diameter: f64,
}

#[derive(Debug, clap::Args)]
pub struct SkyOptions {
    /// Directions in which the sky view looks for the horizon, 1 to 360
    #[arg(long, value_name = "N", default_value_t = Terrain::SKY_DIRECTIONS)]
    directions: u32,
}

impl SunOptions {
    pub fn sun(&self) -> Result<Sun, Failure> {
        Ok(map::sun(self.azimuth, self.altitude, self.sun_diameter)?)
    }
}

impl SkyOptions {
    pub fn directions(&self) -> Result<u32, Failure> {
        require(
            (1..=360).contains(&self.directions),
            "--directions",
            self.directions.into(),
            "from 1 to 360",
        )?;
        Ok(self.directions)
    }
}

impl Shadows {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let map = self.terrain.map(Product::Shadows(self.sun.sun()?));
        self.terrain.write(&map, &self.terrain.open(typed)?, console)
    }
}

impl SkyView {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        self.terrain.refuse_idle_north(typed)?;
        let map = self.terrain.map(Product::SkyView { directions: self.sky.directions()? });
        self.terrain.write(&map, &self.terrain.open(typed)?, console)
    }
}
