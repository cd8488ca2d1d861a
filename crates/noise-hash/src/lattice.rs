//! The frozen lattice. Shaders in use compute the same values, so nothing here may change.

/// A value in `0..=1` for the integer point `(x, y)`, in steps of 1/65535.
///
/// The seed is only an offset, so all seeds are windows on one plane. [`Noise`](crate::Noise)
/// and [`Seed`](crate::Seed) mix their seeds first, and do not have this weakness.
///
/// ```
/// use noise_hash::lattice;
///
/// assert_eq!(lattice(0, 0, 81), lattice(231, -1114, 0));
/// ```
#[inline(always)]
pub fn lattice(x: i32, y: i32, seed: u32) -> f32 {
    // A division: multiplying by the reciprocal changes the last bit of 512 of the values.
    f32::from(lattice_bits(x, y, seed)) / 65535.0
}

/// The integer that [`lattice`] divides by 65535.
#[inline(always)]
pub fn lattice_bits(x: i32, y: i32, seed: u32) -> u16 {
    let sum = (x as u32)
        .wrapping_mul(0x9e37_79b9)
        .wrapping_add((y as u32).wrapping_mul(0x85eb_ca6b))
        .wrapping_add(seed);
    lowbias32(sum) as u16
}

/// The four [`lattice`] values around a point, blended with a smoothstep: `0..=1`.
///
/// A NaN or infinite coordinate gives NaN.
///
/// ```
/// use noise_hash::{lattice, value_noise};
///
/// assert_eq!(value_noise(-3.0, 5.0, 7), lattice(-3, 5, 7));
/// ```
#[inline(always)]
pub fn value_noise(x: f32, y: f32, seed: u32) -> f32 {
    let (left, top) = (libm::floorf(x), libm::floorf(y));
    let (i, j) = (left as i32, top as i32);
    let (across, down) = (smoothstep(x - left), smoothstep(y - top));
    let row = |j| lerp(lattice(i, j, seed), lattice(i.wrapping_add(1), j, seed), across);
    lerp(row(j), row(j.wrapping_add(1)), down)
}

/// Chris Wellons's 32-bit mixer.
#[inline(always)]
pub(crate) fn lowbias32(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

#[inline(always)]
fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

#[inline(always)]
fn smoothstep(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}
