use core::f64::consts::TAU;

use noise_hash::Seed;

use crate::error::{Error, require};
use crate::settings::Settings;
use crate::shaft::Shaft;

/// Steps of this size round a circle leave no large gap, however many are taken.
const GOLDEN_STEP: f64 = 0.618_033_988_749_894_9;
/// Enough to hide the regularity of those steps, and too little to make two homes meet.
const HOME_JITTER: f64 = 0.03;
const LONGEST_STEP_SECONDS: f64 = 0.1;

/// A scene of shafts in a box, with a clock.
///
/// The scene at any time is computed directly, so it is the same at any frame rate. Each shaft
/// depends only on the seed and its own index, so changing the count leaves the others alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rays {
    seed: Seed,
    settings: Settings,
    size_px: [f32; 2],
    time: f64,
}

impl Rays {
    /// The scene of a seed in a box of `[width, height]`, at time 0, which is a finished picture.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or as [`Self::resize`].
    pub fn new(seed: u64, settings: Settings, size_px: [f32; 2]) -> Result<Self, Error> {
        settings.check()?;
        let mut rays = Self { seed: Seed::new(seed).named("rays"), settings, size_px, time: 0.0 };
        rays.resize(size_px).map(|()| rays)
    }

    /// Scales the places, spans and reaches to another box. A side under 1 px counts as 1 px.
    ///
    /// # Errors
    ///
    /// If a side is NaN or over 1e6. The scene is then unchanged.
    pub fn resize(&mut self, size_px: [f32; 2]) -> Result<(), Error> {
        size_px.into_iter().try_for_each(|side| {
            require(side <= 1e6, "a side of the box", side.into(), "at most 1e6 pixels")
        })?;
        self.size_px = size_px.map(|side| side.max(1.0));
        Ok(())
    }

    /// Adds or removes shafts.
    ///
    /// # Errors
    ///
    /// If the count is over 1000. The scene is then unchanged.
    pub fn set_count(&mut self, count: usize) -> Result<(), Error> {
        let settings = Settings { count, ..self.settings };
        settings.check().map(|()| self.settings = settings)
    }

    /// Moves the clock on, by at most 0.1 s, so that a page that wakes from sleep does not lurch. A
    /// negative or NaN step does nothing.
    pub fn step(&mut self, seconds: f64) {
        if seconds > 0.0 {
            self.time += seconds.min(LONGEST_STEP_SECONDS);
        }
    }

    /// Sets the clock, in seconds. A time that is not finite does nothing.
    pub fn seek(&mut self, time: f64) {
        if time.is_finite() {
            self.time = time.clamp(-1e15, 1e15);
        }
    }

    /// The clock, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The box's width and height.
    pub fn size_px(&self) -> [f32; 2] {
        self.size_px
    }

    /// What it was made with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The shafts as they are now. Every top lies within the box.
    pub fn shafts(&self) -> impl ExactSizeIterator<Item = Shaft> + '_ {
        (0..self.settings.count).map(|index| self.shaft(index))
    }

    /// The colour of the light at a depth in the box: white, unless the settings name a water.
    pub fn color_at(&self, y_px: f32) -> [f32; 3] {
        let Some(water) = self.settings.water else { return [1.0; 3] };
        water.kind.transmittance(
            water.depth_m * y_px / self.size_px[1] / libm::cosf(self.settings.tilt_rad),
        )
    }

    fn shaft(&self, index: usize) -> Shaft {
        let Settings {
            span,
            reach,
            tilt_rad,
            tilt_spread_rad,
            glow,
            glow_rate_hz,
            wander,
            wander_rate_hz,
            ..
        } = self.settings;
        let mut stream = self.seed.stream([index as i64]);
        let mut between = |[least, greatest]: [f32; 2]| {
            (least + (greatest - least) * stream.next_unit()).min(greatest)
        };
        let (own_span, own_reach) = (between(span), between(reach));
        let tilt = between([tilt_rad - tilt_spread_rad, tilt_rad + tilt_spread_rad]);
        let (pulse, _) = self.wave(between(glow_rate_hz), between([0.0, 1.0]));
        let (sway, slowing) = self.wave(wander_rate_hz, between([0.0, 1.0]));

        let spread = f64::from(self.seed.unit([])) + GOLDEN_STEP * index as f64;
        let home =
            (1.0 - HOME_JITTER) * fraction(spread) + HOME_JITTER * f64::from(between([0.0, 1.0]));
        let margin = 0.5 * own_span + wander;
        let x = margin + (1.0 - 2.0 * margin) * home as f32 + wander * slowing * sway;
        let [width, height] = self.size_px;
        let glow = (glow[0] + (glow[1] - glow[0]) * (0.5 + 0.5 * pulse)).min(glow[1]);
        Shaft { x: x * width, span: own_span * width, reach: own_reach * height, tilt, glow }
    }

    /// A sine at about `rate_hz`, and what its amplitude must be multiplied by to be no faster than
    /// one at exactly that rate.
    fn wave(&self, rate_hz: f32, phase: f32) -> (f32, f32) {
        let rate = f64::from(rate_hz);
        let (cycles, slowing) = match self.settings.loop_seconds {
            Some(length) => {
                let whole = libm::round(rate * length).max(1.0);
                (fraction(self.time / length) * whole, (rate * length / whole).min(1.0))
            }
            None => (self.time * rate, 1.0),
        };
        (libm::sin(TAU * fraction(cycles + f64::from(phase))) as f32, slowing as f32)
    }
}

fn fraction(x: f64) -> f64 {
    x - libm::floor(x)
}
