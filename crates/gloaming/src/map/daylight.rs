//! Ground under the sun and the sky, as a camera above it would see it. Every number is artistic.

use horn_hillshade::{Gradient, Shading, Variant};

/// The air's optical depth straight up, for red, green and blue.
const AIR: [f32; 3] = [0.04, 0.15, 0.3];
const SKY: [f32; 3] = [0.34, 0.52, 0.92];
const ROCK: [f32; 3] = [0.11, 0.095, 0.09];
/// The light that the air itself sends up to the camera.
const HAZE: [f32; 3] = [0.006, 0.009, 0.019];

pub(crate) struct Daylight {
    shading: Shading,
    sun: [f32; 3],
    sky: [f32; 3],
}

impl Daylight {
    pub fn new(shading: Shading) -> Self {
        let shading = shading.with_variant(Variant::Regular);
        let sin_altitude = shading.neutral();
        let air_masses = 1.0 / (sin_altitude + 0.025);
        let sun = AIR.map(|depth| libm::expf(-depth * air_masses));
        let sky = SKY.map(|part| part * (0.11 + 0.14 * sin_altitude));
        // Exposed for a slope that leans toward the sun.
        let exposure = 2.05 / (sun[0] * (sin_altitude + 0.35).min(1.0) + sky[1]);
        Self { shading, sun: sun.map(|part| part * exposure), sky: sky.map(|part| part * exposure) }
    }

    pub fn apply(
        &self,
        color: [f32; 3],
        gradient: Gradient,
        sunlit: f32,
        sky_view: f32,
    ) -> [f32; 3] {
        let bare = ((gradient.steepness() - 0.68) * 2.2).clamp(0.0, 0.92);
        let direct = self.shading.shade(gradient) * sunlit;
        // The sky is brighter on the sun's side, so slopes show in the shade too.
        let [x, y, _] = gradient.normal();
        let [sun_x, sun_y, _] = self.shading.toward_light();
        let facing = x * sun_x + y * sun_y;
        [0, 1, 2].map(|i| {
            let sky = sky_view
                * (self.sky[i] * (1.0 + 0.5 * facing) + 0.03 * self.sun[i] * (1.0 + facing));
            let light =
                (color[i] + (ROCK[i] - color[i]) * bare) * (self.sun[i] * direct + sky) + HAZE[i];
            -libm::expm1f(-light)
        })
    }
}
