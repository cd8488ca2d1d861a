/// Why a composition was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
    /// From `noise-hash`.
    #[error(transparent)]
    Noise(#[from] noise_hash::Error),
    /// From `spectral-relief`.
    #[error(transparent)]
    Relief(#[from] spectral_relief::Error),
    /// From `terminator-march`.
    #[error(transparent)]
    Shadows(#[from] terminator_march::Error),
    /// From `horn-hillshade`.
    #[error(transparent)]
    Hillshade(#[from] horn_hillshade::Error),
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    accepted: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange { name, value, accepted }) }
}
