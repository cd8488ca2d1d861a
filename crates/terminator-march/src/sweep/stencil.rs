//! Values between evenly spaced samples.

use crate::math::{higher, lower};

/// A stencil reads this many samples to each side of its points.
pub(super) const REACH: isize = 2;

/// For each of some points, the four samples around it, in the order in which it has left the
/// nearest: one behind, the nearest, the next, and one beyond.
#[derive(Clone, Copy)]
pub(super) struct Stencil<'a>([&'a [f32]; 4]);

impl<'a> Stencil<'a> {
    /// The points lie `offset` after their nearest samples, which start [`REACH`] into `samples`.
    #[inline(always)]
    pub fn new(samples: &'a [f32], offset: f32, count: usize) -> Self {
        let [behind, nearest, next, beyond] =
            if offset < 0.0 { [3, 2, 1, 0] } else { [1, 2, 3, 4] };
        let from = |start: usize| &samples[start..][..count];
        Self([from(behind), from(nearest), from(next), from(beyond)])
    }

    #[inline(always)]
    pub fn around(self, point: usize) -> [f32; 4] {
        [self.0[0][point], self.0[1][point], self.0[2][point], self.0[3][point]]
    }
}

/// The value `share` of the way from the nearest sample to the next. If that one is missing, the
/// slope behind goes on, so that a plane stays a plane.
#[inline(always)]
pub(super) fn linear([behind, nearest, next, _]: [f32; 4], share: f32) -> f32 {
    nearest + share * finite_or(next - nearest, finite_or(nearest - behind, 0.0))
}

/// As [`linear`], but the nearest sample keeps its whole height at a wall or a mast. There the slope
/// to the next is `least_step` steeper than twice the median of the three, which takes its place.
#[inline(always)]
pub(super) fn keeping_steps(
    [behind, nearest, next, beyond]: [f32; 4],
    share: f32,
    least_step: f32,
) -> f32 {
    let before = nearest - behind;
    let own = next - nearest;
    let after = beyond - next;
    let median = higher(lower(own, higher(before, after)), lower(before, after));
    let slope = if (median - own).abs() < least_step + median.abs() { own } else { median };
    nearest + share * finite_or(slope, finite_or(before, 0.0))
}

#[inline(always)]
fn finite_or(value: f32, otherwise: f32) -> f32 {
    if value.abs() < f32::INFINITY { value } else { otherwise }
}
