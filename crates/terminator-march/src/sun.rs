use core::f32::consts::PI;

use crate::angle::{Altitude, Azimuth};
use crate::error::{Error, require};
use crate::math::{atan2, sqrt};
use crate::vector::{Vector, toward};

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

/// One sun for a whole planet, so far away that its rays are parallel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DistantSun {
    pub(crate) toward: Vector,
    pub(crate) disc: Disc,
}

impl DistantSun {
    /// The sun that stands overhead at a `[longitude, latitude]`. A diameter of 0 makes hard shadows.
    ///
    /// # Errors
    ///
    /// If the longitude is not finite, the latitude is outside ±90°, or as [`Sun::disc`].
    pub fn over(sub_solar_deg: [f64; 2], diameter_deg: f64) -> Result<Self, Error> {
        let [longitude, latitude] = sub_solar_deg;
        require(longitude.is_finite(), "the sun's longitude", longitude, "finite")?;
        require(latitude.abs() <= 90.0, "the sun's latitude", latitude, "from -90 to 90 degrees")?;
        Ok(Self { toward: toward(sub_solar_deg), disc: Disc::new(diameter_deg)? })
    }

    /// The `[longitude, latitude]` under it.
    pub fn sub_solar_deg(self) -> [f64; 2] {
        let [x, y, z] = self.toward;
        [libm::atan2(y, x), libm::atan2(z, libm::hypot(x, y))].map(f64::to_degrees)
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
