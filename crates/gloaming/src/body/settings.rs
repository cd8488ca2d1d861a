use std::ops::RangeInclusive;

use spectral_relief::SphereSettings;
use terminator_march::Sun;

use super::camera::sun_in_view;
use super::crater_sizes::{MOON_RADIUS_KM, count_wider_than};
use super::reflectance::{Law, Surge};
use crate::error::{Error, require, require_each};

pub(crate) const RADII_KM: RangeInclusive<f64> = 0.01..=1e4;
pub(crate) const RADII_KM_IN_WORDS: &str = "from 0.01 to 10000";
const MOST_CRATERS: f64 = 1e6;

/// What a [`Shape`](super::Shape) is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct ShapeSettings {
    /// Along x, y and z, each from 1 to 8000, and within a factor of 20. Default 250.
    pub semi_axes_px: [f64; 3],
    /// Height as a share of the radius. Its rms is at most 0.2.
    pub relief: SphereSettings,
    /// Brightness is multiplied by 1 plus this field, and is never under 0. Its default rms is 0.
    pub albedo: SphereSettings,
    /// How many of its craters to dig, from the widest down, up to a million. They are not part of
    /// the relief's statistics.
    pub craters: u32,
    /// How worn the old craters are, from 0 to 1. At 0, the default, each has its fresh depth.
    pub crater_wear: f64,
    /// The real size that the craters' laws go by, from 0.01 to 10,000. The default is the Moon's.
    pub radius_km: f64,
    /// The share of the surface that plains of dark lava cover, from 0, the default, to 1.
    pub maria: f64,
}

impl Default for ShapeSettings {
    fn default() -> Self {
        Self {
            semi_axes_px: [250.0; 3],
            relief: SphereSettings::default(),
            albedo: SphereSettings { rms: 0.0, ..SphereSettings::default() },
            craters: 0,
            crater_wear: 0.0,
            radius_km: MOON_RADIUS_KM,
            maria: 0.0,
        }
    }
}

impl ShapeSettings {
    /// The count of craters that are wider than this many pixels, up to the million allowed.
    pub fn craters_down_to(&self, diameter_px: f64) -> u32 {
        let diameter_km = self.radius_km * (diameter_px / self.largest_radius_px()).min(1.0);
        count_wider_than(diameter_km, self.radius_km).min(MOST_CRATERS) as u32
    }

    pub(crate) fn largest_radius_px(&self) -> f64 {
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
        require_each([
            ("rms", self.relief.rms, 0.0..=0.2, "from 0 to 0.2"),
            ("the albedo's rms", self.albedo.rms, 0.0..=1.0, "from 0 to 1"),
            ("craters", self.craters.into(), 0.0..=MOST_CRATERS, "at most 1000000"),
            ("the craters' wear", self.crater_wear, 0.0..=1.0, "from 0 to 1"),
            ("the radius in km", self.radius_km, RADII_KM, RADII_KM_IN_WORDS),
            ("the maria's share", self.maria, 0.0..=1.0, "from 0 to 1"),
        ])?;
        self.relief.degree()?;
        self.albedo.degree()?;
        Ok(())
    }
}

/// A whole [`BodyScene`](super::BodyScene) in one struct: a body seen from far along z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct BodySettings {
    /// This and the next three are as in [`ShapeSettings`].
    pub semi_axes_px: [f64; 3],
    /// Height as a share of the radius.
    pub relief: SphereSettings,
    /// Light and dark ground.
    pub albedo: SphereSettings,
    /// How many craters to dig.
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
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outline {
    /// The solid body's true outline, with the hills before and behind the limb.
    #[default]
    Surface,
    /// Trimmed to the relief's profile on the equator, which has exactly its rms and no offset.
    Limb,
}

impl Default for BodySettings {
    fn default() -> Self {
        let ShapeSettings { semi_axes_px, relief, albedo, craters, .. } = ShapeSettings::default();
        Self {
            semi_axes_px,
            relief,
            albedo,
            craters,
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
        sun_in_view(self.phase_deg, self.sun_angle_deg)
    }
}
