//! The colours of the water and of the light in it.

use crate::rays::Rays;

/// Unlit water's brightness at the surface, and the e-folds that it loses down the box.
const WATER_BRIGHTNESS: f32 = 0.46;
const WATER_FALLOFF: f32 = 2.7;
/// The path that colours the water, and the one that colours the light: at the surface, and for
/// each metre of depth.
const WATER_PATH_M: f32 = 13.0;
const WATER_PATH_PER_DEPTH: f32 = 0.9;
const LIGHT_PATH_M: f32 = 0.15;
const LIGHT_PATH_PER_DEPTH: f32 = 0.33;
/// Any longer, and the most turbid water would leave too little for an `f32`.
const LONGEST_PATH_M: f32 = 100.0;
/// Each channel of a camera is a wide band, so it takes green for these shares of red and blue.
const GREEN_IN_RED: f32 = 0.06;
const GREEN_IN_BLUE: f32 = 0.36;
/// A camera makes up for the dimness of turbid water, but for this power of it.
const DIMNESS_KEPT: f32 = 0.12;

/// The sRGB-encoded colours, in `0..=1`, at one depth of the finished scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneColors {
    /// Where no light falls.
    pub water: [f32; 3],
    /// In the brightest light.
    pub light: [f32; 3],
}

impl Rays {
    /// The scene's colours at a depth in the box.
    pub fn scene_colors_at(&self, y_px: f32) -> SceneColors {
        let down = y_px / self.size_px()[1];
        let depth_m = self.water().depth_m * down;
        let dimming = WATER_BRIGHTNESS * libm::expf(-WATER_FALLOFF * down);
        let water = self
            .seen_through(WATER_PATH_M + WATER_PATH_PER_DEPTH * depth_m)
            .map(|channel| channel * dimming);
        let light = self.seen_through(LIGHT_PATH_M + LIGHT_PATH_PER_DEPTH * depth_m);
        SceneColors { water: water.map(srgb_encoded), light: light.map(srgb_encoded) }
    }

    /// White light after a path through the water, as a camera would show it.
    fn seen_through(&self, path_m: f32) -> [f32; 3] {
        let [red, green, blue] = self.water().kind.transmittance(path_m.min(LONGEST_PATH_M));
        let greenness = (green - blue).max(0.0);
        let left = [red + GREEN_IN_RED * greenness, green, blue + GREEN_IN_BLUE * greenness];
        let brightest = left.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        let exposed = libm::powf(brightest, DIMNESS_KEPT);
        left.map(|channel| channel / brightest * exposed)
    }
}

/// IEC 61966-2-1.
fn srgb_encoded(linear: f32) -> f32 {
    let x = linear.clamp(0.0, 1.0);
    if x <= 0.003_130_8 { 12.92 * x } else { 1.055 * libm::powf(x, 1.0 / 2.4) - 0.055 }
}
