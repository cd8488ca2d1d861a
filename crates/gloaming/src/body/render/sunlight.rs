//! The light of a sun that has a size.
//!
//! A horizon cuts the sun's disc along a chord. What is above it is cut into slices, and each shines
//! from its own centroid. That is exact for Lambert's law, and close for the others.

use std::f32::consts::FRAC_1_PI;

use crate::body::lighting::Lighting;
use crate::body::math::{acos, sine_from};

/// A sun this many degrees wide takes one more slice.
const DEGREES_PER_SLICE: f64 = 4.0;

/// What a row of facets sees.
pub(super) struct Facets {
    /// The cosines of incidence, of emission and of phase.
    pub incidences: Vec<f32>,
    pub emissions: Vec<f32>,
    pub cos_phases: Vec<f32>,
    /// The tangent of half the phase.
    pub half_tangents: Vec<f32>,
    /// The sine of the sun's angle over the far horizon, and the square of its change across the facet.
    pub clearances: Vec<f32>,
    pub spreads: Vec<f32>,
    shares: Vec<f32>,
    lights: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(in crate::body) struct Disc {
    /// The sine of its radius.
    radius: f32,
    /// The mean cosine of the angle from its centre.
    obliquity: f32,
    slices: u8,
}

impl Disc {
    pub fn new(lighting: &Lighting) -> Self {
        let (sin, cos) = libm::sincos(lighting.sun_radius());
        let slices = 1 + (lighting.sun_diameter_deg / DEGREES_PER_SLICE) as u8;
        Self { radius: (sin as f32).max(1e-9), obliquity: (0.5 + 0.5 * cos) as f32, slices }
    }

    /// The height of the horizon on the disc, from −1 to 1. It is the higher of the ground's own plane
    /// and the far horizon, which varies across a facet as if the sun were wider.
    #[inline(always)]
    fn cut(self, incidence: f32, clearance: f32, spread: f32) -> f32 {
        let own = -self.obliquity * incidence / (self.radius * sine_from(incidence).max(1e-3));
        // A disc has the variance r²/4 along a line, and an even spread over `g` has g²/12.
        let far = -clearance / (self.radius * self.radius + spread * (1.0 / 3.0)).sqrt();
        own.max(far).clamp(-1.0, 1.0)
    }

    /// The share of it that one point sees.
    pub fn share(self, incidence: f32, clearance: f32) -> f32 {
        above(self.cut(incidence, clearance, 0.0)).0
    }
}

/// The share of a unit disc that lies above a chord, and its first moment.
#[inline(always)]
fn above(chord: f32) -> (f32, f32) {
    let half = sine_from(chord);
    let share = ((acos(chord) - chord * half) * FRAC_1_PI).clamp(0.0, 1.0);
    (if chord <= -1.0 { 1.0 } else { share }, (2.0 / 3.0) * FRAC_1_PI * half * half * half)
}

impl Facets {
    pub fn new(count: usize) -> Self {
        let zeros = || vec![0.0; count];
        Self {
            incidences: zeros(),
            emissions: zeros(),
            cos_phases: zeros(),
            half_tangents: zeros(),
            clearances: zeros(),
            spreads: zeros(),
            shares: zeros(),
            lights: zeros(),
        }
    }

    /// Adds the brightness of each, for an albedo of 1.
    #[inline(always)]
    pub fn shine(&mut self, lighting: &Lighting, out: &mut [f32]) {
        let disc = Disc::new(lighting);
        let count = out.len();
        let [incidences, clearances, spreads] =
            [&self.incidences, &self.clearances, &self.spreads].map(|all| &all[..count]);
        let shares = &mut self.shares[..count];
        let lights = &mut self.lights[..count];
        for slice in 0..disc.slices {
            let [start, end] =
                [slice, slice + 1].map(|edge| f32::from(edge) / f32::from(disc.slices));
            for index in 0..count {
                let incidence = incidences[index];
                let cut = disc.cut(incidence, clearances[index], spreads[index]);
                let bottom = cut + (1.0 - cut) * start;
                let top = 1.0 - (1.0 - cut) * (1.0 - end);
                let (lower, upper) = (above(bottom), above(top));
                shares[index] = (lower.0 - upper.0).max(0.0);
                let centroid =
                    ((lower.1 - upper.1) / shares[index].max(1e-12)).max(bottom).min(top);
                let lifted = centroid * disc.radius * sine_from(incidence);
                lights[index] = (disc.obliquity * incidence + lifted).clamp(1e-9, 1.0);
            }
            lighting.law.reflect(lights, &self.emissions, &self.cos_phases);
            for ((out, share), light) in out.iter_mut().zip(&*shares).zip(&*lights) {
                *out += share * light;
            }
        }
        if let Some(surge) = lighting.surge {
            surge.brighten(out, &self.half_tangents);
        }
    }
}

/// The brightest that smooth ground looks at a phase in radians, short of the very limb.
pub(in crate::body) fn peak_brightness(lighting: &Lighting, phase: f64) -> f32 {
    const COUNT: usize = 64;
    const FARTHEST_TILT_DEG: f64 = 88.0;
    let mut facets = Facets::new(COUNT);
    for index in 0..COUNT {
        let tilt = FARTHEST_TILT_DEG.to_radians() * index as f64 / (COUNT - 1) as f64;
        facets.incidences[index] = libm::cos(phase - tilt) as f32;
        facets.emissions[index] = libm::cos(tilt) as f32;
    }
    facets.cos_phases.fill(libm::cos(phase) as f32);
    facets.half_tangents.fill(libm::tan(0.5 * phase) as f32);
    facets.clearances.fill(1.0);
    let mut brightness = [0.0; COUNT];
    facets.shine(lighting, &mut brightness);
    brightness.into_iter().fold(0.0, f32::max)
}
