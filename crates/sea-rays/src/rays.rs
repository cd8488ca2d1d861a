use noise_hash::Seed;

use crate::cycle::Cycle;
use crate::error::{Error, require};
use crate::math::fraction;
use crate::settings::Settings;
use crate::shaft::Shaft;
use crate::water::Water;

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

/// A shaft, and the waves that move it.
pub(crate) struct MovingShaft {
    pub shaft: Shaft,
    pub sway_px: f32,
    pub sway: Cycle,
    pub pulse: Cycle,
}

impl Rays {
    /// The scene of a seed in a box of `[width, height]`, at time 0, which is a finished picture.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or as [`Self::resize`].
    pub fn new(
        seed: impl Into<Seed>,
        settings: Settings,
        size_px: [f32; 2],
    ) -> Result<Self, Error> {
        settings.check()?;
        let mut rays = Self { seed: seed.into().named("rays"), settings, size_px, time: 0.0 };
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
        (0..self.settings.count).map(|index| self.moving_shaft(index).shaft)
    }

    /// The colour of the light at a depth in the box: white, unless the settings name a water.
    pub fn color_at(&self, y_px: f32) -> [f32; 3] {
        let Some(water) = self.settings.water else { return [1.0; 3] };
        water.kind.transmittance(
            water.depth_m * y_px / self.size_px[1] / libm::cosf(self.settings.tilt_rad),
        )
    }

    pub(crate) fn seed(&self) -> Seed {
        self.seed
    }

    /// The water of the finished scene.
    pub(crate) fn water(&self) -> Water {
        self.settings.water.unwrap_or_default()
    }

    pub(crate) fn moving_shaft(&self, index: usize) -> MovingShaft {
        let settings = &self.settings;
        let mut stream = self.seed.stream([index as i64]);
        let mut between = |[least, greatest]: [f32; 2]| {
            (least + (greatest - least) * stream.next_unit()).min(greatest)
        };
        let cycle = |rate_hz, phase| Cycle::new(rate_hz, phase, self.time, settings.loop_seconds);
        let span = between(settings.span);
        let reach = between(settings.reach);
        let spread = settings.tilt_spread_rad;
        let tilt = between([settings.tilt_rad - spread, settings.tilt_rad + spread]);
        let pulse = cycle(between(settings.glow_rate_hz), between([0.0, 1.0]));
        let sway = cycle(settings.wander_rate_hz, between([0.0, 1.0]));
        let jitter = f64::from(between([0.0, 1.0]));

        let even_home = fraction(f64::from(self.seed.unit([])) + GOLDEN_STEP * index as f64);
        let home = (1.0 - HOME_JITTER) * even_home + HOME_JITTER * jitter;
        let margin = 0.5 * span + settings.wander;
        // A loop may quicken the sway, which then shrinks so as to be no faster.
        let slowing = (f64::from(settings.wander_rate_hz) / sway.rate_hz).min(1.0);
        let wander = settings.wander * slowing as f32;
        let x = margin + (1.0 - 2.0 * margin) * home as f32 + wander * sway.sine();

        let [dimmest, brightest] = settings.glow;
        let glow = (dimmest + (brightest - dimmest) * (0.5 + 0.5 * pulse.sine())).min(brightest);
        let [width, height] = self.size_px;
        let shaft = Shaft { x: x * width, span: span * width, reach: reach * height, tilt, glow };
        MovingShaft { shaft, sway_px: wander * width, sway, pulse }
    }
}
