use std::path::PathBuf;

use spectral_relief::SphereSettings;

use crate::body::settings::{RADII_KM, RADII_KM_IN_WORDS};
use crate::body::{Globe, MOON_RADIUS_KM, Shape, ShapeSettings};
use crate::cli::commands::field_options::FieldOptions;
use crate::cli::failure::Failure;
use crate::cli::typed::Typed;
use crate::cli::{memory, values};

#[derive(Clone, Debug, clap::Args, serde::Serialize)]
#[command(next_help_heading = "The shape")]
pub struct ShapeOptions {
    /// Radius in pixels, 1 to 8000; or the semi-axes along x, y and z
    #[arg(long, value_name = "R|A,B,C", default_value = "250", value_parser = values::one_or_each::<3>)]
    pub radius: [f64; 3],
    /// An elevation file of a whole planet; --radius is that of its reference sphere. There is then no
    /// random relief, unless --rms is given
    #[arg(long, value_name = "FILE")]
    #[serde(serialize_with = "lossy")]
    pub dem: Option<PathBuf>,
    /// A map of a whole planet's albedo, which is scaled to a mean of 1
    #[arg(long, value_name = "FILE")]
    #[serde(serialize_with = "lossy")]
    pub albedo_map: Option<PathBuf>,
    /// The real radius, which the craters' laws and a --dem's heights go by, 0.01 to 10000
    /// [default: the file's, or the Moon's]
    #[arg(long, value_name = "KM")]
    pub radius_km: Option<f64>,
    #[command(flatten)]
    #[serde(flatten)]
    pub field: FieldOptions,
    /// Craters to add to the relief, from the widest down, up to 1000000; they change its statistics
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub craters: u32,
    /// How worn the old craters are, 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub crater_wear: f64,
    /// The share of the surface that plains of dark lava cover, 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub maria: f64,
    /// Standard deviation of the light and dark ground, 0 to 1; it has the relief's kind of spectrum
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub albedo_rms: f64,
    /// Its correlation length, 0.112 to 180 degrees of arc
    #[arg(long, value_name = "DEGREES", default_value_t = SphereSettings::default().correlation_deg)]
    pub albedo_correlation: f64,
}

impl ShapeOptions {
    pub fn has_map(&self) -> bool {
        self.dem.is_some() || self.albedo_map.is_some()
    }

    /// Fills in the defaults that follow from other options, and refuses those that have no effect.
    pub fn settle(&mut self, typed: &Typed, is_turned: bool) -> Result<(), Failure> {
        self.field.settle(typed)?;
        // A body that turns has no one limb.
        self.field.whole_surface |= is_turned;
        if self.dem.is_some() && !typed.has("--rms") {
            self.field.rms = 0.0;
        }
        typed.refuse_if(
            self.albedo_rms == 0.0,
            &["--albedo-correlation"],
            "without --albedo-rms",
        )?;
        typed.refuse_if(self.craters == 0, &["--crater-wear"], "without --craters")?;
        let has_scale = self.craters > 0 || self.dem.is_some();
        typed.refuse_if(!has_scale, &["--radius-km"], "without --craters or --dem")
    }

    pub fn shape(&self) -> Result<Shape, Failure> {
        let given_km = self.radius_km.unwrap_or(MOON_RADIUS_KM);
        crate::error::require(
            RADII_KM.contains(&given_km),
            "--radius-km",
            given_km,
            RADII_KM_IN_WORDS,
        )?;
        let heights =
            self.dem.as_ref().map(|path| Globe::read_heights(path, self.radius_km)).transpose()?;
        let albedo = self.albedo_map.as_ref().map(Globe::read_albedo).transpose()?;
        // A map's planet may be a unit sphere, or a giant, whose craters would make no sense.
        let mapped_km = heights.as_ref().map(|(_, km)| *km).filter(|km| RADII_KM.contains(km));
        let relief = self.field.sphere()?;
        let settings = ShapeSettings {
            semi_axes_px: self.radius,
            relief,
            albedo: SphereSettings {
                rms: self.albedo_rms,
                correlation_deg: self.albedo_correlation,
                ..relief
            },
            craters: self.craters,
            crater_wear: self.crater_wear,
            radius_km: mapped_km.unwrap_or(given_km),
            maria: self.maria,
        };
        memory::require(260, (1, self.craters.min(1_000_000) as usize))?;
        let mut shape = Shape::new(self.field.seed, settings)?;
        if let Some((heights, _)) = heights {
            shape = shape.with_heights(heights)?;
        }
        Ok(match albedo {
            Some(albedo) => shape.with_albedo(albedo)?,
            None => shape,
        })
    }
}

fn lossy<S: serde::Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&path.as_ref().map(|path| path.to_string_lossy()), out)
}
