//! Horizons: each ray keeps the upper convex hull of the ground that it has crossed, since only a
//! corner of that hull can be anyone's horizon (Dozier, Bruno and Downey 1981; Timonen and
//! Westerholm 2010).
//!
//! Curvature costs nothing. With `G = H − s²/2R` at the distance `s` along a ray, the rule's
//! `(H − H₀ − d²/2R) / d` equals `(G − G₀) / d − s₀/R`, so the hull of `G` serves every cell.

use alloc::{vec, vec::Vec};

use super::{Caster, Step};
use crate::math::{blend, higher};

/// The corners at the near end of a hull that are looked at together.
const GLANCE: usize = 4;

#[derive(Clone, Copy)]
struct Corner {
    distance: f64,
    lowered: f64,
}

#[derive(Clone)]
struct Ray {
    /// It starts with blanks of NaN, over which nothing is seen.
    hull: Vec<Corner>,
    distance: f64,
}

/// Gives each cell what `measure` makes of the tangent of its horizon.
#[derive(Clone)]
pub(crate) struct Hulls<M> {
    curvature: f64,
    measure: M,
    rays: Vec<Ray>,
}

impl<M> Hulls<M> {
    pub fn new(curvature: f64, measure: M) -> Self {
        Self { curvature, measure, rays: Vec::new() }
    }
}

impl Corner {
    #[inline(always)]
    fn new(distance: f64, height: f32, curvature: f64) -> Self {
        Self { distance, lowered: f64::from(height) - 0.5 * curvature * distance * distance }
    }

    /// Whether, seen from here, `far` stands at least as high as `near`.
    #[inline(always)]
    fn sees_over(self, near: Self, far: Self) -> bool {
        (far.lowered - self.lowered) * (self.distance - near.distance)
            >= (near.lowered - self.lowered) * (self.distance - far.distance)
    }
}

impl Default for Ray {
    fn default() -> Self {
        Self {
            hull: vec![Corner { distance: f64::NAN, lowered: f64::NAN }; GLANCE + 1],
            distance: 0.0,
        }
    }
}

impl Ray {
    /// The index of the corner that stands highest as seen from `eye`.
    ///
    /// Corners rise in view up to that one, and then fall. It is nearly always one of the last few,
    /// which are counted without a branch; strides that double find it when it is not.
    #[inline(always)]
    fn horizon(&self, eye: Corner) -> usize {
        let hull = &self.hull[..];
        let last: &[Corner; GLANCE + 1] = hull.last_chunk().expect("the blanks are never removed");
        let passed: usize =
            (0..GLANCE).map(|i| usize::from(eye.sees_over(last[i + 1], last[i]))).sum();
        let (mut best, mut stride) = (hull.len() - 1 - passed, usize::from(passed == GLANCE));
        while stride > 0 {
            if best >= stride && eye.sees_over(hull[best - stride + 1], hull[best - stride]) {
                (best, stride) =
                    (best - stride, if best + 16 < hull.len() { 2 * stride } else { 1 });
            } else {
                stride /= 2;
            }
        }
        best
    }

    #[inline(always)]
    fn add(&mut self, corner: Corner) {
        self.hull.truncate(self.horizon(corner) + 1);
        self.hull.push(corner);
    }

    /// The tangent of the horizon from a height, `ahead` of the last corner; NaN with no ground.
    #[inline(always)]
    fn tangent(&self, ahead: f64, height: f32, curvature: f64) -> f32 {
        let eye = Corner::new(self.distance + ahead, height, curvature);
        let corner = self.hull[self.horizon(eye)];
        ((corner.lowered - eye.lowered) / (eye.distance - corner.distance)
            - curvature * eye.distance) as f32
    }
}

impl<M: Fn(f32) -> f32 + Clone + Sync> Caster for Hulls<M> {
    fn start(&mut self, rays: usize) {
        self.rays = vec![Ray::default(); rays];
    }

    #[inline(always)]
    fn step(&mut self, step: &Step<'_, '_>, out: &mut [f32]) {
        let (&Step { course, line, first_ray, .. }, curvature) = (step, self.curvature);
        let (back_one, back_two) = (line.saturating_sub(1), line.saturating_sub(2));
        for ((ray, &ground), index) in self.rays.iter_mut().zip(step.behind).zip(first_ray..) {
            ray.distance += course.length_of_ray(back_two, index);
            if !ground.is_nan() {
                ray.add(Corner::new(ray.distance, ground, curvature));
            }
        }
        for (i, cell) in step.cells.clone().enumerate() {
            let ((ray, share), height) = (course.ray_before(line, cell), step.heights[i]);
            let (last, ray) = (course.length(line, cell), (ray - first_ray) as usize);
            let ahead = last + course.length(back_one, cell);
            let mut far = self.rays[ray].tangent(ahead, height, curvature);
            if share > 0.0 {
                far = blend(far, self.rays[ray + 1].tangent(ahead, height, curvature), share);
            }
            let near = (step.near[i] - height) / last as f32 - (0.5 * curvature * last) as f32;
            out[i] = higher(higher(far, near), f32::NEG_INFINITY) + 0.0 * height;
        }
        for out in out {
            *out = (self.measure)(*out);
        }
    }
}
