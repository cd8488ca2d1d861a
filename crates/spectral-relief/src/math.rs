//! Float functions without branches or tables, so that loops over them vectorise. Each is a short
//! Taylor series on a reduced range, and right within a few units in the last place.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E, TAU};

/// Adding 1.5 · 2²³ rounds to an integer, and leaves it in the low bits.
const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
fn polynomial<const N: usize>(x: f32, highest_first: [f32; N]) -> f32 {
    highest_first[1..].iter().fold(highest_first[0], |sum, term| sum * x + term)
}

/// For a positive, normal `x`. With `x = 2ᵉ m` and `m` near 1, `ln m = 2 atanh((m − 1) / (m + 1))`.
#[inline(always)]
pub(crate) fn ln(x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32));
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    exponent as f32 * LN_2
        + s * polynomial(s * s, [2.0 / 9.0, 2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0, 2.0])
}

/// For `|x| < 87`.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    let rounded = x * LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * LN_2;
    let near_one =
        polynomial(rest, [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]);
    f32::from_bits(near_one.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// The cosine and the sine of a few turns at most.
#[inline(always)]
pub(crate) fn cos_sin(turns: f32) -> [f32; 2] {
    let rounded = 2.0 * turns + ROUNDER;
    let x = TAU * (turns - 0.5 * (rounded - ROUNDER));
    let cos = [
        1.0 / 479_001_600.0,
        -1.0 / 3_628_800.0,
        1.0 / 40320.0,
        -1.0 / 720.0,
        1.0 / 24.0,
        -0.5,
        1.0,
    ];
    let sin = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    // An odd count of half turns changes both signs.
    let signed = |part: f32| f32::from_bits(part.to_bits() ^ (rounded.to_bits() << 31));
    [signed(polynomial(x * x, cos)), signed(x * polynomial(x * x, sin))]
}
