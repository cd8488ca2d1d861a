//! Halves a grid. Each new pixel is the mean of those of its four that are not missing.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::write::Pixel;

/// Unit vectors that sum to less than this cancel, and point nowhere.
const LEAST_RESULTANT: f32 = 1e-4;

pub(super) fn halve(pixel: &Pixel, bytes: &[u8], columns: usize) -> Vec<u8> {
    let floats = |four: [[u8; 4]; 4]| four.map(f32::from_ne_bytes);
    match pixel {
        Pixel::Rgba => halve_with(bytes, columns, mean_color),
        Pixel::Float => halve_with(bytes, columns, |four| mean_float(floats(four)).to_ne_bytes()),
        Pixel::Bearing => {
            halve_with(bytes, columns, |four| mean_bearing(floats(four)).to_ne_bytes())
        }
        _ => halve_with(bytes, columns, |four| [mean_level(four.map(|[level]| level))]),
    }
}

/// A last odd row or column stands for its missing partner too.
fn halve_with<const BYTES: usize>(
    bytes: &[u8],
    columns: usize,
    mean: impl Fn([[u8; BYTES]; 4]) -> [u8; BYTES] + Sync,
) -> Vec<u8> {
    let pixels = bytes.as_chunks::<BYTES>().0;
    let halved_columns = columns.div_ceil(2);
    let mut halved = vec![[0; BYTES]; pixels.len().div_ceil(2 * columns) * halved_columns];
    let pairs_of_rows = pixels.par_chunks(2 * columns);
    halved.par_chunks_mut(halved_columns).zip(pairs_of_rows).for_each(|(out, rows)| {
        let upper = &rows[..columns];
        let lower = &rows[rows.len() - columns..];
        dispatch!(Level::new(), _ => halve_rows(upper, lower, &mean, out));
    });
    halved.into_flattened()
}

#[inline(always)]
fn halve_rows<T: Copy>(upper: &[T], lower: &[T], mean: impl Fn([T; 4]) -> T, out: &mut [T]) {
    let (upper, last_upper) = upper.as_chunks::<2>();
    let (lower, last_lower) = lower.as_chunks::<2>();
    for (out, (&[a, b], &[c, d])) in out.iter_mut().zip(upper.iter().zip(lower)) {
        *out = mean([a, b, c, d]);
    }
    if let (&[upper], &[lower], [.., out]) = (last_upper, last_lower, out) {
        *out = mean([upper, upper, lower, lower]);
    }
}

/// For a quotient from 0 to 255. Adding 2²³ leaves the rounded integer in the low bits; a cast would
/// not vectorise.
#[inline(always)]
fn nearest_byte(sum: i32, count: i32) -> u8 {
    const TWO_TO_THE_23: f32 = (1 << 23) as f32;
    (sum as f32 / count.max(1) as f32 + TWO_TO_THE_23).to_bits() as u8
}

#[inline(always)]
fn mean_level(levels: [u8; 4]) -> u8 {
    let count = levels.iter().map(|&level| i32::from(level != 0)).sum();
    nearest_byte(levels.into_iter().map(i32::from).sum(), count)
}

/// Each colour counts by its opacity.
#[inline(always)]
fn mean_color(pixels: [[u8; 4]; 4]) -> [u8; 4] {
    let [a, b, c, d] = pixels.map(u32::from_le_bytes);
    let channel = |index: u32| [a, b, c, d].map(|pixel| (pixel >> (8 * index) & 255) as i32);
    let opacities = channel(3);
    let weight = opacities.iter().sum();
    let weighted = |index: u32| {
        let sum =
            channel(index).iter().zip(opacities).map(|(level, opacity)| level * opacity).sum();
        u32::from(nearest_byte(sum, weight)) << (8 * index)
    };
    let opacity =
        nearest_byte(weight, opacities.iter().map(|&opacity| i32::from(opacity != 0)).sum());
    (weighted(0) | weighted(1) | weighted(2) | u32::from(opacity) << 24).to_le_bytes()
}

#[inline(always)]
fn mean_float(values: [f32; 4]) -> f32 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        // In quarters, so that the sum is finite.
        sum += if value.is_nan() { 0.0 } else { 0.25 * value };
        count += if value.is_nan() { 0.0 } else { 0.25 };
    }
    if count > 0.0 { sum / count } else { f32::NAN }
}

/// The direction of the sum of unit vectors, so that 359° and 1° give 0°.
fn mean_bearing(bearings_deg: [f32; 4]) -> f32 {
    let mut east = 0.0;
    let mut north = 0.0;
    for bearing_deg in bearings_deg.into_iter().filter(|bearing| !bearing.is_nan()) {
        let (sin, cos) = libm::sincosf(bearing_deg.to_radians());
        east += sin;
        north += cos;
    }
    if east.abs() + north.abs() < LEAST_RESULTANT {
        return f32::NAN;
    }
    let opposite_deg = libm::atan2f(-east, -north).to_degrees();
    if opposite_deg + 180.0 < 360.0 { opposite_deg + 180.0 } else { 0.0 }
}
