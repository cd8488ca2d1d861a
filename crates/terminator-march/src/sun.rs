use core::f32::consts::PI;

use crate::angle::{Altitude, Azimuth};
use crate::error::{Error, require};
use crate::math::{atan2, sqrt};
use crate::vector::{Vector, cross, dot, length, moved, toward};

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

    /// How high it stands.
    pub fn altitude(self) -> Altitude {
        self.altitude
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
    pub(crate) is_refracted: bool,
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
        Ok(Self {
            toward: toward(sub_solar_deg),
            is_refracted: false,
            disc: Disc::new(diameter_deg)?,
        })
    }

    /// The same sun, lifted by the Earth's air at 15 °C and sea level: by 0.57° as it sets.
    #[must_use]
    pub fn refracted(self) -> Self {
        Self { is_refracted: true, ..self }
    }

    /// Its azimuth from true north and its altitude, at a `[longitude, latitude]`.
    pub fn seen_from(self, place_deg: [f64; 2]) -> (Azimuth, Altitude) {
        let up = toward(place_deg);
        let east = toward([place_deg[0] + 90.0, 0.0]);
        let azimuth_deg =
            libm::atan2(dot(self.toward, east), dot(self.toward, cross(up, east))).to_degrees();
        let [sine, cosine] = self.altitude(up);
        (Azimuth((azimuth_deg + 360.0) % 360.0), Altitude(libm::atan2(sine, cosine).to_degrees()))
    }

    /// The sine and the cosine of its altitude, where this is the vertical.
    pub(crate) fn altitude(self, up: Vector) -> [f64; 2] {
        let sine = dot(self.toward, up);
        let cosine = length(moved(self.toward, -sine, up));
        if !self.is_refracted {
            return [sine, cosine];
        }
        let true_deg = libm::atan2(sine, cosine).to_degrees();
        libm::sincos((true_deg + refraction_deg(true_deg)).to_radians()).into()
    }

    /// The `[longitude, latitude]` under it.
    pub fn sub_solar_deg(self) -> [f64; 2] {
        let [x, y, z] = self.toward;
        [libm::atan2(y, x), libm::atan2(z, libm::hypot(x, y))].map(f64::to_degrees)
    }
}

/// Sæmundsson's formula (Sky and Telescope 72, 1986), which ends at −1°. A lower sun, seen from a
/// peak, is lifted as much as that one.
fn refraction_deg(true_deg: f64) -> f64 {
    /// The density of air at 1013.25 hPa and 15 °C, over that for which the formula was made.
    const DENSITY: f64 = 1013.25 / 1010.0 * 283.0 / 288.0;
    let altitude_deg = true_deg.max(-1.0);
    let arcminutes = 1.02 / libm::tan((altitude_deg + 10.3 / (altitude_deg + 5.11)).to_radians());
    (DENSITY * arcminutes / 60.0).max(0.0)
}

/// No sun is lifted by more.
pub(crate) const MOST_REFRACTION_RAD: f64 = 0.012;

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
