use core::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};

use crate::angle::{Altitude, Azimuth};
use crate::gradient::Gradient;
use crate::math::{acos, at_least, at_most, upper_atan2};

/// How slope becomes brightness. These are the four shadings of `gdaldem hillshade`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The cosine of the angle between the light and the ground's normal.
    #[default]
    Regular,
    /// Flat ground is white; the regular shade darkens a cell in step with its slope.
    Combined,
    /// Four lights, from 225° to 360°, each weighted by how well it shows the slope. It ignores
    /// the azimuth.
    Multidirectional,
    /// A light shading to lay over other maps. It ignores the altitude.
    Igor,
}

/// A light and a way of shading by it. The default is regular shading from 315°, 45° up.
///
/// ```
/// use horn_hillshade::{Altitude, Azimuth, Gradient, Shading};
///
/// let shading = Shading::new(Azimuth::from_degrees(90.0)?, Altitude::from_degrees(30.0)?);
/// // Flat ground shades to the sine of the altitude.
/// assert_eq!(shading.shade(Gradient::default()), 0.5);
/// assert_eq!(shading.azimuth().degrees(), 90.0);
/// assert_eq!(shading.altitude().degrees(), 30.0);
/// # Ok::<(), horn_hillshade::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shading {
    variant: Variant,
    azimuth: Azimuth,
    altitude: Altitude,
    sin_azimuth: f32,
    cos_azimuth: f32,
    sin_altitude: f32,
    cos_altitude: f32,
}

impl Default for Shading {
    fn default() -> Self {
        Self::new(Azimuth::default(), Altitude::default())
    }
}

impl Shading {
    /// Regular shading by a light in the given direction.
    pub fn new(azimuth: Azimuth, altitude: Altitude) -> Self {
        let (sin_azimuth, cos_azimuth) = libm::sincos(azimuth.degrees().to_radians());
        let (sin_altitude, cos_altitude) = libm::sincos(altitude.degrees().to_radians());
        Self {
            variant: Variant::Regular,
            azimuth,
            altitude,
            sin_azimuth: sin_azimuth as f32,
            cos_azimuth: cos_azimuth as f32,
            sin_altitude: sin_altitude as f32,
            cos_altitude: cos_altitude as f32,
        }
    }

    /// The same light with another variant.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// How slope becomes brightness.
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// The direction that the light shines from.
    pub fn azimuth(self) -> Azimuth {
        self.azimuth
    }

    /// How high the light stands.
    pub fn altitude(self) -> Altitude {
        self.altitude
    }

    /// The unit vector toward the light, in the frame of [`Gradient::normal`].
    pub fn toward_light(self) -> [f32; 3] {
        let level = self.cos_altitude;
        [level * self.sin_azimuth, -level * self.cos_azimuth, self.sin_altitude]
    }

    /// The shade of flat ground.
    pub fn neutral(self) -> f32 {
        self.shade(Gradient::default())
    }

    /// The shade of one cell, in `0..=1`, with the bits that it has in a grid. NaN stays NaN.
    pub fn shade(self, gradient: Gradient) -> f32 {
        match self.variant {
            Variant::Regular => self.regular(gradient),
            Variant::Combined => self.combined(gradient),
            Variant::Multidirectional => self.multidirectional(gradient),
            Variant::Igor => self.igor(gradient),
        }
    }

    #[inline(always)]
    fn rise_toward_light(self, gradient: Gradient) -> f32 {
        gradient.east * self.sin_azimuth + gradient.north * self.cos_azimuth
    }

    #[inline(always)]
    fn cos_incidence(self, gradient: Gradient) -> f32 {
        let facing = self.sin_altitude - self.cos_altitude * self.rise_toward_light(gradient);
        facing / gradient.secant()
    }

    #[inline(always)]
    pub(crate) fn regular(self, gradient: Gradient) -> f32 {
        clamp_unit(self.cos_incidence(gradient))
    }

    #[inline(always)]
    pub(crate) fn combined(self, gradient: Gradient) -> f32 {
        let darkness = acos(self.cos_incidence(gradient)) * gradient.slope_radians();
        clamp_unit(1.0 - darkness * (1.0 / (FRAC_PI_2 * FRAC_PI_2)))
    }

    #[inline(always)]
    pub(crate) fn multidirectional(self, gradient: Gradient) -> f32 {
        // A light's weight, cos²(aspect − azimuth), is the squared rise toward it over the squared
        // steepness. The four weights add up to 2.
        let Gradient { east, north } = gradient;
        let squared = gradient.steepness_squared();
        let per_squared = 1.0 / squared;
        let light = |rise: f32| {
            rise * rise * per_squared * at_least(self.sin_altitude - self.cos_altitude * rise, 0.0)
        };
        let sum = light((-east - north) * FRAC_1_SQRT_2)
            + light(-east)
            + light((north - east) * FRAC_1_SQRT_2)
            + light(north);
        let shade = clamp_unit(0.5 * sum / gradient.secant());
        if squared < 1e-30 { self.sin_altitude } else { shade }
    }

    #[inline(always)]
    pub(crate) fn igor(self, gradient: Gradient) -> f32 {
        let sideways = gradient.east * self.cos_azimuth - gradient.north * self.sin_azimuth;
        let from_shaded_side = upper_atan2(sideways.abs(), self.rise_toward_light(gradient));
        let steepness = gradient.slope_radians() * (1.0 / FRAC_PI_2);
        clamp_unit(1.0 - steepness * (1.0 - from_shaded_side * (1.0 / PI)))
    }
}

#[inline(always)]
fn clamp_unit(x: f32) -> f32 {
    at_most(at_least(x, 0.0), 1.0)
}

/// A shade as GDAL stores it: `round(1 + 254 · shade)`, and 0 for NaN. The shade is clamped to
/// `0..=1`.
#[inline(always)]
pub fn shade_to_byte(shade: f32) -> u8 {
    let level = 1.0 + 254.0 * clamp_unit(shade);
    // Only NaN fails this test, which is one instruction.
    let level = if level > 0.0 { level } else { 0.0 };
    crate::math::nearest_whole(level) as u8
}
