/// Why a setting or a size was refused.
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
    /// A buffer does not fit its picture.
    #[error("the buffer has {found} bytes; it must have {expected}")]
    LengthMismatch {
        /// Four for each pixel.
        expected: usize,
        /// The bytes given.
        found: usize,
    },
}

pub(crate) fn require_size((rows, columns): (usize, usize)) -> Result<(), Error> {
    let side = rows.max(columns);
    require(side <= 16384, "a picture's side", side as f64, "at most 16384 pixels")
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    accepted: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange { name, value, accepted }) }
}
