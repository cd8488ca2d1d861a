use std::path::PathBuf;

use dem_grid::write::{Format, Pixel, Staged};
use spectral_relief::{Normalization, PlaneSettings, Spectrum, Sphere, SphereSettings};

use crate::cli::failure::Failure;
use crate::cli::output::{Output, write_field, write_pixels};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{memory, tint, values};
use crate::map::Colors;

/// A random surface with exact statistics: a map of a sphere, or a plane that tiles
///
/// Writes .png (16-bit, from the lowest value to the highest), .tif or .npy (floats). On the sphere,
/// row i of H is latitude 90 - (i + 0.5) 180/H, and column j of W is longitude (j + 0.5) 360/W.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming relief --spectrum power-law --seed 7 -o relief.png")]
pub struct Relief {
    #[command(flatten)]
    output: Output,
    /// Pixels, up to 16384 each way [default: 2048x1024, or 1024x1024 with --plane]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::shape)]
    size: Option<(usize, usize)>,
    #[command(flatten)]
    field: FieldOptions,
    /// The sphere's albedo field, which is independent of its relief
    #[arg(long, conflicts_with = "plane")]
    albedo: bool,
    /// A flat field that tiles; the correlation length is then in cells
    #[arg(long)]
    plane: bool,
    /// Make a plane whose opposite edges have nothing in common
    #[arg(long, requires = "plane")]
    no_tile: bool,
    /// Colour by value: atlas, grey, lunar, or a gdaldem colour file
    #[arg(long, value_name = "NAME|FILE")]
    tint: Option<PathBuf>,
}

/// What `relief` and `body` share, so that both give the same field.
#[derive(Debug, clap::Args, serde::Serialize)]
pub struct FieldOptions {
    /// Any whole number; each gives another surface
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Standard deviation; on a sphere, along the limb and as a share of the radius
    #[arg(long, default_value_t = SphereSettings::default().rms)]
    pub rms: f64,
    /// Correlation length, 0.112 to 180 degrees of arc [default: 15, or 32 cells on a plane]
    #[arg(long, value_name = "LENGTH")]
    correlation: Option<f64>,
    /// How the variance is shared between long and short waves
    #[arg(long, default_value = "gaussian")]
    spectrum: SpectrumName,
    /// The power law's exponent, 0 to 8; higher is smoother
    #[arg(long, value_name = "BETA", default_value_t = 3.0)]
    exponent: f64,
    /// The von Karman spectrum's smoothness, 0 to 4
    #[arg(long, value_name = "NU", default_value_t = 0.5)]
    smoothness: f64,
    /// Highest degree of a power-law or von Karman sphere, 3 to 4096
    #[arg(long, value_name = "DEGREE", default_value_t = SphereSettings::default().max_degree)]
    max_degree: usize,
    /// Give the whole sphere the rms, in place of its limb
    #[arg(long)]
    whole_surface: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum SpectrumName {
    /// Smooth hills of one size
    Gaussian,
    /// Alike at every scale, as real planets are
    PowerLaw,
    /// A power law under the correlation length
    VonKarman,
}

impl FieldOptions {
    pub fn refuse_idle_options(&self, typed: &Typed) -> Result<(), Failure> {
        let is = |spectrum| self.spectrum == spectrum;
        let lengths = ["--correlation", "--albedo-correlation"];
        typed.refuse_if(is(SpectrumName::PowerLaw), &lengths, "with --spectrum power-law")?;
        typed.refuse_if(
            is(SpectrumName::Gaussian),
            &["--max-degree"],
            "with --spectrum gaussian",
        )?;
        typed.refuse_if(
            !is(SpectrumName::PowerLaw),
            &["--exponent"],
            "without --spectrum power-law",
        )?;
        typed.refuse_if(
            !is(SpectrumName::VonKarman),
            &["--smoothness"],
            "without --spectrum von-karman",
        )
    }

    /// The settings, once there is memory for their field.
    pub fn sphere(&self) -> Result<SphereSettings, Failure> {
        let settings = SphereSettings {
            rms: self.rms,
            correlation_deg: self.correlation.unwrap_or(SphereSettings::default().correlation_deg),
            spectrum: self.spectrum(),
            max_degree: self.max_degree,
            normalization: if self.whole_surface {
                Normalization::Surface
            } else {
                Normalization::Limb
            },
        };
        memory::require(50, (settings.degree()?, settings.degree()?))?;
        Ok(settings)
    }

    fn spectrum(&self) -> Spectrum {
        match self.spectrum {
            SpectrumName::Gaussian => Spectrum::Gaussian,
            SpectrumName::PowerLaw => Spectrum::PowerLaw { exponent: self.exponent },
            SpectrumName::VonKarman => Spectrum::VonKarman { smoothness: self.smoothness },
        }
    }
}

impl Relief {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let format = self.output.format(&Format::ALL)?;
        let colors =
            self.tint.as_deref().map(|name| tint::colors(name, &self.output)).transpose()?;
        self.field.refuse_idle_options(typed)?;
        typed.refuse_if(self.plane, &["--max-degree", "--whole-surface"], "with --plane")?;
        typed.refuse_if(self.albedo, &["--whole-surface"], "with --albedo")?;
        let is_stretched = colors.as_ref().map_or(format == Format::Png, Colors::are_stretched);
        let stretched = "on a picture that runs from the lowest value to the highest";
        typed.refuse_if(is_stretched, &["--rms", "--whole-surface"], stretched)?;
        let shape = self.size.unwrap_or(if self.plane { (1024, 1024) } else { (1024, 2048) });
        let file = Staged::create(&self.output.path)?;
        console.with_progress("Drawing", None, |_| {
            let field = if self.plane { self.plane(shape)? } else { self.sphere(shape)? };
            let finished = match colors {
                Some(colors) => {
                    write_pixels(file, format, Pixel::Rgba, &colors.paint(field.view())?)
                }
                None => write_field(file, format, &field, crate::range::of(field.view())),
            };
            Ok(finished?.commit()?)
        })
    }

    fn sphere(&self, shape: (usize, usize)) -> Result<ndarray::Array2<f32>, Failure> {
        let synthesize = if self.albedo { Sphere::albedo } else { Sphere::relief };
        let sphere = synthesize(self.field.seed, self.field.sphere()?)?;
        memory::require(8, shape)?;
        Ok(sphere.equirectangular(shape)?)
    }

    fn plane(&self, shape: (usize, usize)) -> Result<ndarray::Array2<f32>, Failure> {
        memory::require(if self.no_tile { 20 } else { 8 }, shape)?;
        let (field, usual) = (&self.field, PlaneSettings::default());
        let correlation_cells = field.correlation.unwrap_or(usual.correlation_cells);
        let settings = PlaneSettings {
            rms: field.rms,
            correlation_cells,
            spectrum: field.spectrum(),
            tiling: !self.no_tile,
            ..usual
        };
        Ok(spectral_relief::plane(field.seed, settings, shape)?)
    }
}
