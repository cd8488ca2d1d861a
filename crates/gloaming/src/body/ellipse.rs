use std::f64::consts::{FRAC_PI_2, TAU};

type Matrix = [[f64; 2]; 2];

/// The points `centre + stretch · u`, for every unit vector `u`.
#[derive(Clone, Copy)]
pub(super) struct Ellipse {
    pub centre: [f64; 2],
    stretch: Matrix,
}

impl Ellipse {
    /// The one whose distances from the origin, at even angles, differ from these in no harmonic up
    /// to 2. Those harmonics of the difference are, to first order, the change of its size, its centre
    /// and its stretch, so each round corrects it by them.
    pub fn through(distances: &[f64]) -> Self {
        const ROUNDS: usize = 24;
        let count = distances.len() as f64;
        let mut ellipse = Self { centre: [0.0; 2], stretch: [[0.0; 2]; 2] };
        let units: Vec<(f64, f64)> =
            (0..distances.len()).map(|i| libm::sincos(TAU * i as f64 / count)).collect();
        for round in 0..ROUNDS {
            let last = ellipse;
            for (distance, &(sin, cos)) in distances.iter().zip(&units) {
                let known = if round == 0 { 0.0 } else { last.distance([cos, sin]) };
                // The first round finds only a circle, which is sure to hold the origin.
                let miss = (distance - known) / count;
                let higher = if round == 0 { 0.0 } else { 2.0 * miss };
                let along = higher * (cos * cos - sin * sin);
                let aslant = higher * 2.0 * sin * cos;
                ellipse.centre[0] += higher * cos;
                ellipse.centre[1] += higher * sin;
                ellipse.stretch[0][0] += miss + along;
                ellipse.stretch[1][1] += miss - along;
                ellipse.stretch[0][1] += aslant;
                ellipse.stretch[1][0] += aslant;
            }
        }
        ellipse
    }

    /// From the origin, along a unit vector.
    fn distance(&self, direction: [f64; 2]) -> f64 {
        let [[a, b], [c, d]] = self.stretch;
        let inverse = [[d, -b], [-c, a]].map(|row| row.map(|x| x / (a * d - b * c)));
        let along = apply(inverse, direction);
        let centre = apply(inverse, self.centre);
        let square = dot(along, along);
        let toward = dot(along, centre);
        (toward + (toward * toward + square * (1.0 - dot(centre, centre))).max(0.0).sqrt()) / square
    }

    pub fn mapped(self, matrix: Matrix) -> Self {
        let [[a, b], [c, d]] = self.stretch;
        let stretch = matrix.map(|row| [dot(row, [a, c]), dot(row, [b, d])]);
        Self { centre: apply(matrix, self.centre), stretch }
    }

    /// Its semi-axes nearer to x and to y, and the radians by which they are turned from x toward y.
    pub fn axes(&self) -> ([f64; 2], f64) {
        let [xs, ys] = self.stretch;
        let (xx, xy, yy) = (dot(xs, xs), dot(xs, ys), dot(ys, ys));
        let is_circle = libm::hypot(2.0 * xy, xx - yy) < 1e-9 * xx;
        let longest = if is_circle { 0.0 } else { 0.5 * libm::atan2(2.0 * xy, xx - yy) };
        let tilt = libm::remainder(longest, FRAC_PI_2);
        let radius = |angle: f64| {
            let (sin, cos) = libm::sincos(angle);
            (xx * cos * cos + 2.0 * xy * sin * cos + yy * sin * sin).sqrt()
        };
        ([radius(tilt), radius(tilt + FRAC_PI_2)], tilt)
    }
}

fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn apply(matrix: Matrix, vector: [f64; 2]) -> [f64; 2] {
    matrix.map(|row| dot(row, vector))
}
