//! Arithmetic that is exact on every processor, and vectorises.

/// Adding 1.5 · 2⁵² rounds to an integer, and leaves that integer in the float's low bits. Unlike
/// `floor` and a cast, this is fast on every processor. It holds up to 2⁵¹.
pub(crate) const ROUNDER: f64 = 6_755_399_441_055_744.0;

#[inline(always)]
pub(crate) fn round(x: f64) -> f64 {
    (x + ROUNDER) - ROUNDER
}

/// Unlike `f32::clamp`, this has no assertion to keep a loop from vectorising. NaN stays NaN.
#[inline(always)]
pub(crate) fn clamp<T: PartialOrd>(x: T, low: T, high: T) -> T {
    let x = if x < low { low } else { x };
    if x > high { high } else { x }
}

#[inline(always)]
pub(crate) fn sqrt(x: f32) -> f32 {
    #[cfg(feature = "std")]
    return x.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(x);
}

/// Visits `0..count`, for a constant count up to 4. A loop over points vectorises only if it holds
/// no other loop, and the compiler declines to unroll long ones.
#[inline(always)]
pub(crate) fn unrolled(count: usize, mut visit: impl FnMut(usize)) {
    visit(0);
    if count > 1 {
        visit(1);
    }
    if count > 2 {
        visit(2);
    }
    if count > 3 {
        visit(3);
    }
}
