//! From coefficients to the control points of a cubic B-spline over the sphere.
//!
//! The Legendre sums are the costly part, so they are made on the fewest rings that determine the
//! field. Followed over the poles and back, an order's sum is a Fourier series in colatitude. One
//! pair of transforms doubles the rings, and undoes the spline's smoothing on the way.

use std::f64::consts::{PI, TAU};

use fearless_simd::Level;
use ndarray::{Array2, s};
use num_complex::Complex32;
use rustfft::FftDirection;

use super::harmonics::Coefficients;
use super::legendre::Rings;
use super::spline::{MARGIN, Spline};
use crate::fourier::{self, Transform, turn};

/// A field of a few low degrees has much of its variance in the highest, and needs a finer grid.
const FEWEST_RINGS: usize = 64;

/// How much a cubic B-spline damps a wave that turns by this angle from one point to the next.
///
/// Undoing this halves the largest error, beside making the spline pass through its samples.
fn damping(radians_per_point: f64) -> f64 {
    let half = 0.5 * radians_per_point;
    let sinc = if half > 0.0 { libm::sin(half) / half } else { 1.0 };
    sinc * sinc * sinc * sinc
}

/// The least even count from `least` up whose transform is fast.
fn fast_length(least: usize) -> usize {
    let is_smooth = |count: &usize| {
        let without = |rest: usize, prime| {
            std::iter::successors(Some(rest), |n| (n % prime == 0).then(|| n / prime)).last()
        };
        [2, 3, 5, 7].into_iter().try_fold(*count, without) == Some(1)
    };
    (least.next_multiple_of(8)..).step_by(8).find(is_smooth).expect("powers of two go on")
}

#[derive(Clone)]
struct Worker {
    rings: Rings,
    forward: Transform<f32>,
    inverse: Transform<f32>,
    coarse: Vec<Complex32>,
    fine: Vec<Complex32>,
}

/// The spline of the field times `scale`, with at least four points to the shortest wave.
pub(super) fn synthesize(coefficients: &Coefficients, scale: f64, level: Level) -> Spline {
    let orders = coefficients.max_degree() + 1;
    let rings = fast_length(orders.max(FEWEST_RINGS));
    let (rows, columns) = (2 * rings, 4 * rings);
    let worker = Worker {
        rings: Rings::new(
            level,
            (0..rings / 2).map(|ring| PI * (ring as f64 + 0.5) / rings as f64),
        ),
        forward: Transform::new(2 * rings, FftDirection::Forward),
        inverse: Transform::inverse(2 * rows),
        coarse: vec![Complex32::ZERO; 2 * rings],
        fine: vec![Complex32::ZERO; 2 * rows],
    };
    // The first fine ring lies a quarter of a coarse step nearer the pole than the first coarse one.
    let refine = |wave: usize| {
        let per_row = PI * wave as f64 / rows as f64;
        turn(-0.5 * per_row, 0.25 / (rings as f64 * damping(per_row)))
    };
    let refine: Vec<Complex32> = (0..orders).map(refine).collect();

    let mut points = Array2::zeros((rows + 2 * MARGIN, columns + 2 * MARGIN));
    let mut inner = points.slice_mut(s![MARGIN..MARGIN + rows, MARGIN..MARGIN + columns]);
    fourier::fill_modes(
        inner.view_mut(),
        orders,
        || worker.clone(),
        |worker, modes, lines| {
            worker.rings.start_at(modes.start);
            for (two_orders, two_lines) in
                coefficients.orders[modes].chunks(2).zip(lines.chunks_mut(2))
            {
                worker.sum_on_rings(two_orders, scale);
                worker.double_rings(&refine, two_lines);
            }
        },
    );
    let factors =
        (0..orders).map(|order| turn(0.0, 1.0 / damping(TAU * order as f64 / columns as f64)));
    fourier::sum_rows(inner, &factors.collect::<Vec<_>>(), &Transform::inverse(columns));
    Spline::new(points, level)
}

impl Worker {
    /// Past a pole an even order repeats itself and an odd one turns its sign. So one of each can
    /// share a transform, and be told apart afterward.
    fn sum_on_rings(&mut self, two_orders: &[Vec<[f64; 2]>], scale: f64) {
        let rings = self.coarse.len() / 2;
        self.coarse.fill(Complex32::ZERO);
        for (coefficients, far_side) in two_orders.iter().zip([1.0, -1.0]) {
            self.rings.sum(coefficients);
            let [even_cos, even_sin, odd_cos, odd_sin] = &self.rings.sums;
            for ring in 0..rings / 2 {
                for (index, hemisphere) in [(ring, 1.0), (rings - 1 - ring, -1.0)] {
                    let cos = even_cos[ring] + hemisphere * odd_cos[ring];
                    let sin = even_sin[ring] + hemisphere * odd_sin[ring];
                    let value = Complex32::new(narrowed(scale * cos), narrowed(-scale * sin));
                    self.coarse[index] += value;
                    self.coarse[2 * rings - 1 - index] += value * far_side;
                }
            }
        }
    }

    fn double_rings(&mut self, refine: &[Complex32], two_lines: &mut [&mut [Complex32]]) {
        self.forward.run(&mut self.coarse);
        self.fine.fill(Complex32::ZERO);
        for ((fine, coarse), factor) in self.fine.iter_mut().zip(&self.coarse).zip(refine) {
            *fine = coarse * factor;
        }
        for ((fine, coarse), factor) in
            self.fine.iter_mut().rev().zip(self.coarse.iter().rev()).zip(&refine[1..])
        {
            *fine = coarse * factor.conj();
        }
        self.inverse.run(&mut self.fine);
        for (line, far_side) in two_lines.iter_mut().zip([1.0, -1.0]) {
            for ((out, near), far) in line.iter_mut().zip(&self.fine).zip(self.fine.iter().rev()) {
                *out = near + far * far_side;
            }
        }
    }
}

/// Values too small to matter become 0, since many processors are slow on subnormal numbers.
fn narrowed(value: f64) -> f32 {
    if value.abs() < 1e-20 { 0.0 } else { value as f32 }
}
