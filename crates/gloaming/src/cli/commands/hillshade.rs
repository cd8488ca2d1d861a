use std::path::PathBuf;

use horn_hillshade::{Altitude, Azimuth, Shading, Tint, Variant};

use super::terrain_job::{Job, Product, TerrainOptions};
use crate::cli::colors::Colors;
use crate::cli::dem::Cell;
use crate::cli::failure::Failure;
use crate::cli::output::{Pixel, RasterFormat, Staged};
use crate::cli::progress::Console;
use crate::cli::values;
use crate::map::MapStyle;

/// Shaded relief from an elevation file
///
/// Writes .tif (bytes, 0 where missing; RGBA when tinted), .png, or .npy (the shade, 0 to 1).
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming hillshade N44W072.hgt --tint atlas -o map.png")]
pub struct Hillshade {
    /// Where the light comes from, in degrees clockwise from north
    #[arg(long, value_name = "DEGREES", default_value = "315", value_parser = values::azimuth)]
    azimuth: Azimuth,
    /// Height of the light above the horizon, 0 to 90 degrees
    #[arg(long, value_name = "DEGREES", default_value = "45", value_parser = values::altitude)]
    altitude: Altitude,
    /// How slope becomes brightness
    #[arg(long, default_value = "regular")]
    variant: VariantName,
    /// Colour by height: atlas, grey, lunar, or a gdaldem colour file
    #[arg(long, value_name = "NAME|FILE")]
    tint: Option<PathBuf>,
    /// How far slopes move the tint, 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = Tint::DEFAULT_STRENGTH, requires = "tint")]
    tint_strength: f32,
    /// Height of the atlas tint's shore, in the heights' unit; automatic exaggeration counts only
    /// what lies above it [default: 0 with the atlas tint]
    #[arg(long, value_name = "HEIGHT", value_parser = values::number)]
    sea_level: Option<f64>,
    #[command(flatten)]
    terrain: TerrainOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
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

struct Shade<'a> {
    options: &'a Hillshade,
    shading: Shading,
    colors: Option<Colors>,
}

impl Hillshade {
    pub fn run(&self, console: Console) -> Result<(), Failure> {
        let shading = Shading::new(self.azimuth, self.altitude).with_variant(match self.variant {
            VariantName::Regular => Variant::Regular,
            VariantName::Combined => Variant::Combined,
            VariantName::Multidirectional => Variant::Multidirectional,
            VariantName::Igor => Variant::Igor,
        });
        Tint::new(shading, self.tint_strength)?;
        let colors = self
            .tint
            .as_deref()
            .map(|name| Colors::load(name, &self.terrain.output))
            .transpose()?;
        self.terrain.run(console, &Shade { options: self, shading, colors })
    }
}

impl Shade<'_> {
    fn style<H: Cell>(&self, colors: &Colors, job: &Job) -> Result<MapStyle, Failure> {
        let ramp = colors.ramp(self.sea_level().unwrap_or(0.0), || job.height_range::<H>())?;
        let (shading, strength) = (self.shading, self.options.tint_strength);
        Ok(MapStyle { shading, ramp, strength, missing: colors.missing() })
    }
}

impl Product for Shade<'_> {
    fn sea_level(&self) -> Option<f64> {
        self.options.sea_level.or(matches!(self.colors, Some(Colors::Atlas)).then_some(0.0))
    }

    fn write<H: Cell>(&self, job: &Job, file: Staged) -> Result<(), Failure> {
        if let Some(colors) = &self.colors {
            let style = self.style::<H>(colors, job)?;
            job.stream::<H, _>(file, &Pixel::Rgba, |band, _, out| Ok(style.draw_into(band, out)?))
        } else if job.format == RasterFormat::Npy {
            job.stream::<H, _>(file, &Pixel::Float, |band, _, out| {
                Ok(band.shade_into(self.shading, out)?)
            })
        } else {
            job.stream::<H, _>(file, &Pixel::Level(None), |band, _, out| {
                Ok(band.shade_bytes_into(self.shading, out)?)
            })
        }
    }
}
