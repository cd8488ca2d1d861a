//! From several samples to the one texel of a small map.
//!
//! Light grows steeply with heat, so a texel of the mean heat would be far too dark. It takes the
//! heat that gives its samples' mean light over time, and the stirring that makes that light change
//! as fast as theirs does.

use ndarray::{Array2, Zip, s};

use super::patch::Fields;
use crate::glow::heat::{LEVELS, level_of};
use crate::glow::waves::spread_of_heat;

/// In cd/m² for each level. Even dark samples then have a weighted mean.
const LEAST_SLOPE: f32 = 1e-20;

/// The luminance of each level of heat.
pub(super) struct Luminances(pub alloc::vec::Vec<f32>);

impl Luminances {
    /// Each `block` of rows and columns becomes a texel.
    pub fn average(
        &self,
        mut maps: Fields<Array2<f32>>,
        block: (usize, usize),
    ) -> Fields<Array2<f32>> {
        let lights = Zip::from(&maps.heat)
            .and(&spreads(&maps))
            .map_collect(|&heat, &spread| self.over_time(heat, spread));
        let lights = block_means(&lights, block);

        // Each sample weighs as much as its light answers to the air.
        maps.openness.zip_mut_with(&maps.heat, |openness, &heat| *openness *= self.slope(heat));
        for breath in &mut maps.breaths {
            *breath *= &maps.openness;
        }
        maps.heat.mapv_inplace(|heat| self.at(heat));
        let mut maps = maps.map(|map| block_means(&map, block));
        for breath in &mut maps.breaths {
            breath
                .zip_mut_with(&maps.openness, |sum, weight| *sum /= weight.max(f32::MIN_POSITIVE));
        }
        maps.openness.zip_mut_with(&maps.heat, |weight, &light_at_rest| {
            *weight = (*weight / self.slope(self.heat_for(light_at_rest, 0.0))).min(1.0);
        });

        let heats = Zip::from(&lights)
            .and(&spreads(&maps))
            .map_collect(|&light, &spread| self.heat_for(light, spread));
        Fields { heat: heats, ..maps }
    }

    fn at(&self, heat: f32) -> f32 {
        self.0[usize::from(level_of(heat))]
    }

    fn slope(&self, heat: f32) -> f32 {
        let below = usize::from(level_of(heat)).min(LEVELS - 2);
        (self.0[below + 1] - self.0[below]).max(LEAST_SLOPE)
    }

    /// The mean while the heat varies with this standard deviation, by Gauss-Hermite's three points.
    fn over_time(&self, heat: f32, spread: f32) -> f32 {
        const ROOT_OF_3: f32 = 1.732_050_8;
        let reach = ROOT_OF_3 * spread;
        (self.at(heat - reach) + 4.0 * self.at(heat) + self.at(heat + reach)) * (1.0 / 6.0)
    }

    /// The inverse of [`Self::over_time`], by bisection.
    fn heat_for(&self, light: f32, spread: f32) -> f32 {
        let mut heat = 0.0;
        let mut step = 0.5;
        for _ in 0..LEVELS.ilog2() {
            if self.over_time(heat + step, spread) < light {
                heat += step;
            }
            step *= 0.5;
        }
        heat
    }
}

fn spreads(maps: &Fields<Array2<f32>>) -> Array2<f32> {
    let [first, second] = &maps.breaths;
    let stirring = Zip::from(first).and(second).and(&maps.openness);
    stirring.map_collect(|&first, &second, &openness| spread_of_heat([first, second], openness))
}

fn block_means(map: &Array2<f32>, (down, across): (usize, usize)) -> Array2<f32> {
    let mut sums = Array2::zeros((map.nrows() / down, map.ncols() / across));
    let whole_columns = sums.ncols() * across;
    for row in 0..down {
        for column in 0..across {
            sums += &map.slice(s![row..;down, column..whole_columns;across]);
        }
    }
    sums / (down * across) as f32
}
