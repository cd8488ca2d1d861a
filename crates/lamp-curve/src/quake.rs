use alloc::vec::Vec;

use crate::curve::{Curve, Ease, Key, MAX_KEYS};
use crate::error::{Error, require};
use crate::program::Program;

const LETTERS_A_SECOND: f64 = 10.0;
/// From `a`, which is dark, to `m`, which is the base light.
const STEPS_TO_NORMAL: f32 = 12.0;

impl Program<Vec<Key>> {
    /// A Quake light style: ten letters a second, in steps, from `a` (dark) through `m` (1) to `z`.
    ///
    /// ```
    /// use lamp_curve::{Lamp, Program};
    ///
    /// let mut lamp = Lamp::new(Program::from_quake_style("mmamy")?)?;
    /// lamp.switch(true, 0.0);
    /// assert_eq!([0.1, 0.2, 0.3, 0.4].map(|time| lamp.sample(time).brightness), [1.0, 0.0, 1.0, 2.0]);
    /// # Ok::<(), lamp_curve::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the style is empty, has over 65535 letters, or holds anything but letters of either case.
    pub fn from_quake_style(style: &str) -> Result<Self, Error> {
        Self::from_letters(style, Ease::Step)
    }

    /// As [`Self::from_quake_style`], but each letter fades into the next.
    ///
    /// # Errors
    ///
    /// As [`Self::from_quake_style`].
    pub fn from_smooth_quake_style(style: &str) -> Result<Self, Error> {
        Self::from_letters(style, Ease::Linear)
    }

    fn from_letters(style: &str, ease: Ease) -> Result<Self, Error> {
        let count = style.chars().count();
        require(
            (1..MAX_KEYS).contains(&count),
            "the style's length",
            count as f64,
            "from 1 to 65535 letters",
        )?;
        // The first letter again at the end, for a time that rounds to the end of the loop.
        let key = |(index, found): (usize, char)| match found.to_ascii_lowercase() {
            letter @ 'a'..='z' => {
                let position = index as f64 / count as f64;
                let brightness = f32::from(letter as u8 - b'a') / STEPS_TO_NORMAL;
                Ok(Key::new(position as f32, brightness).with_ease(ease))
            }
            _ => Err(Error::StyleLetter { number: index + 1, found }),
        };
        let keys =
            style.chars().cycle().take(count + 1).enumerate().map(key).collect::<Result<_, _>>()?;
        Ok(Self {
            brightness: Curve::Keys(keys),
            duration: count as f64 / LETTERS_A_SECOND,
            ..Self::BLANK
        })
    }
}
