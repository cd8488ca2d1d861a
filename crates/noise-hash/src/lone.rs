//! One plain octave at one point in the plane: the formulas of `cell` and `octave`, operation for
//! operation, with the axes and corners side by side in a vector. A lone point has no neighbours to
//! fill one with.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x4};

use crate::cell::{CORNER_SIZE, QUARTER_TURN, corner_hash};
use crate::noise::Kind;
use crate::octave::{Octave, ROUNDER, line_before};

/// The point must be within the rounder's reach.
#[inline(always)]
pub(crate) fn sample<S: Simd>(simd: S, octave: &Octave, kind: Kind, [x, y]: [f32; 2]) -> f32 {
    let lanes = |values: [f32; 4]| f32x4::simd_from(simd, values);
    let position = lanes([x, y, x, y]);
    let rounded = (position - 0.5) + ROUNDER;
    let t = position - (rounded - ROUNDER);
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);

    let [across, down] = [0, 1].map(|axis| {
        let before = line_before(rounded[axis]);
        octave.keys(axis, [before, before.wrapping_add(1)])
    });
    let side = |key: u32| {
        let (above, below) = (corner_hash(key ^ down[0]), corner_hash(key ^ down[1]));
        u32x4::simd_from(simd, [above, below, above, below])
    };
    let (left, right) = (side(across[0]), side(across[1]));
    // The shares of the lines before and after, as levels along x and y, then as slopes.
    let weights = lanes([1.0, octave.weights[0], 1.0, octave.weights[0]]);
    let after = weights * fade;
    let before = weights - after;
    if kind == Kind::Value {
        let value = |hashes: u32x4<S>| f32x4::float_from(hashes.cast_signed() >> 1);
        let rows = value(left) * before[0] + value(right) * after[0];
        return rows[0] * before[1] + rows[1] * after[1];
    }
    let before = before * lanes([1.0, 1.0, t[0], t[1]]);
    let after = after * (lanes([2.0, 2.0, t[0], t[1]]) - 1.0);
    let rises = |hashes: u32x4<S>, share: f32x4<S>| {
        let angles = hashes + u32x4::simd_from(simd, [0, 0, QUARTER_TURN, QUARTER_TURN]);
        let waves = f32x4::float_from(angles.cast_signed()).abs() - CORNER_SIZE;
        waves * lanes([share[2], share[2], share[0], share[0]])
    };
    let terms = (rises(left, before) + rises(right, after))
        * lanes([before[1], after[1], before[3], after[3]]);
    let pairs = terms + lanes([terms[1], terms[0], terms[3], terms[2]]);
    pairs[0] + pairs[2]
}
