//! One number or a vector of them, so that one formula serves a point and a row of a grid.

use core::ops::{Add, BitAnd, BitXor, Mul, Neg, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

/// An `f32` in each lane.
pub(crate) trait Floats:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    fn magnitude(self) -> Self;

    fn with_sign_of(self, sign: Self) -> Self;

    /// The number if it is below 0, and otherwise 0.
    fn negative_part(self) -> Self;
}

/// A `u32` in each lane. Sums and products wrap.
pub(crate) trait Words:
    Copy
    + BitAnd<u32, Output = Self>
    + BitXor<Output = Self>
    + BitXor<u32, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Floats: Floats;

    fn plus(self, term: u32) -> Self;

    fn times(self, factor: u32) -> Self;

    /// The bits read as an `i32`, and shifted right.
    fn signed(self, shift: u32) -> Self::Floats;
}

impl Floats for f32 {
    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn with_sign_of(self, sign: Self) -> Self {
        self.copysign(sign)
    }

    #[inline(always)]
    fn negative_part(self) -> Self {
        if self < 0.0 { self } else { 0.0 }
    }
}

impl<S: Simd> Floats for f32x16<S> {
    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn with_sign_of(self, sign: Self) -> Self {
        self.copysign(sign)
    }

    #[inline(always)]
    fn negative_part(self) -> Self {
        self.min(0.0)
    }
}

impl Words for u32 {
    type Floats = f32;

    #[inline(always)]
    fn plus(self, term: u32) -> Self {
        self.wrapping_add(term)
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        self.wrapping_mul(factor)
    }

    #[inline(always)]
    fn signed(self, shift: u32) -> f32 {
        (self as i32 >> shift) as f32
    }
}

impl<S: Simd> Words for u32x16<S> {
    type Floats = f32x16<S>;

    #[inline(always)]
    fn plus(self, term: u32) -> Self {
        self + term
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        self * factor
    }

    #[inline(always)]
    fn signed(self, shift: u32) -> f32x16<S> {
        (self.bitcast::<i32x16<S>>() >> shift).to_float()
    }
}
