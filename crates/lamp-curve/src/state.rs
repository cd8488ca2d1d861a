use crate::curve::Key;
use crate::id::Id;
use crate::playback::{Event, Playback};
use crate::program::Program;
use crate::sample::{Channels, Sample};

/// A time that lies further than this before the last switch means that the clock was restarted.
/// One that is nearer comes from a frame that is drawn a little late.
const LATEST_FRAME_SECONDS: f64 = 0.5;

/// All that one lamp remembers, in 28 bytes. Its [`Program`] is kept apart, so that many can share it.
///
/// ```
/// use lamp_curve::{State, presets};
///
/// let mut torches: [State; 500] = std::array::from_fn(|id| State::DARK.with_id(id as u64));
/// for torch in &mut torches {
///     torch.switch(&presets::TORCH, true, 0.0);
/// }
/// assert_ne!(torches[0].sample(&presets::TORCH, 0.3), torches[1].sample(&presets::TORCH, 0.3));
/// ```
///
/// A program of your own should pass [`Program::validate`] first. If not, the light means nothing, but
/// nothing panics.
#[derive(Clone, Copy, Debug, PartialEq)]
// Aligned for its `f64`, it would take 32 bytes, and leave none for a `Dither`.
#[repr(C, packed(4))]
pub struct State {
    /// When the last event was.
    pub(crate) since: f64,
    /// The lamp just before it.
    pub(crate) before: Channels,
    pub(crate) event: Event,
    pub(crate) id: Id,
}

impl State {
    /// A lamp that has never been on.
    pub const DARK: Self =
        Self { since: 0.0, before: [0.0; 4], event: Event::AlwaysDark, id: Id::NONE };
    /// A lamp that has always been burning.
    pub const BURNING: Self = Self { event: Event::AlwaysBurning, ..Self::DARK };

    /// The same lamp, out of step with those of other ids: its loop starts elsewhere, and it takes up
    /// to a fifth longer over each stage. That depends on the id alone, modulo 2²⁴ − 1.
    #[must_use]
    pub const fn with_id(self, id: u64) -> Self {
        Self { id: Id::new(id), ..self }
    }

    /// How it was last switched. A lamp that is off may still be going out.
    pub fn is_on(&self) -> bool {
        matches!(self.event, Event::AlwaysBurning | Event::SwitchedOn | Event::ChangedWhileOn)
    }

    /// Switches it on or off at a time in seconds, unless the time is not finite.
    ///
    /// If it is in that state already, it only takes note of a restarted clock, and forgets its last
    /// switch. Otherwise it would play that switch again, when the clock came to it once more.
    pub fn switch<K: AsRef<[Key]>>(&mut self, program: &Program<K>, on: bool, time: f64) {
        if !time.is_finite() {
            return;
        }
        *self = self.at(program, time);
        if on != self.is_on() {
            self.record(if on { Event::SwitchedOn } else { Event::SwitchedOff }, program, time);
        }
    }

    /// Tells it that from this time on it will be given another program than this one.
    ///
    /// A lamp that is on blends into the new loop within half a second, and one that is going out
    /// fades from where it is. A time that is not finite counts as that of the last switch.
    pub fn leave_program<K: AsRef<[Key]>>(&mut self, program: &Program<K>, time: f64) {
        let time = if time.is_finite() { time } else { self.since };
        *self = self.at(program, time);
        self.record(
            if self.is_on() { Event::ChangedWhileOn } else { Event::ChangedWhileOff },
            program,
            time,
        );
    }

    /// The lamp at a time in seconds.
    ///
    /// NaN, or a time up to half a second before the last switch, gives the moment of that switch.
    /// Before that the clock must have been restarted, so a lamp that is on burns, and one that is off
    /// is dark.
    #[inline]
    pub fn sample<K: AsRef<[Key]>>(&self, program: &Program<K>, time: f64) -> Sample {
        let state = self.at(program, time);
        Playback::new(program, state.id).sample(state.event, time - state.since, state.before)
    }

    /// Without its last event, if the clock has been restarted since.
    #[inline]
    fn at<K: AsRef<[Key]>>(&self, program: &Program<K>, time: f64) -> Self {
        let is_restarted = time < self.since - LATEST_FRAME_SECONDS;
        // Its loop is carried on backward, so that a clock which only slipped moves nothing else.
        let (event, since) = match self.event {
            _ if !is_restarted => return *self,
            Event::SwitchedOn => {
                (Event::AlwaysBurning, self.since + Playback::new(program, self.id).timing.attack)
            }
            Event::AlwaysBurning | Event::ChangedWhileOn => (Event::AlwaysBurning, self.since),
            Event::AlwaysDark | Event::SwitchedOff | Event::ChangedWhileOff => {
                (Event::AlwaysDark, 0.0)
            }
        };
        Self { event, since, ..*self }
    }

    fn record<K: AsRef<[Key]>>(&mut self, event: Event, program: &Program<K>, time: f64) {
        self.before = self.sample(program, time).channels();
        let has_no_past = matches!(self.event, Event::AlwaysDark | Event::AlwaysBurning);
        self.since = if has_no_past { time } else { time.max(self.since) };
        self.event = event;
    }
}
