//! From several samples to the one texel of a small map.
//!
//! Light grows steeply with heat, so a texel of the mean heat would be far too dark. It takes the
//! heat that gives its samples' mean light over time, and the stirring that makes that light change
//! as fast as theirs does.

use core::iter::once;
use core::ops::Range;

use ndarray::{Array1, Array2, Zip, s};

use super::patch::Fields;
use crate::glow::heat::{LEVELS, level_of};
use crate::glow::waves::spread_of_heat;

/// In cd/m² for each level. Even dark samples then have a weighted mean.
const LEAST_SLOPE: f32 = 1e-20;

/// The samples of `count` texels along one axis, and of one more at each end.
#[derive(Clone, Copy)]
pub(super) struct Blocks {
    pub count: usize,
    pub size: usize,
    /// The size of the two at the ends.
    pub margin: usize,
}

impl Blocks {
    fn ranges(self) -> impl Iterator<Item = Range<usize>> {
        let start = move |texel: usize| self.margin + texel * self.size;
        let inner = (0..self.count).map(move |texel| start(texel)..start(texel + 1));
        let end = start(self.count);
        once(0..self.margin).chain(inner).chain(once(end..end + self.margin))
    }
}

/// The luminance of each level of heat.
pub(super) struct Luminances(pub alloc::vec::Vec<f32>);

impl Luminances {
    /// Each block of rows and columns becomes a texel.
    pub fn average(
        &self,
        mut maps: Fields<Array2<f32>>,
        down: Blocks,
        across: Blocks,
    ) -> Fields<Array2<f32>> {
        let lights = Zip::from(&maps.heat)
            .and(&spreads(&maps))
            .map_collect(|&heat, &spread| self.over_time(heat, spread));
        let lights = block_means(&lights, down, across);

        // Each sample weighs as much as its light answers to the air.
        maps.openness.zip_mut_with(&maps.heat, |openness, &heat| *openness *= self.slope(heat));
        for breath in &mut maps.breaths {
            *breath *= &maps.openness;
        }
        maps.heat.mapv_inplace(|heat| self.at(heat));
        let mut maps = maps.map(|map| block_means(&map, down, across));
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

fn block_means(map: &Array2<f32>, down: Blocks, across: Blocks) -> Array2<f32> {
    let mut means = Array2::zeros((down.count + 2, across.count + 2));
    for (mut means, rows) in means.outer_iter_mut().zip(down.ranges()) {
        let mut sums = Array1::<f32>::zeros(map.ncols());
        for row in map.slice(s![rows.clone(), ..]).outer_iter() {
            sums += &row;
        }
        let sums = sums.as_slice().expect("a new array is one slice");
        for (mean, columns) in means.iter_mut().zip(across.ranges()) {
            let samples = rows.len() * columns.len();
            *mean = sums[columns].iter().sum::<f32>() / samples as f32;
        }
    }
    means
}
