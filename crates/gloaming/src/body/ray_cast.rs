//! Where lines of sight first meet the ground. The semi-axes are divided out of every length.
//!
//! Each line steps as far as the steepest slope allows until it is under the ground, and then closes in
//! by false position. All advance together, so that the heights are sampled in bulk.

use super::shape::Shape;
use super::vector::{Vector, dot, length, moved};

const ON_THE_GROUND: f64 = 2e-7;
const MOST_REFINEMENTS: u8 = 12;

struct Ray {
    index: usize,
    /// Its point nearest to the centre, and its unit direction toward the camera.
    nearest: Vector,
    back: Vector,
    /// How far from that point it is to be probed next.
    next: f64,
    above: Probe,
    under: Option<Probe>,
    refinements: u8,
}

#[derive(Clone, Copy)]
struct Probe {
    along: f64,
    altitude: f64,
}

enum Outcome {
    Hit(Vector),
    Miss,
    GoOn,
}

/// Each line is a point on it and its direction toward the camera. No step is under `least_step`.
pub(super) fn first_hits(
    shape: &Shape,
    lines: &[[Vector; 2]],
    least_step: f64,
) -> Vec<Option<Vector>> {
    let outer = shape.radii[1];
    let start = |(index, &[point, back]): (usize, &[Vector; 2])| {
        let nearest = moved(point, -dot(point, back), back);
        let next = (outer * outer - dot(nearest, nearest)).sqrt();
        let above = Probe { along: next, altitude: f64::MAX };
        (next > 0.0).then_some(Ray {
            index,
            nearest,
            back,
            next,
            above,
            under: None,
            refinements: 0,
        })
    };
    let mut rays: Vec<Ray> = lines.iter().enumerate().filter_map(start).collect();
    let mut hits = vec![None; lines.len()];
    while !rays.is_empty() {
        let points: Vec<Vector> = rays.iter().map(|ray| ray.at(ray.next)).collect();
        let mut heights = shape.heights(&points).into_iter();
        rays.retain_mut(|ray| {
            let height = heights.next().expect("each ray was probed");
            let outcome = ray.advance(shape, height.into(), least_step);
            if let Outcome::Hit(point) = outcome {
                hits[ray.index] = Some(point);
            }
            matches!(outcome, Outcome::GoOn)
        });
    }
    hits
}

impl Ray {
    fn at(&self, along: f64) -> Vector {
        moved(self.nearest, along, self.back)
    }

    fn advance(&mut self, shape: &Shape, height: f64, least_step: f64) -> Outcome {
        let radius = length(self.at(self.next));
        let probe = Probe { along: self.next, altitude: radius - 1.0 - height };
        if probe.altitude.abs() < ON_THE_GROUND || self.refinements == MOST_REFINEMENTS {
            return Outcome::Hit(self.at(probe.along));
        }
        if probe.altitude < 0.0 {
            self.under = Some(probe);
        } else {
            self.above = probe;
        }
        if let Some(under) = self.under {
            // Every third step halves the bracket, in case the others only creep up on one side.
            self.refinements += 1;
            let falsely = under.altitude / (under.altitude - self.above.altitude);
            let share = if self.refinements.is_multiple_of(3) { 0.5 } else { falsely };
            self.next = under.along + (self.above.along - under.along) * share;
            return Outcome::GoOn;
        }
        let fastest_descent =
            (probe.along.abs() + shape.steepest * length(self.nearest) / radius) / radius;
        self.next -= (probe.altitude / fastest_descent).clamp(least_step, 0.5);
        let has_left = probe.along <= 0.0 && radius >= shape.radii[1];
        if has_left || probe.altitude.is_nan() { Outcome::Miss } else { Outcome::GoOn }
    }
}
