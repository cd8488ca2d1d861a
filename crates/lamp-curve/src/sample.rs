use crate::color::Color;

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
    /// A base colour at this moment. Brightness is not part of it.
    pub fn color(&self, base: Color) -> Color {
        base.changed(self.hue_shift_deg, self.saturation)
    }

    /// A base light at this moment.
    pub fn apply(&self, base: Light) -> Light {
        Light {
            color: self.color(base.color),
            intensity: base.intensity * self.brightness,
            range: base.range * self.range,
        }
    }
}
