//! How the air stirs the heat. Every number here is artistic, and `glow.wgsl` is this file's twin.

use core::f64::consts::TAU;

use crate::math::{off_whole, sqrt};

/// A loop quickens no wave past these. The gust multiplies the shimmer, so their rates add, and the
/// sum stays under the three flashes a second of WCAG 2.3.1.
const FASTEST_SHIMMER_HZ: f64 = 2.1;
const FASTEST_SWELL_HZ: f64 = 0.55;

/// Each breath is two sines, whose rates share no multiple, so that it never seems to repeat.
const BREATHS: [[Sine; 2]; 2] = [
    [Sine { rate_hz: 0.131, lead: 0.0 }, Sine { rate_hz: 0.247, lead: 0.6 }],
    [Sine { rate_hz: 0.173, lead: 0.25 }, Sine { rate_hz: 0.093, lead: 0.9 }],
];
const SINE_WEIGHTS: [f32; 2] = [0.65, 0.35];
const SHIMMER_RATES_HZ: [f64; 2] = [1.13, 1.71];
const GUST_RATE_HZ: f64 = 0.29;

/// How far each wave moves the heat, as a share of its range. A gust strengthens the shimmer.
const BREATH_DEPTH: f32 = 0.17;
const GUST_DEPTH: f32 = 0.07;
const CALM_SHIMMER_DEPTH: f32 = 0.03;
const GUSTY_SHIMMER_DEPTH: f32 = 0.09;

struct Sine {
    rate_hz: f64,
    /// In cycles.
    lead: f64,
}

/// The waves at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waves {
    /// Two slow swells in `-1..=1`, of which each texel has its own mixture.
    pub(super) breaths: [f32; 2],
    /// The phases, in cycles, of two quick ripples, and of the gust that crosses the bed.
    pub(super) shimmers: [f32; 2],
    pub(super) gust: f32,
}

impl Waves {
    pub(super) fn at(time: f64, loop_seconds: Option<f64>) -> Self {
        let phase = |rate_hz: f64, fastest_hz: f64| match loop_seconds {
            Some(length) => {
                let cycles = libm::round(length * rate_hz).max(1.0);
                fraction(fraction(time / length) * cycles.min(libm::floor(length * fastest_hz)))
            }
            None => fraction(time * rate_hz),
        };
        let sine = |Sine { rate_hz, lead }| {
            libm::sin(TAU * (phase(rate_hz, FASTEST_SWELL_HZ) + lead)) as f32
        };
        Self {
            breaths: BREATHS.map(|[first, second]| {
                SINE_WEIGHTS[0] * sine(first) + SINE_WEIGHTS[1] * sine(second)
            }),
            shimmers: SHIMMER_RATES_HZ.map(|rate_hz| phase(rate_hz, FASTEST_SHIMMER_HZ) as f32),
            gust: phase(GUST_RATE_HZ, FASTEST_SWELL_HZ) as f32,
        }
    }

    /// The heat of a texel of the glow's texture, as a share of its range.
    #[inline(always)]
    pub(super) fn heat(&self, texel: [u8; 4], u: f32, v: f32) -> f32 {
        let bytes = u32::from_le_bytes(texel);
        let unit = |shift: u32| ((bytes >> shift) & 0xff) as i32 as f32 * (1.0 / 255.0);
        let at_rest = unit(0);
        let openness = unit(24);
        let (first, second) = (2.0 * unit(8) - 1.0, 2.0 * unit(16) - 1.0);

        let breath = first * self.breaths[0] + second * self.breaths[1];
        let gust = bump(u + v + 0.3 * second - self.gust);
        // The mixture varies smoothly over a lump, so its contours are wave fronts that creep.
        let shimmer = bump(1.9 * first + 0.7 * second - self.shimmers[0])
            - bump(2.2 * second - 0.9 * first - self.shimmers[1]);
        let shimmer_depth = CALM_SHIMMER_DEPTH + GUSTY_SHIMMER_DEPTH * gust;
        let stirring = BREATH_DEPTH * breath + GUST_DEPTH * (gust - 0.5) + shimmer_depth * shimmer;
        at_rest + openness * stirring
    }
}

/// The standard deviation over time of [`Waves::heat`], from a texel's shares.
pub(crate) fn spread_of_heat(breaths: [f32; 2], openness: f32) -> f32 {
    /// That of a smoothstep whose argument is spread evenly.
    const BUMP_VARIANCE: f32 = 17.0 / 140.0;
    let square = |x: f32| x * x;
    let swell_variance = 0.5 * (square(SINE_WEIGHTS[0]) + square(SINE_WEIGHTS[1]));
    let mixture = square(2.0 * breaths[0] - 1.0) + square(2.0 * breaths[1] - 1.0);
    let of_breath = square(BREATH_DEPTH) * mixture * swell_variance;
    let of_gust = square(GUST_DEPTH) * BUMP_VARIANCE;
    let mean_depth = CALM_SHIMMER_DEPTH + 0.5 * GUSTY_SHIMMER_DEPTH;
    let mean_square_depth = square(mean_depth) + square(GUSTY_SHIMMER_DEPTH) * BUMP_VARIANCE;
    let of_shimmers = 2.0 * mean_square_depth * BUMP_VARIANCE;
    openness * sqrt(of_breath + of_gust + of_shimmers)
}

/// Close to `sin²(π · cycles)`: a smoothstep up from each whole number, and down again.
#[inline(always)]
fn bump(cycles: f32) -> f32 {
    let x = off_whole(cycles);
    x * x * (12.0 - 16.0 * x.abs())
}

fn fraction(x: f64) -> f64 {
    x - libm::floor(x)
}
