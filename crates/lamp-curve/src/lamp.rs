use core::array::from_fn;

use noise_hash::Seed;

use crate::curve::Key;
use crate::error::Error;
use crate::program::{Program, Switching, Timing};
use crate::sample::{Sample, Stage};

/// How long the difference carried over a smooth switch takes to die away, if the stage allows.
const FADE_SECONDS: f64 = 0.12;

/// A phase in `0..1` for a lamp's id, so that a hundred candles do not flicker in step.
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

/// A lamp that plays a [`Program`]. It starts dark, and remembers only its last switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp<K> {
    program: Program<K>,
    timing: Timing,
    is_on: bool,
    switched_at: f64,
    /// Each channel's value just before that switch.
    before: [f32; 4],
}

impl<K: AsRef<[Key]>> Lamp<K> {
    /// A dark lamp.
    ///
    /// # Errors
    ///
    /// As [`Program::validate`].
    pub fn new(program: Program<K>) -> Result<Self, Error> {
        program.validate()?;
        Ok(Self {
            timing: program.timing(),
            program,
            is_on: false,
            switched_at: f64::NEG_INFINITY,
            before: [0.0; 4],
        })
    }

    /// What it plays.
    pub fn program(&self) -> &Program<K> {
        &self.program
    }

    /// How it was last switched. A lamp that is off may still be going out.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Switches it on or off at a time in seconds.
    ///
    /// Nothing happens if it is in that state already, or if the time is not finite. A time before
    /// the last switch counts as the time of that switch.
    pub fn switch(&mut self, on: bool, time: f64) {
        if on != self.is_on && time.is_finite() {
            self.before = self.values(time).2;
            (self.is_on, self.switched_at) = (on, time.max(self.switched_at));
        }
    }

    /// The lamp at a time in seconds. A time before the last switch, or NaN, gives that moment.
    pub fn sample(&self, time: f64) -> Sample {
        let (stage, position, [brightness, range, saturation, hue]) = self.values(time);
        let saturation = saturation * self.program.saturation_scale;
        Sample {
            stage,
            position,
            brightness,
            range,
            saturation,
            hue_shift_deg: (2.0 * hue - 1.0) * self.program.hue_shift_deg,
        }
    }

    fn values(&self, time: f64) -> (Stage, f64, [f32; 4]) {
        let (
            Program { attack_end: a, sustain_end: b, phase, .. },
            Timing { attack, period, decay },
        ) = (&self.program, self.timing);
        let elapsed = if self.switched_at.is_finite() {
            (time - self.switched_at).max(0.0)
        } else {
            f64::INFINITY
        };
        let fraction =
            |cycles: f64| if cycles < 4e15 { cycles - (cycles as u64) as f64 } else { 0.0 };
        let in_loop = |cycles: f64| a + (b - a) * fraction(cycles + phase);
        let (stage, position, handover) = match self.is_on {
            true if elapsed < attack => {
                (Stage::Attack, a * elapsed / attack, Some((self.before, 0.0, elapsed, attack)))
            }
            true if period == 0.0 => (Stage::Sustain, *a, None),
            true => {
                let looping = elapsed - attack;
                let is_shifted = *phase > 0.0 && attack > 0.0 && looping < FADE_SECONDS;
                let handover = is_shifted
                    .then(|| (self.program.values_at(*a as f32), in_loop(0.0), looping, period));
                (Stage::Sustain, in_loop(looping / period), handover)
            }
            false if elapsed < decay => (
                Stage::Decay,
                b + (1.0 - b) * elapsed / decay,
                Some((self.before, *b, elapsed, decay)),
            ),
            false => {
                let [_, range, saturation, hue] = self.program.values_at(1.0);
                return (Stage::Dark, 1.0, [0.0, range, saturation, hue]);
            }
        };
        let values = match handover.filter(|_| self.program.switching == Switching::Smooth) {
            Some((before, start, elapsed, length)) => {
                self.carried(stage, before, [start, position], elapsed / length.min(FADE_SECONDS))
            }
            None => self.program.values_at(position as f32),
        };
        (stage, position, values)
    }

    /// The values at a position, with what is left of their difference from `before` at the start.
    fn carried(
        &self,
        stage: Stage,
        before: [f32; 4],
        [start, position]: [f64; 2],
        faded: f64,
    ) -> [f32; 4] {
        // Just past the start, so that a jump drawn exactly there is carried over too.
        let (start, position) = (start as f32, position as f32);
        let first = self.program.values_at(start.next_up());
        let now = if position == start { first } else { self.program.values_at(position) };
        let left = 1.0 - faded.min(1.0) as f32;
        let mut values = from_fn(|i| (now[i] + (before[i] - first[i]) * left).max(0.0));
        // Fading a difference from below would flare, so the whole decay is scaled down.
        if stage == Stage::Decay && before[0] < first[0] {
            values[0] = now[0] / first[0].max(f32::MIN_POSITIVE) * before[0];
        }
        values
    }
}
