use spectral_relief::SphereSettings;
use terminator_march::Sun;

use super::reflectance::{Law, Surge};
use crate::error::{Error, require};

/// What a [`BodyScene`](super::BodyScene) shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodySettings {
    /// Along x, y and z, each from 1 to 8000, and within a factor of 20. Default 250.
    pub semi_axes_px: [f64; 3],
    /// Height as a share of the radius. Its rms is at most 0.2.
    pub relief: SphereSettings,
    /// Brightness is multiplied by 1 plus this field, and is never under 0. Its default rms is 0.
    pub albedo: SphereSettings,
    /// How many craters to add, up to a million. They are not part of the relief's statistics.
    pub craters: u32,
    /// The angle between the sun and the observer, from 0 to 180. Default 60.
    pub phase_deg: f64,
    /// Which side the sun is on, clockwise from up. Default 90.
    pub sun_angle_deg: f64,
    /// From 0 to 30. Default 0.53.
    pub sun_diameter_deg: f64,
    /// How the ground reflects.
    pub law: Law,
    /// A brightening toward phase 0.
    pub surge: Option<Surge>,
    /// Where the body ends.
    pub outline: Outline,
}

/// Where a body ends in its picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outline {
    /// The solid body's true outline, with the hills before and behind the limb.
    #[default]
    Surface,
    /// Trimmed to the relief's profile on the equator, which has exactly its rms and no offset.
    Limb,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            semi_axes_px: [250.0; 3],
            relief: SphereSettings::default(),
            albedo: SphereSettings { rms: 0.0, ..SphereSettings::default() },
            craters: 0,
            phase_deg: 60.0,
            sun_angle_deg: 90.0,
            sun_diameter_deg: Sun::DIAMETER_DEG,
            law: Law::Lambert,
            surge: None,
            outline: Outline::Surface,
        }
    }
}

impl BodySettings {
    /// `(sin P sin A, sin P cos A, cos P)` for the phase `P` and the sun's angle `A`.
    pub fn toward_sun(&self) -> [f64; 3] {
        let (aside, z) = libm::sincos(self.phase_deg.to_radians());
        let (right, up) = libm::sincos((self.sun_angle_deg % 360.0).to_radians());
        [aside * right, aside * up, z]
    }

    pub(super) fn largest_radius_px(&self) -> f64 {
        self.semi_axes_px.into_iter().fold(0.0, f64::max)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let least = (self.largest_radius_px() / 20.0).max(1.0);
        for radius in self.semi_axes_px {
            require(radius <= 8000.0, "a radius", radius, "from 1 to 8000 pixels")?;
        }
        for radius in self.semi_axes_px {
            require(
                radius >= least,
                "a radius",
                radius,
                "at least 1 pixel, and 1/20 of the largest",
            )?;
        }
        [
            ("rms", self.relief.rms, 0.0..=0.2, "from 0 to 0.2"),
            ("the albedo's rms", self.albedo.rms, 0.0..=1.0, "from 0 to 1"),
            ("craters", self.craters.into(), 0.0..=1e6, "at most 1000000"),
            ("the phase", self.phase_deg, 0.0..=180.0, "from 0 to 180 degrees"),
            ("the sun's angle", self.sun_angle_deg, f64::MIN..=f64::MAX, "finite"),
            ("the sun's diameter", self.sun_diameter_deg, 0.0..=30.0, "from 0 to 30 degrees"),
        ]
        .into_iter()
        .try_for_each(|(name, value, range, accepted)| {
            require(range.contains(&value), name, value, accepted)
        })?;
        self.relief.degree()?;
        self.albedo.degree()?;
        self.surge.map_or(Ok(()), Surge::check).and(self.law.check())
    }
}
