use crate::error::{Error, require};

/// The variance of a mode with wavenumber `k`, for a correlation length `a`.
///
/// On the sphere `k² = l(l + 1)`, and `a` is in radians of arc.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Spectrum {
    /// `exp(−k²a²/4)`: smooth hills of one size, with the correlation `exp(−r²/a²)`.
    #[default]
    Gaussian,
    /// `k^−β`: alike at every scale, so it has no correlation length.
    PowerLaw {
        /// `β`, from 0 to 8. Real planets are near 3; higher is smoother.
        exponent: f64,
    },
    /// `(1 + k²a²)^−(ν+1)`: a power law under the correlation length, and level above it.
    VonKarman {
        /// `ν`, from 0 to 4. At 0.5 the correlation is `exp(−r/a)`.
        smoothness: f64,
    },
}

impl Spectrum {
    /// The power law of a surface whose height differences grow as the distance to the power `H`,
    /// which is from 0 to 1: `β = 2H + 2`. In the von Kármán spectrum, `H` is the smoothness.
    pub fn with_hurst_exponent(hurst: f64) -> Self {
        Self::PowerLaw { exponent: 2.0 * hurst + 2.0 }
    }

    /// At `k = 8/a` the Gaussian spectrum has fallen to 1e-7, and is cut off.
    pub(crate) const GAUSSIAN_REACH: f64 = 8.0;

    pub(crate) fn check(self, rms: f64) -> Result<(), Error> {
        check_rms(rms)?;
        match self {
            Self::Gaussian => Ok(()),
            Self::PowerLaw { exponent: b } => {
                require((0.0..=8.0).contains(&b), "the exponent", b, "from 0 to 8")
            }
            Self::VonKarman { smoothness: v } => {
                require((0.0..=4.0).contains(&v), "the smoothness", v, "from 0 to 4")
            }
        }
    }

    /// `[g, p, c]` such that the variance is in proportion to `exp(−g k²) · (c + k²)^−p`.
    pub(crate) fn terms(self, correlation: f64) -> [f64; 3] {
        match self {
            Self::Gaussian => [0.25 * correlation * correlation, 0.0, 1.0],
            Self::PowerLaw { exponent } => [0.0, 0.5 * exponent, 0.0],
            Self::VonKarman { smoothness } => {
                [0.0, smoothness + 1.0, 1.0 / (correlation * correlation)]
            }
        }
    }

    pub(crate) fn variance(self, k_squared: f64, correlation: f64) -> f64 {
        let [g, p, c] = self.terms(correlation);
        libm::exp(-g * k_squared) * libm::pow(c + k_squared, -p)
    }
}

pub(crate) fn check_rms(rms: f64) -> Result<(), Error> {
    require((0.0..=1e30).contains(&rms), "rms", rms, "from 0 to 1e30")
}
