use std::fmt::Write as _;

use dem_grid::write::Staged;
use terminator_march::Azimuth;

use super::observer_options::ObserverOptions;
use super::shadows::WrapOptions;
use super::terrain_options::{TRUE_NORTH, TerrainOptions, UNINVENTED_ZFACTOR};
use crate::cli::failure::Failure;
use crate::cli::output::skyline_svg;
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::map::{Product, Skyline};

/// The skyline from one place, or every cell's horizon in one direction, in degrees
///
/// With --at, writes .csv (azimuth from true north, and altitude) or .svg (with the sun's paths at the
/// solstices and the equinox). With --azimuth, writes .tif or .npy (floats; -90 where there is no
/// ground that way), or .png. A file that has no scale needs --cell-size.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming horizon N44W072.hgt --at -71.25,44.26 -o skyline.svg")]
#[command(mut_arg("north", |north| north.help(TRUE_NORTH)))]
#[command(mut_arg("zfactor", |zfactor| zfactor.help(UNINVENTED_ZFACTOR)))]
pub struct Horizon {
    /// Where the observer stands, in degrees
    #[arg(long, value_name = "LON,LAT", value_parser = values::place, required_unless_present = "azimuth")]
    at: Option<[f64; 2]>,
    /// In place of that, the direction in which every cell looks, in degrees clockwise from true north
    #[arg(long, value_name = "DEGREES", value_parser = values::number)]
    azimuth: Option<f64>,
    #[command(flatten)]
    observer: ObserverOptions,
    #[command(flatten)]
    wrap: WrapOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

type Encode = fn(&Skyline) -> String;

const FORMATS: [(&str, Encode); 2] = [("csv", table), ("svg", skyline_svg::draw)];

impl Horizon {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        typed.refuse_if(self.at.is_some(), &["--azimuth", "--window", "--cog"], "with --at")?;
        let toward = Azimuth::from_degrees(self.azimuth.unwrap_or(0.0))?;
        let map = self.wrap.apply_to(self.terrain.map(Product::Horizon(toward)));
        let Some(at) = self.at else {
            let dem = self.terrain.open(typed)?;
            return self.terrain.write(&self.observer.apply_to(map, &dem, typed)?, &dem, console);
        };
        self.terrain.refuse_idle_north(typed)?;
        let encode = self.terrain.output.format(&FORMATS)?;
        let dem = self.terrain.open_for_any_format(typed)?;
        let map = self.observer.apply_to(map, &dem, typed)?;
        let file = Staged::create(&self.terrain.output.path)?;
        let skyline = console.with_progress("Looking", None, |_| map.skyline(&dem, at))?;
        file.write_text(&encode(&skyline))?.commit()?;
        self.terrain.sum_up(&dem, None, skyline.report, console);
        Ok(())
    }
}

fn table(skyline: &Skyline) -> String {
    let mut text = String::from("azimuth,altitude\n");
    for (azimuth, altitude) in skyline.altitudes_deg.iter().enumerate() {
        let _ = writeln!(text, "{azimuth},{altitude:.3}");
    }
    text
}
