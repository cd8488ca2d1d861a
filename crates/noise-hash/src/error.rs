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
    /// Simplex noise was given a period, which its slanted lattice cannot keep.
    #[error("simplex noise cannot tile; leave out the period, or choose another kind")]
    SimplexPeriod,
    /// A stream was asked for a member of a range that has none, or no finite ends.
    #[error("a range to draw from must be finite and not empty")]
    EmptyRange,
    /// Two slices that belong together differ in length.
    #[error("a slice has {found} values; it must have {expected}")]
    LengthMismatch {
        /// The length needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// An array is not the size of its grid.
    #[error("an array has the size {found:?} along x, y and z; it must have {expected:?}")]
    SizeMismatch {
        /// The grid's size.
        expected: [usize; 3],
        /// The array's size.
        found: [usize; 3],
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
