//! Sweeping a whole body along meridians about an axis.
//!
//! Rays along the axis stay in the planes of its meridians, so each meridian is a flat problem of
//! its own. An ellipsoid is a sphere once every coordinate is divided by its semi-axis, and that
//! keeps straight lines straight.

use alloc::{vec, vec::Vec};
use core::f64::consts::PI;

use crate::error::{Error, require};
use crate::parallel;
use crate::shadow_map::ShadowMap;
use crate::sun::Disc;
use crate::vector::{Vector, cross, length, normalized};

/// A sphere or an ellipsoid with relief.
///
/// In the unit direction `d`, its surface is at `semi_axes · d · (1 + h)`, axis by axis. The function
/// `heights` fills in `h` for a slice of unit directions; it is asked for one meridian at a time.
/// An `h` that is not finite counts as 0, and one under −1 as −1.
///
/// ```
/// use terminator_march::Body;
///
/// // A smooth moon with a 1% plateau that begins 3° past the terminator.
/// let moon = Body::new([1.0; 3], |directions: &[[f64; 3]], heights: &mut [f32]| {
///     for ([x, _, _], height) in directions.iter().zip(heights) {
///         *height = if *x < -0.052 { 0.01 } else { 0.0 };
///     }
/// })?;
/// let shadows = moon.shadows([1.0, 0.0, 0.0], 0.0)?;
/// assert_eq!(shadows.sunlit([-0.02, 0.0, 1.0]), 0.0);
/// assert_eq!(shadows.sunlit([0.02, 0.0, 1.0]), 1.0);
/// # Ok::<(), terminator_march::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Body<F> {
    semi_axes: Vector,
    heights: F,
    /// From pole to pole. There are twice as many meridians.
    steps: usize,
}

impl<F: Fn(&[[f64; 3]], &mut [f32]) + Sync> Body<F> {
    /// A body that is looked at every quarter of a degree.
    ///
    /// # Errors
    ///
    /// If a semi-axis is outside `1e-12..=1e12`.
    pub fn new(semi_axes: [f64; 3], heights: F) -> Result<Self, Error> {
        for length in semi_axes {
            require((1e-12..=1e12).contains(&length), "a semi-axis", length, "from 1e-12 to 1e12")?;
        }
        Ok(Self { semi_axes, heights, steps: 720 })
    }

    /// The angle between samples. An eighth of the relief's shortest wavelength is enough. A shadow
    /// map takes 260 kB over the square of it: 4 MB by default.
    ///
    /// # Errors
    ///
    /// If it is outside 0.02° to 10°.
    pub fn with_resolution_deg(self, step: f64) -> Result<Self, Error> {
        require((0.02..=10.0).contains(&step), "the resolution", step, "from 0.02 to 10 degrees")?;
        Ok(Self { steps: libm::ceil(180.0 / step) as usize, ..self })
    }

    /// Where the sun shines, for a direction toward it of any length and its diameter as seen.
    ///
    /// # Errors
    ///
    /// If the direction is zero or not finite, or the diameter is outside 0° to 30°.
    pub fn shadows(&self, toward_sun: [f64; 3], sun_diameter_deg: f64) -> Result<ShadowMap, Error> {
        let (disc, meridians) = (Disc::new(sun_diameter_deg)?, self.meridians(toward_sun)?);
        let mut clearances = vec![0.0; 2 * self.steps * (self.steps + 1)];
        // Dividing by the semi-axes also changes small angles, by a factor for each meridian.
        let sun_length = length(self.divided(normalized(toward_sun)));
        self.for_each_meridian(
            &meridians,
            clearances.chunks_mut(self.steps + 1),
            |outward, profile, out| {
                fill_clearances(profile, (sun_length / length(self.divided(outward))) as f32, out);
            },
        );
        Ok(ShadowMap::new(meridians.frame, self.steps, clearances, disc))
    }

    /// The points of the surface that form its outline for a distant observer, one for each
    /// meridian, anticlockwise as seen. Hills before and behind the limb stand out of it, so it
    /// lies outside the profile of the limb itself.
    ///
    /// Seen from +z, point `k` of `n` is at the longitude `k · 360°/n` from x toward y.
    ///
    /// # Errors
    ///
    /// If the direction is zero or not finite.
    pub fn outline(&self, toward_observer: [f64; 3]) -> Result<Vec<[f64; 3]>, Error> {
        let (meridians, mut points) =
            (self.meridians(toward_observer)?, vec![[0.0; 3]; 2 * self.steps]);
        self.for_each_meridian(&meridians, points.iter_mut(), |outward, profile, point| {
            let [from_axis, along] = widest(profile);
            *point = [0, 1, 2].map(|i| {
                self.semi_axes[i] * (from_axis * outward[i] + along * meridians.frame[2][i])
            });
        });
        Ok(points)
    }

    fn divided(&self, vector: Vector) -> Vector {
        [0, 1, 2].map(|i| vector[i] / self.semi_axes[i])
    }

    fn meridians(&self, axis: Vector) -> Result<Meridians, Error> {
        let size = length(axis);
        require(
            size > 0.0 && size.is_finite(),
            "the length of a direction",
            size,
            "positive and finite",
        )?;
        let pole = normalized(self.divided(normalized(axis)));
        let aside = if pole[0].abs() < 0.9 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] };
        let second = normalized(cross(pole, aside));
        let turns = (0..=self.steps).map(|step| libm::sincos(PI * step as f64 / self.steps as f64));
        Ok(Meridians { frame: [cross(second, pole), second, pole], turns: turns.collect() })
    }

    /// Calls `work` with each meridian's direction away from the axis, its profile as distances from
    /// the axis and along it, and its own one of `outs`.
    fn for_each_meridian<T: Send>(
        &self,
        Meridians { frame: [first, second, pole], turns }: &Meridians,
        outs: impl Iterator<Item = T>,
        work: impl Fn(Vector, &[[f64; 2]], T) + Sync + Send,
    ) {
        parallel::for_each(outs.enumerate(), |(meridian, out)| {
            let (sin, cos) = libm::sincos(PI * meridian as f64 / self.steps as f64);
            let outward = [0, 1, 2].map(|i| cos * first[i] + sin * second[i]);
            let direction =
                |&(sin, cos): &(f64, f64)| [0, 1, 2].map(|i| sin * outward[i] + cos * pole[i]);
            let mut heights = vec![0.0; turns.len()];
            (self.heights)(&turns.iter().map(direction).collect::<Vec<_>>(), &mut heights);
            let radius = |height: f32| {
                if height.is_finite() { (1.0 + f64::from(height)).max(0.0) } else { 1.0 }
            };
            let profile =
                turns.iter().zip(heights).map(|((sin, cos), h)| [sin * radius(h), cos * radius(h)]);
            work(outward, &profile.collect::<Vec<_>>(), out);
        });
    }
}

struct Meridians {
    /// Toward the first meridian, a quarter turn on, and along the axis.
    frame: [Vector; 3],
    /// The sine and cosine of each step from the pole.
    turns: Vec<(f64, f64)>,
}

/// The sine of the sun's angle above each point's horizon, times `scale`.
///
/// A point is lit if it is farther from the axis than all before it. Its horizon, which says by how
/// much, is the corner before it on the convex hull of the profile so far.
fn fill_clearances(profile: &[[f64; 2]], scale: f32, out: &mut [f32]) {
    let sine = |from: [f64; 2], to: [f64; 2]| {
        let (outward, sunward) = ((to[0] - from[0]) as f32, (from[1] - to[1]) as f32);
        outward / crate::math::sqrt(outward * outward + sunward * sunward + f32::MIN_POSITIVE)
    };
    let mut hull = Vec::with_capacity(profile.len());
    hull.push(profile[0]);
    out[0] = scale;
    for (step, &point) in profile.iter().enumerate().skip(1) {
        let is_hidden = |&[far, near]: &[[f64; 2]; 2]| {
            (near[0] - far[0]) * (point[1] - far[1]) >= (near[1] - far[1]) * (point[0] - far[0])
        };
        while hull.last_chunk().is_some_and(is_hidden) {
            hull.pop();
        }
        // On convex ground the horizon is the point's own tangent, which the last chord lags.
        let tangent = sine(profile[step - 1], *profile.get(step + 1).unwrap_or(&point));
        out[step] = scale * sine(hull[hull.len() - 1], point).min(tangent);
        hull.push(point);
    }
}

/// The point of a profile that is farthest from the axis, from a parabola through the best three.
fn widest(profile: &[[f64; 2]]) -> [f64; 2] {
    let best = profile.windows(3).max_by(|a, b| a[1][0].total_cmp(&b[1][0])).unwrap_or(profile);
    let parabola = |part: usize| {
        (0.5 * (best[2][part] - best[0][part]), best[2][part] + best[0][part] - 2.0 * best[1][part])
    };
    let (slope, bend) = parabola(0);
    let offset = if bend < 0.0 { (-slope / bend).clamp(-0.5, 0.5) } else { 0.0 };
    [0, 1].map(|part| best[1][part] + offset * (parabola(part).0 + 0.5 * offset * parabola(part).1))
}
