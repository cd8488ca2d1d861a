//! The two precisions that a plane can be made in.

use std::sync::Arc;

use rustfft::{Fft, FftDirection, FftNum, FftPlanner};

/// `f32` or `f64`. It cannot be implemented elsewhere, and promises nothing but these bounds.
pub trait Real: Copy + Send + Sync + Sealed + 'static {}

impl Real for f32 {}
impl Real for f64 {}

/// Other crates cannot name this trait, so the FFT library stays ours to change.
pub trait Sealed: FftNum {
    /// Not generic, so that the transforms are compiled here and not again by every user.
    fn plan(length: usize, direction: FftDirection) -> Arc<dyn Fft<Self>>;
    fn nearest(value: f64) -> Self;
    fn widened(self) -> f64;
}

impl Sealed for f32 {
    #[inline(never)]
    fn plan(length: usize, direction: FftDirection) -> Arc<dyn Fft<Self>> {
        FftPlanner::new().plan_fft(length, direction)
    }

    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value as f32
    }

    #[inline(always)]
    fn widened(self) -> f64 {
        self.into()
    }
}

impl Sealed for f64 {
    #[inline(never)]
    fn plan(length: usize, direction: FftDirection) -> Arc<dyn Fft<Self>> {
        FftPlanner::new().plan_fft(length, direction)
    }

    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn widened(self) -> f64 {
        self
    }
}
