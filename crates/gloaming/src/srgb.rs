//! Between linear light and the sRGB values that pictures store (IEC 61966-2-1).

use std::sync::LazyLock;

/// Fine enough that the darkest bytes, which lie closest together, are 20 steps apart.
const STEPS: usize = 1 << 16;

static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=STEPS).map(|step| (255.0 * encode(step as f32 / STEPS as f32) + 0.5) as u8).collect()
});

/// The encoded value, in `0..=1`, of a linear one, which is clamped to that range.
pub fn encode(linear: f32) -> f32 {
    let x = linear.clamp(0.0, 1.0);
    if x <= 0.003_130_8 { 12.92 * x } else { 1.055 * libm::powf(x, 1.0 / 2.4) - 0.055 }
}

/// The inverse of [`encode`].
pub fn decode(encoded: f32) -> f32 {
    let x = encoded.clamp(0.0, 1.0);
    if x <= 0.040_45 { x / 12.92 } else { libm::powf((x + 0.055) / 1.055, 2.4) }
}

/// The nearest byte to a linear value, which is clamped to `0..=1`. NaN gives 0.
///
/// ```
/// assert_eq!([0.0, 0.214, 7.0].map(gloaming::srgb::to_byte), [0, 127, 255]);
/// ```
#[inline]
pub fn to_byte(linear: f32) -> u8 {
    BYTES[((linear * STEPS as f32 + 0.5) as usize).min(STEPS)]
}

/// A linear colour and an opacity in `0..=1` as the bytes of a pixel.
#[inline]
pub fn to_pixel(color: [f32; 3], opacity: f32) -> [u8; 4] {
    let [r, g, b] = color.map(to_byte);
    [r, g, b, (255.0 * opacity + 0.5) as u8]
}
