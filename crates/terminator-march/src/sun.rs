use core::f32::consts::PI;

use crate::angle::{Altitude, Azimuth};
use crate::error::{Error, require};
use crate::math::{atan2, sqrt};

/// Where the sun is over a height map, and how large it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    pub(crate) azimuth: Azimuth,
    pub(crate) altitude: Altitude,
    pub(crate) disc: Disc,
}

impl Sun {
    /// The sun's diameter from the Earth and the Moon: 1,391,400 km (IAU 2015 B3) at 1 au.
    pub const DIAMETER_DEG: f64 = 0.53;

    /// A point of light, whose shadows are hard.
    pub fn point(azimuth: Azimuth, altitude: Altitude) -> Self {
        Self { azimuth, altitude, disc: Disc { radius: 0.0 } }
    }

    /// An evenly bright disc, whose shadows are soft.
    ///
    /// # Errors
    ///
    /// If the diameter is outside 0° to 30°.
    pub fn disc(azimuth: Azimuth, altitude: Altitude, diameter_deg: f64) -> Result<Self, Error> {
        Ok(Self { azimuth, altitude, disc: Disc::new(diameter_deg)? })
    }

    /// The direction that it shines from.
    pub fn azimuth(self) -> Azimuth {
        self.azimuth
    }

    /// The same sun, from another direction.
    #[must_use]
    pub fn with_azimuth(self, azimuth: Azimuth) -> Self {
        Self { azimuth, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Disc {
    /// In radians.
    pub radius: f32,
}

impl Disc {
    pub fn new(diameter_deg: f64) -> Result<Self, Error> {
        require(
            (0.0..=30.0).contains(&diameter_deg),
            "the sun's diameter",
            diameter_deg,
            "from 0 to 30 degrees",
        )?;
        Ok(Self { radius: (0.5 * diameter_deg).to_radians() as f32 })
    }

    /// The share in view when the centre is `clearance` radians above the horizon. NaN stays NaN.
    ///
    /// A chord `x` radii under the centre cuts off the segment `acos x − x √(1 − x²)` of the area π.
    #[inline(always)]
    pub fn share(self, clearance: f32) -> f32 {
        let x = clearance / self.radius;
        let half_chord = sqrt(1.0 - x * x);
        let partly = 1.0 - (atan2(half_chord, x) - x * half_chord) * (1.0 / PI);
        let share = if (clearance <= -self.radius) | (partly < 0.0) { 0.0 } else { partly };
        if (clearance >= self.radius) | (partly > 1.0) { 1.0 } else { share }
    }
}
