use core::f64::consts::TAU;

use crate::math::fraction;

/// A sine wave in time, as it is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cycle {
    /// The cycles in a second.
    pub rate_hz: f64,
    /// How far into a cycle it is, in `0..=1`, from where the sine rises through 0.
    pub phase: f64,
}

impl Cycle {
    /// In a loop, the rate moves to a whole number of cycles, at least one.
    pub(crate) fn new(
        rate_hz: f32,
        first_phase: f32,
        time: f64,
        loop_seconds: Option<f64>,
    ) -> Self {
        let rate_hz = f64::from(rate_hz);
        let (rate_hz, cycles) = match loop_seconds {
            Some(length) => {
                let whole = libm::round(rate_hz * length).max(1.0);
                (whole / length, fraction(time / length) * whole)
            }
            None => (rate_hz, time * rate_hz),
        };
        Self { rate_hz, phase: fraction(cycles + f64::from(first_phase)) }
    }

    /// The wave's value, in `-1..=1`.
    pub fn sine(self) -> f32 {
        libm::sin(TAU * self.phase) as f32
    }
}
