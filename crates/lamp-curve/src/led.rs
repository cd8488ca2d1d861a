//! What firmware needs between its millisecond counter and its LEDs.

/// A counter that has gone back by no more than this was only read out of turn.
const MOST_JITTER_MS: u32 = 1000;
/// What is carried from frame to frame is kept to this many parts of a step.
const PARTS: u32 = 256;

/// Seconds from a millisecond counter that wraps, as `millis()` does after 49 days. They never go back.
///
/// ```
/// let mut clock = lamp_curve::Clock::new();
/// let before = clock.seconds(u32::MAX - 2999);
/// assert_eq!((clock.seconds(2000) - before).round(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Its low bits are the last reading.
    total_ms: Option<u64>,
}

impl Clock {
    /// One that has not been read yet.
    pub const fn new() -> Self {
        Self { total_ms: None }
    }

    /// The time at this reading of the counter, which must be read at least every 49 days. A counter
    /// that was reset counts as having wrapped.
    pub fn seconds(&mut self, millis: u32) -> f64 {
        let last = self.total_ms.unwrap_or(millis.into());
        let step = millis.wrapping_sub(last as u32);
        let total_ms =
            if step.wrapping_neg() <= MOST_JITTER_MS { last } else { last + u64::from(step) };
        self.total_ms = Some(total_ms);
        total_ms as f64 / 1000.0
    }
}

/// Turns one LED's light into whole codes, and carries what rounding loses on to the next frame.
///
/// So over `n` frames, the mean is right within `1 / n + 1 / 512` of a step, even for a light that is
/// dimmer than the first code. A dark LED stays dark.
///
/// ```
/// let mut dither = lamp_curve::Dither::new();
/// let reds = [(); 4].map(|()| dither.bytes([1.25 / 255.0, 0.0, 1.0])[0]);
/// assert_eq!(reds, [1, 2, 1, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dither {
    carried: [u8; 3],
}

impl Dither {
    /// One whose first frame is rounded to the nearest codes.
    pub const fn new() -> Self {
        Self { carried: [(PARTS / 2) as u8; 3] }
    }

    /// The next frame's codes for linear channels in `0..=1`, such as [`Sample::duty`](crate::Sample::duty)
    /// gives. They go to a WS2812 or a PWM as they are. NaN is 0.
    pub fn bytes(&mut self, duty: [f32; 3]) -> [u8; 3] {
        self.codes(duty, u8::MAX.into()).map(|code| code as u8)
    }

    /// As [`Self::bytes`], for a driver of 16 bits.
    pub fn words(&mut self, duty: [f32; 3]) -> [u16; 3] {
        self.codes(duty, u16::MAX.into()).map(|code| code as u16)
    }

    fn codes(&mut self, duty: [f32; 3], full: u32) -> [u32; 3] {
        core::array::from_fn(|channel| {
            let wanted = (duty[channel] * (full * PARTS) as f32 + 0.5) as u32;
            let parts = wanted.min(full * PARTS) + u32::from(self.carried[channel]);
            self.carried[channel] = (parts % PARTS) as u8;
            parts / PARTS
        })
    }
}

impl Default for Dither {
    fn default() -> Self {
        Self::new()
    }
}
