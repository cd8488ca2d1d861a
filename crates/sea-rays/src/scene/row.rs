//! The second pass: from the light of the beams to a colour, a row at a time.

use noise_hash::lattice_bits;

use super::colors::SceneColors;
use super::streaks::Streaks;
use super::view::{LANES, RUN, View};
use crate::math::smoothstep;
use crate::rays::Rays;

/// The streaks across the box, in the haze and in the beams.
const BROAD_STREAKS: f32 = 23.0;
const FINE_STREAKS: f32 = 97.0;
/// How much each changes the light that it lies in.
const FINE_IN_BEAMS: f32 = 1.1;
const FINE_IN_HAZE: f32 = 0.2;
const BROAD_IN_HAZE: f32 = 0.5;
/// How much wider they are at the bottom of the box.
const FANNING: f32 = 0.1;
/// The light of the haze at the surface.
const HAZE: f32 = 0.36;
/// The light of a ripple's glitter, and what a beam adds to it.
const GLITTER: f32 = 0.3;
const GLITTER_IN_BEAMS: f32 = 3.6;
/// The light that is lost a whole width from the middle.
const VIGNETTE: f32 = 0.3;

pub(super) struct Row {
    view: View,
    index: usize,
    /// The share of the box's height.
    pub down: f32,
    /// How far the tilt has carried the light to the right, in widths.
    carried: f32,
    streak_seed: u32,
    colors: SceneColors,
}

impl Row {
    pub fn new(rays: &Rays, view: View, index: usize) -> Self {
        let [width, height] = rays.size_px();
        let down = (index as f32 + 0.5) / view.rows as f32;
        Self {
            view,
            index,
            down,
            carried: libm::tanf(rays.settings().tilt_rad) * down * height / width,
            streak_seed: rays.seed().named("streaks").hash([0]) as u32,
            colors: rays.scene_colors_at(down * height),
        }
    }

    /// Colours a run of pixels from the column `first` on.
    #[inline(always)]
    pub fn color(&self, first: usize, glitter: &[f32; RUN], pixels: &mut [[u8; 4]]) {
        let Self { view, down, .. } = *self;
        let broad = self.streaks(first, pixels.len(), BROAD_STREAKS, self.streak_seed);
        let fine = self.streaks(first, pixels.len(), FINE_STREAKS, !self.streak_seed);

        let clearness = (1.0 - view.murk) * smoothstep(0.25 + 9.0 * down);
        let fineness = clearness * clearness * (1.0 - down);
        let haze = HAZE * (1.0 - down) * (1.0 - down) * (1.0 - 0.5 * down);
        // Near the surface, the light of the beams is that of the ripples.
        let in_open_water = 0.75 + 0.65 * smoothstep(5.0 * down);
        let mut covers = [0.0; RUN];
        for index in 0..pixels.len().min(RUN) {
            let beams = f32::from_le_bytes(pixels[index]);
            let in_beams = beams * (in_open_water + FINE_IN_BEAMS * fineness * fine[index]);
            let in_haze = haze
                * (1.0
                    + BROAD_IN_HAZE * clearness * broad[index]
                    + FINE_IN_HAZE * fineness * fine[index]);
            let in_ripples = glitter[index] * (GLITTER + GLITTER_IN_BEAMS * beams);
            covers[index] = covered_by(in_beams + in_haze + in_ripples);
        }

        let SceneColors { water, light } = self.colors;
        for (index, (pixel, cover)) in pixels.iter_mut().zip(&covers).enumerate() {
            let column = first as i32 + index as i32;
            let x = view.off_centre(column);
            let vignette = 255.0 * (1.0 - VIGNETTE * x * x);
            let dither = dither(column, self.index as i32);
            let byte = |water: f32, light: f32| {
                to_byte(vignette * (water + (light - water) * cover) + dither)
            };
            let red = byte(water[0], light[0]);
            let green = byte(water[1], light[1]);
            let blue = byte(water[2], light[2]);
            *pixel = (red | green << 8 | blue << 16 | 0xff << 24).to_le_bytes();
        }
    }

    #[inline(always)]
    fn streaks(&self, first: usize, count: usize, across: f32, seed: u32) -> [f32; RUN + LANES] {
        let view = self.view;
        // They change at half the ripples' pace, where the count of swells allows.
        let phase = view.turn * view.swells.div_ceil(2) as f32;
        let fanned = across / (1.0 + FANNING * self.down);
        let start = (view.off_centre(first as i32) - self.carried) * fanned;
        Streaks { phase, seed }.along(start, fanned / view.columns as f32, count)
    }
}

/// The share of the water's colour that this much light hides: close to `1 − exp(−0.6 · light)`.
#[inline(always)]
fn covered_by(light: f32) -> f32 {
    let root = 1.0 + 0.15 * light;
    let square = root * root;
    1.0 - 1.0 / (square * square)
}

/// The difference of two even draws, in `-1..=1`, so that the grain is the same at every level.
#[inline(always)]
fn dither(column: i32, row: i32) -> f32 {
    let bits = i32::from(lattice_bits(column, row, 0));
    ((bits >> 8) - (bits & 0xff)) as f32 * (1.0 / 256.0)
}

/// The nearest byte. Adding 2²³ leaves it in the low bits, which vectorises where a cast does not.
#[inline(always)]
fn to_byte(level: f32) -> u32 {
    (level.clamp(0.0, 255.0) + 8_388_608.0).to_bits() & 0xff
}
