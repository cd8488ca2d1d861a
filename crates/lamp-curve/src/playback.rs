//! From the seconds since a lamp's last event to its light.

use core::array::from_fn;

use crate::curve::Key;
use crate::id::Id;
use crate::program::{Program, Switching, Timing};
use crate::sample::{BRIGHTNESS, Channels, HUE, Sample, Stage};

/// How long the difference carried over a smooth switch takes to die away, if the stage allows.
const FADE_SECONDS: f64 = 0.12;
/// How long one program takes to blend into another.
const BLEND_SECONDS: f64 = 0.5;
/// An `f64` has no fraction from about here on.
const WHOLE_CYCLES: f64 = 4e15;

/// What last happened to a lamp. Saved lamps hold these names and this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(crate) enum Event {
    AlwaysDark,
    AlwaysBurning,
    SwitchedOn,
    SwitchedOff,
    ChangedWhileOn,
    ChangedWhileOff,
}

/// A program at one lamp's pace.
pub(crate) struct Playback<'a, K> {
    program: &'a Program<K>,
    pub timing: Timing,
    phase: f64,
}

/// The start of a stage, where a smooth lamp still carries some of what it was before.
struct Handover {
    before: Channels,
    /// The position at which the stage starts.
    start: f64,
    elapsed: f64,
    /// The seconds of the whole stage.
    length: f64,
}

impl<'a, K: AsRef<[Key]>> Playback<'a, K> {
    #[inline]
    pub fn new(program: &'a Program<K>, id: Id) -> Self {
        let (timing, phase) = id.vary(program.timing(), program.phase);
        Self { program, timing, phase }
    }

    /// `seconds` may be negative or NaN.
    #[inline]
    pub fn sample(&self, event: Event, seconds: f64, before: Channels) -> Sample {
        let elapsed = seconds.max(0.0);
        match event {
            Event::AlwaysDark => self.dark(),
            Event::AlwaysBurning => self.looping(seconds),
            Event::SwitchedOn => self.after_switching_on(elapsed, before),
            Event::SwitchedOff => self.after_switching_off(elapsed, before),
            Event::ChangedWhileOn => self.blending_in(elapsed, before),
            Event::ChangedWhileOff => self.fading_out(elapsed, before),
        }
    }

    fn dark(&self) -> Sample {
        Sample { brightness: 0.0, ..self.at(Stage::Dark, 1.0) }
    }

    #[inline]
    fn looping(&self, seconds: f64) -> Sample {
        self.at(Stage::Sustain, self.in_loop(seconds))
    }

    fn after_switching_on(&self, elapsed: f64, before: Channels) -> Sample {
        let Timing { attack, period, .. } = self.timing;
        if elapsed < attack {
            let position = self.program.attack_end * elapsed / attack;
            return self.handed_over(
                Stage::Attack,
                position,
                Handover { before, start: 0.0, elapsed, length: attack },
            );
        }
        let elapsed = elapsed - attack;
        // With a phase, the loop does not start where the attack ends.
        if self.phase > 0.0 && attack > 0.0 && period > 0.0 && elapsed < FADE_SECONDS {
            let before = self.program.channels_at(self.program.attack_end as f32);
            let handover = Handover { before, start: self.in_loop(0.0), elapsed, length: period };
            return self.handed_over(Stage::Sustain, self.in_loop(elapsed), handover);
        }
        self.looping(elapsed)
    }

    fn after_switching_off(&self, elapsed: f64, before: Channels) -> Sample {
        let start = self.program.sustain_end;
        let length = self.timing.decay;
        if elapsed >= length {
            return self.dark();
        }
        let position = start + (1.0 - start) * elapsed / length;
        self.handed_over(Stage::Decay, position, Handover { before, start, elapsed, length })
    }

    fn blending_in(&self, elapsed: f64, before: Channels) -> Sample {
        let sample = self.looping(elapsed);
        if elapsed >= BLEND_SECONDS {
            return sample;
        }
        let share = (elapsed / BLEND_SECONDS) as f32;
        let own = sample.channels();
        Sample::new(
            sample.stage,
            sample.position,
            from_fn(|i| before[i] + (own[i] - before[i]) * share),
        )
    }

    fn fading_out(&self, elapsed: f64, mut before: Channels) -> Sample {
        let share = elapsed / self.timing.decay.max(BLEND_SECONDS);
        if share >= 1.0 || before[BRIGHTNESS] == 0.0 {
            return self.dark();
        }
        before[BRIGHTNESS] *= 1.0 - share as f32;
        let start = self.program.sustain_end;
        Sample::new(Stage::Decay, start + (1.0 - start) * share, before)
    }

    /// The position after some seconds in the loop.
    #[inline]
    fn in_loop(&self, seconds: f64) -> f64 {
        let (start, end) = (self.program.attack_end, self.program.sustain_end);
        let cycles = seconds / self.timing.period + self.phase;
        // That of a lamp which holds still is not finite.
        let fraction =
            if cycles.abs() < WHOLE_CYCLES { cycles - (cycles as i64) as f64 } else { 0.0 };
        start + (end - start) * if fraction < 0.0 { fraction + 1.0 } else { fraction }
    }

    #[inline]
    fn at(&self, stage: Stage, position: f64) -> Sample {
        Sample::new(stage, position, self.program.channels_at(position as f32))
    }

    /// The lamp at a position, with what is left of its difference from before.
    fn handed_over(&self, stage: Stage, position: f64, handover: Handover) -> Sample {
        if self.program.switching == Switching::Cut {
            return self.at(stage, position);
        }
        let Handover { before, start, elapsed, length } = handover;
        // Just past the start, so that a jump drawn exactly there is carried over too.
        let first = self.program.channels_at((start as f32).next_up());
        let is_at_start = position as f32 == start as f32;
        let now = if is_at_start { first } else { self.program.channels_at(position as f32) };
        let left = 1.0 - (elapsed / length.min(FADE_SECONDS)).min(1.0) as f32;
        let mut channels: Channels = from_fn(|i| now[i] + (before[i] - first[i]) * left);

        // No channel passes what its curve gives at 0, unless it came from there.
        let lowest_hue = -self.program.hue_shift_deg;
        channels[HUE] = if lowest_hue < 0.0 {
            channels[HUE].max(lowest_hue.min(before[HUE]))
        } else {
            channels[HUE].min(lowest_hue.max(before[HUE]))
        };
        channels[..HUE].iter_mut().for_each(|channel| *channel = channel.max(0.0));

        // Fading a difference from below would flare, so the whole decay is scaled down.
        if stage == Stage::Decay && before[BRIGHTNESS] < first[BRIGHTNESS] {
            channels[BRIGHTNESS] =
                now[BRIGHTNESS] / first[BRIGHTNESS].max(f32::MIN_POSITIVE) * before[BRIGHTNESS];
        }
        Sample::new(stage, position, channels)
    }
}
