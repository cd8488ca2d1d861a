use core::f64::consts::TAU;

use crate::error::{Error, require};

/// When a bed is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Seconds, within ±1e12. Each lump breathes at a pace of its own, once in 4 to 11 seconds.
    pub time: f64,
    /// If given, every pace moves to a whole number of breaths in this many seconds, so that time
    /// loops without a seam. From 0.001 to 1e9.
    pub loop_seconds: Option<f64>,
    /// From 0, freshly lit and black, to 1, cold ash. Default 0.3.
    pub burn: f32,
}

impl Default for Moment {
    fn default() -> Self {
        Self { time: 0.0, loop_seconds: None, burn: 0.3 }
    }
}

impl Moment {
    pub(super) fn check(self) -> Result<(), Error> {
        require(self.time.abs() <= 1e12, "time", self.time, "within ±1e12 seconds")?;
        let length = self.loop_seconds.unwrap_or(1.0);
        require((1e-3..=1e9).contains(&length), "the loop", length, "from 0.001 to 1e9 seconds")?;
        require((0.0..=1.0).contains(&self.burn), "burn", self.burn.into(), "from 0 to 1")
    }

    /// A sine wave at about `rate_hz`, which starts `phase` of a cycle in.
    pub(super) fn wave(self, rate_hz: f32, phase: f32) -> f32 {
        let fraction = |x: f64| x - libm::floor(x);
        let cycles = match self.loop_seconds {
            Some(length) => {
                fraction(self.time / length) * libm::round(length * f64::from(rate_hz)).max(1.0)
            }
            None => self.time * f64::from(rate_hz),
        };
        libm::sin(TAU * fraction(cycles + f64::from(phase))) as f32
    }
}
