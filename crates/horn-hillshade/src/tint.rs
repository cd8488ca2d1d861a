use crate::error::{Error, require};
use crate::shading::Shading;

/// Dividing by a darker neutral would blow every lit slope out to white.
const DARKEST_NEUTRAL: f32 = 0.05;

/// Lays shade over a colour so that flat ground keeps exactly that colour.
///
/// Flat ground shades to the [neutral](Shading::neutral) value, not to 1, so a plain product would
/// darken the whole map. The colour is multiplied by `1 + strength · (shade / neutral − 1)` instead.
///
/// ```
/// use horn_hillshade::{Shading, Tint};
///
/// let shading = Shading::default();
/// let tint = Tint::new(shading, Tint::DEFAULT_STRENGTH)?;
/// assert_eq!(tint.apply([0.2, 0.4, 0.1], shading.neutral()), [0.2, 0.4, 0.1]);
/// # Ok::<(), horn_hillshade::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    neutral: f32,
    gain: f32,
}

impl Tint {
    /// Artistic: the darkest slopes keep a trace of their colour.
    pub const DEFAULT_STRENGTH: f32 = 0.9;

    /// For shades made by `shading`. Strength 0 leaves colours alone; 1 takes them down to black.
    ///
    /// Under a sun near the horizon, shade and neutral are both raised until neutral is 0.05.
    ///
    /// # Errors
    ///
    /// If the strength is outside `0..=1`.
    pub fn new(shading: Shading, strength: f32) -> Result<Self, Error> {
        require((0.0..=1.0).contains(&strength), "tint strength", strength.into(), "from 0 to 1")?;
        let neutral = shading.neutral();
        Ok(Self { neutral, gain: strength / neutral.max(DARKEST_NEUTRAL) })
    }

    /// The shaded colour. A slope that faces the light may pass 1. NaN gives NaN.
    #[inline]
    pub fn apply(self, color: [f32; 3], shade: f32) -> [f32; 3] {
        let factor = crate::math::at_least(1.0 + self.gain * (shade - self.neutral), 0.0);
        color.map(|channel| channel * factor)
    }
}
