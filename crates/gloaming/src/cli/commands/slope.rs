//! `slope` and `aspect`: how steep the ground is, and which way it faces.

use dem_grid::write::Format;

use super::gradient_options::GradientOptions;
use super::terrain_options::{
    NORTH_WITHOUT_DIRECTIONS, TRUE_NORTH, TerrainOptions, UNINVENTED_ZFACTOR,
};
use crate::cli::failure::Failure;
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::map::{Product, SlopeUnit};

/// Steepness of an elevation file, in degrees
///
/// Writes .tif or .npy (floats, NaN where missing), or .png: pale on the flat, through orange at 30
/// degrees to black at 90. A file that has no scale needs --cell-size.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming slope N44W072.hgt -o slope.tif")]
#[command(mut_arg("north", |north| north.help(NORTH_WITHOUT_DIRECTIONS)))]
#[command(mut_arg("zfactor", |z| z.help(UNINVENTED_ZFACTOR)))]
pub struct Slope {
    /// Give the rise in 100 units of run, so that 45 degrees is 100; not for a .png
    #[arg(long, short)]
    percent: bool,
    #[command(flatten)]
    gradient: GradientOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

/// The compass direction that each slope faces, in degrees clockwise from true north
///
/// Writes .tif or .npy (floats, NaN where flat or missing), or .png: blue facing north, green east,
/// orange south and purple west.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming aspect N44W072.hgt -o aspect.tif")]
#[command(mut_arg("north", |north| north.help(TRUE_NORTH)), mut_arg("zfactor", |z| z.hide(true)))]
pub struct Aspect {
    #[command(flatten)]
    gradient: GradientOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

impl Slope {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let is_picture = Format::of(&self.terrain.output.path) == Some(Format::Png);
        typed.refuse_if(is_picture, &["--percent"], "on a .png")?;
        self.terrain.refuse_idle_north(typed)?;
        let unit = if self.percent { SlopeUnit::Percent } else { SlopeUnit::Degrees };
        let map = self.gradient.apply_to(self.terrain.map(Product::Slope(unit)));
        self.terrain.write(&map, &self.terrain.open(typed)?, console)
    }
}

impl Aspect {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        typed.refuse_if(true, &["--zfactor"], "on the direction that a slope faces")?;
        let map = self.gradient.apply_to(self.terrain.map(Product::Aspect));
        self.terrain.write(&map, &self.terrain.open(typed)?, console)
    }
}
