use crate::error::{Error, require};

/// How bright the ground looks, from the cosines `μ₀` of incidence and `μ` of emission. Each law is
/// scaled to give 1 where both are 1.
#[derive(Clone, Copy, Debug, PartialEq)]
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
}

impl Law {
    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Minnaert { exponent: k } => {
                require((0.0..=2.0).contains(&k), "Minnaert's exponent", k, "from 0 to 2")
            }
            Self::LunarLambert { weight: w } => {
                require((0.0..=1.0).contains(&w), "the lunar weight", w, "from 0 to 1")
            }
            Self::Lambert | Self::LommelSeeliger => Ok(()),
        }
    }

    pub(super) fn brightness(self, incidence: f64, emission: f64) -> f64 {
        if incidence <= 0.0 {
            return 0.0;
        }
        let lommel_seeliger = 2.0 * incidence / (incidence + emission.max(0.0));
        match self {
            Self::Lambert => incidence,
            Self::LommelSeeliger => lommel_seeliger,
            // The law has no bound at the limb.
            Self::Minnaert { exponent: k } => {
                libm::pow(incidence, k) * libm::pow(emission.max(0.01), k - 1.0)
            }
            Self::LunarLambert { weight } => weight * lommel_seeliger + (1.0 - weight) * incidence,
        }
    }
}

/// The opposition surge: brightness is multiplied by `1 + amplitude / (1 + tan(P/2) / tan(width/2))`
/// at the phase `P`, as when grains hide their own shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surge {
    /// The gain at phase 0, less 1; from 0 to 10.
    pub amplitude: f64,
    /// The phase at which half of it is left; from 0.01 to 90.
    pub width_deg: f64,
}

impl Surge {
    pub(super) fn check(self) -> Result<(), Error> {
        require(
            (0.0..=10.0).contains(&self.amplitude),
            "the surge",
            self.amplitude,
            "from 0 to 10",
        )?;
        require(
            (0.01..=90.0).contains(&self.width_deg),
            "the surge's width",
            self.width_deg,
            "from 0.01 to 90 degrees",
        )
    }

    pub(super) fn gain(self, phase_deg: f64) -> f64 {
        let half_tangent = |degrees: f64| libm::tan(0.5 * degrees.to_radians());
        1.0 + self.amplitude / (1.0 + half_tangent(phase_deg) / half_tangent(self.width_deg))
    }
}
