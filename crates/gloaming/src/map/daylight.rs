//! Ground under the sun and the sky, as a camera above it would see it. Every number is artistic.

use horn_hillshade::{Gradient, Shading, Variant};

/// The air's optical depth straight up, for red, green and blue.
const AIR: [f32; 3] = [0.04, 0.15, 0.3];
const SKY: [f32; 3] = [0.34, 0.52, 0.92];
const ROCK: [f32; 3] = [0.11, 0.095, 0.09];
/// The light that the air itself sends up to the camera.
const HAZE: [f32; 3] = [0.006, 0.009, 0.019];
/// The air mass is `1 / (sin(altitude) + this)`, which makes it 40 at the horizon, as on the Earth.
const HORIZON_LIFT: f32 = 0.025;
/// The sky's light at sunset, and what a sun in the zenith adds.
const DUSK_SKY: f32 = 0.11;
const NOON_SKY: f32 = 0.14;
/// The share of the sunlight that the sky around the sun scatters down.
const AUREOLE: f32 = 0.03;
/// How much more sky light a wall gets if it faces the sun.
const SUNWARD_SKY: f32 = 0.5;
/// A white slope that leans toward the sun, by this much in its sine, is exposed to this light.
const METERED_LEAN: f32 = 0.35;
const METERED_LIGHT: f32 = 2.05;
/// Rock starts to show at this gradient, 34°, and never covers all.
const BARE_GRADIENT: f32 = 0.68;
const BARENESS_PER_GRADIENT: f32 = 2.2;
const MOST_BARE: f32 = 0.92;

pub(crate) struct Daylight {
    shading: Shading,
    sun: [f32; 3],
    sky: [f32; 3],
}

impl Daylight {
    pub fn new(shading: Shading) -> Self {
        let shading = shading.with_variant(Variant::Regular);
        let sin_altitude = shading.neutral();
        let air_masses = 1.0 / (sin_altitude + HORIZON_LIFT);
        let sun = AIR.map(|depth| libm::expf(-depth * air_masses));
        let sky = SKY.map(|part| part * (DUSK_SKY + NOON_SKY * sin_altitude));
        let metered = sun[0] * (sin_altitude + METERED_LEAN).min(1.0) + sky[1];
        let exposure = METERED_LIGHT / metered;
        Self { shading, sun: sun.map(|part| part * exposure), sky: sky.map(|part| part * exposure) }
    }

    pub fn apply(
        &self,
        color: [f32; 3],
        gradient: Gradient,
        sunlit: f32,
        sky_view: f32,
    ) -> [f32; 3] {
        let bare =
            ((gradient.steepness() - BARE_GRADIENT) * BARENESS_PER_GRADIENT).clamp(0.0, MOST_BARE);
        let direct = self.shading.shade(gradient) * sunlit;
        // The sky is brighter on the sun's side, so slopes show in the shade too.
        let [x, y, _] = gradient.normal();
        let [sun_x, sun_y, _] = self.shading.toward_light();
        let facing = x * sun_x + y * sun_y;
        [0, 1, 2].map(|i| {
            let of_blue_sky = self.sky[i] * (1.0 + SUNWARD_SKY * facing);
            let of_aureole = AUREOLE * self.sun[i] * (1.0 + facing);
            let falling = self.sun[i] * direct + sky_view * (of_blue_sky + of_aureole);
            let albedo = color[i] + (ROCK[i] - color[i]) * bare;
            let light = albedo * falling + HAZE[i];
            // Like film, it nears white and never clips.
            -libm::expm1f(-light)
        })
    }
}
