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
    /// An outline was to be trimmed to a limb whose rms is not the one asked for.
    #[error(
        "only a seed's relief that has its rms on the limb, seen from far along z, can be trimmed to it"
    )]
    NoExactLimb,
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

/// Each number's name, value and range, with that range in words.
pub(crate) fn require_each<const N: usize>(
    numbers: [(&'static str, f64, std::ops::RangeInclusive<f64>, &'static str); N],
) -> Result<(), Error> {
    numbers.into_iter().try_for_each(|(name, value, range, accepted)| {
        require(range.contains(&value), name, value, accepted)
    })
}
