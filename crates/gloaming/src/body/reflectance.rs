use super::hapke::{Hapke, Regolith};
use super::math::{exp, ln};
use crate::error::{Error, require_each};

/// How bright the ground looks, from the cosines `μ₀` of incidence and `μ` of emission. Each law is
/// scaled to give 1 where both are 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
pub enum Law {
    /// `μ₀`: matt paint, and bright ice.
    Lambert,
    /// `2μ₀ / (μ₀ + μ)`: dark dust, whose full disc is evenly bright.
    LommelSeeliger,
    /// `μ₀^k μ^(k−1)`.
    Minnaert {
        /// `k`, from 0 to 2; 1 is Lambert's law.
        exponent: f64,
    },
    /// A blend of the first two.
    LunarLambert {
        /// The share of the Lommel-Seeliger law, from 0 to 1.
        weight: f64,
    },
    /// A real regolith, which also dims with the phase. For I/F, multiply by its
    /// [`radiance_factor`](Hapke::radiance_factor) at three angles of 0.
    Hapke(Hapke),
}

impl Law {
    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Minnaert { exponent } => {
                require_each([("Minnaert's exponent", exponent, 0.0..=2.0, "from 0 to 2")])
            }
            Self::LunarLambert { weight } => {
                require_each([("the lunar weight", weight, 0.0..=1.0, "from 0 to 1")])
            }
            Self::Hapke(hapke) => hapke.check(),
            Self::Lambert | Self::LommelSeeliger => Ok(()),
        }
    }

    /// Turns each cosine of incidence, which is positive, into a brightness.
    #[inline(always)]
    pub(super) fn reflect(self, incidences: &mut [f32], emissions: &[f32], cos_phases: &[f32]) {
        let lommel_seeliger =
            |incidence: f32, emission: f32| 2.0 * incidence / (incidence + emission);
        let pairs = incidences.iter_mut().zip(emissions);
        match self {
            Self::Lambert => {}
            Self::LommelSeeliger => {
                for (light, &emission) in pairs {
                    *light = lommel_seeliger(*light, emission);
                }
            }
            Self::Minnaert { exponent } => {
                let k = exponent as f32;
                for (light, emission) in pairs {
                    // The law has no bound at the limb.
                    *light = exp(k * ln(*light) + (k - 1.0) * ln(emission.max(0.01)));
                }
            }
            Self::LunarLambert { weight } => {
                for (light, &emission) in pairs {
                    *light += weight as f32 * (lommel_seeliger(*light, emission) - *light);
                }
            }
            Self::Hapke(hapke) => {
                let regolith = Regolith::new(hapke);
                let scale = 1.0 / regolith.radiance_factor(1.0, 1.0, 1.0);
                for ((light, &emission), &cos_phase) in pairs.zip(cos_phases) {
                    *light = scale * regolith.radiance_factor(*light, emission, cos_phase);
                }
            }
        }
    }
}

/// The opposition surge: brightness is multiplied by `1 + amplitude / (1 + tan(P/2) / tan(width/2))`
/// at the phase `P`, as when grains hide their own shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Surge {
    /// The gain at phase 0, less 1; from 0 to 10.
    pub amplitude: f64,
    /// The phase at which half of it is left; from 0.01 to 90.
    pub width_deg: f64,
}

impl Surge {
    pub(super) fn check(self) -> Result<(), Error> {
        require_each([
            ("the surge", self.amplitude, 0.0..=10.0, "from 0 to 10"),
            ("the surge's width", self.width_deg, 0.01..=90.0, "from 0.01 to 90 degrees"),
        ])
    }

    /// From `tan(P/2)`, which is exact at the smallest phases, where a cosine is not.
    #[inline(always)]
    pub(super) fn brighten(self, lights: &mut [f32], half_tangents: &[f32]) {
        let per_width = 1.0 / libm::tan(0.5 * self.width_deg.to_radians()) as f32;
        for (light, half_tangent) in lights.iter_mut().zip(half_tangents) {
            *light *= 1.0 + self.amplitude as f32 / (1.0 + half_tangent * per_width);
        }
    }
}
