//! Fields on the sphere.

mod correlation;
mod harmonics;
mod legendre;
mod settings;
mod spline;
mod synthesis;

use std::f64::consts::PI;
use std::sync::Arc;

use fearless_simd::Level;
use ndarray::{Array2, ArrayViewMut2, aview1};
use noise_hash::Seed;
use num_complex::Complex64;

pub use self::correlation::profile_correlation_deg;
use self::harmonics::Coefficients;
pub use self::harmonics::Harmonics;
pub use self::settings::{Normalization, SphereSettings};
use self::spline::{Angles, Spline, from_degrees, from_direction};
use crate::error::{Error, require, require_length};
use crate::fourier::{Transform, turn};
use crate::parallel;
use crate::spectrum::check_rms;

/// A random field over the sphere: a sum of spherical harmonics, so equally rough everywhere.
///
/// It is synthesised once, and then sampled from a spline. For the Gaussian spectrum a sample is
/// within 1e-3 of the rms from the direct sum. A NaN or infinite place gives NaN. Clones share their
/// memory.
#[derive(Clone)]
pub struct Sphere {
    settings: SphereSettings,
    unit: Arc<UnitField>,
}

/// The field at an rms of 1.
struct UnitField {
    coefficients: Coefficients,
    /// What the coefficients are to be multiplied by.
    scale: f64,
    /// The equator is `Re Σ limb[m] · exp(imλ)`.
    limb: Vec<Complex64>,
    spline: Spline,
}

impl std::fmt::Debug for Sphere {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sphere").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl Sphere {
    /// Height as a share of the radius.
    ///
    /// Degrees 0, 1 and 2 are left out. They would resize the body, move it, which a navigator
    /// cannot tell from a pointing error, and change its ellipsoid.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn relief(seed: impl Into<Seed>, settings: SphereSettings) -> Result<Self, Error> {
        Self::new(seed.into().named("relief"), 3, settings, Level::new())
    }

    /// Light and dark ground: multiply the shading by 1 plus this field. Only degree 0 is left out,
    /// and the rms is that of the whole surface. It is independent of the same seed's relief.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn albedo(seed: impl Into<Seed>, settings: SphereSettings) -> Result<Self, Error> {
        let settings = SphereSettings { normalization: Normalization::Surface, ..settings };
        Self::new(seed.into().named("albedo"), 1, settings, Level::new())
    }

    fn new(
        seed: Seed,
        lowest_degree: usize,
        settings: SphereSettings,
        level: Level,
    ) -> Result<Self, Error> {
        let variance = |degree: usize| match degree >= lowest_degree {
            true => settings
                .spectrum
                .variance((degree * (degree + 1)) as f64, settings.correlation_deg.to_radians()),
            false => 0.0,
        };
        let variances: Vec<f64> = (0..=settings.degree()?).map(variance).collect();
        let mut coefficients = Coefficients::draw(seed, &variances);
        if settings.normalization == Normalization::Limb {
            coefficients.condition_on_limb(&variances);
        }
        let modes =
            parallel::map(0..variances.len(), || (), |(), order, _| coefficients.limb_mode(order));
        let variance = match settings.normalization {
            Normalization::Limb => modes[1..].iter().map(|[a, b]| 0.5 * (a * a + b * b)).sum(),
            Normalization::Surface => coefficients.variance(),
        };
        let scale = 1.0 / variance.sqrt();
        let limb = modes.iter().map(|&[cos, sin]| scale * Complex64::new(cos, -sin)).collect();
        let spline = synthesis::synthesize(&coefficients, scale, level);
        Ok(Self { settings, unit: Arc::new(UnitField { coefficients, scale, limb, spline }) })
    }

    /// The same field at another rms, at no cost.
    ///
    /// # Errors
    ///
    /// If the rms is outside `0..=1e30`.
    pub fn with_rms(&self, rms: f64) -> Result<Self, Error> {
        check_rms(rms)?;
        Ok(Self { settings: SphereSettings { rms, ..self.settings }, unit: self.unit.clone() })
    }

    /// Its rms, its correlation length and the rest.
    pub fn settings(&self) -> SphereSettings {
        self.settings
    }

    /// Its coefficients.
    pub fn harmonics(&self) -> Harmonics<'_> {
        Harmonics {
            coefficients: &self.unit.coefficients,
            scale: self.unit.scale * self.settings.rms,
        }
    }

    /// A value that no sample is under, and one that none is over. They are a few percent wide.
    pub fn bounds(&self) -> [f32; 2] {
        self.unit.spline.bounds.map(|bound| bound * self.settings.rms as f32)
    }

    /// The field at any latitude and longitude; both wrap.
    pub fn sample(&self, latitude_deg: f64, longitude_deg: f64) -> f32 {
        let mut out = [0.0];
        self.sample_all(&[[latitude_deg, longitude_deg]], from_degrees, &mut out);
        out[0]
    }

    /// The field in a direction from the centre, which need not be a unit vector. Zero gives NaN.
    pub fn sample_toward(&self, direction: [f64; 3]) -> f32 {
        let mut out = [0.0];
        self.sample_all(&[direction], from_direction, &mut out);
        out[0]
    }

    /// [`Self::sample`] at each `[latitude, longitude]`, in degrees.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn samples_into(&self, places_deg: &[[f64; 2]], out: &mut [f32]) -> Result<(), Error> {
        require_length(places_deg.len(), out.len())?;
        self.sample_all(places_deg, from_degrees, out);
        Ok(())
    }

    /// [`Self::sample_toward`] in each direction.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn samples_toward_into(
        &self,
        directions: &[[f64; 3]],
        out: &mut [f32],
    ) -> Result<(), Error> {
        require_length(directions.len(), out.len())?;
        self.sample_all(directions, from_direction, out);
        Ok(())
    }

    fn sample_all<P: Copy>(&self, points: &[P], angles: impl Fn(P) -> Angles, out: &mut [f32]) {
        self.unit.spline.sample(points, angles, self.settings.rms as f32, out);
    }

    /// The rise per radian of arc toward the east and toward the north.
    pub fn slope(&self, latitude_deg: f64, longitude_deg: f64) -> [f64; 2] {
        let angles = from_degrees([latitude_deg, longitude_deg]);
        self.slope_at(angles, libm::sin(PI * angles[0]))
    }

    /// The slope as a vector along the surface. For relief `h`, the normal of the displaced unit
    /// sphere at the unit direction `d` is along `d − slope / (1 + h)`.
    pub fn slope_toward(&self, direction: [f64; 3]) -> [f64; 3] {
        let [x, y, z] = direction;
        let from_axis = (x * x + y * y).sqrt();
        let length = (x * x + y * y + z * z).sqrt();
        let (cos, sin) = if from_axis > 0.0 { (x / from_axis, y / from_axis) } else { (1.0, 0.0) };
        let [east, north] = self.slope_at(from_direction(direction), from_axis / length);
        let inward = north * z / length;
        [-east * sin - inward * cos, east * cos - inward * sin, north * from_axis / length]
    }

    fn slope_at(&self, [colatitude, longitude]: Angles, cos_latitude: f64) -> [f64; 2] {
        // At a pole the parallel has no length, so the slope is taken a hair away from it.
        let hair = 0.02 * self.unit.spline.step();
        let place = [colatitude.clamp(hair / PI, 1.0 - hair / PI), longitude];
        let [southward, eastward] = self.unit.spline.derivatives(place);
        [eastward / cos_latitude.max(hair), -southward].map(|rise| rise * self.settings.rms)
    }

    /// The field on the equator at a longitude, as the exact sum of its harmonics.
    pub fn limb_delta(&self, azimuth_deg: f64) -> f64 {
        let step: Complex64 = turn((azimuth_deg % 360.0).to_radians(), 1.0);
        self.settings.rms
            * self.unit.limb.iter().rfold(Complex64::ZERO, |sum, mode| sum * step + mode).re
    }

    /// [`Self::limb_delta`] at `steps + 1` even longitudes from 0° to 360°; the last is the first.
    ///
    /// # Errors
    ///
    /// If `steps` is 0 or over 2²⁴.
    pub fn limb_table(&self, steps: usize) -> Result<Vec<f64>, Error> {
        require(
            (1..=1 << 24).contains(&steps),
            "the limb's steps",
            steps as f64,
            "from 1 to 16777216",
        )?;
        let mut values = vec![Complex64::ZERO; steps];
        self.unit.limb.iter().enumerate().for_each(|(order, mode)| values[order % steps] += mode);
        Transform::inverse(steps).run(&mut values);
        Ok(values.iter().chain(&values[..1]).map(|value| value.re * self.settings.rms).collect())
    }

    /// The [measured](profile_correlation_deg) correlation length of its limb. It is shorter than the
    /// spectrum's, about 11° for 15°, since the lowest harmonics are left out. `None` at an rms of 0.
    pub fn limb_correlation_deg(&self) -> Option<f64> {
        let steps = (16 * self.unit.limb.len()).max(3600);
        profile_correlation_deg(&self.limb_table(steps).ok()?[..steps])
    }

    /// A map whose row `i` of `H` is at latitude `90° − (i + 0.5) · 180°/H`, and whose column `j` of
    /// `W` is at longitude `(j + 0.5) · 360°/W`.
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn equirectangular(&self, shape: (usize, usize)) -> Result<Array2<f32>, Error> {
        let side = shape.0.max(shape.1);
        require(side <= 16384, "a map's side", side as f64, "at most 16384 cells")?;
        let mut out = Array2::zeros(shape);
        self.equirectangular_into(out.view_mut());
        Ok(out)
    }

    /// [`Self::equirectangular`] into the caller's grid.
    pub fn equirectangular_into(&self, mut out: ArrayViewMut2<'_, f32>) {
        let (rows, columns) = out.dim();
        let longitudes: Vec<f64> =
            (0..columns).map(|column| (column as f64 + 0.5) * 360.0 / columns as f64).collect();
        parallel::map(
            out.outer_iter_mut(),
            || vec![0.0; columns],
            |values, row, mut out| {
                let latitude = 90.0 - (row as f64 + 0.5) * 180.0 / rows as f64;
                self.sample_all(
                    &longitudes,
                    |longitude| from_degrees([latitude, longitude]),
                    values,
                );
                out.assign(&aview1(values));
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plainest_vectors_agree_with_the_widest() {
        let settings =
            SphereSettings { rms: 1.0, correlation_deg: 2.0, ..SphereSettings::default() };
        let map = |level| {
            Sphere::new(Seed::new(1), 3, settings, level)
                .unwrap()
                .equirectangular((90, 77))
                .unwrap()
        };
        assert!(
            (map(Level::baseline()) - map(Level::new())).iter().all(|error| error.abs() < 1e-5)
        );
    }
}
