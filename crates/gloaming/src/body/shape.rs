//! The ground of a body. With the semi-axes divided out, it is a bumpy unit sphere.

use std::f64::consts::TAU;
use std::sync::Arc;

use fearless_simd::dispatch;
use noise_hash::Seed;
use spectral_relief::Sphere;

use super::craters::{Crater, Craters};
use super::globe::Globe;
use super::maria::{DARKENING, LEVELLING, Maria};
use super::math::widest_vectors;
use super::settings::ShapeSettings;
use super::vector::{Vector, length, moved, normalized, spread, tangents};
use crate::error::{Error, require};

/// The samples that show a wave, a crater and a map's cell in full.
const SAMPLES_PER_WAVE: f64 = 8.0;
const SAMPLES_PER_CRATER: f64 = 8.0;
const SAMPLES_PER_CELL: f64 = 4.0;
/// What a crater's wall can add to a slope.
const CRATER_SLOPE: f64 = 0.8;

/// A body's ground, which is the same from every side and in every light. Clones share their memory.
///
/// In the unit direction `d`, the surface is at `(A dx, B dy, C dz) · (1 + h)`.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) settings: ShapeSettings,
    pub(super) relief: Sphere,
    albedo: Option<Sphere>,
    maria: Option<Maria>,
    craters: Option<Arc<Craters>>,
    pub(super) height_map: Option<Arc<Globe>>,
    albedo_map: Option<Arc<Globe>>,
    /// Takes back what rays and lava do to the mean albedo.
    albedo_scale: f32,
    /// No part is nearer the centre than the first, or farther than the second.
    pub(super) radii: [f64; 2],
    /// The rise per radian that next to no slope passes.
    pub(super) steepest: f64,
}

impl Shape {
    /// The shape of a seed. Its relief is `Sphere::relief(seed, settings.relief)`.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the relief reaches nearly to the centre.
    pub fn new(seed: impl Into<Seed>, settings: ShapeSettings) -> Result<Self, Error> {
        settings.check()?;
        let seed = seed.into();
        let named = |name| seed.named(name);
        let albedo = (settings.albedo.rms > 0.0).then(|| Sphere::albedo(seed, settings.albedo));
        let maria = (settings.maria > 0.0).then(|| Maria::new(named("maria"), settings.maria));
        let maria = maria.transpose()?;
        let craters = (settings.craters > 0)
            .then(|| Arc::new(Craters::new(named("craters"), &settings, maria.as_ref())));
        let mut shape = Self {
            settings,
            relief: Sphere::relief(seed, settings.relief)?,
            albedo: None,
            maria,
            craters,
            height_map: None,
            albedo_map: None,
            albedo_scale: 1.0,
            radii: [1.0; 2],
            steepest: 0.0,
        };
        if shape.craters.is_some() || shape.maria.is_some() {
            let albedos = shape.albedos_all_over();
            shape.albedo_scale = albedos.len() as f32 / albedos.iter().sum::<f32>();
        }
        shape.albedo = albedo.transpose()?;
        shape.surveyed()
    }

    /// With a map of heights, as shares of the radius, added to its relief.
    ///
    /// # Errors
    ///
    /// If the ground then reaches nearly to the centre, or out to twice the radius.
    pub fn with_heights(self, heights: Globe) -> Result<Self, Error> {
        Self { height_map: Some(Arc::new(heights)), ..self }.surveyed()
    }

    /// With its brightness multiplied by a map, which is scaled to a mean of 1.
    ///
    /// # Errors
    ///
    /// If the map's mean is not positive.
    pub fn with_albedo(self, albedo: Globe) -> Result<Self, Error> {
        let mean = albedo.mean();
        require(mean > 0.0, "the albedo map's mean", mean, "positive")?;
        Ok(Self { albedo_map: Some(Arc::new(albedo.mapped(|value| value / mean))), ..self })
    }

    /// What it was made with.
    pub fn settings(&self) -> ShapeSettings {
        self.settings
    }

    /// Its craters, the widest first.
    pub fn craters(&self) -> &[Crater] {
        self.craters.as_ref().map_or(&[], |craters| &craters.list)
    }

    /// `h` in each direction, which need not be a unit vector.
    pub fn heights(&self, directions: &[[f64; 3]]) -> Vec<f32> {
        let directions: Vec<Vector> = directions.iter().copied().map(normalized).collect();
        let mut heights = vec![0.0; directions.len()];
        self.sample(&directions, &mut heights, None);
        heights
    }

    /// The albedo that only a hundredth of the ground passes, for choosing an exposure.
    pub fn bright_albedo(&self) -> f32 {
        let mut albedos = self.albedos_all_over();
        let rank = albedos.len() / 100;
        *albedos.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1
    }

    pub(super) fn is_smooth(&self) -> bool {
        self.radii[0] == self.radii[1]
    }

    /// The angle in radians between samples that shows all of its relief.
    pub(super) fn relief_detail(&self) -> f64 {
        let of_crater =
            self.craters().last().map(|crater| crater.diameter_km / self.settings.radius_km);
        let of_map = self.height_map.as_ref().map(|map| map.cell_size() / SAMPLES_PER_CELL);
        let others = [of_crater.map(|diameter| diameter / SAMPLES_PER_CRATER), of_map];
        others.into_iter().flatten().fold(detail_of(&self.relief), f64::min)
    }

    /// The same for its albedo.
    pub(super) fn albedo_detail(&self) -> f64 {
        let of_map = self.albedo_map.as_ref().map_or(TAU, |map| map.cell_size());
        self.albedo.as_ref().map_or(TAU, detail_of).min(of_map)
    }

    /// The heights, and the albedos if wanted, in unit directions. It is fastest along a line.
    pub(super) fn sample(
        &self,
        directions: &[Vector],
        heights: &mut [f32],
        mut albedos: Option<&mut [f32]>,
    ) {
        if self.settings.relief.rms > 0.0 {
            self.relief.samples_toward_into(directions, heights).expect("each has a height");
        } else {
            heights.fill(0.0);
        }
        albedos.iter_mut().for_each(|albedos| albedos.fill(1.0));
        if let Some(maria) = &self.maria {
            dispatch!(widest_vectors(), _ => flood(maria, directions, heights, albedos.as_deref_mut()));
        }
        if let Some(map) = &self.height_map {
            let raise = |height: &mut f32, mapped: f32| *height += mapped;
            dispatch!(widest_vectors(), _ => map.sample(directions, heights, raise));
        }
        if let Some(craters) = &self.craters {
            craters.add(directions, heights, albedos.as_deref_mut());
        }
        if let Some(albedos) = albedos {
            self.mottle(directions, albedos);
        }
    }

    fn mottle(&self, directions: &[Vector], albedos: &mut [f32]) {
        albedos.iter_mut().for_each(|albedo| *albedo *= self.albedo_scale);
        if let Some(field) = &self.albedo {
            let mut values = vec![0.0; directions.len()];
            field.samples_toward_into(directions, &mut values).expect("each has a value");
            albedos
                .iter_mut()
                .zip(values)
                .for_each(|(albedo, value)| *albedo *= (1.0 + value).max(0.0));
        }
        if let Some(map) = &self.albedo_map {
            let tint = |albedo: &mut f32, mapped: f32| *albedo *= mapped.max(0.0);
            dispatch!(widest_vectors(), _ => map.sample(directions, albedos, tint));
        }
    }

    /// The rise per radian in unit directions, as vectors along the unit sphere.
    pub(super) fn slopes(&self, directions: &[Vector]) -> Vec<Vector> {
        /// Far under any detail, and far over the rounding of a height.
        const NUDGE: f64 = 1e-5;
        let mut slopes = vec![[0.0; 3]; directions.len()];
        for axis in 0..2 {
            let along: Vec<Vector> = directions.iter().map(|&up| tangents(up)[axis]).collect();
            let [ahead, behind] = [NUDGE, -NUDGE].map(|nudge| {
                let nudged =
                    directions.iter().zip(&along).map(|(&up, &along)| moved(up, nudge, along));
                self.heights(&nudged.collect::<Vec<_>>())
            });
            for (index, slope) in slopes.iter_mut().enumerate() {
                *slope = moved(
                    *slope,
                    f64::from(ahead[index] - behind[index]) / (2.0 * NUDGE),
                    along[index],
                );
            }
        }
        slopes
    }

    fn albedos_all_over(&self) -> Vec<f32> {
        let directions = spread(10_000);
        let mut albedos = vec![0.0; directions.len()];
        self.sample(&directions, &mut albedos.clone(), Some(&mut albedos));
        albedos
    }

    /// With its bounds found.
    fn surveyed(mut self) -> Result<Self, Error> {
        let mut bounds = self.relief.bounds().map(f64::from);
        let mut widen =
            |[lower, higher]: [f64; 2]| bounds = [bounds[0] + lower, bounds[1] + higher];
        if let Some(map) = &self.height_map {
            widen(map.bounds());
        }
        if let Some(craters) = &self.craters {
            widen(craters.bounds());
        }
        let [lowest, highest] = bounds;
        require(lowest > -0.8, "the relief's lowest point", lowest, "over -0.8; lower the rms")?;
        require(
            highest < 1.0 || self.height_map.is_none(),
            "the map's highest point",
            highest,
            "under 1 radius",
        )?;
        self.radii = [1.0 + lowest, 1.0 + highest];

        let uncratered = Self { craters: None, ..self.clone() };
        let slopes =
            uncratered.slopes(&spread(if self.height_map.is_some() { 50_000 } else { 2000 }));
        let steepest = slopes.into_iter().map(length).fold(0.0, f64::max);
        let of_craters = if self.craters.is_some() { CRATER_SLOPE } else { 0.0 };
        self.steepest = 1.2 * libm::hypot(steepest, of_craters);
        Ok(self)
    }
}

/// Lava levels the ground and darkens it.
#[inline(always)]
fn flood(maria: &Maria, directions: &[Vector], heights: &mut [f32], albedos: Option<&mut [f32]>) {
    let flooding = maria.flooding(directions);
    for (height, lava) in heights.iter_mut().zip(&flooding) {
        *height *= 1.0 - LEVELLING * lava;
    }
    for (albedo, lava) in albedos.unwrap_or_default().iter_mut().zip(&flooding) {
        *albedo -= DARKENING * lava;
    }
}

fn detail_of(field: &Sphere) -> f64 {
    let waves = if field.settings().rms > 0.0 { field.harmonics().max_degree() } else { 1 };
    TAU / (SAMPLES_PER_WAVE * waves as f64)
}
