use std::path::PathBuf;

use dem_grid::North;
use horn_hillshade::{Altitude, Azimuth, Shading, Tint, Variant};
use jiff::Timestamp;

use super::gradient_options::GradientOptions;
use super::observer_options::PlaceOptions;
use super::shadows::{DiscOptions, SkyOptions};
use super::terrain_options::TerrainOptions;
use crate::cli::failure::Failure;
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{tint, values};
use crate::map::{self, Colors, Exaggeration, Lighting, Product};

/// Shaded relief from an elevation file
///
/// Writes .tif (bytes, 0 where missing; RGBA when tinted), .png, or .npy (the shade, 0 to 1).
/// The light is fixed to the top of the map, unless --north true is given.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming hillshade N44W072.hgt --tint atlas -o map.png")]
pub struct Hillshade {
    /// Where the light comes from, in degrees clockwise from north
    #[arg(long, value_name = "DEGREES", default_value = "315", value_parser = values::azimuth)]
    azimuth: Azimuth,
    /// Height of the light above the horizon, 0 to 90 degrees
    #[arg(long, value_name = "DEGREES", default_value = "45", value_parser = values::altitude)]
    altitude: Altitude,
    /// In place of those two, the real sun at an instant, with its offset or zone, as
    /// 2026-12-21T12:00+01:00
    #[arg(long, value_parser = values::time)]
    time: Option<Timestamp>,
    #[command(flatten)]
    place: PlaceOptions,
    #[command(flatten)]
    disc: DiscOptions,
    /// How slope becomes brightness
    #[arg(long, default_value = "regular")]
    variant: VariantName,
    /// Colour by height: atlas, grey, lunar, or a colour file of gdaldem, QGIS or GMT
    #[arg(long, value_name = "NAME|FILE")]
    tint: Option<PathBuf>,
    /// The heights that the tint is stretched over, so that separate sheets match [default: the
    /// lowest and the highest]
    #[arg(long, value_name = "LOW,HIGH", value_parser = values::range, requires = "tint")]
    tint_range: Option<[f64; 2]>,
    /// How far slopes move the tint, 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Tint::DEFAULT_STRENGTH, requires = "tint")]
    tint_strength: f32,
    /// Height of the atlas tint's shore, in the heights' unit; automatic exaggeration counts only
    /// what lies above it [default: 0 with the atlas tint]
    #[arg(long, value_name = "HEIGHT", value_parser = values::number)]
    sea_level: Option<f64>,
    /// Add cast shadows
    #[arg(long)]
    shadows: bool,
    /// Darken what sees little sky, and fill shadows with the sky's light
    #[arg(long)]
    sky_view: bool,
    /// Light the tint as a photograph would show it, by a real sun and sky, with both of the above
    #[arg(long, requires = "tint")]
    daylight: bool,
    #[command(flatten)]
    sky: SkyOptions,
    #[command(flatten)]
    gradient: GradientOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum VariantName {
    /// By the angle between the light and the ground
    Regular,
    /// White on the flat, darker with slope and shade
    Combined,
    /// Four lights, from 225 to 360 degrees
    Multidirectional,
    /// Light shading to lay over other maps
    Igor,
}

impl Hillshade {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        self.refuse_idle_options(typed)?;
        let colors = self
            .tint
            .as_deref()
            .map(|name| tint::colors(name, &self.terrain.output))
            .transpose()?;
        let has_own_heights = colors.as_ref().is_some_and(|colors| !colors.need_range());
        typed.refuse_if(
            has_own_heights,
            &["--tint-range"],
            "on a colour file that has no percentages",
        )?;
        let has_shore = colors == Some(Colors::Atlas);
        let dem = self.terrain.open(typed)?;
        let lamp = match self.time {
            Some(time) => map::lamp_at(&dem, self.place.place, time)?,
            None => (self.azimuth, self.altitude),
        };
        let map = self
            .gradient
            .apply_to(self.terrain.map(Product::Hillshade(self.relief(lamp, colors)?)));
        let mut map = self.place.apply_to(map, &dem, typed)?;
        if self.time.is_some() {
            map.north = Some(North::True);
        }
        let is_automatic =
            map.exaggeration.map_or(!dem.ground().is_scaled(), |z| z == Exaggeration::Auto);
        let without_sea = "without --tint atlas or --zfactor auto";
        typed.refuse_if(!has_shore && !is_automatic, &["--sea-level"], without_sea)?;
        self.terrain.write(&map, &dem, console)
    }

    fn relief(
        &self,
        (azimuth, altitude): (Azimuth, Altitude),
        colors: Option<Colors>,
    ) -> Result<map::Hillshade, Failure> {
        let variant = match self.variant {
            VariantName::Regular => Variant::Regular,
            VariantName::Combined => Variant::Combined,
            VariantName::Multidirectional => Variant::Multidirectional,
            VariantName::Igor => Variant::Igor,
        };
        let shading = Shading::new(azimuth, altitude).with_variant(variant);
        Tint::new(shading, self.tint_strength)?;
        let atlas = Lighting::Atlas { strength: self.tint_strength };
        Ok(map::Hillshade {
            shading,
            colors,
            color_range: self.tint_range,
            lighting: if self.daylight { Lighting::Daylight } else { atlas },
            sea_level: self.sea_level,
            shadows: Some(map::sun(azimuth, altitude, self.disc.sun_diameter)?)
                .filter(|_| self.casts_shadows()),
            sky_directions: Some(self.sky.directions()?).filter(|_| self.sees_sky()),
        })
    }

    fn casts_shadows(&self) -> bool {
        self.shadows || self.daylight
    }

    fn sees_sky(&self) -> bool {
        self.sky_view || self.daylight
    }

    fn refuse_idle_options(&self, typed: &Typed) -> Result<(), Failure> {
        typed.refuse_if(
            self.time.is_some(),
            &["--azimuth", "--altitude", "--north"],
            "with --time",
        )?;
        typed.refuse_if(self.time.is_none(), &["--place"], "without --time")?;
        typed.refuse_if(self.daylight, &["--variant", "--tint-strength"], "with --daylight")?;
        let is_shaded_as = |variant| self.variant == variant && !self.casts_shadows();
        let has_four_lights = is_shaded_as(VariantName::Multidirectional);
        typed.refuse_if(has_four_lights, &["--azimuth"], "with --variant multidirectional")?;
        typed.refuse_if(is_shaded_as(VariantName::Igor), &["--altitude"], "with --variant igor")?;
        typed.refuse_if(!self.casts_shadows(), &["--sun-diameter"], "without --shadows")?;
        typed.refuse_if(!self.sees_sky(), &["--directions"], "without --sky-view")?;
        let of_light = [
            "--azimuth",
            "--altitude",
            "--time",
            "--variant",
            "--shadows",
            "--sky-view",
            "--zfactor",
            "--gradient-alg",
        ];
        typed.refuse_if(self.tint_strength == 0.0, &of_light, "with --tint-strength 0")
    }
}
