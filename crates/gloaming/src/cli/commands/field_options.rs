use spectral_relief::{Normalization, Spectrum, SphereSettings};

use crate::cli::failure::Failure;
use crate::cli::typed::Typed;
use crate::cli::{memory, values};
use crate::error::require;

/// What `relief` and `body` share, so that both give the same field.
#[derive(Clone, Debug, clap::Args, serde::Serialize)]
pub struct FieldOptions {
    /// Any whole number; each gives another surface
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Standard deviation; on a sphere, along the limb and as a share of the radius
    #[arg(long, default_value_t = SphereSettings::default().rms)]
    pub rms: f64,
    /// Correlation length, 0.112 to 180 degrees of arc [default: 15]. On a plane it is in cells, and
    /// may differ along x and y [default: 32]
    #[arg(long, value_name = "LENGTH|X,Y", value_parser = values::one_or_each::<2>)]
    pub correlation: Option<[f64; 2]>,
    /// How the variance is shared between long and short waves
    #[arg(long, default_value = "gaussian")]
    pub spectrum: SpectrumName,
    /// The power law's exponent, 0 to 8; higher is smoother
    #[arg(long, value_name = "BETA", default_value_t = 3.0)]
    pub exponent: f64,
    /// The von Karman spectrum's smoothness, 0 to 4
    #[arg(long, value_name = "NU", default_value_t = 0.5)]
    smoothness: f64,
    /// The Hurst exponent, 0 to 1: a power law of exponent 2H + 2, or von Karman's smoothness
    #[arg(long, value_name = "H", conflicts_with_all = ["exponent", "smoothness"])]
    hurst: Option<f64>,
    /// Highest degree of a power-law or von Karman sphere, 3 to 4096
    #[arg(long, value_name = "DEGREE", default_value_t = SphereSettings::default().max_degree)]
    max_degree: usize,
    /// Give the whole sphere the rms, in place of its limb
    #[arg(long)]
    pub whole_surface: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpectrumName {
    /// Smooth hills of one size
    Gaussian,
    /// Alike at every scale, as real planets are
    PowerLaw,
    /// A power law under the correlation length
    VonKarman,
}

impl FieldOptions {
    /// Fills in the defaults that follow from other options, and refuses those that have no effect.
    pub fn settle(&mut self, typed: &Typed) -> Result<(), Failure> {
        if let Some(hurst) = self.hurst {
            require((0.0..=1.0).contains(&hurst), "--hurst", hurst, "from 0 to 1")?;
            typed.or("--spectrum", &mut self.spectrum, SpectrumName::PowerLaw);
        }
        let is = |spectrum| self.spectrum == spectrum;
        let lengths = ["--correlation", "--albedo-correlation"];
        let is_scale_free = is(SpectrumName::PowerLaw) && !self.has_grain();
        typed.refuse_if(is_scale_free, &lengths, "with --spectrum power-law")?;
        typed.refuse_if(
            is(SpectrumName::Gaussian),
            &["--max-degree", "--hurst"],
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

    pub fn has_grain(&self) -> bool {
        self.correlation.is_some_and(|[x, y]| x != y)
    }

    /// The settings, once there is memory for their field.
    pub fn sphere(&self) -> Result<SphereSettings, Failure> {
        if self.has_grain() {
            return Err(Failure::Usage(
                "--correlation: a sphere has one length; two need relief --plane".into(),
            ));
        }
        let settings = SphereSettings {
            rms: self.rms,
            correlation_deg: self
                .correlation
                .map_or(SphereSettings::default().correlation_deg, |[x, _]| x),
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

    pub fn spectrum(&self) -> Spectrum {
        match self.spectrum {
            SpectrumName::Gaussian => Spectrum::Gaussian,
            SpectrumName::PowerLaw => self.hurst.map_or(
                Spectrum::PowerLaw { exponent: self.exponent },
                Spectrum::with_hurst_exponent,
            ),
            SpectrumName::VonKarman => {
                Spectrum::VonKarman { smoothness: self.hurst.unwrap_or(self.smoothness) }
            }
        }
    }
}
