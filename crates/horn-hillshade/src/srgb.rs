//! The sRGB transfer function of IEC 61966-2-1.

use crate::math::{at_most, nearest_whole, polynomial};

/// Up to this linear value the function is a straight line, of this slope.
const TOE: f64 = 0.003_130_8;
const TOE_SLOPE: f64 = 12.92;

pub(crate) fn encode(linear: f32) -> f32 {
    let x = f64::from(linear);
    (if x <= TOE { TOE_SLOPE * x } else { 1.055 * libm::pow(x, 1.0 / 2.4) - 0.055 }) as f32
}

pub(crate) fn decode(x: f64) -> f32 {
    (if x <= 0.040_45 { x / TOE_SLOPE } else { libm::pow((x + 0.055) / 1.055, 2.4) }) as f32
}

/// The byte of the linear value that has this square root; 0 for NaN.
#[inline(always)]
pub(crate) fn byte_of_root(root: f32) -> u8 {
    /// A minimax fit over the toe's end to 1, within 0.083.
    const TERMS: [f64; 6] = [131.9119, -414.0321, 518.0507, -357.6974, 387.0774, -10.2279];
    let root = at_most(if root > 0.0 { root } else { 0.0 }, 1.0);
    let linear = root * root;
    let toe = (255.0 * TOE_SLOPE) as f32 * linear;
    nearest_whole(if linear <= TOE as f32 { toe } else { polynomial(root, TERMS) }) as u8
}
