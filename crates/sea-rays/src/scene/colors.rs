//! The colours of the water and of the light in it.

use crate::rays::Rays;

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
        let dimming = 0.46 * libm::expf(-2.7 * down);
        let water = self.seen_through(13.0 + 0.9 * depth_m).map(|channel| channel * dimming);
        let light = self.seen_through(0.15 + 0.33 * depth_m);
        SceneColors { water: water.map(srgb_encoded), light: light.map(srgb_encoded) }
    }

    /// White light after a path through the water, as a camera would show it.
    fn seen_through(&self, path_m: f32) -> [f32; 3] {
        let [red, green, blue] = self.water().kind.transmittance(path_m.min(100.0));
        // Each channel of a camera is a wide band, so green water is never pure green.
        let greenness = (green - blue).max(0.0);
        let left = [red + 0.06 * greenness, green, blue + 0.36 * greenness];
        // It makes up for much of the dimness of turbid water, but not for its colour.
        let brightest = left.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        let exposed = libm::powf(brightest, 0.12);
        left.map(|channel| channel / brightest * exposed)
    }
}

/// IEC 61966-2-1.
fn srgb_encoded(linear: f32) -> f32 {
    let x = linear.clamp(0.0, 1.0);
    if x <= 0.003_130_8 { 12.92 * x } else { 1.055 * libm::powf(x, 1.0 / 2.4) - 0.055 }
}
