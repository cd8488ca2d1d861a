use std::ops::{Add, Mul};

/// A float type that heights can be read as: `f32` or `f64`.
pub trait Height:
    Copy + Send + Sync + Into<f64> + Add<Output = Self> + Mul<Output = Self> + sealed::Sealed + 'static
{
    /// NaN.
    const MISSING: Self;

    /// The nearest value.
    fn from_f64(value: f64) -> Self;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for f32 {}
    impl Sealed for f64 {}
}

impl Height for f32 {
    const MISSING: Self = Self::NAN;

    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        value as Self
    }
}

impl Height for f64 {
    const MISSING: Self = Self::NAN;

    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        value
    }
}
