use std::path::PathBuf;

use jiff::civil::Date;
use terminator_march::Sun;

use super::observer_options::ObserverOptions;
use super::shadows::WrapOptions;
use super::terrain_options::{NORTH_WITHOUT_DIRECTIONS, TerrainOptions, UNINVENTED_ZFACTOR};
use crate::cli::failure::Failure;
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::map::{Product, SunMeasure, Suns};
use crate::sun::{self, Days};

/// Hours of direct sun on each cell, over a day, a season or any list of suns
///
/// Writes .tif or .npy (floats, NaN where missing), or .png: from black through red to pale yellow.
/// Ground outside the file casts no shadow. A file that has no scale needs --cell-size.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gloaming sun-hours N44W072.hgt --from 2026-12-21 -o winter.png"
)]
#[command(mut_arg("north", |north| north.help(NORTH_WITHOUT_DIRECTIONS)))]
#[command(mut_arg("zfactor", |zfactor| zfactor.help(UNINVENTED_ZFACTOR)))]
pub struct SunHours {
    /// The first day, as 2026-12-21: the local solar day at the map's centre
    #[arg(long, value_name = "DATE", value_parser = values::date, required_unless_present = "suns")]
    from: Option<Date>,
    /// The last day, which counts too; at most 3660 in all [default: the first]
    #[arg(long, value_name = "DATE", value_parser = values::date)]
    to: Option<Date>,
    /// From one sun to the next, 0.1 to 1440 [default: 5; for over 20 days, what keeps a sum within 1%]
    #[arg(long, value_name = "MINUTES", value_parser = values::number)]
    step: Option<f64>,
    /// In place of dates, a table of points under the sun, with columns lon, lat and optionally hours
    #[arg(long, value_name = "FILE.csv")]
    suns: Option<PathBuf>,
    /// What each cell gets
    #[arg(long, default_value = "hours")]
    measure: MeasureName,
    #[command(flatten)]
    observer: ObserverOptions,
    #[command(flatten)]
    wrap: WrapOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum MeasureName {
    /// The hours of direct sun
    Hours,
    /// Their share of the whole time, night included, 0 to 1
    Share,
    /// A day's first sun, in local solar hours; missing if there is none
    First,
    /// Its last sun, likewise
    Last,
}

impl SunHours {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        typed.refuse_if(self.suns.is_some(), &["--from", "--to", "--step"], "with --suns")?;
        self.terrain.refuse_idle_north(typed)?;
        let measure = match self.measure {
            MeasureName::Hours => SunMeasure::Hours,
            MeasureName::Share => SunMeasure::Share,
            MeasureName::First => SunMeasure::First,
            MeasureName::Last => SunMeasure::Last,
        };
        let is_one_day = self.suns.is_none() && self.to.is_none_or(|to| Some(to) == self.from);
        if matches!(measure, SunMeasure::First | SunMeasure::Last) && !is_one_day {
            return Err(Failure::Usage(
                "--measure first and last are of one day; leave out --to and --suns".into(),
            ));
        }
        let map =
            self.wrap.apply_to(self.terrain.map(Product::SunHours { suns: self.suns()?, measure }));
        let dem = self.terrain.open(typed)?;
        self.terrain.write(&self.observer.apply_to(map, &dem, typed)?, &dem, console)
    }

    fn suns(&self) -> Result<Suns, Failure> {
        if let Some(path) = &self.suns {
            self.terrain.output.require_apart_from(path)?;
            return Ok(Suns::Moments(sun::read_moments(path, Sun::DIAMETER_DEG)?));
        }
        let from = self.from.expect("it is required without --suns");
        Ok(Suns::Days(Days { from, to: self.to.unwrap_or(from), step_minutes: self.step }))
    }
}
