//! `slope` and `aspect`: how steep the ground is, and which way it faces.

use horn_hillshade::{Ramp, Stop, shade_to_byte};
use ndarray::{Array2, Zip};

use super::gradient_options::GradientOptions;
use super::terrain_job::{Job, Product, TerrainOptions};
use crate::cli::dem::Cell;
use crate::cli::failure::Failure;
use crate::cli::output::{Pixel, RasterFormat, Staged};
use crate::cli::progress::Console;
use crate::srgb;

/// Steepness of an elevation file, in degrees
///
/// Writes .tif or .npy (floats, NaN where missing), or .png: pale on the flat, through orange at 30
/// degrees to black at 90.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming slope N44W072.hgt -o slope.tif")]
pub struct Slope {
    /// Give the rise in 100 units of run, so that 45 degrees is 100; a .png is the same either way
    #[arg(long, short)]
    percent: bool,
    #[command(flatten)]
    gradient: GradientOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

/// The compass direction that each slope faces, in degrees clockwise from north
///
/// Writes .tif or .npy (floats, NaN where flat or missing), or .png: blue facing north, green east,
/// orange south and purple west.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming aspect N44W072.hgt -o aspect.tif")]
pub struct Aspect {
    #[command(flatten)]
    gradient: GradientOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

impl Slope {
    pub fn run(&self, console: Console) -> Result<(), Failure> {
        self.terrain.run(
            console,
            Some(&self.gradient),
            &if self.percent { Measure::Percent } else { Measure::Slope },
        )
    }
}

impl Aspect {
    pub fn run(&self, console: Console) -> Result<(), Failure> {
        self.terrain.run(console, Some(&self.gradient), &Measure::Aspect)
    }
}

/// Artistic colours over degrees. The last stop is the largest angle.
type Legend = [(f64, [u8; 3])];

const SLOPE_LEGEND: &Legend = &[
    (0.0, [252, 250, 240]),
    (8.0, [240, 228, 170]),
    (18.0, [240, 188, 104]),
    (30.0, [224, 122, 66]),
    (42.0, [170, 56, 70]),
    (60.0, [84, 32, 84]),
    (90.0, [12, 8, 24]),
];
const ASPECT_LEGEND: &Legend = &[
    (0.0, [66, 112, 170]),
    (90.0, [122, 186, 150]),
    (180.0, [246, 200, 120]),
    (270.0, [176, 98, 138]),
    (360.0, [66, 112, 170]),
];

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Slope,
    Percent,
    Aspect,
}

impl Product for Measure {
    fn write<H: Cell>(&self, job: &Job, file: Staged) -> Result<(), Failure> {
        if job.format != RasterFormat::Png {
            return job.stream::<H, _>(file, &Pixel::Float, |band, _, out| match self {
                Self::Slope => Ok(band.slope_degrees_into(out)?),
                Self::Percent => Ok(band.slope_percent_into(out)?),
                Self::Aspect => Ok(band.aspect_degrees_into(out)?),
            });
        }
        let legend = if *self == Self::Aspect { ASPECT_LEGEND } else { SLOPE_LEGEND };
        let largest = legend[legend.len() - 1].0;
        let ramp = Ramp::new(legend.iter().map(|&(angle, srgb)| Stop::from_srgb(angle, srgb)))?;
        let color =
            |level: i32| ramp.color(f64::from(level - 1) / 254.0 * largest).map(srgb::to_byte);
        job.stream::<H, _>(
            file,
            &Pixel::Level(Some((0..256).map(color).collect())),
            |band, _, out| {
                let angles: Array2<f32> = if *self == Self::Aspect {
                    band.aspect_degrees()
                } else {
                    band.slope_degrees()
                };
                let per_degree = 1.0 / largest as f32;
                Zip::from(out)
                    .and(&angles)
                    .for_each(|level, angle| *level = shade_to_byte(angle * per_degree));
                Ok(())
            },
        )
    }
}
