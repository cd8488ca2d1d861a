//! A ramp as a table over evenly spaced heights, so that a colour needs no search.
//!
//! Within a bin the colour is taken to be straight. A bin where it is not, as at a shore, is marked,
//! and its heights go to the ramp itself. So steps stay exactly where they are.

use alloc::vec::Vec;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::height::Height;

/// The cells that are looked up together.
pub(crate) const BATCH: usize = 256;
/// A power of two, so that an index is in range by a mask.
const BINS: usize = 2048;
/// The bins at each end that lie past the outermost stop.
const MARGIN_BINS: f64 = 2.5;
/// A height's bin is rounded, so each bin must hold this much of its neighbours too.
const OVERLAP_BINS: f64 = 0.01;
/// How far a root may be from straight: about a twentieth of a byte, which bright light can multiply.
const TOLERANCE: f32 = 2e-4;
/// No root is negative.
const BENT: f32 = -1.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Swatches {
    first_stop: f64,
    bins_per_height: f64,
    bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
struct Bin {
    start: [f32; 4],
    change: [f32; 4],
}

impl Swatches {
    /// `stops` are in order, and `roots` gives the ramp's own value at a height.
    pub fn new(stops: &[f64], roots: impl Fn(f64) -> [f32; 4]) -> Self {
        let first_stop = stops[0];
        let span = stops[stops.len() - 1] - first_stop;
        // Bins must be far wider than the rounding of their heights.
        let span = span.max(1e-6 * first_stop.abs()).clamp(1e-30, f64::MAX);
        let bins_per_height = (BINS as f64 - 2.0 * MARGIN_BINS) / span;
        let bin = |index: usize| {
            let height =
                |share: f64| first_stop + (index as f64 + share - MARGIN_BINS) / bins_per_height;
            let (start, end) = (roots(height(0.0)), roots(height(1.0)));
            let change: [f32; 4] = core::array::from_fn(|i| end[i] - start[i]);
            let is_straight_at = |at: f64| {
                let share = ((at - height(0.0)) * bins_per_height) as f32;
                let exact = roots(at);
                (0..4).all(|i| (start[i] + change[i] * share - exact[i]).abs() <= TOLERANCE)
            };
            let [low, high] = [-OVERLAP_BINS, 1.0 + OVERLAP_BINS].map(height);
            let within = stops.partition_point(|&stop| stop < low)
                ..stops.partition_point(|&stop| stop <= high);
            let corners = stops[within].iter().flat_map(|&stop| [stop, stop.next_up()]);
            let is_straight = corners.chain([height(0.5)]).all(is_straight_at);
            Bin { start: if is_straight { start } else { [BENT; 4] }, change }
        };
        // Between stops too far apart to subtract, no bin can be trusted.
        let bent = Bin { start: [BENT; 4], change: [0.0; 4] };
        let bins = (0..BINS).map(|index| if span < 1e300 { bin(index) } else { bent }).collect();
        Self { first_stop, bins_per_height, bins }
    }

    /// The roots at up to [`BATCH`] heights, with all but opacity multiplied by `factors`. They are
    /// NaN where either is missing.
    #[inline(always)]
    pub fn look_up<S: Simd, H: Height>(
        &self,
        simd: S,
        heights: &[H],
        factors: &[f32; BATCH],
        out: &mut [[f32; 4]; BATCH],
        roots: impl Fn(f64) -> [f32; 4],
    ) {
        let mut indices = [0; BATCH];
        let mut shares = [0.0; BATCH];
        for ((index, share), height) in indices.iter_mut().zip(&mut shares).zip(heights) {
            (*index, *share) = self.locate(height.to_f64());
        }
        let bins = &self.bins[..BINS];
        let vector = |lanes: [f32; 4]| f32x4::simd_from(simd, lanes);
        let colors = vector([1.0, 1.0, 1.0, 0.0]);
        let opacity = vector([0.0, 0.0, 0.0, 1.0]);
        // A sea or a lake has one height, which often is that of a stop.
        let mut last_bent = (f64::NAN, vector([0.0; 4]));
        for cell in 0..heights.len().min(BATCH) {
            let bin = &bins[indices[cell] as usize % BINS];
            let mut root = vector(bin.start) + vector(bin.change) * shares[cell];
            if bin.start[0] < 0.0 {
                let height = heights[cell].to_f64();
                if height != last_bent.0 {
                    last_bent = (height, vector(roots(height + 0.0 * height)));
                }
                root = last_bent.1;
            }
            out[cell] = (root * (colors * factors[cell] + opacity)).into();
        }
    }

    /// A height's bin, and how far into it the height lies. That share is NaN if it is not finite.
    #[inline(always)]
    fn locate(&self, height: f64) -> (u32, f32) {
        let position = ((height - self.first_stop) * self.bins_per_height + MARGIN_BINS) as f32;
        let position = if position > 0.0 { position } else { 0.0 };
        let position = crate::math::at_most(position, BINS as f32 - 1.0);
        let index = crate::math::nearest_whole(position - 0.499);
        (index, position - index as i32 as f32 + (0.0 * height) as f32)
    }
}
