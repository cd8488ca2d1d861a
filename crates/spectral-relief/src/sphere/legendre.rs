//! The sum over degrees of one order's harmonics, on many rings of latitude at once.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::harmonics::{coupling, sectoral};

/// Rings are padded to a multiple of every block size.
const PADDING: usize = 48;
/// Near the poles `Pₘₘ` is far under the smallest `f64`, and yet grows to matter at high degrees.
/// So a value is kept as `v · SMALL^exponent`, and is rescaled when `v` passes `LARGE`.
const SMALL: f64 = f64::from_bits((1023 - SMALL_BITS as u64) << 52);
const SMALL_BITS: f64 = 500.0;
const LARGE: f64 = 1e12;
/// Pairs of degrees between rescalings. A value grows by under 2³⁰⁰ in that many.
const STRETCH: usize = 32;
/// Past its turning point a harmonic dies away within this many cube roots of the degree, and this
/// many orders more.
const TAIL_CUBE_ROOTS: f64 = 6.0;
const TAIL_ORDERS: f64 = 8.0;

/// Two steps of the recurrence, scaled so that each is `p = α x p′ − p″`.
#[derive(Clone, Copy)]
struct Steps {
    even: [f64; 2],
    odd: [f64; 2],
    alphas: [f64; 2],
}

/// The rings of one hemisphere, from the pole to the equator, ready for one order after another.
#[derive(Clone)]
pub(super) struct Rings {
    level: Level,
    sin_latitude: Vec<f64>,
    cos_latitude: Vec<f64>,
    /// The order that `powers` and `exponents` hold `cos^m` for.
    order: usize,
    powers: Vec<f64>,
    exponents: Vec<f64>,
    steps: Vec<Steps>,
    /// On each ring: the cosine's and the sine's sum over even `l − m`, then over odd.
    pub sums: [Vec<f64>; 4],
}

impl Rings {
    pub fn new(level: Level, colatitudes: impl Iterator<Item = f64>) -> Self {
        let (mut cos_latitude, mut sin_latitude): (Vec<f64>, Vec<f64>) =
            colatitudes.map(libm::sincos).unzip();
        let count = cos_latitude.len().next_multiple_of(PADDING);
        cos_latitude.resize(count, 1.0);
        sin_latitude.resize(count, 0.0);
        let zeros = || vec![0.0; count];
        Self {
            level,
            sin_latitude,
            cos_latitude,
            order: 0,
            powers: zeros(),
            exponents: zeros(),
            steps: Vec::new(),
            sums: from_fn(|_| zeros()),
        }
    }

    pub fn start_at(&mut self, order: usize) {
        self.order = order;
        for ((power, exponent), cos) in
            self.powers.iter_mut().zip(&mut self.exponents).zip(&self.cos_latitude)
        {
            let halvings = -libm::log2(*cos) * order as f64;
            *exponent = (halvings / SMALL_BITS).floor();
            *power = libm::exp2(*exponent * SMALL_BITS - halvings);
        }
    }

    /// Fills `sums` from the coefficients of the current order, and moves on to the next.
    pub fn sum(&mut self, coefficients: &[[f64; 2]]) {
        dispatch!(self.level, simd => {
            self.prepare(coefficients);
            self.sum_blocks(simd, coefficients.len());
        });
        self.order += 1;
        for ((power, exponent), cos) in
            self.powers.iter_mut().zip(&mut self.exponents).zip(&self.cos_latitude)
        {
            *power *= cos;
            if *power < SMALL {
                *power /= SMALL;
                *exponent += 1.0;
            }
        }
    }

    /// With `Pₗ = gₗ pₗ` and `gₗ = gₗ₋₂ Aₗ / Aₗ₋₁`, the factor on `pₗ₋₂` is 1, which saves a product.
    #[inline(always)]
    fn prepare(&mut self, coefficients: &[[f64; 2]]) {
        let order = self.order;
        let mut even_gain = sectoral(order);
        let mut odd_gain = sectoral(order);
        let mut below = coupling(order + 1, order).sqrt();
        self.steps.clear();
        for (index, two) in coefficients.chunks(2).enumerate() {
            let degree = order + 2 * index;
            let [middle, above] = [2, 3].map(|up| coupling(degree + up, order).sqrt());
            let next_even_gain = even_gain * (below / middle);
            self.steps.push(Steps {
                even: two[0].map(|part| part * even_gain),
                odd: two.get(1).unwrap_or(&[0.0; 2]).map(|part| part * odd_gain),
                alphas: [even_gain / (odd_gain * below), odd_gain / (even_gain * below)],
            });
            even_gain = next_even_gain;
            odd_gain *= middle / above;
            below = above;
        }
    }

    #[inline(always)]
    fn sum_blocks<S: Simd>(&mut self, simd: S, degrees: usize) {
        let highest = (self.order + degrees) as f64;
        let least_cos =
            (self.order as f64 - TAIL_CUBE_ROOTS * libm::cbrt(highest) - TAIL_ORDERS) / highest;
        // Only AVX-512 has the registers for three vectors of rings.
        let is_wide = S::f64s::LEN == 8;
        let block = S::f64s::LEN * if is_wide { 3 } else { 2 };
        for first in (0..self.powers.len()).step_by(block) {
            if self.cos_latitude[first + block - 1] < least_cos {
                self.sums.iter_mut().for_each(|sums| sums[first..first + block].fill(0.0));
            } else if is_wide {
                self.sum_block::<S, 3>(simd, first);
            } else {
                self.sum_block::<S, 2>(simd, first);
            }
        }
    }

    #[inline(always)]
    fn sum_block<S: Simd, const VECTORS: usize>(&mut self, simd: S, first: usize) {
        let lanes =
            |vector: usize| first + vector * S::f64s::LEN..first + (vector + 1) * S::f64s::LEN;
        let zero = S::f64s::splat(simd, 0.0);
        let [mut x, mut even, mut odd, mut exponent] = [[zero; VECTORS]; 4];
        for v in 0..VECTORS {
            x[v] = S::f64s::from_slice(simd, &self.sin_latitude[lanes(v)]);
            even[v] = S::f64s::from_slice(simd, &self.powers[lanes(v)]);
            exponent[v] = S::f64s::from_slice(simd, &self.exponents[lanes(v)]);
        }
        let mut sums = [[zero; 4]; VECTORS];
        for stretch in self.steps.chunks(STRETCH) {
            for steps in stretch {
                for v in 0..VECTORS {
                    odd[v] = (x[v] * steps.alphas[0]).mul_sub(even[v], odd[v]);
                    sums[v][0] = even[v].mul_add(steps.even[0], sums[v][0]);
                    sums[v][1] = even[v].mul_add(steps.even[1], sums[v][1]);
                    even[v] = (x[v] * steps.alphas[1]).mul_sub(odd[v], even[v]);
                    sums[v][2] = odd[v].mul_add(steps.odd[0], sums[v][2]);
                    sums[v][3] = odd[v].mul_add(steps.odd[1], sums[v][3]);
                }
            }
            for v in 0..VECTORS {
                let is_large = even[v].abs().simd_gt(LARGE) & exponent[v].simd_gt(0.0);
                if is_large.any_true() {
                    let factor = is_large.select(zero + SMALL, zero + 1.0);
                    (even[v], odd[v]) = (even[v] * factor, odd[v] * factor);
                    exponent[v] = is_large.select(exponent[v] - 1.0, exponent[v]);
                    for sum in &mut sums[v] {
                        *sum *= factor;
                    }
                }
            }
        }
        for v in 0..VECTORS {
            for (sum, out) in sums[v].iter().zip(&mut self.sums) {
                exponent[v].simd_gt(0.0).select(zero, *sum).store_slice(&mut out[lanes(v)]);
            }
        }
    }
}
