use crate::color::{Color, within_one};

/// The four numbers of a [`Sample`], in this order.
pub(crate) type Channels = [f32; 4];

pub(crate) const BRIGHTNESS: usize = 0;
#[cfg(feature = "alloc")]
pub(crate) const RANGE: usize = 1;
#[cfg(feature = "alloc")]
pub(crate) const SATURATION: usize = 2;
pub(crate) const HUE: usize = 3;

/// What a lamp is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Coming on.
    Attack,
    /// Burning.
    Sustain,
    /// Going out.
    Decay,
    /// Out, or never switched on. Its brightness is exactly 0.
    Dark,
}

/// A lamp at one moment, as changes to whatever its base light is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// What it is doing.
    pub stage: Stage,
    /// Where it is on its curves, in `0..=1`.
    pub position: f64,
    /// Multiplies the intensity.
    pub brightness: f32,
    /// Multiplies the range.
    pub range: f32,
    /// Multiplies the saturation; the program's scale is included.
    pub saturation: f32,
    /// Turns the hue.
    pub hue_shift_deg: f32,
}

/// A light source, in your own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Its colour.
    pub color: Color,
    /// How strong it is.
    pub intensity: f32,
    /// How far it reaches.
    pub range: f32,
}

impl Sample {
    #[inline]
    pub(crate) fn new(stage: Stage, position: f64, channels: Channels) -> Self {
        let [brightness, range, saturation, hue_shift_deg] = channels;
        Self { stage, position, brightness, range, saturation, hue_shift_deg }
    }

    pub(crate) fn channels(&self) -> Channels {
        [self.brightness, self.range, self.saturation, self.hue_shift_deg]
    }

    /// A base colour at this moment. Brightness is not part of it.
    #[inline]
    pub fn color(&self, base: Color) -> Color {
        base.changed(self.hue_shift_deg, self.saturation)
    }

    /// The share of the time that each channel of an LED is on: the linear colour, times the brightness
    /// and a dimmer's `level`. A flare that would pass 1 is held there, and keeps its hue.
    pub fn duty(&self, base: Color, level: f32) -> [f32; 3] {
        let brightness = self.brightness * level;
        within_one(self.color(base).linear().map(|channel| channel * brightness))
    }

    /// A base light at this moment.
    #[inline]
    pub fn apply(&self, base: Light) -> Light {
        Light {
            color: self.color(base.color),
            intensity: base.intensity * self.brightness,
            range: base.range * self.range,
        }
    }
}
