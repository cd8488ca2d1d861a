//! Horizons at any angle: each ray keeps the upper convex hull of the ground that it has crossed,
//! since only a corner of that hull can be anyone's horizon (Dozier, Bruno and Downey 1981; Timonen
//! and Westerholm 2010).
//!
//! Curvature costs nothing. With `G = H − s²/2R` at the distance `s` along a ray, the rule's
//! `(H − H₀ − d²/2R) / d` equals `(G − G₀) / d − s₀/R`, so the hull of `G` serves every cell.

use alloc::{vec, vec::Vec};

use fearless_simd::Simd;

use super::memory::{Arrival, GROUP, Memory};

/// A search goes back this many corners one by one, and then doubles its stride. Most end sooner, and
/// galloping would overshoot them.
const GALLOP_AFTER: usize = 16;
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

pub(crate) struct Hulls {
    curvature: f64,
    rays: Vec<Ray>,
}

impl Hulls {
    pub(super) fn new(groups: usize, curvature: f64) -> Self {
        Self { curvature, rays: vec![Ray::default(); groups * GROUP] }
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
    /// which are counted without a branch; a galloping search finds it when it is not.
    #[inline(always)]
    fn horizon(&self, eye: Corner) -> usize {
        let hull = &self.hull[..];
        let last: &[Corner; GLANCE + 1] = hull.last_chunk().expect("the blanks are never removed");
        let passed: usize =
            (0..GLANCE).map(|i| usize::from(eye.sees_over(last[i + 1], last[i]))).sum();
        let mut best = hull.len() - 1 - passed;
        let mut stride = usize::from(passed == GLANCE);
        while stride > 0 {
            if best >= stride && eye.sees_over(hull[best - stride + 1], hull[best - stride]) {
                let is_far_back = best + GALLOP_AFTER < hull.len();
                best -= stride;
                stride = if is_far_back { 2 * stride } else { 1 };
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

    /// The tangent and the distance of the horizon from a height, `ahead` of the last corner; NaN
    /// with no ground.
    #[inline(always)]
    fn look_back(&self, ahead: f64, height: f32, curvature: f64) -> [f32; 2] {
        let eye = Corner::new(self.distance + ahead, height, curvature);
        let corner = self.hull[self.horizon(eye)];
        let distance = eye.distance - corner.distance;
        let tangent = (corner.lowered - eye.lowered) / distance - curvature * eye.distance;
        [tangent as f32, distance as f32]
    }
}

impl Memory for Hulls {
    fn forget(&mut self, group: usize) {
        self.rays[group * GROUP..][..GROUP]
            .iter_mut()
            .for_each(|ray| ray.hull.truncate(GLANCE + 1));
    }

    #[inline(always)]
    fn arrive<S: Simd>(
        &mut self,
        _: S,
        arrival: &Arrival<'_>,
        tangents: &mut [f32],
        distances: &mut [f32],
    ) {
        for index in arrival.groups.start * GROUP..arrival.groups.end * GROUP {
            let ray = &mut self.rays[index];
            ray.distance += f64::from(arrival.step.of(index as f32));
            let ground = arrival.ground[index];
            if !ground.is_nan() {
                ray.add(Corner::new(ray.distance, ground, self.curvature));
            }
            let lead = arrival.lead.of(index as f32).into();
            [tangents[index], distances[index]] =
                ray.look_back(lead, arrival.eye[index] + arrival.eye_height, self.curvature);
        }
    }
}
