//! From the char field to colour.

use crate::blackbody::{Kelvin, blackbody};
use crate::math::{late_smoothstep, smoothstep};

/// The value of the field under which the bed is char.
pub const EMBER_AT: f32 = 0.30;

/// The firelight that char reflects, in cd/m². Artistic.
const CHAR_FLOOR: [f32; 3] = [0.6, 0.5, 0.45];

/// The temperatures at the three stops of the ramp.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Temperatures {
    /// Where the field is 0. Default 950 K.
    pub char: Kelvin,
    /// Where it is [`EMBER_AT`]. Default 1020 K.
    pub ember: Kelvin,
    /// Where it is 1. Default 1300 K.
    pub fuel: Kelvin,
}

impl Default for Temperatures {
    fn default() -> Self {
        Self { char: Kelvin(950.0), ember: Kelvin(1020.0), fuel: Kelvin(1300.0) }
    }
}

impl Temperatures {
    /// The char, ember and fuel colours for [`char_radiance`], in cd/m². Char is no darker than the
    /// grey of the firelight that it reflects.
    pub fn colors(self) -> [[f32; 3]; 3] {
        let [char, ember, fuel] = [self.char, self.ember, self.fuel].map(|t| blackbody(t).color);
        [[0, 1, 2].map(|channel| char[channel].max(CHAR_FLOOR[channel])), ember, fuel]
    }
}

/// A ramp through three colours, hit exactly at 0, [`EMBER_AT`] and 1.
///
/// It takes three because char is grey, and no scaling of a fire colour gives grey. The field is
/// clamped to `0..=1`; NaN reads as the ember.
///
/// ```
/// use fuel_bed::{EMBER_AT, Temperatures, char_radiance};
///
/// let [char, ember, fuel] = Temperatures::default().colors();
/// assert_eq!(char_radiance(EMBER_AT, char, ember, fuel), ember);
/// ```
#[inline]
pub fn char_radiance(field: f32, char: [f32; 3], ember: [f32; 3], fuel: [f32; 3]) -> [f32; 3] {
    let (from, to, share) = if field > EMBER_AT {
        (ember, fuel, late_smoothstep((field - EMBER_AT) / (1.0 - EMBER_AT)))
    } else if field.is_nan() {
        return ember;
    } else {
        (char, ember, smoothstep(field / EMBER_AT))
    };
    [0, 1, 2].map(|channel| from[channel] * (1.0 - share) + to[channel] * share)
}

/// The light of coals at the default [`Temperatures`], in cd/m².
///
/// For a whole map, get [`Temperatures::colors`] once and call [`char_radiance`].
pub fn coal_radiance(field: f32) -> [f32; 3] {
    let [char, ember, fuel] = Temperatures::default().colors();
    char_radiance(field, char, ember, fuel)
}
