//! `shadows` and `sky-view`: how much of the sun and of the sky each cell sees.

use horn_hillshade::Edges;
use jiff::Timestamp;
use terminator_march::{Altitude, Azimuth, DistantSun, Openness, Sun, Terrain};

use super::observer_options::PlaceOptions;
use super::terrain_options::{NORTH_WITHOUT_DIRECTIONS, TRUE_NORTH, TerrainOptions};
use crate::cli::failure::Failure;
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::error::require;
use crate::map::{self, Map, Product, SkyMeasure, Sunlight};

/// Cast shadows: the share of the sun that each cell sees, 0 to 1
///
/// Writes .tif or .npy (floats, NaN where missing), or .png. There is one distant sun, and the ground
/// curves as the file's planet does; it is flat if the file names none.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gloaming shadows N44W072.hgt --azimuth 260 --altitude 5 -o dusk.png"
)]
#[command(mut_arg("north", |north| north.help(TRUE_NORTH)))]
pub struct Shadows {
    /// Where the sun is as seen from the map's centre, in degrees clockwise from true north; at a
    /// pole, from the map's top
    #[arg(long, value_name = "DEGREES", default_value = "315", value_parser = values::number)]
    azimuth: f64,
    /// Its height above the horizon there, -90 to 90 degrees
    #[arg(long, value_name = "DEGREES", default_value = "15", value_parser = values::number)]
    altitude: f64,
    /// The point under the sun, in degrees, in place of those two
    #[arg(long, value_name = "LON,LAT", value_parser = values::place)]
    sub_solar: Option<[f64; 2]>,
    /// Or an instant on the Earth, with its offset or zone, as 2026-12-21T12:00+01:00
    #[arg(long, value_parser = values::time)]
    time: Option<Timestamp>,
    #[command(flatten)]
    place: PlaceOptions,
    #[command(flatten)]
    disc: DiscOptions,
    #[command(flatten)]
    wrap: WrapOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

/// The sky-view factor: the share of the sky that each cell sees, 0 to 1; or its openness
///
/// Writes .tif or .npy (floats, NaN where missing), or .png: stretched from nearly the lowest value to
/// nearly the highest.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming sky-view N44W072.hgt -o sky.tif")]
#[command(mut_arg("north", |north| north.help(NORTH_WITHOUT_DIRECTIONS)))]
pub struct SkyView {
    /// What each cell gets
    #[arg(long, default_value = "sky")]
    measure: MeasureName,
    /// Look only this far, to see past the far hills; time grows with it [default: the whole map]
    #[arg(long, value_name = "METRES", value_parser = values::number)]
    radius: Option<f64>,
    #[command(flatten)]
    sky: SkyOptions,
    #[command(flatten)]
    wrap: WrapOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum MeasureName {
    /// The share of the sky in view
    Sky,
    /// The mean angle from the zenith to the horizon, in degrees; over 90 on ridges
    Openness,
    /// The same from under the ground; over 90 in valleys
    NegativeOpenness,
}

#[derive(Debug, clap::Args)]
pub struct DiscOptions {
    /// The sun's diameter, which softens cast shadows, 0 to 30 degrees; 0 is a point
    #[arg(long, value_name = "DEGREES", default_value_t = Sun::DIAMETER_DEG)]
    pub sun_diameter: f64,
}

#[derive(Debug, clap::Args)]
pub struct SkyOptions {
    /// Directions in which the sky view looks for the horizon, 1 to 360
    #[arg(long, value_name = "N", default_value_t = Terrain::SKY_DIRECTIONS)]
    directions: u32,
}

#[derive(Debug, clap::Args)]
pub struct WrapOptions {
    /// What lies beyond the edges of the grid [default: wrap-x if it goes round its planet, or open]
    #[arg(long, value_name = "MODE")]
    edges: Option<WrapName>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum WrapName {
    /// Nothing that casts a shadow
    #[value(alias = "extrapolate")]
    Open,
    /// The opposite edge, as in tileable terrain
    Wrap,
    /// Only east and west join, as on a whole planet
    WrapX,
    /// Only north and south join
    WrapY,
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

impl WrapOptions {
    pub fn apply_to(&self, map: Map) -> Map {
        let edges = self.edges.map(|name| match name {
            WrapName::Open => Edges::Extrapolate,
            WrapName::Wrap => Edges::Wrap,
            WrapName::WrapX => Edges::WrapEastWest,
            WrapName::WrapY => Edges::WrapNorthSouth,
        });
        Map { edges, ..map }
    }
}

impl Shadows {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        typed.refuse_if(
            self.sub_solar.is_some(),
            &["--azimuth", "--altitude", "--north"],
            "with --sub-solar",
        )?;
        let of_other_suns = ["--azimuth", "--altitude", "--sub-solar", "--north"];
        typed.refuse_if(self.time.is_some(), &of_other_suns, "with --time")?;
        let map = self.wrap.apply_to(self.terrain.map(Product::Shadows(self.sunlight()?)));
        let dem = self.terrain.open(typed)?;
        self.terrain.write(&self.place.apply_to(map, &dem, typed)?, &dem, console)
    }

    fn sunlight(&self) -> Result<Sunlight, Failure> {
        let diameter_deg = self.disc.sun_diameter;
        if let Some(time) = self.time {
            return Ok(Sunlight::At { time, diameter_deg });
        }
        if let Some(place) = self.sub_solar {
            return Ok(Sunlight::Distant(DistantSun::over(place, diameter_deg)?));
        }
        let azimuth = Azimuth::from_degrees(self.azimuth)?;
        let altitude = Altitude::from_degrees(self.altitude)?;
        Ok(Sunlight::AtCentre(Sun::disc(azimuth, altitude, diameter_deg)?))
    }
}

impl SkyView {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        self.terrain.refuse_idle_north(typed)?;
        let measure = match self.measure {
            MeasureName::Sky => SkyMeasure::Sky,
            MeasureName::Openness => SkyMeasure::Openness(Openness::Positive),
            MeasureName::NegativeOpenness => SkyMeasure::Openness(Openness::Negative),
        };
        let product = Product::SkyView(map::SkyView {
            directions: self.sky.directions()?,
            radius_m: self.radius,
            measure,
        });
        let map = self.wrap.apply_to(self.terrain.map(product));
        self.terrain.write(&map, &self.terrain.open(typed)?, console)
    }
}
