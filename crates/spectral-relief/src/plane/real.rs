//! The two precisions that a plane can be made in.

use ndarray::ArrayViewMut2;
use noise_hash::Seed;

use super::bands::{Bands, bands};
use super::modes::Modes;

/// `f32` or `f64`. It cannot be implemented elsewhere, and promises nothing but these bounds.
pub trait Real: Copy + Default + Send + Sync + Sealed + 'static {}

impl Real for f32 {}
impl Real for f64 {}

/// The way from the generic interface to the work. So the FFT library is in none of our bounds, and
/// is compiled here and not again by every user.
pub trait Sealed: Sized {
    fn fill_plane(modes: &Modes, seed: Seed, out: ArrayViewMut2<'_, Self>);
    fn plane_bands(modes: &Modes, seed: Seed, shape: (usize, usize)) -> Bands<Self>;
}

impl Sealed for f32 {
    fn fill_plane(modes: &Modes, seed: Seed, out: ArrayViewMut2<'_, Self>) {
        modes.fill(seed, out);
    }

    fn plane_bands(modes: &Modes, seed: Seed, shape: (usize, usize)) -> Bands<Self> {
        bands(modes, seed, shape)
    }
}

impl Sealed for f64 {
    fn fill_plane(modes: &Modes, seed: Seed, out: ArrayViewMut2<'_, Self>) {
        modes.fill(seed, out);
    }

    fn plane_bands(modes: &Modes, seed: Seed, shape: (usize, usize)) -> Bands<Self> {
        bands(modes, seed, shape)
    }
}
