//! Sweeping a whole body along meridians about an axis.
//!
//! Rays along the axis stay in the planes of its meridians, so each meridian is a flat problem of
//! its own. An ellipsoid is a sphere once every coordinate is divided by its semi-axis, and that
//! keeps straight lines straight.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::error::{Error, require, require_direction};
use crate::meridians::Meridians;
use crate::parallel;
use crate::region::Region;
use crate::shadow_map::{ShadowMap, Strip};
use crate::sun::Disc;
use crate::vector::{Vector, length, normalized};

/// Those of a whole body at steps of 0.02°.
const MOST_SAMPLES: usize = 2 * 9000 * 9001;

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
    /// map of the whole body takes 260 kB over the square of it: 4 MB by default. One that would take
    /// over 650 MB is made coarser.
    ///
    /// # Errors
    ///
    /// If it is outside 0.005° to 10°.
    pub fn with_resolution_deg(self, step: f64) -> Result<Self, Error> {
        require(
            (0.005..=10.0).contains(&step),
            "the resolution",
            step,
            "from 0.005 to 10 degrees",
        )?;
        Ok(Self { steps: libm::ceil(180.0 / step) as usize, ..self })
    }

    /// Where the sun shines, for a direction toward it of any length and its diameter as seen.
    ///
    /// # Errors
    ///
    /// If the direction is zero or not finite, or the diameter is outside 0° to 30°.
    pub fn shadows(&self, toward_sun: [f64; 3], sun_diameter_deg: f64) -> Result<ShadowMap, Error> {
        self.shadows_in(Region::WHOLE, toward_sun, sun_diameter_deg)
    }

    /// [`Self::shadows`] for one region, at a cost that follows the part of it where shadows can fall.
    /// Outside the region, the map's values mean nothing.
    ///
    /// # Errors
    ///
    /// As [`Self::shadows`], or if the region is out of range.
    pub fn shadows_in(
        &self,
        region: Region,
        toward_sun: [f64; 3],
        sun_diameter_deg: f64,
    ) -> Result<ShadowMap, Error> {
        region.check()?;
        let disc = Disc::new(sun_diameter_deg)?;
        // Dividing by the semi-axes also changes small angles, by a factor for each meridian.
        let sun_length = length(self.divided(normalized(toward_sun)));
        let sun_radius = libm::atan(libm::tan(disc.radius.into()) * self.elongation());

        let mut steps = self.steps;
        loop {
            let meridians = self.meridians(toward_sun, steps)?;
            let ranges = region.steps(&meridians, sun_radius);
            let samples: usize = ranges.iter().map(Range::len).sum();
            if samples > MOST_SAMPLES {
                steps = (steps as f64 * libm::sqrt(MOST_SAMPLES as f64 / samples as f64)) as usize;
                continue;
            }
            let mut strips: Vec<_> = ranges
                .iter()
                .map(|range| Strip { first: range.start, clearances: Vec::new() })
                .collect();
            self.for_each_meridian(
                &meridians,
                ranges.into_iter().zip(&mut strips),
                |outward, profile, strip| {
                    strip.clearances =
                        clearances(profile, (sun_length / length(self.divided(outward))) as f32);
                },
            );
            return Ok(ShadowMap::new(meridians.frame, strips, disc));
        }
    }

    fn elongation(&self) -> f64 {
        self.semi_axes.into_iter().fold(0.0, f64::max)
            / self.semi_axes.into_iter().fold(f64::MAX, f64::min)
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
        let meridians = self.meridians(toward_observer, self.steps)?;
        let mut points = vec![[0.0; 3]; 2 * self.steps];
        let whole = points.iter_mut().map(|point| (0..self.steps + 1, point));
        self.for_each_meridian(&meridians, whole, |outward, profile, point| {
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

    fn meridians(&self, axis: Vector, steps: usize) -> Result<Meridians, Error> {
        require_direction(axis)?;
        Ok(Meridians::new(normalized(self.divided(normalized(axis))), steps))
    }

    /// Calls `work` with each meridian's direction away from the axis, its profile over some steps as
    /// distances from the axis and along it, and its own one of `outs`.
    fn for_each_meridian<T: Send>(
        &self,
        meridians: &Meridians,
        outs: impl Iterator<Item = (Range<usize>, T)>,
        work: impl Fn(Vector, &[[f64; 2]], T) + Sync + Send,
    ) {
        parallel::for_each(outs.enumerate(), |(meridian, (steps, out))| {
            let outward = meridians.outward(meridian);
            let pole = meridians.frame[2];
            let turns = &meridians.turns[steps];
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

/// The sine of the sun's angle above each point's horizon, times `scale`.
///
/// A point is lit if it is farther from the axis than all before it. Its horizon, which says by how
/// much, is the corner before it on the convex hull of the profile so far.
fn clearances(profile: &[[f64; 2]], scale: f32) -> Vec<f32> {
    let sine = |from: [f64; 2], to: [f64; 2]| {
        let outward = (to[0] - from[0]) as f32;
        let sunward = (from[1] - to[1]) as f32;
        outward / crate::math::sqrt(outward * outward + sunward * sunward + f32::MIN_POSITIVE)
    };
    let mut hull = Vec::with_capacity(profile.len());
    hull.extend(profile.first());
    let mut out = vec![scale; profile.len()];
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
    out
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
