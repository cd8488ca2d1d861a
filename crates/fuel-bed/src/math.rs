//! Float functions for inner loops. They use only exactly rounded operations and no branches, so
//! they vectorise, and give the same bits at every vector width.

#[inline(always)]
pub(crate) fn sqrt(x: f32) -> f32 {
    #[cfg(feature = "std")]
    return x.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(x);
}

#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// The smaller of two, with the corner between them rounded over `width`.
#[inline(always)]
pub(crate) fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = max(width - (a - b).abs(), 0.0);
    min(a, b) - overlap * overlap * (0.25 / width)
}

/// Clamped to `0..=1`. NaN gives 0.
#[inline(always)]
pub(crate) fn unit(x: f32) -> f32 {
    min(max(x, 0.0), 1.0)
}

/// Adding 1.5 · 2²³ rounds to an integer, and leaves it in the low bits. It holds for `|x| < 2²²`.
const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
pub(crate) fn nearest_whole(x: f32) -> i32 {
    (x + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// How far `x` is past the nearest whole number, in `-0.5..=0.5`.
#[inline(always)]
pub(crate) fn off_whole(x: f32) -> f32 {
    x - ((x + ROUNDER) - ROUNDER)
}

/// The cell that `x` lies in and how far into it. A whole number may come out as the far end of the
/// cell before.
#[inline(always)]
pub(crate) fn split(x: f32) -> (i32, f32) {
    let rounded = (x - 0.5) + ROUNDER;
    (nearest_whole(x - 0.5), x - (rounded - ROUNDER))
}

/// The nearest byte, where 255 stands for 1.
#[inline(always)]
pub(crate) fn to_byte(share: f32) -> u8 {
    nearest_whole(255.0 * unit(share)) as u8
}

/// The bits of the nearest half float, for a number that is clamped to `0..=65504`.
pub(crate) fn to_half(x: f32) -> u16 {
    // Times 2⁻¹¹², an `f32` has a half's exponent and is subnormal where that is, with 13 more bits.
    const REBIAS: f32 = f32::from_bits((127 - 112) << 23);
    let bits = (min(max(x, 0.0), 65_504.0) * REBIAS).to_bits();
    ((bits + (1 << 12)) >> 13) as u16
}

#[inline(always)]
pub(crate) fn smoothstep(t: f32) -> f32 {
    let t = unit(t);
    t * t * (3.0 - 2.0 * t)
}

/// A smoothstep that is 0 at `from` and 1 at `to`, which may be the smaller.
#[inline(always)]
pub(crate) fn step([from, to]: [f32; 2], x: f32) -> f32 {
    smoothstep((x - from) * (1.0 / (to - from)))
}

/// `smoothstep(t^1.4)` within 2e-6, as `t²` times a polynomial in `√t`.
#[inline(always)]
pub(crate) fn late_smoothstep(t: f32) -> f32 {
    const EASE: [f32; 7] =
        [0.1992607, -1.387776, -0.08506156, -1.906889, 3.602079, 0.600162, -0.02177446];
    let root = sqrt(t);
    let eased = t * t * EASE[1..].iter().fold(EASE[0], |sum, term| sum * root + term);
    if t >= 1.0 { 1.0 } else { min(max(eased, 0.0), 1.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomial_follows_the_power() {
        for t in (0..=11_000).map(|step| step as f32 / 10_000.0) {
            assert!((late_smoothstep(t) - smoothstep(libm::powf(t, 1.4))).abs() < 2e-6);
        }
    }
}
