//! Float functions for inner loops. They use only exactly rounded operations and no branches, so
//! they vectorise, and give the same bits at every vector width.

use core::f32::consts::{FRAC_PI_2, PI};

use fearless_simd::Level;

pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

#[inline(always)]
pub(crate) fn sqrt(x: f32) -> f32 {
    #[cfg(feature = "std")]
    return x.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(x);
}

/// The greatest whole number not over `x`, and the rest. Faster than a call to `floor`.
#[inline(always)]
pub(crate) fn split(x: f64) -> (isize, f32) {
    let whole = x as isize - isize::from((x as isize as f64) > x);
    (whole, (x - whole as f64) as f32)
}

/// The least whole number not under `x`.
#[inline(always)]
pub(crate) fn ceil(x: f64) -> isize {
    -split(-x).0
}

/// `t` of the way from `a` to `b`. If either is missing, the nearer one: ground ends halfway to a
/// hole, as it does at the edge of its cell.
#[inline(always)]
pub(crate) fn blend(a: f32, b: f32, t: f32) -> f32 {
    let between = a + (b - a) * t;
    let nearer = if t < 0.5 { a } else { b };
    if between.is_nan() { nearer } else { between }
}

/// The greater of two. A NaN in `b` stands for nothing at all.
#[inline(always)]
pub(crate) fn higher(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// The lesser of two. A NaN in `b` stands for nothing at all.
#[inline(always)]
pub(crate) fn lower(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The angle of `(x, y)` in `-π..=π`; 0 at the origin. Abramowitz and Stegun 4.4.49.
#[inline(always)]
pub(crate) fn atan2(y: f32, x: f32) -> f32 {
    const TERMS: [f32; 8] = [
        -0.016165737,
        0.042909614,
        -0.07528964,
        0.10656264,
        -0.142089,
        0.19993551,
        -0.33333147,
        1.0,
    ];
    let steep = y.abs() > x.abs();
    let ratio = if steep { x.abs() / y.abs() } else { y.abs() / (x.abs() + f32::MIN_POSITIVE) };
    let octant = ratio * TERMS.iter().fold(0.0028662257, |sum, term| sum * (ratio * ratio) + term);
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}
