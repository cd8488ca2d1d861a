use terminator_march::Sun;

use super::reflectance::{Law, Surge};
use super::vector::{length, normalized, toward};
use crate::error::{Error, require_each};

/// The sun on a body, and how the ground answers it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Lighting {
    /// In the body's frame, of any length.
    pub toward_sun: [f64; 3],
    /// From 0 to 30. Brightness is the mean over the sun's disc.
    pub sun_diameter_deg: f64,
    /// How the ground reflects.
    pub law: Law,
    /// A brightening toward phase 0.
    pub surge: Option<Surge>,
}

impl Lighting {
    /// The sun as the Moon sees it, on a matt surface.
    pub fn toward(toward_sun: [f64; 3]) -> Self {
        Self { toward_sun, sun_diameter_deg: Sun::DIAMETER_DEG, law: Law::Lambert, surge: None }
    }

    /// The same, with the sun overhead at a `[longitude, latitude]`.
    pub fn over(sub_solar_deg: [f64; 2]) -> Self {
        Self::toward(toward(sub_solar_deg))
    }

    /// With a unit direction.
    pub(super) fn checked(self) -> Result<Self, Error> {
        require_each([
            (
                "the sun's direction",
                length(self.toward_sun),
                1e-100..=1e100,
                "finite, and not zero",
            ),
            ("the sun's diameter", self.sun_diameter_deg, 0.0..=30.0, "from 0 to 30 degrees"),
        ])?;
        self.surge.map_or(Ok(()), Surge::check)?;
        self.law.check()?;
        Ok(Self { toward_sun: normalized(self.toward_sun), ..self })
    }

    pub(super) fn sun_radius(&self) -> f64 {
        (0.5 * self.sun_diameter_deg).to_radians()
    }
}
