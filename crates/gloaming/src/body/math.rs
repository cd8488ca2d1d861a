//! Float functions without branches, so that loops over them vectorise.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, LOG2_E, PI};

use fearless_simd::Level;

/// Adding 1.5 · 2²³ rounds to an integer, and leaves it in the low bits.
const ROUNDER: f32 = 12_582_912.0;

pub(super) fn widest_vectors() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

#[inline(always)]
fn polynomial<const N: usize>(x: f32, highest_first: [f32; N]) -> f32 {
    let mut sum = 0.0;
    for term in highest_first {
        sum = sum * x + term;
    }
    sum
}

/// For `x < 87`. Under −60 it stays at that value, which is as good as 0 and is not subnormal.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    let x = x.max(-60.0);
    let rounded = x * LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * LN_2;
    let taylor = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    f32::from_bits(polynomial(rest, taylor).to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// For a positive, normal `x`. With `x = 2ᵉ m` and `m` near 1, `ln m = 2 atanh((m − 1) / (m + 1))`.
#[inline(always)]
pub(super) fn ln(x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32));
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    exponent as f32 * LN_2 + s * polynomial(s * s, [2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0, 2.0])
}

/// For `|x| ≤ 1`. Abramowitz and Stegun 4.4.46.
#[inline(always)]
pub(super) fn acos(x: f32) -> f32 {
    const TERMS: [f32; 8] = [
        -0.001_262_491,
        0.006_670_09,
        -0.017_088_126,
        0.030_891_88,
        -0.050_174_303,
        0.088_978_99,
        -0.214_598_8,
        FRAC_PI_2,
    ];
    let of_size = (1.0 - x.abs()).sqrt() * polynomial(x.abs(), TERMS);
    if x < 0.0 { PI - of_size } else { of_size }
}

/// The cell that `x` lies in and how far into it, for `|x| < 2²²`.
#[inline(always)]
pub(super) fn split(x: f32) -> (i32, f32) {
    let rounded = (x - 0.5) + ROUNDER;
    (rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32, x - (rounded - ROUNDER))
}

/// Of an angle from 0 to π.
#[inline(always)]
pub(super) fn sine_from(cosine: f32) -> f32 {
    (1.0 - cosine * cosine).max(0.0).sqrt()
}

/// Of half of such an angle.
#[inline(always)]
pub(super) fn half_tangent_from(cosine: f32) -> f32 {
    ((1.0 - cosine).max(0.0) / (1.0 + cosine).max(1e-12)).sqrt()
}

/// 0 at `from` and 1 at `to`, which may be the smaller, with a smooth step between.
#[inline(always)]
pub(super) fn step([from, to]: [f32; 2], x: f32) -> f32 {
    let t = ((x - from) * (1.0 / (to - from))).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomials_follow_libm() {
        for x in (-1000..=1000).map(|step| step as f32 / 1000.0) {
            assert!((acos(x) - libm::acosf(x)).abs() < 1e-6);
            assert!((exp(20.0 * x) / libm::expf(20.0 * x) - 1.0).abs() < 3e-6);
            assert!((ln(libm::expf(9.0 * x)) - 9.0 * x).abs() < 2e-6);
        }
    }
}
