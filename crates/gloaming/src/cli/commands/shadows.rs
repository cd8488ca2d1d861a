//! `shadows` and `sky-view`: how much of the sun and of the sky each cell sees.

use horn_hillshade::{Altitude, Azimuth, shade_to_byte};
use ndarray::{Array2, Zip};
use terminator_march::{Sun, Terrain};

use super::terrain_job::{Job, Product, TerrainOptions};
use crate::cli::dem::Cell;
use crate::cli::failure::Failure;
use crate::cli::output::{Pixel, RasterFormat, RasterWriter, Staged};
use crate::cli::progress::Console;
use crate::cli::values;
use crate::error::require;
use crate::map;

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
    pub fn run(&self, console: Console) -> Result<(), Failure> {
        self.terrain.run(console, None, &View::Sun(self.sun.sun()?))
    }
}

impl SkyView {
    pub fn run(&self, console: Console) -> Result<(), Failure> {
        self.terrain.run(console, None, &View::Sky(self.sky.directions()?))
    }
}

enum View {
    Sun(Sun),
    Sky(u32),
}

impl Product for View {
    fn write<H: Cell>(&self, job: &Job, file: Staged) -> Result<(), Failure> {
        let shares: Array2<f32> = job.sweep::<H, _>(|terrain| match *self {
            Self::Sun(sun) => Ok(terrain.sunlit(sun)),
            Self::Sky(directions) => Ok(terrain.sky_view(directions)?),
        })?;
        let writer = |pixel| {
            RasterWriter::new(file, job.format, shares.dim(), &pixel, &job.dem.georeference)
        };
        match job.format {
            RasterFormat::Png => writer(Pixel::Level(None))?
                .write_whole(&Zip::from(&shares).map_collect(|&s| shade_to_byte(s))),
            _ => writer(Pixel::Float)?.write_whole(&shares),
        }
    }
}
