//! Float functions for inner loops. They use only exactly rounded operations and no branches, so
//! they vectorise, and give the same bits at every vector width.

use core::f32::consts::{FRAC_PI_2, PI};

#[inline(always)]
pub(crate) fn sqrt(x: f32) -> f32 {
    #[cfg(feature = "std")]
    return x.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(x);
}

/// Unlike `f32::max`, this keeps a NaN `x`.
#[inline(always)]
pub(crate) fn at_least(x: f32, floor: f32) -> f32 {
    if x < floor { floor } else { x }
}

/// Unlike `f32::min`, this keeps a NaN `x`.
#[inline(always)]
pub(crate) fn at_most(x: f32, ceiling: f32) -> f32 {
    if x > ceiling { ceiling } else { x }
}

/// For `x` from −0.5 to 2²². Adding 1.5 · 2²³ leaves the rounded integer in the low bits; a
/// saturating cast would not vectorise.
#[inline(always)]
pub(crate) fn nearest_whole(x: f32) -> u32 {
    (x + 12_582_912.0).to_bits() & 0x3f_ffff
}

#[inline(always)]
pub(crate) fn polynomial<const N: usize>(x: f32, highest_first: [f64; N]) -> f32 {
    highest_first[1..].iter().fold(highest_first[0] as f32, |sum, &term| sum * x + term as f32)
}

/// The angle of `(x, y)` in `0..=π`, for `y ≥ 0`; 0 at the origin. Abramowitz and Stegun 4.4.49.
#[inline(always)]
pub(crate) fn upper_atan2(y: f32, x: f32) -> f32 {
    const TERMS: [f64; 9] = [
        0.0028662257,
        -0.0161657367,
        0.0429096138,
        -0.0752896400,
        0.1065626393,
        -0.1420889944,
        0.1999355085,
        -0.3333314528,
        1.0,
    ];
    let steep = y > x.abs();
    let (short, long) = if steep { (x.abs(), y) } else { (y, x.abs()) };
    let ratio = short / at_least(long, f32::MIN_POSITIVE);
    let octant = ratio * polynomial(ratio * ratio, TERMS);
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    if x < 0.0 { PI - quadrant } else { quadrant }
}

/// The arc cosine, with `x` clamped to `-1..=1`. Abramowitz and Stegun 4.4.46.
#[inline(always)]
pub(crate) fn acos(x: f32) -> f32 {
    const TERMS: [f64; 8] = [
        -0.0012624911,
        0.0066700901,
        -0.0170881256,
        0.0308918810,
        -0.0501743046,
        0.0889789874,
        -0.2145988016,
        1.5707963050,
    ];
    let size = at_most(x.abs(), 1.0);
    let acute = sqrt(1.0 - size) * polynomial(size, TERMS);
    if x < 0.0 { PI - acute } else { acute }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomials_follow_libm() {
        for step in 1..10_000 {
            let (y, x) = libm::sincosf(step as f32 * PI / 10_000.0);
            assert!((upper_atan2(y, x) - libm::atan2f(y, x)).abs() < 5e-7);
            assert!((acos(x) - libm::acosf(x)).abs() < 5e-7);
        }
    }
}
