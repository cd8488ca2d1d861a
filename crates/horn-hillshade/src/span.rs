//! The vector loops, over a stretch of one row that is short enough to stay in the nearest cache.

use fearless_simd::{Level, dispatch};

use crate::gradient::Gradient;
use crate::height::Height;
use crate::window::{Method, STEEPEST};

/// The gradients of consecutive cells.
pub(crate) struct Span<'a> {
    pub level: Level,
    pub east: &'a mut [f32],
    pub north: &'a mut [f32],
}

impl Span<'_> {
    /// Fills the span from three rows that reach one cell past it at each end.
    ///
    /// Returns whether every cell is settled. The others have a height, but a missing neighbour or
    /// an overflow, and fail [`is_settled`].
    pub fn differentiate<H: Height>(
        &mut self,
        rows: [&[H]; 3],
        method: Method,
        scale: [f64; 2],
    ) -> bool {
        let scale = scale.map(|scale| (0.5 * scale) as f32);
        let (east, north) = (&mut *self.east, &mut *self.north);
        dispatch!(self.level, _ => differentiate(rows, method.weights(), scale, east, north))
    }

    #[inline(always)]
    pub fn map_into<T>(&self, out: &mut [T], measure: impl Fn(Gradient) -> T) {
        let (east, north) = (&*self.east, &*self.north);
        dispatch!(self.level, _ => map_into(east, north, out, measure));
    }
}

#[inline(always)]
pub(crate) fn is_settled(east: f32, north: f32) -> bool {
    east.abs() + north.abs() < STEEPEST
}

#[inline(always)]
fn differentiate<H: Height>(
    rows: [&[H]; 3],
    [outer, middle]: [f32; 2],
    scale: [f32; 2],
    east: &mut [f32],
    north: &mut [f32],
) -> bool {
    let count = east.len();
    let north = &mut north[..count];
    let shifted = |row: usize, by: usize| &rows[row][by..][..count];
    let (a, b, c) = (shifted(0, 0), shifted(0, 1), shifted(0, 2));
    let (d, e, f) = (shifted(1, 0), shifted(1, 1), shifted(1, 2));
    let (g, h, i) = (shifted(2, 0), shifted(2, 1), shifted(2, 2));
    let mut steepest_bits = 0;
    for x in 0..count {
        // The corners' part of each sum is the sum or the difference of the two diagonals.
        let (rising, falling) = (c[x].minus(g[x]), a[x].minus(i[x]));
        let p = (outer * (rising - falling) + middle * f[x].minus(d[x])) * scale[0];
        let q = (outer * (rising + falling) + middle * b[x].minus(h[x])) * scale[1];
        let zero_or_nan = e[x].minus(e[x]);
        // As integers, sizes keep their order and NaN is the largest. A missing cell's NaN masks
        // the exponent away.
        steepest_bits = steepest_bits.max((p.abs() + q.abs()).to_bits() & !zero_or_nan.to_bits());
        (east[x], north[x]) = (p - zero_or_nan, q - zero_or_nan);
    }
    steepest_bits < STEEPEST.to_bits()
}

#[inline(always)]
fn map_into<T>(east: &[f32], north: &[f32], out: &mut [T], measure: impl Fn(Gradient) -> T) {
    for ((out, &east), &north) in out.iter_mut().zip(east).zip(north) {
        *out = measure(Gradient { east, north });
    }
}
