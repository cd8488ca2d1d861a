//! The arithmetic that the transforms need of `f32` and `f64`.

use rustfft::FftNum;

pub(crate) trait Float: FftNum {
    fn nearest(value: f64) -> Self;
    fn widened(self) -> f64;
}

impl Float for f32 {
    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value as f32
    }

    #[inline(always)]
    fn widened(self) -> f64 {
        self.into()
    }
}

impl Float for f64 {
    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn widened(self) -> f64 {
        self
    }
}
