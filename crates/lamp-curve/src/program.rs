use crate::curve::{Curve, Key, MAX_VALUE};
use crate::error::{Error, require};
use crate::sample::Channels;

/// What happens when a lamp is switched in the middle of a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switching {
    /// The next stage starts at its own first value, so the lamp can jump.
    #[default]
    Cut,
    /// No channel jumps, however fast the switches come, unless the stage has no length. Where the
    /// decay only falls, switching off never brightens the lamp.
    Smooth,
}

/// What a lamp does: four curves, two markers that cut them in three, and the time of each stretch.
///
/// The lamp plays from 0 to `attack_end` once, loops from there to `sustain_end` while it is on,
/// and plays from there to 1 when it is switched off. If the markers are inverted it holds at
/// `attack_end` in place of looping. `K` holds each curve's keys; see [`Curve`].
///
/// The default program rises fast, holds and falls fast, in one second all told. Start from
/// [`Program::BLANK`] to write one of your own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Program<K> {
    /// Multiplies the base intensity.
    pub brightness: Curve<K>,
    /// Multiplies the base range.
    pub range: Curve<K>,
    /// Times `saturation_scale`, multiplies the base colour's saturation; 0 is white.
    pub saturation: Curve<K>,
    /// Turns the base colour's hue by `(2 · value − 1) · hue_shift_deg`.
    pub hue: Curve<K>,
    /// The position at which the attack ends and the loop starts.
    pub attack_end: f64,
    /// The position at which the loop ends and the decay starts.
    pub sustain_end: f64,
    /// The seconds of the whole curve, of which each stage takes its share. Up to 1e9.
    pub duration: f64,
    /// The seconds of the attack, in place of its share.
    pub attack: Option<f64>,
    /// The seconds of one loop, in place of its share.
    pub period: Option<f64>,
    /// The seconds of the decay, in place of its share.
    pub decay: Option<f64>,
    /// Above 1, lets a pale base colour deepen.
    pub saturation_scale: f32,
    /// How far the hue turns at most, within ±360.
    pub hue_shift_deg: f32,
    /// What a switch in the middle of a stage does.
    pub switching: Switching,
    /// Where in the loop the lamp starts, in `0..=1`. See [`phase_of`](crate::phase_of).
    pub phase: f64,
}

/// The seconds that each stage of a [`Program`] takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// Coming on.
    pub attack: f64,
    /// One loop; 0 if the lamp holds still.
    pub period: f64,
    /// Going out.
    pub decay: f64,
}

impl<K> Program<K> {
    /// No program at all: the lamp has its base light while it is on, and switching takes no time.
    /// These are also the values of the fields that a file leaves out.
    pub const BLANK: Self = Self {
        brightness: Curve::Constant(1.0),
        range: Curve::Constant(1.0),
        saturation: Curve::Constant(1.0),
        hue: Curve::Constant(0.5),
        attack_end: 0.0,
        sustain_end: 1.0,
        duration: 0.0,
        attack: None,
        period: None,
        decay: None,
        saturation_scale: 1.0,
        hue_shift_deg: 30.0,
        switching: Switching::Cut,
        phase: 0.0,
    };

    /// The seconds of each stage.
    pub fn timing(&self) -> Timing {
        let (start, end) = (self.attack_end, self.sustain_end);
        Timing {
            attack: self.attack.unwrap_or(self.duration * start),
            period: if end < start {
                0.0
            } else {
                self.period.unwrap_or(self.duration * (end - start))
            },
            decay: self.decay.unwrap_or(self.duration * (1.0 - end)),
        }
    }

    pub(crate) fn channels(&self) -> [&Curve<K>; 4] {
        [&self.brightness, &self.range, &self.saturation, &self.hue]
    }
}

impl<K: AsRef<[Key]>> Program<K> {
    /// The same program with its keys held another way. `<&[Key]>::from` lets many lamps share one
    /// program's keys, and `Vec::from` makes a preset editable.
    pub fn with_keys<'a, L>(&'a self, hold: impl Fn(&'a [Key]) -> L) -> Program<L> {
        let [brightness, range, saturation, hue] = self.channels().map(|curve| match curve {
            Curve::Constant(value) => Curve::Constant(*value),
            Curve::Keys(keys) => Curve::Keys(hold(keys.as_ref())),
        });
        let Self { attack_end, sustain_end, duration, attack, period, decay, .. } = *self;
        let Self { saturation_scale, hue_shift_deg, switching, phase, .. } = *self;
        Program {
            brightness,
            range,
            saturation,
            hue,
            attack_end,
            sustain_end,
            duration,
            attack,
            period,
            decay,
            saturation_scale,
            hue_shift_deg,
            switching,
            phase,
        }
    }

    /// [`Lamp::new`](crate::Lamp::new) and reading a file both do this.
    ///
    /// # Errors
    ///
    /// If a number is NaN, infinite or out of range, keys are out of order, or a curve has none.
    pub fn validate(&self) -> Result<(), Error> {
        for (curve, name) in
            self.channels().into_iter().zip(["brightness", "range", "saturation", "hue"])
        {
            curve.validate(name)?;
        }
        for (name, share) in [
            ("attack_end", self.attack_end),
            ("sustain_end", self.sustain_end),
            ("phase", self.phase),
        ] {
            require((0.0..=1.0).contains(&share), name, share, "from 0 to 1")?;
        }
        let times = [
            ("duration", Some(self.duration)),
            ("attack", self.attack),
            ("period", self.period),
            ("decay", self.decay),
        ];
        for (name, seconds) in times.map(|(name, seconds)| (name, seconds.unwrap_or(0.0))) {
            require((0.0..=1e9).contains(&seconds), name, seconds, "from 0 to 1e9 seconds")?;
        }
        let scale = self.saturation_scale;
        let shift = self.hue_shift_deg;
        require(
            (0.0..=MAX_VALUE).contains(&scale),
            "saturation_scale",
            scale.into(),
            "from 0 to 1e6",
        )?;
        require(shift.abs() <= 360.0, "hue_shift_deg", shift.into(), "from -360 to 360")
    }

    #[inline]
    pub(crate) fn channels_at(&self, position: f32) -> Channels {
        [
            self.brightness.sample(position),
            self.range.sample(position),
            self.saturation.sample(position) * self.saturation_scale,
            (2.0 * self.hue.sample(position) - 1.0) * self.hue_shift_deg,
        ]
    }
}
