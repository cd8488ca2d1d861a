//! Plains of dark lava that have flooded the lowlands. Every number here is artistic.

use noise_hash::Seed;
use spectral_relief::{Spectrum, Sphere, SphereSettings};

use super::math::step;
use super::vector::{Vector, spread};
use crate::error::Error;

/// The shares of the relief that lava hides, and of the light that it takes.
pub(super) const LEVELLING: f32 = 0.8;
pub(super) const DARKENING: f32 = 0.52;

/// By how far the field is over the shore, in its standard deviations.
const FLOODED: [f32; 2] = [-0.32, 0.45];

#[derive(Clone, Debug)]
pub(super) struct Maria {
    depth: Sphere,
    shore: f32,
}

impl Maria {
    /// They cover this share of the surface.
    pub fn new(seed: Seed, share: f64) -> Result<Self, Error> {
        let spectrum = Spectrum::VonKarman { smoothness: 0.8 };
        let settings = SphereSettings {
            rms: 1.0,
            correlation_deg: 13.0,
            spectrum,
            max_degree: 400,
            ..SphereSettings::default()
        };
        let depth = Sphere::albedo(seed.hash([0]), settings)?;
        let mut depths: Vec<f32> =
            spread(2000).into_iter().map(|at| depth.sample_toward(at)).collect();
        depths.sort_by(|a, b| b.total_cmp(a));
        Ok(Self { shore: depths[(share * 1999.0) as usize], depth })
    }

    /// From 0 on the highlands to 1 on the plains.
    #[inline(always)]
    pub fn flooding(&self, directions: &[Vector]) -> Vec<f32> {
        let mut values = vec![0.0; directions.len()];
        self.depth.samples_toward_into(directions, &mut values).expect("each has a value");
        for value in &mut values {
            *value = step(FLOODED, *value - self.shore);
        }
        values
    }
}
