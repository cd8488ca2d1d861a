//! The look of whatever is on top: its cracks, its ash and its heat.

use alloc::{vec, vec::Vec};

use noise_hash::lattice_bits;

use super::glow::COLDEST;
use super::pile::{GREATEST_HEIGHT, SHELTER, Top, TopRun};
use super::weather::WeatherRow;
use crate::bands::RUN;
use crate::bed::Bed;
use crate::math::{lerp, max, min, split, sqrt, step_between};

/// One row of samples.
pub(super) struct Crust {
    /// In coarse cells.
    pub height: Vec<f32>,
    pub heat: Vec<f32>,
    pub reflectance: Vec<f32>,
    pub roughness: Vec<f32>,
}

/// Char is a little blue, and ash a little yellow.
pub(super) fn color(reflectance: f32) -> [f32; 3] {
    [reflectance, 0.965 * reflectance + 0.001, 0.91 * reflectance + 0.004]
}

/// The noise at one sample.
#[derive(Clone, Copy)]
struct Air {
    bumps: f32,
    grain: f32,
    dust: f32,
    wear: f32,
    draught: f32,
    pockets: f32,
}

impl Crust {
    pub fn new(width: usize) -> Self {
        let [height, heat, reflectance, roughness] = [(); 4].map(|()| vec![0.0; width]);
        Self { height, heat, reflectance, roughness }
    }

    #[inline(always)]
    pub fn cover(
        &mut self,
        bed: &Bed,
        burn: f32,
        (us, v): (&[f32], f32),
        top: &Top,
        noise: &WeatherRow<'_>,
    ) {
        // A tiling bed has no cool rim, and is as hot all over as the others are on average.
        let evening_out = if bed.settings.tiling { 0.13 } else { 0.0 };
        for (run, top) in top.runs.iter().enumerate() {
            let [us, bumps, grain, dust, wear, draught, pockets, gusts] = [
                us,
                noise.bumps,
                noise.grain,
                noise.dust,
                noise.wear,
                noise.draught,
                noise.pockets,
                noise.gusts.0,
            ]
            .map(|row| &row.as_chunks::<RUN>().0[run]);
            let mut out = [[0.0; RUN]; 4];
            for i in 0..RUN {
                let draught =
                    draught[i] + 0.16 * gusts[i] * noise.gusts.1 + 1.1 * (bed.rim(us[i], v) - 1.0)
                        - evening_out;
                let air = Air {
                    bumps: bumps[i],
                    grain: grain[i],
                    dust: dust[i],
                    wear: wear[i],
                    draught,
                    pockets: pockets[i],
                };
                [out[0][i], out[1][i], out[2][i], out[3][i]] = sample(top, i, air, burn);
            }
            let rows =
                [&mut self.height, &mut self.heat, &mut self.reflectance, &mut self.roughness];
            rows.into_iter().zip(out).for_each(|(row, values)| row.as_chunks_mut().0[run] = values);
        }
    }
}

/// Height, heat, reflectance and roughness.
#[inline(always)]
fn sample(top: &TopRun, i: usize, air: Air, burn: f32) -> [f32; 4] {
    let (height, inside) = (top.height[i], top.inside[i]);
    // At an outline, all that belongs to either lump fades out, so no map has a hard edge there.
    let apart = step_between(0.0, 0.011, inside) * step_between(0.0, 0.02, top.clearance[i]);
    let sheltered = step_between(SHELTER, -0.02, top.clearance[i]);
    let edge = step_between(0.17, -0.06, inside + 0.16 * air.bumps);

    let (to_crack, block) = cracks(top.along[i], top.across[i]);
    let opening = 0.05 + 0.13 * step_between(-0.15, 0.5, air.wear) + 0.05 * burn;
    let is_open =
        apart * step_between(-0.2, 0.15, air.wear + 0.35 * (top.heat[i] - 0.55) + 0.25 * edge);
    let crack = is_open * step_between(1.0, 0.0, to_crack / opening);
    let near_crack = is_open * step_between(0.5, 0.0, to_crack);

    let settled =
        0.8 * air.dust + 0.45 * (top.ash[i] - 0.5) + 0.1 * (block - 0.5) * (1.0 - near_crack);
    let burnt = 0.85 * burn - 0.35 + 0.24 * edge + 0.08 * near_crack;
    let flakes = step_between(-0.16, 0.24, settled + burnt + 0.2 * air.grain) * (1.0 - crack);
    let ash = lerp(0.8 * burn, flakes, apart * (1.0 - 0.8 * sheltered));

    let fire = 0.75 + 0.95 * air.draught - 0.15 * burn - 1.1 * burn * burn * burn;
    let (draw, specks) =
        (fire + 0.8 * air.pockets, step_between(0.0, 0.35, air.grain + 0.6 * air.wear));
    let deep = draw - 0.45 * step_between(0.5, 0.1, draw) + 0.2 * air.bumps + 0.08 * air.grain
        - 0.1 * specks;
    let core = 0.75 * fire + 0.6 * (top.heat[i] - 0.45) + 0.25 * air.bumps;
    let exposed = (0.45 + 0.45 * height)
        * (1.0 - 0.75 * edge)
        * (1.0 - 0.4 * near_crack)
        * (1.0 - 0.7 * crack);
    let skin = core + 0.1 - exposed - 0.24 * flakes + 0.22 * air.grain;
    let heat = lerp(
        deep,
        lerp(skin, deep - 0.12 * flakes * (1.0 - edge), sheltered * (0.5 + 0.5 * sheltered)),
        apart,
    );

    let relief = 0.05 * air.bumps + 0.007 * air.grain + 0.006 * ash;
    let carved = 0.022 * crack + 0.02 * near_crack + 0.07 * sheltered * sheltered;
    let char = 0.03 + 0.02 * air.grain;
    [
        min(max(0.12 + 0.85 * height + relief - carved, 0.0), GREATEST_HEIGHT),
        min(max(heat, COLDEST), 1.0),
        lerp(char, 0.48 + 0.25 * air.grain + 0.2 * air.dust, ash * ash),
        lerp(0.58 + 0.3 * air.grain, 0.97, ash),
    ]
}

/// The distance to the nearest crack in a pattern of rough blocks, and a value for the block.
#[inline(always)]
fn cracks(along: f32, across: f32) -> (f32, f32) {
    let ((i, x), (j, y)) = (split(along), split(across));
    let (mut nearest, mut second, mut block) = (9.0, 9.0, 0.0);
    for (di, dj) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let bits = i32::from(lattice_bits(i.wrapping_add(di), j.wrapping_add(dj), 0));
        let (first, other) = ((bits & 0xff) as f32 / 256.0 - 0.5, (bits >> 8) as f32 / 256.0 - 0.5);
        let (dx, dy) = (di as f32 + 0.5 * first - x, dj as f32 + 0.5 * other - y);
        let distance = dx * dx + dy * dy;
        block = if distance < nearest { first + 0.5 } else { block };
        (nearest, second) = (min(nearest, distance), min(second, max(nearest, distance)));
    }
    (sqrt(second) - sqrt(nearest), block)
}
