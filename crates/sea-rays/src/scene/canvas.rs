//! The first pass: the light of beams and specks is added up in the caller's buffer, whose four
//! bytes a pixel hold an `f32` until the second pass colours them.

use core::f32::consts::TAU;

use super::beam::Beam;
use super::view::View;
use crate::math::smoothstep;
use crate::rays::Rays;
use crate::shaft::{cross_section, fade};
use crate::stripe::Stripe;

const SPECKS: i64 = 260;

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
                peak: shaft.glow * fade(share) * emerged * (1.15 - 0.55 * share),
            };
            self.add_repeated(row, stripe, repeat);
        }

        // The bright place in the surface, which perspective flattens.
        let half_height = (0.3 * root + 0.03 * self.view.rows as f32 / down).min(0.3 * shaft.reach);
        for row in self.rows_around(root * down, half_height * down) {
            let y = (row as f32 + 0.5) / down;
            let stripe = Stripe {
                middle: (shaft.x + root * lean) * across,
                half_width: 1.35 * shaft.span * across,
                peak: 0.8 * shaft.glow * cross_section((y - root) / half_height),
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
            let drift = mean_side * 0.004 * (1.0 + nearness);
            let centre = [x * columns + drift * cos, y * rows + 0.6 * drift * sin];

            // One that is smaller than a pixel is drawn wider and dimmer, so that it does not blink.
            let size = mean_side * (0.0011 + 0.004 * libm::powf(nearness, 14.0));
            let radius = size.max(1.2);
            let brightness = (0.2 + 0.8 * phase) * (1.0 - 0.75 * y);
            let peak = brightness * 0.0009 * mean_side * size / (radius * radius);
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
