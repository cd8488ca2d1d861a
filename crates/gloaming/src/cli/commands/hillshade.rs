use std::path::PathBuf;

use horn_hillshade::{Shading, Tint, Variant, shade_to_byte};
use ndarray::{Array2, s};
use terminator_march::Sun;

use super::gradient_options::GradientOptions;
use super::shadows::{SkyOptions, SunOptions};
use super::terrain_job::{Job, Product, TerrainOptions};
use crate::cli::colors::Colors;
use crate::cli::dem::Cell;
use crate::cli::failure::Failure;
use crate::cli::output::{Pixel, RasterFormat, Staged};
use crate::cli::progress::Console;
use crate::cli::values;
use crate::map::{Lighting, MapStyle, Occlusion};

/// Shaded relief from an elevation file
///
/// Writes .tif (bytes, 0 where missing; RGBA when tinted), .png, or .npy (the shade, 0 to 1).
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming hillshade N44W072.hgt --tint atlas -o map.png")]
pub struct Hillshade {
    #[command(flatten)]
    sun: SunOptions,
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
    /// Add cast shadows; the whole grid is then held in memory
    #[arg(long)]
    shadows: bool,
    /// Darken what sees little sky, and fill shadows with the sky's light
    #[arg(long)]
    sky_view: bool,
    /// Light the tint as a photograph would show it, by a real sun and sky, with both of the above
    #[arg(long, requires = "tint", conflicts_with_all = ["variant", "tint_strength"])]
    daylight: bool,
    #[command(flatten)]
    sky: SkyOptions,
    #[command(flatten)]
    gradient: GradientOptions,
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
    sun: Option<Sun>,
    sky_directions: Option<u32>,
}

impl Hillshade {
    pub fn run(&self, console: Console) -> Result<(), Failure> {
        let shading =
            Shading::new(self.sun.azimuth, self.sun.altitude).with_variant(match self.variant {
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
        let sun = Some(self.sun.sun()?).filter(|_| self.shadows || self.daylight);
        let sky_directions =
            Some(self.sky.directions()?).filter(|_| self.sky_view || self.daylight);
        self.terrain.run(
            console,
            Some(&self.gradient),
            &Shade { options: self, shading, colors, sun, sky_directions },
        )
    }
}

impl Shade<'_> {
    fn style<H: Cell>(&self, colors: &Colors, job: &Job) -> Result<MapStyle, Failure> {
        let ramp = colors.ramp(self.sea_level().unwrap_or(0.0), || job.height_range::<H>())?;
        let atlas = Lighting::Atlas { strength: self.options.tint_strength };
        let lighting = if self.options.daylight { Lighting::Daylight } else { atlas };
        Ok(MapStyle { shading: self.shading, ramp, lighting, missing: colors.missing() })
    }
}

impl Product for Shade<'_> {
    fn sea_level(&self) -> Option<f64> {
        self.options.sea_level.or(matches!(self.colors, Some(Colors::Atlas)).then_some(0.0))
    }

    fn write<H: Cell>(&self, job: &Job, file: Staged) -> Result<(), Failure> {
        let is_occluded = self.sun.is_some() || self.sky_directions.is_some();
        let sweeps = |terrain: terminator_march::Terrain<'_>| {
            let sky_view =
                self.sky_directions.map(|directions| terrain.sky_view(directions)).transpose()?;
            Ok([self.sun.map(|sun| terrain.sunlit(sun)), sky_view])
        };
        let grids = if is_occluded { job.sweep::<H, _>(sweeps)? } else { [None, None] };
        let occlusion = |rows: std::ops::Range<usize>| {
            let [sunlit, sky_view] =
                grids.each_ref().map(|grid| Some(grid.as_ref()?.slice(s![rows.clone(), ..])));
            Occlusion { sunlit, sky_view }
        };
        if let Some(colors) = &self.colors {
            let style = self.style::<H>(colors, job)?;
            return job.stream::<H, _>(file, &Pixel::Rgba, |band, rows, out| {
                Ok(style.draw_into(band, occlusion(rows), out)?)
            });
        }
        if job.format == RasterFormat::Npy {
            return job.stream::<H, _>(file, &Pixel::Float, |band, rows, out| {
                Ok(occlusion(rows).shade_into(band, self.shading, out)?)
            });
        }
        job.stream::<H, _>(file, &Pixel::Level(None), |band, rows, mut out| {
            if !is_occluded {
                return Ok(band.shade_bytes_into(self.shading, out)?);
            }
            let mut shades = Array2::zeros(out.dim());
            occlusion(rows).shade_into(band, self.shading, shades.view_mut())?;
            out.zip_mut_with(&shades, |byte, &shade| *byte = shade_to_byte(shade));
            Ok(())
        })
    }
}
