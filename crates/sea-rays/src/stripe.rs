//! A shaft's cross-section, laid on one row of pixels.

use core::ops::Range;

/// Lengths are in the row's pixels.
#[derive(Clone, Copy)]
pub(crate) struct Stripe {
    pub middle: f32,
    pub half_width: f32,
    pub peak: f32,
}

impl Stripe {
    /// The columns that it touches, in a row of this width.
    #[inline(always)]
    pub fn columns(self, width: usize) -> Range<usize> {
        let end = width.min(((self.middle + self.half_width) as usize).saturating_add(1));
        end.min((self.middle - self.half_width) as usize)..end
    }

    /// The mean light across the pixel that is `index` after the column `first`.
    #[inline(always)]
    pub fn light(self, first: usize, index: usize) -> f32 {
        let left_edge = (first as f32 - self.middle) + index as i32 as f32;
        let step = 1.0 / self.half_width;
        let integral = cross_section_between(left_edge * step, (left_edge + 1.0) * step);
        self.peak * self.half_width * integral
    }
}

/// The integral of `(1 − u²)²` from `a` to `b`. About its middle `m`, with the half-length `h`, that
/// is `2h ((1 − m²)² + h² (2m² − 2/3) + h⁴/5)`, which does not cancel when `h` is small.
#[inline(always)]
fn cross_section_between(a: f32, b: f32) -> f32 {
    let (a, b) = (a.clamp(-1.0, 1.0), b.clamp(-1.0, 1.0));
    let middle = 0.5 * (b + a);
    let half = 0.5 * (b - a);
    let inside = 1.0 - middle * middle;
    let half_squared = half * half;
    2.0 * half * (inside * inside + half_squared * (4.0 / 3.0 - 2.0 * inside + 0.2 * half_squared))
}
