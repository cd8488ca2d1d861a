//! The vector loop, from heights to results, over a stretch of one row.
//!
//! It is one loop so that the gradient's sums run while the divider works on the cells before.

use fearless_simd::{Level, dispatch};

use crate::frame::{Frame, STEEPEST};
use crate::gradient::Gradient;
use crate::height::Height;
use crate::window::Method;

/// Consecutive cells that have all their neighbours in the grid.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a, H, F> {
    pub level: Level,
    /// The row above, their own and the one below, each from one cell before the first.
    pub rows: [&'a [H]; 3],
    pub method: Method,
    pub frame: F,
    /// The first cell's place in its run.
    pub first: usize,
}

impl<H: Height, F: Frame> Span<'_, H, F> {
    /// Returns whether every cell is settled. The others have a height, but a missing neighbour or
    /// an overflow, and their gradients fail [`is_settled`].
    pub fn measure_into<T>(self, out: &mut [T], measure: impl Fn(Gradient) -> T) -> bool {
        dispatch!(self.level, _ => self.measure_each(out, measure))
    }

    #[inline(always)]
    fn measure_each<T>(self, out: &mut [T], measure: impl Fn(Gradient) -> T) -> bool {
        let Self { rows, first, .. } = self;
        // The middle line's weight, and the two cells that a difference spans, are left to the frame.
        let [outer, middle] = self.method.weights();
        let corner = outer / middle;
        let frame = self.frame.scaled(0.5 * middle);
        let count = out.len();
        let shifted = |row: usize, by: usize| &rows[row][by..][..count];
        let (a, b, c) = (shifted(0, 0), shifted(0, 1), shifted(0, 2));
        let (d, e, f) = (shifted(1, 0), shifted(1, 1), shifted(1, 2));
        let (g, h, i) = (shifted(2, 0), shifted(2, 1), shifted(2, 2));
        let mut steepest_bits = 0;
        let mut cell = first as i32;
        for x in 0..count {
            let zero_or_nan = e[x].minus(e[x]);
            // The corners' part of each sum is the sum or the difference of the two diagonals.
            let (rising, falling) = (c[x].minus(g[x]) - zero_or_nan, a[x].minus(i[x]));
            let right = corner * (rising - falling) + f[x].minus(d[x]);
            let up = corner * (rising + falling) + b[x].minus(h[x]);
            let gradient = frame.fast(cell as f32, [right, up]);
            cell = cell.wrapping_add(1);
            // As integers, squares keep their order and NaN is the largest. A missing cell's NaN
            // masks the exponent away.
            steepest_bits =
                steepest_bits.max(gradient.steepness_squared().to_bits() & !zero_or_nan.to_bits());
            out[x] = measure(gradient);
        }
        steepest_bits < (STEEPEST * STEEPEST).to_bits()
    }
}

#[inline(always)]
pub(crate) fn is_settled(gradient: Gradient) -> bool {
    gradient.steepness_squared() < STEEPEST * STEEPEST
}

pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
