//! From heat to light. Heat runs like the char field, and on below it to a crust that is dark.

use alloc::vec::Vec;
use core::array::from_fn;

use crate::blackbody::{Kelvin, blackbody};
use crate::math::{lerp, nearest_whole, step, unit};
use crate::ramp::{EMBER_AT, Temperatures};

pub(crate) const COLDEST: f32 = -0.6;
/// So many that heats of 0 and [`EMBER_AT`], where the temperature bends, fall on stops.
pub(super) const STOPS: usize = 65;
/// So many that neighbours differ by under half a percent.
pub(crate) const LEVELS: usize = 4096;

/// A heat as a share of its range.
#[inline(always)]
pub(crate) fn share_of(heat: f32) -> f32 {
    unit((heat - COLDEST) * (1.0 / (1.0 - COLDEST)))
}

/// The nearest level to a share of the range, which is clamped.
#[inline(always)]
pub(crate) fn level_of(share: f32) -> u16 {
    nearest_whole(unit(share) * (LEVELS - 1) as f32) as u16
}

/// Black bodies at even steps of heat: the colour at 1 cd/m², then log₂ of the luminance.
pub(super) fn stops(temperatures: Temperatures, burn: f32) -> [[f32; 4]; STOPS] {
    /// Keeps the logarithm finite.
    const DARKEST_CD_M2: f32 = 1e-12;
    /// By the burn. The last light goes out over this range.
    const STILL_LIT: [f32; 2] = [1.0, 0.85];
    let last_light = step(STILL_LIT, burn);
    from_fn(|stop| {
        let heat = lerp(COLDEST, 1.0, stop as f32 / (STOPS - 1) as f32);
        let body = blackbody(temperature(temperatures, heat));
        let luminance = body.luminance.max(DARKEST_CD_M2);
        let scale = if stop == 0 { 0.0 } else { last_light / luminance };
        let [red, green, blue] = body.color.map(|channel| channel * scale);
        [red, green, blue, libm::log2f(luminance)]
    })
}

fn temperature(Temperatures { char, ember, fuel }: Temperatures, heat: f32) -> Kelvin {
    /// The share of its temperature that char loses for each unit of heat under 0. Artistic.
    const COOLING: f32 = 0.3;
    Kelvin(if heat > EMBER_AT {
        lerp(ember.0, fuel.0, (heat - EMBER_AT) / (1.0 - EMBER_AT))
    } else if heat > 0.0 {
        lerp(char.0, ember.0, heat / EMBER_AT)
    } else {
        char.0 * (1.0 + COOLING * heat)
    })
}

/// The light of each level, in cd/m².
pub(super) fn lights(stops: &[[f32; 4]; STOPS]) -> Vec<[f32; 3]> {
    let light = |level: usize| {
        let position = (level * (STOPS - 1)) as f32 / (LEVELS - 1) as f32;
        let stop = (position as usize).min(STOPS - 2);
        let [red, green, blue, log_luminance] =
            from_fn(|part| lerp(stops[stop][part], stops[stop + 1][part], position - stop as f32));
        let luminance = libm::exp2f(log_luminance);
        [red, green, blue].map(|channel| channel * luminance)
    };
    (0..LEVELS).map(light).collect()
}
