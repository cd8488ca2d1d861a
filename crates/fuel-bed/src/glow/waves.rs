//! How the air stirs the heat. Every number here is artistic, and `glow.wgsl` is this file's twin.

use core::f64::consts::TAU;

use crate::math::off_whole;

/// A loop quickens no wave past these. The gust multiplies the shimmer, so their rates add, and the
/// sum stays under the three flashes a second of WCAG 2.3.1.
const FASTEST_SHIMMER_HZ: f64 = 2.1;
const FASTEST_SWELL_HZ: f64 = 0.55;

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
        let sine = |rate_hz: f64, lead: f64| {
            libm::sin(TAU * (phase(rate_hz, FASTEST_SWELL_HZ) + lead)) as f32
        };
        Self {
            breaths: [
                0.65 * sine(0.131, 0.0) + 0.35 * sine(0.247, 0.6),
                0.65 * sine(0.173, 0.25) + 0.35 * sine(0.093, 0.9),
            ],
            shimmers: [1.13, 1.71].map(|rate_hz| phase(rate_hz, FASTEST_SHIMMER_HZ) as f32),
            gust: phase(0.29, FASTEST_SWELL_HZ) as f32,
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
        at_rest + openness * (0.17 * breath + 0.07 * (gust - 0.5) + (0.03 + 0.09 * gust) * shimmer)
    }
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
