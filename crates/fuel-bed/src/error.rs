/// Why a setting or a map was refused.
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
    /// Two grids that belong together differ in shape.
    #[error("a grid has {found:?} rows and columns; it must have {expected:?}")]
    ShapeMismatch {
        /// The rows and columns needed.
        expected: (usize, usize),
        /// The rows and columns given.
        found: (usize, usize),
    },
    /// A buffer does not fit its picture.
    #[error("the buffer has {found} bytes; it must have {expected}")]
    LengthMismatch {
        /// Four for each pixel.
        expected: usize,
        /// The bytes given.
        found: usize,
    },
    /// The settings ask for both.
    #[error("a round bed cannot tile")]
    RoundAndTiling,
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    accepted: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange { name, value, accepted }) }
}

pub(crate) fn require_shape(expected: (usize, usize), found: (usize, usize)) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::ShapeMismatch { expected, found }) }
}
