//! The rippled surface: a ceiling in perspective, which the water hides before its horizon.

use noise_hash::{Noise, Settings};

use super::view::{LANES, RUN, View};
use crate::rays::Rays;

/// As a share of the box's height.
const HORIZON: f32 = 0.3;
/// Where clear water hides them, and how much sooner the murkiest does.
const HIDDEN_AT: f32 = 0.26;
const HIDDEN_BY_MURK: f32 = 0.1;
/// The cells of their noise at a distance of 1: across the picture, and into it.
const CELLS_ACROSS: f32 = 1.5;
const CELLS_AWAY: f32 = 3.4;
/// The light of a crest's broad side and of its sharp top, and the share of that which murk takes.
const SHEEN: f32 = 0.25;
const GLINT: f32 = 3.4;
const GLINT_LOST_TO_MURK: f32 = 0.7;
/// Ripples are much wider than tall, so every other pixel of a row is enough.
const SAMPLES: usize = (RUN / 2 + 1).next_multiple_of(LANES);

pub(super) struct Ripples {
    noise: Noise,
    view: View,
    /// The share of the box's height at which the water hides them.
    hidden_at: f32,
    aspect_ratio: f32,
}

impl Ripples {
    pub fn new(rays: &Rays, view: View) -> Self {
        let period = [None, None, Some(view.swells)];
        let settings = Settings { octaves: 3, ridged: true, period, ..Settings::default() };
        let [width, height] = rays.size_px();
        Self {
            noise: Noise::new(rays.seed().named("ripples"), settings).expect("these are in range"),
            view,
            hidden_at: HIDDEN_AT - HIDDEN_BY_MURK * view.murk,
            aspect_ratio: width / height,
        }
    }

    /// The glitter of a run of pixels from the column `first` on. Under the surface it is 0.
    #[inline(always)]
    pub fn glitter(&self, down: f32, first: usize, count: usize, out: &mut [f32; RUN]) {
        let nearness = 1.0 - down / self.hidden_at;
        if nearness <= 0.0 {
            return out.fill(0.0);
        }
        let distance = 1.0 / (HORIZON - down);
        let cells_across = CELLS_ACROSS * self.aspect_ratio.max(1.0) * distance;
        let mut points = [[0.0, CELLS_AWAY * distance, self.view.swell()]; SAMPLES];
        for (index, [x, ..]) in points.iter_mut().enumerate() {
            *x = cells_across * self.view.off_centre((first + 2 * index) as i32);
        }
        let needed = SAMPLES.min((count / 2 + 1).next_multiple_of(LANES));
        let mut heights = [0.0; SAMPLES];
        let sampled = self.noise.samples_into(&points[..needed], &mut heights[..needed]);
        sampled.expect("there is a height for each point");

        let visibility = nearness * nearness;
        let sharpness = GLINT * (1.0 - GLINT_LOST_TO_MURK * self.view.murk);
        let glitter = |height: f32| {
            let crest = height.max(0.0);
            let cube = crest * crest * crest;
            visibility * (SHEEN * crest + sharpness * cube * cube)
        };
        for (index, pair) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let (here, next) = (heights[index], heights[index + 1]);
            *pair = [glitter(here), glitter(0.5 * (here + next))];
        }
    }
}
