//! The ground of a body, with the semi-axes divided out, so that it is a bumpy unit sphere.

use noise_hash::Seed;
use spectral_relief::Sphere;

use super::craters::Craters;
use super::{BodySettings, Vector, dot, normalized};
use crate::error::{Error, require};

#[derive(Debug)]
pub(super) struct Surface {
    pub relief: Sphere,
    albedo: Option<Sphere>,
    craters: Option<Craters>,
    /// Fine enough for the shortest waves, but not much finer than a pixel.
    pub resolution_deg: f64,
    outer_radius: f64,
    steepest: f64,
}

/// A line of sight, which is above the ground at `above` and, once it has hit, under it at `under`.
#[derive(Clone, Copy)]
struct Ray {
    index: usize,
    place: [f64; 2],
    next_z: f64,
    above: Probe,
    under: Option<Probe>,
    nearest: Probe,
    refinements: u8,
}

#[derive(Clone, Copy)]
struct Probe {
    z: f64,
    /// Over the ground.
    altitude: f64,
}

impl Surface {
    pub fn new(seed: u64, settings: &BodySettings) -> Result<Self, Error> {
        let relief = Sphere::relief(seed, settings.relief)?;
        let [lowest, highest] = relief.bounds().map(f64::from);
        require(lowest > -0.8, "the relief's lowest point", lowest, "over -0.8; lower the rms")?;
        let radius_px = settings.largest_radius_px();
        let craters = (settings.craters > 0)
            .then(|| Craters::new(Seed::new(seed).named("craters"), settings.craters, radius_px));

        let waves = if settings.relief.rms > 0.0 { relief.harmonics().max_degree() } else { 1 };
        let needed_deg = if craters.is_some() { 0.0 } else { 360.0 / (8 * waves) as f64 };
        let mut stream = Seed::new(0).stream([0]);
        let slopes = (0..2000)
            .map(|_| relief.slope_toward([(); 3].map(|()| f64::from(stream.next_unit()) - 0.5)));
        Ok(Self {
            albedo: (settings.albedo.rms > 0.0)
                .then(|| Sphere::albedo(seed, settings.albedo))
                .transpose()?,
            resolution_deg: needed_deg.max((0.7 / radius_px).to_degrees()).clamp(0.03, 0.25),
            outer_radius: 1.0 + highest + craters.as_ref().map_or(0.0, |craters| craters.highest),
            steepest: slopes.map(|slope| dot(slope, slope).sqrt()).fold(0.0, f64::max)
                + f64::from(craters.is_some()) * 0.5,
            relief,
            craters,
        })
    }

    pub fn heights_into(&self, directions: &[Vector], out: &mut [f32]) {
        self.relief
            .samples_toward_into(directions, out)
            .expect("there is a height for each direction");
        if let Some(craters) = &self.craters {
            directions
                .iter()
                .zip(out)
                .for_each(|(&direction, height)| *height += craters.height(direction));
        }
    }

    /// Not of unit length.
    pub fn normals(&self, points: &[Vector]) -> Vec<Vector> {
        let normal = |&point: &Vector| {
            let (up, radius) = (normalized(point), dot(point, point).sqrt());
            let of_craters = self.craters.as_ref().map_or([0.0; 3], |craters| craters.slope(up));
            let of_relief = self.relief.slope_toward(up);
            [0, 1, 2].map(|i| up[i] - (of_relief[i] + of_craters[i]) / radius)
        };
        points.iter().map(normal).collect()
    }

    pub fn albedos(&self, points: &[Vector]) -> Vec<f32> {
        let mut fields = vec![0.0; points.len()];
        if let Some(albedo) = &self.albedo {
            albedo
                .samples_toward_into(points, &mut fields)
                .expect("there is a value for each point");
        }
        let fresh = |point| self.craters.as_ref().map_or(0.0, |craters| craters.freshness(point));
        fields
            .into_iter()
            .zip(points)
            .map(|(field, &point)| (1.0 + field).max(0.0) * (1.0 + fresh(point)))
            .collect()
    }

    /// Where lines of sight first meet the ground, or come nearest to it if they only graze.
    ///
    /// Each steps as far as the steepest slope allows, until it is under the ground, and then closes
    /// in by false position. All advance together, so that the heights are sampled in bulk.
    pub fn first_hits(&self, places: impl Iterator<Item = [f64; 2]>) -> Vec<Vector> {
        let start = |(index, [x, y]): (usize, [f64; 2])| {
            let next_z = (self.outer_radius * self.outer_radius - x * x - y * y).max(0.0).sqrt();
            let above = Probe { z: next_z, altitude: f64::MAX };
            Ray { index, place: [x, y], next_z, above, under: None, nearest: above, refinements: 0 }
        };
        let mut rays: Vec<Ray> = places.enumerate().map(start).collect();
        let (mut hits, mut points, mut heights) =
            (vec![[0.0; 3]; rays.len()], Vec::new(), Vec::new());
        while !rays.is_empty() {
            points.clear();
            points.extend(rays.iter().map(|ray| [ray.place[0], ray.place[1], ray.next_z]));
            heights.resize(points.len(), 0.0);
            self.heights_into(&points, &mut heights);
            let mut probed = points.iter().zip(&heights);
            rays.retain_mut(|ray| {
                let (&point, &height) = probed.next().expect("each ray was probed");
                let hit = self.advance(ray, dot(point, point).sqrt(), height.into());
                hit.inspect(|&z| hits[ray.index] = [point[0], point[1], z]).is_none()
            });
        }
        hits
    }

    /// The depth of the hit, once it is known.
    fn advance(&self, ray: &mut Ray, radius: f64, height: f64) -> Option<f64> {
        let probe = Probe { z: ray.next_z, altitude: radius - 1.0 - height };
        if probe.altitude.abs() < 3e-7 || probe.altitude.is_nan() {
            return Some(probe.z);
        }
        if probe.altitude < 0.0 {
            ray.under = Some(probe)
        } else {
            ray.above = probe
        }
        if let Some(under) = ray.under {
            ray.next_z = under.z
                + (ray.above.z - under.z) * under.altitude / (under.altitude - ray.above.altitude);
            ray.refinements += 1;
            return (ray.refinements > 4).then_some(ray.next_z);
        }
        if probe.altitude < ray.nearest.altitude {
            ray.nearest = probe;
        }
        let from_axis = (ray.place[0] * ray.place[0] + ray.place[1] * ray.place[1]).sqrt();
        let fastest_descent = (probe.z.abs() + self.steepest * from_axis / radius) / radius;
        ray.next_z -=
            (probe.altitude / fastest_descent).clamp(self.resolution_deg.to_radians(), 0.5);
        (probe.z <= 0.0 && radius >= self.outer_radius).then_some(ray.nearest.z)
    }
}
