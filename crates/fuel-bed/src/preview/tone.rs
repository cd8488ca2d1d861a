//! From cd/m² to what a screen shows.

/// The light that fills the picture's range at exposure 0, in cd/m². Artistic.
pub const WHITE_CD_M2: f32 = 150.0;

/// From cd/m² to a linear colour in `0..=1`, at an exposure in stops.
///
/// Like a camera, it lets red fill up first and spill into the other channels, which is why coals
/// that are all red-orange look yellow where they are hottest.
pub fn tone_map(light: [f32; 3], exposure_stops: f32) -> [f32; 3] {
    exposed(light, gain(exposure_stops)).map(saturated)
}

pub(super) fn gain(exposure_stops: f32) -> f32 {
    libm::exp2f(exposure_stops) / WHITE_CD_M2
}

/// The spill is artistic.
#[inline(always)]
pub(super) fn exposed([red, green, blue]: [f32; 3], gain: f32) -> [f32; 3] {
    let spilt_green = 0.985 * green + 0.015 * red;
    let spilt_blue = 0.96 * blue + 0.035 * green + 0.002 * red;
    [red * gain, spilt_green * gain, spilt_blue * gain]
}

pub(super) fn saturated(exposed: f32) -> f32 {
    -libm::expm1f(-exposed)
}
