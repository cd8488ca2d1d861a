//! The two kinds of change that WCAG 2.2 counts. A flash is a change and then its opposite.

/// A change of 0.1, with room for the rounding of keys such as 0.7 and 0.6.
const LEAST_CHANGE: f32 = 0.1 - 1e-6;
/// The darker of its two ends must be under this, with the same room.
const DARK_UNDER: f32 = 0.8 - 1e-6;
/// The share of `R + G + B` from which a red is saturated.
const RED_SHARE: f32 = 0.8;
/// Two colours must be over 0.2 apart in u′v′. Measured along the nearest of the directions, that is
/// shorter by up to the cosine of 7.5°.
const LEAST_DISTANCE: f32 = 0.2 * 0.9914;
const DIRECTIONS: usize = 24;
/// The sines of 0° to 90°, in steps of 15°.
const SINES: [f32; 7] =
    [0.0, 0.258_819, 0.5, core::f32::consts::FRAC_1_SQRT_2, 0.866_025_4, 0.965_925_8, 1.0];
/// Darkness has no colour of its own, so all is seen with this much white light. It is about six
/// codes of sRGB.
const AMBIENT: f32 = 0.002;
/// From linear Rec.709 to CIE XYZ.
const TO_XYZ: [[f32; 3]; 3] =
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]];

pub(super) trait Counter: Clone {
    /// Takes the next light. Before the first, it is dark.
    fn step(&mut self, light: [f32; 3]) -> Option<Change>;
}

/// A change that has just become large enough to count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Opposite,
    /// In the same direction as the last.
    Further,
}

/// Changes of relative luminance.
#[derive(Clone)]
pub(super) struct General {
    /// One over the full scale.
    gain: f32,
    is_rising: bool,
    /// The furthest that the last change has gone.
    extreme: f32,
    /// Where one more change in its direction would start.
    rest: f32,
}

/// Changes to and from a saturated red.
#[derive(Clone)]
pub(super) struct Red {
    /// Whether the last change was to red.
    is_red: bool,
    /// Along each direction, the least that any colour since then has reached. After a change to red,
    /// only reds count.
    least: [f32; DIRECTIONS],
}

pub(super) fn luminance(light: [f32; 3]) -> f32 {
    dot(TO_XYZ[1], light)
}

impl General {
    pub fn new(gain: f32) -> Self {
        Self { gain, is_rising: false, extreme: 0.0, rest: 0.0 }
    }
}

impl Counter for General {
    fn step(&mut self, light: [f32; 3]) -> Option<Change> {
        let value = self.gain * luminance(light);
        let direction = if self.is_rising { 1.0 } else { -1.0 };
        let onward = |from: f32| direction * (value - from);
        let counts = |size: f32, from: f32| size >= LEAST_CHANGE && value.min(from) < DARK_UNDER;
        if counts(-onward(self.extreme), self.extreme) {
            *self = Self { is_rising: !self.is_rising, extreme: value, rest: value, ..*self };
            return Some(Change::Opposite);
        }
        if onward(self.extreme) > 0.0 {
            self.extreme = value;
        }
        let goes_further = counts(onward(self.rest), self.rest);
        if goes_further || onward(self.rest) < 0.0 {
            self.rest = value;
        }
        goes_further.then_some(Change::Further)
    }
}

impl Red {
    pub fn new() -> Self {
        Self { is_red: false, least: reaches([0.0; 3]) }
    }

    pub fn is_saturated(light: [f32; 3]) -> bool {
        let [red, green, blue] = light.map(|part| part + AMBIENT);
        red >= RED_SHARE * (red + green + blue)
    }
}

impl Counter for Red {
    fn step(&mut self, light: [f32; 3]) -> Option<Change> {
        let is_red = Self::is_saturated(light);
        let reaches = reaches(light);
        let is_far =
            reaches.iter().zip(&self.least).any(|(reach, least)| reach - least > LEAST_DISTANCE);
        let turns = is_far && is_red != self.is_red;
        if turns {
            *self = Self { is_red, least: reaches };
        } else if is_red || !self.is_red {
            self.least = core::array::from_fn(|index| self.least[index].min(reaches[index]));
        }
        turns.then_some(Change::Opposite)
    }
}

/// How far a light's CIE 1976 chromaticity lies along each direction.
fn reaches(light: [f32; 3]) -> [f32; DIRECTIONS] {
    let [x, y, z] = TO_XYZ.map(|row| dot(row, light.map(|part| part + AMBIENT)));
    let sum = x + 15.0 * y + 3.0 * z;
    let (u, v) = (4.0 * x / sum, 9.0 * y / sum);
    let quarter = DIRECTIONS / 4;
    let turned = [[u, v], [v, -u], [-u, -v], [-v, u]];
    core::array::from_fn(|index| {
        let [along, across] = turned[index / quarter];
        along * SINES[quarter - index % quarter] + across * SINES[index % quarter]
    })
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
