use crate::error::{Error, require};
use crate::spectrum::Spectrum;

const MAX_DEGREE: usize = 4096;

/// What a [`Sphere`](crate::Sphere) looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct SphereSettings {
    /// The standard deviation; for relief, as a share of the radius. Default 0.01.
    pub rms: f64,
    /// Degrees of arc, from 0.112 to 180. Default 15.
    pub correlation_deg: f64,
    /// Default Gaussian.
    pub spectrum: Spectrum,
    /// The highest degree of a power-law or von Kármán spectrum, from 3 to 4096. Default 512.
    /// The Gaussian spectrum ends by itself, at 8 over the correlation length in radians.
    pub max_degree: usize,
    /// Where relief has its rms. Albedo always has it over the whole surface.
    pub normalization: Normalization,
}

/// Where a relief has exactly the rms asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Normalization {
    /// Along the equator, whose profile then also has no harmonics 0, 1 and 2: as seen along the
    /// poles it is not enlarged, moved or stretched.
    #[default]
    Limb,
    /// Over the whole surface, by area, for a body that will be seen from several sides.
    Surface,
}

impl Default for SphereSettings {
    fn default() -> Self {
        Self {
            rms: 0.01,
            correlation_deg: 15.0,
            spectrum: Spectrum::Gaussian,
            max_degree: 512,
            normalization: Normalization::Limb,
        }
    }
}

impl SphereSettings {
    /// The highest degree that the field will have. Memory grows as its square, by 44 bytes.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn degree(&self) -> Result<usize, Error> {
        let Self { rms, correlation_deg: length, spectrum, max_degree, .. } = *self;
        spectrum.check(rms)?;
        require(
            (0.112..=180.0).contains(&length),
            "the correlation length",
            length,
            "from 0.112 to 180 degrees",
        )?;
        require(
            (3..=MAX_DEGREE).contains(&max_degree),
            "the highest degree",
            max_degree as f64,
            "from 3 to 4096",
        )?;
        Ok(match spectrum {
            Spectrum::Gaussian => (Spectrum::GAUSSIAN_REACH / length.to_radians()).ceil() as usize,
            _ => max_degree,
        })
    }
}
