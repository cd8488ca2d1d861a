//! From heat to light, by a table, since a black body for each texel would cost more than the rest.

use alloc::vec::Vec;

use crate::blackbody::{Kelvin, blackbody};
use crate::math::{lerp, step_between};
use crate::ramp::{EMBER_AT, Temperatures};

/// Heat runs like the char field, and on below it to a crust that no longer glows.
pub(super) const COLDEST: f32 = -0.6;
const STEPS: usize = 512;

pub(super) struct Glow(Vec<[f32; 3]>);

impl Glow {
    pub fn new(Temperatures { char, ember, fuel }: Temperatures, burn: f32) -> Self {
        let last_light = step_between(1.0, 0.85, burn);
        let light = |step: usize| {
            let heat = lerp(COLDEST, 1.0, step.min(STEPS) as f32 / STEPS as f32);
            let kelvin = match heat > EMBER_AT {
                true => lerp(ember.0, fuel.0, (heat - EMBER_AT) / (1.0 - EMBER_AT)),
                false if heat > 0.0 => lerp(char.0, ember.0, heat / EMBER_AT),
                false => char.0 * (1.0 + 0.3 * heat),
            };
            blackbody(Kelvin(kelvin)).color.map(|channel| channel * last_light)
        };
        Self((0..STEPS + 2).map(light).collect())
    }

    /// For a heat from [`COLDEST`] to 1.
    #[inline(always)]
    pub fn at(&self, heat: f32) -> [f32; 3] {
        let position = (heat - COLDEST) * (STEPS as f32 / (1.0 - COLDEST));
        let step = (position as u32).min(STEPS as u32);
        let (low, high) = (self.0[step as usize], self.0[step as usize + 1]);
        core::array::from_fn(|channel| lerp(low[channel], high[channel], position - step as f32))
    }
}
