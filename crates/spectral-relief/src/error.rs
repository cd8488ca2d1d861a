/// Why a setting or a buffer was refused.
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
    /// Two slices that belong together differ in length.
    #[error("a slice has {found} values; it must have {expected}")]
    LengthMismatch {
        /// The length needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// Every mode is too long or too short for the grid, so the field could only be flat.
    #[error(
        "no mode fits {shape:?} rows and columns; shorten the correlation length or enlarge the grid"
    )]
    NoModes {
        /// The rows and columns asked for.
        shape: (usize, usize),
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

pub(crate) fn require_length(expected: usize, found: usize) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::LengthMismatch { expected, found }) }
}
