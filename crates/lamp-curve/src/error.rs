/// Why a program was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range.
    #[error("{name} is {value:?}; it must be {accepted}")]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number given.
        value: f64,
        /// The range that is accepted.
        accepted: &'static str,
    },
    /// A part of a key is outside its range, or the key is out of order.
    #[error("{channel}, key {number}: {part} is {value:?}; it must be {accepted}")]
    Key {
        /// The curve that the key is in.
        channel: &'static str,
        /// Its place there, counted from 1.
        number: usize,
        /// `"x"` or `"y"`.
        part: &'static str,
        /// The number given.
        value: f32,
        /// The range that is accepted.
        accepted: &'static str,
    },
    /// A curve has no keys, or too many.
    #[error("{channel} has {count} keys; it must have from 1 to 65536")]
    KeyCount {
        /// The curve.
        channel: &'static str,
        /// How many it has.
        count: usize,
    },
    /// A Quake light style holds something that is not a letter.
    #[error("letter {number} of the style is {found:?}; it must be from a to z")]
    StyleLetter {
        /// Its place, counted from 1.
        number: usize,
        /// What is there.
        found: char,
    },
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    accepted: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange { name, value, accepted }) }
}
