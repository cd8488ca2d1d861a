//! From linear light to the bytes of sRGB (IEC 61966-2-1), by a table.

use core::array::from_fn;

use crate::math::{nearest_whole, sqrt, unit};

/// Steps that are even in the square root of light are each under half a byte.
const STEPS: usize = 2048;

#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    bytes: [u8; STEPS],
    per_top: f32,
}

impl Encoder {
    /// For light from 0 to `top`, which `curve` brings into `0..=1`.
    pub fn new(top: f32, curve: impl Fn(f32) -> f32) -> Self {
        let byte = |step: usize| {
            let root = step as f32 / (STEPS - 1) as f32;
            let linear = curve(top * root * root);
            let encoded = if linear <= 0.003_130_8 {
                12.92 * linear
            } else {
                1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055
            };
            (255.0 * encoded + 0.5) as u8
        };
        Self { bytes: from_fn(byte), per_top: 1.0 / top }
    }

    /// The half of the work that vectorises.
    #[inline(always)]
    pub fn step(&self, light: f32) -> u16 {
        let share = unit(light * self.per_top);
        nearest_whole(sqrt(share) * (STEPS - 1) as f32) as u16
    }

    #[inline(always)]
    pub fn byte(&self, step: u16) -> u8 {
        self.bytes[usize::from(step) % STEPS]
    }
}
