//! What sets one lamp apart from the others that play its program.

use noise_hash::Seed;

use crate::program::Timing;

/// A lamp takes up to this share longer over each stage. None is faster than its program, so none
/// flashes more often.
const MOST_DELAY: f64 = 0.2;
/// Ids are kept in three bytes, whose last value means that there is none.
const IDS: u64 = (1 << 24) - 1;

/// A phase in `0..1` for a lamp's id. [`Lamp::with_id`](crate::Lamp::with_id) varies the pace too.
///
/// ```
/// use lamp_curve::{Lamp, Program, phase_of, presets};
///
/// let candle = |id| Lamp::new(Program { phase: phase_of(id), ..presets::CANDLE });
/// assert_ne!(candle(0)?, candle(1)?);
/// # Ok::<(), lamp_curve::Error>(())
/// ```
pub fn phase_of(id: u64) -> f64 {
    Seed::new(id).unit([0]).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id([u8; 3]);

impl Id {
    pub const NONE: Self = Self([u8::MAX; 3]);

    pub const fn new(id: u64) -> Self {
        let [low, middle, high, ..] = (id % IDS).to_le_bytes();
        Self([low, middle, high])
    }

    #[inline]
    pub fn get(self) -> Option<u64> {
        let [low, middle, high] = self.0;
        (self != Self::NONE).then(|| u32::from_le_bytes([low, middle, high, 0]).into())
    }

    /// A program's timing and phase, as this lamp has them.
    #[inline]
    pub fn vary(self, timing: Timing, phase: f64) -> (Timing, f64) {
        let Some(id) = self.get() else { return (timing, phase) };
        let bits = Seed::new(id).hash([0]);
        let share = |quarter: u32| f64::from((bits >> (16 * quarter)) as u16) / 65536.0;
        let slower = |seconds: f64, quarter| seconds * (1.0 + MOST_DELAY * share(quarter));
        let timing = Timing {
            attack: slower(timing.attack, 0),
            period: slower(timing.period, 1),
            decay: slower(timing.decay, 2),
        };
        (timing, phase + share(3))
    }
}
