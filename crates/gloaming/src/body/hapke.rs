//! Hapke's model of a regolith, in the form that ISIS calls `HapkeHen`: a two-lobed
//! Henyey-Greenstein phase function, shadow hiding, and macroscopic roughness (Hapke 1981, 1984, 1986).

use std::f32::consts::{FRAC_1_PI, PI};

use super::math::{acos, exp, half_tangent_from, sine_from};
use crate::error::{Error, require_each};

/// Hapke's parameters, each with ISIS's name for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Hapke {
    /// Wh: the single-scattering albedo, from 0.001 to 1.
    pub albedo: f64,
    /// B0: the opposition surge's amplitude, from 0 to 10.
    pub surge: f64,
    /// Hh: its width, from 0 to 10; 0 leaves it out.
    pub surge_width: f64,
    /// Theta: the mean slope of what is too small to see, from 0 to 60 degrees.
    pub roughness_deg: f64,
    /// Hg1: how narrow the two lobes are, from −0.99 to 0.99.
    pub asymmetry: f64,
    /// Hg2: the share of the lobe that scatters back, from 0 to 1.
    pub backscatter: f64,
}

/// The whole Moon in visible light.
impl Default for Hapke {
    fn default() -> Self {
        Self {
            albedo: 0.21,
            surge: 2.0,
            surge_width: 0.07,
            roughness_deg: 20.0,
            asymmetry: 0.25,
            backscatter: 0.65,
        }
    }
}

impl Hapke {
    /// I/F, for angles in degrees.
    ///
    /// ```
    /// use gloaming::body::Hapke;
    ///
    /// // The case that ISIS tests.
    /// let dust = Hapke {
    ///     albedo: 0.52,
    ///     surge: 1.0,
    ///     surge_width: 1.0,
    ///     roughness_deg: 30.0,
    ///     asymmetry: 0.213,
    ///     backscatter: 1.0,
    /// };
    /// assert!((dust.radiance_factor(0.0, 0.0, 0.0) - 0.286048).abs() < 1e-6);
    /// assert!((dust.radiance_factor(60.0, 45.0, 30.0) - 0.1342).abs() < 1e-6);
    /// ```
    pub fn radiance_factor(self, phase_deg: f64, incidence_deg: f64, emission_deg: f64) -> f64 {
        let cosine = |degrees: f64| libm::cos(degrees.to_radians()).max(0.0) as f32;
        let cos_phase = libm::cos(phase_deg.to_radians()) as f32;
        Regolith::new(self)
            .radiance_factor(cosine(incidence_deg), cosine(emission_deg), cos_phase)
            .into()
    }

    pub(super) fn check(self) -> Result<(), Error> {
        require_each([
            ("Hapke's Wh", self.albedo, 0.001..=1.0, "from 0.001 to 1"),
            ("Hapke's B0", self.surge, 0.0..=10.0, "from 0 to 10"),
            ("Hapke's Hh", self.surge_width, 0.0..=10.0, "from 0 to 10"),
            ("Hapke's Theta", self.roughness_deg, 0.0..=60.0, "from 0 to 60 degrees"),
            ("Hapke's Hg1", self.asymmetry, -0.99..=0.99, "from -0.99 to 0.99"),
            ("Hapke's Hg2", self.backscatter, 0.0..=1.0, "from 0 to 1"),
        ])
    }
}

/// The parameters, with what follows from them alone.
#[derive(Clone, Copy)]
pub(super) struct Regolith {
    albedo: f32,
    surge: f32,
    per_surge_width: f32,
    asymmetry: f32,
    backscatter: f32,
    /// `√(1 − w)`.
    gamma: f32,
    tan_roughness: f32,
    /// `1 / √(1 + π tan²θ)`.
    chi: f32,
}

/// The incidence or the emission, with Hapke's two exponentials of it.
#[derive(Clone, Copy)]
struct Slant {
    cosine: f32,
    /// Its sine times `tan θ`.
    lean: f32,
    e1: f32,
    e2: f32,
}

impl Regolith {
    pub fn new(hapke: Hapke) -> Self {
        let tan_roughness = libm::tan(hapke.roughness_deg.to_radians()) as f32;
        Self {
            albedo: hapke.albedo as f32,
            surge: if hapke.surge_width > 0.0 { hapke.surge as f32 } else { 0.0 },
            per_surge_width: 1.0 / hapke.surge_width.max(1e-9) as f32,
            asymmetry: hapke.asymmetry as f32,
            backscatter: hapke.backscatter as f32,
            gamma: (1.0 - hapke.albedo).sqrt() as f32,
            tan_roughness,
            chi: 1.0 / (1.0 + PI * tan_roughness * tan_roughness).sqrt(),
        }
    }

    /// From the cosines of incidence, emission and phase, of which the first two are not negative.
    #[inline(always)]
    pub fn radiance_factor(&self, incidence: f32, emission: f32, cos_phase: f32) -> f32 {
        let ([lit, seen], shadowing) = self.roughened(incidence, emission, cos_phase);
        let surge = self.surge / (1.0 + half_tangent_from(cos_phase) * self.per_surge_width);
        let once = (1.0 + surge) * self.phase_function(cos_phase);
        let many_times = self.chandrasekhar(lit) * self.chandrasekhar(seen) - 1.0;
        0.25 * self.albedo * lit / (lit + seen) * (once + many_times) * shadowing
    }

    #[inline(always)]
    fn phase_function(&self, cos_phase: f32) -> f32 {
        let g = self.asymmetry;
        let lobe = |cosine: f32| {
            let base = 1.0 + g * g - 2.0 * g * cosine;
            (1.0 - g * g) / (base * base.sqrt())
        };
        self.backscatter * lobe(cos_phase) + (1.0 - self.backscatter) * lobe(-cos_phase)
    }

    /// Hapke's approximation to the H function.
    #[inline(always)]
    fn chandrasekhar(&self, cosine: f32) -> f32 {
        (1.0 + 2.0 * cosine) / (1.0 + 2.0 * self.gamma * cosine)
    }

    #[inline(always)]
    fn slant(&self, cosine: f32) -> Slant {
        let lean = sine_from(cosine) * self.tan_roughness;
        let cotangents = cosine / lean.max(1e-9);
        let e1 = exp(-2.0 * FRAC_1_PI * cotangents);
        Slant { cosine, lean, e1, e2: exp(-FRAC_1_PI * cotangents * cotangents) }
    }

    /// The effective cosines of incidence and emission, and the shadowing function.
    #[inline(always)]
    fn roughened(&self, incidence: f32, emission: f32, cos_phase: f32) -> ([f32; 2], f32) {
        let steep = self.slant(incidence.max(emission).max(1e-6));
        let low = self.slant(incidence.min(emission).max(1e-6));
        let sines = (sine_from(incidence) * sine_from(emission)).max(1e-9);
        let cos_azimuth = ((cos_phase - incidence * emission) / sines).clamp(-1.0, 1.0);
        let half_sine_squared = 0.5 * (1.0 - cos_azimuth);

        let divisor = (2.0 - low.e1 - acos(cos_azimuth) * FRAC_1_PI * steep.e1).max(1e-6);
        let steep_tilt = (cos_azimuth * low.e2 + half_sine_squared * steep.e2) / divisor;
        let low_tilt = (low.e2 - half_sine_squared * steep.e2) / divisor;
        let steep_cosine = (self.chi * (steep.cosine + steep.lean * steep_tilt)).max(1e-6);
        let low_cosine = (self.chi * (low.cosine + low.lean * low_tilt)).max(1e-6);
        let is_sun_steeper = incidence >= emission;
        let lit = if is_sun_steeper { steep_cosine } else { low_cosine };
        let seen = if is_sun_steeper { low_cosine } else { steep_cosine };

        let eta =
            |slant: Slant| self.chi * (slant.cosine + slant.lean * slant.e2 / (2.0 - slant.e1));
        let overlap = exp(-2.0 * half_tangent_from(cos_azimuth));
        let unhidden = 1.0 - overlap + overlap * self.chi * steep.cosine / eta(steep);
        ([lit, seen], seen * incidence * self.chi / (eta(steep) * eta(low) * unhidden))
    }
}
