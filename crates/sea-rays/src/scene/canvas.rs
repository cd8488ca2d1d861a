//! The first pass: the light of beams and specks is added up in the caller's buffer, whose four
//! bytes a pixel hold an `f32` until the second pass colours them.

use core::f32::consts::TAU;

use super::beam::Beam;
use super::view::View;
use crate::math::smoothstep;
use crate::rays::Rays;
use crate::shaft::{cross_section, fade};
use crate::stripe::Stripe;

/// A beam's light over that of its shaft at the top, and what it loses of that by its end.
const TOP_GAIN: f32 = 1.15;
const GAIN_LOST: f32 = 0.55;
/// The bright place that a beam starts from: its half-width in spans, and its share of the glow.
const POOL_HALF_WIDTH: f32 = 1.35;
const POOL_GLOW: f32 = 0.8;

const SPECKS: i64 = 260;
/// A speck's lengths are shares of the picture's mean side.
const SPECK_DRIFT: f32 = 0.004;
const FAR_SPECK_RADIUS: f32 = 0.0011;
const NEAR_SPECK_GROWTH: f32 = 0.004;
const SPECK_LIGHT: f32 = 0.0009;
/// Nearness is raised to this, so that few are large.
const RARITY: f32 = 14.0;
/// A smaller speck is drawn this wide and dimmer, so that it does not blink.
const LEAST_RADIUS_PX: f32 = 1.2;

pub(super) struct Canvas<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub view: View,
}

impl Canvas<'_> {
    #[inline(always)]
    pub fn add_beam(&mut self, Beam { shaft, root, .. }: Beam, repeat_px: f32) {
        let [across, down] = self.view.scale;
        let lean = libm::tanf(shaft.tilt);
        let repeat = repeat_px * across;
        for row in 0..self.view.rows.min((shaft.reach * down) as usize + 1) {
            let y = (row as f32 + 0.5) / down;
            let share = y / shaft.reach;
            let emerged = smoothstep(y / root);
            let stripe = Stripe {
                middle: (shaft.x + y * lean) * across,
                half_width: shaft.half_width(share) * across,
                peak: shaft.glow * fade(share) * emerged * (TOP_GAIN - GAIN_LOST * share),
            };
            self.add_repeated(row, stripe, repeat);
        }

        // The bright place in the surface, which perspective flattens.
        let least_height = 0.03 * self.view.rows as f32 / down;
        let half_height = (0.3 * root + least_height).min(0.3 * shaft.reach);
        for row in self.rows_around(root * down, half_height * down) {
            let y = (row as f32 + 0.5) / down;
            let stripe = Stripe {
                middle: (shaft.x + root * lean) * across,
                half_width: POOL_HALF_WIDTH * shaft.span * across,
                peak: POOL_GLOW * shaft.glow * cross_section((y - root) / half_height),
            };
            self.add_repeated(row, stripe, repeat);
        }
    }

    /// Specks that drift in small circles. The few large ones are near, and out of focus.
    pub fn add_specks(&mut self, rays: &Rays) {
        let (rows, columns) = (self.view.rows as f32, self.view.columns as f32);
        let mean_side = libm::sqrtf(rows * columns);
        let seed = rays.seed().named("specks");
        for index in 0..SPECKS {
            let mut stream = seed.stream([index]);
            let [x, y, nearness, phase] = [(); 4].map(|()| stream.next_unit());
            let (sin, cos) = libm::sincosf(TAU * (phase + self.view.turn));
            let drift = mean_side * SPECK_DRIFT * (1.0 + nearness);
            let centre = [x * columns + drift * cos, y * rows + 0.6 * drift * sin];

            let size =
                mean_side * (FAR_SPECK_RADIUS + NEAR_SPECK_GROWTH * libm::powf(nearness, RARITY));
            let radius = size.max(LEAST_RADIUS_PX);
            let brightness = (0.2 + 0.8 * phase) * (1.0 - 0.75 * y);
            let peak = brightness * SPECK_LIGHT * mean_side * size / (radius * radius);
            for row in self.rows_around(centre[1], radius) {
                let below = (row as f32 + 0.5 - centre[1]) / radius;
                let chord = libm::sqrtf((1.0 - below * below).max(1e-4));
                let peak = peak * cross_section(below);
                self.add(row, Stripe { middle: centre[0], half_width: radius * chord, peak });
            }
        }
    }

    fn rows_around(&self, middle: f32, reach: f32) -> core::ops::Range<usize> {
        (middle - reach) as usize..self.view.rows.min((middle + reach + 1.0) as usize)
    }

    #[inline(always)]
    fn add_repeated(&mut self, row: usize, stripe: Stripe, repeat: f32) {
        let copies_to_the_left = libm::floorf((stripe.middle + stripe.half_width) / repeat);
        let leftmost = stripe.middle - copies_to_the_left * repeat;
        let copies = (self.view.columns as f32 + stripe.half_width - leftmost) / repeat;
        for copy in 0..libm::ceilf(copies) as u8 {
            self.add(row, Stripe { middle: leftmost + f32::from(copy) * repeat, ..stripe });
        }
    }

    #[inline(always)]
    fn add(&mut self, row: usize, stripe: Stripe) {
        let columns = stripe.columns(self.view.columns);
        let first = columns.start;
        let pixels = &mut self.pixels[row * self.view.columns..][columns];
        for (index, pixel) in pixels.iter_mut().enumerate() {
            *pixel = (f32::from_le_bytes(*pixel) + stripe.light(first, index)).to_le_bytes();
        }
    }
}
