use core::ops::{Bound, RangeBounds};

use crate::error::Error;
use crate::range::Drawn;

/// 2⁶⁴ over the golden ratio.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const MIXERS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];

/// The finaliser of SplitMix64, which is David Stafford's "Mix13".
#[inline]
pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(MIXERS[0]);
    bits = (bits ^ (bits >> 27)).wrapping_mul(MIXERS[1]);
    bits ^ (bits >> 31)
}

/// Undoes [`mix`], last step first.
#[cfg(feature = "serde")]
pub(crate) const fn unmix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 31) ^ (bits >> 62)).wrapping_mul(inverse(MIXERS[1]));
    bits = (bits ^ (bits >> 27) ^ (bits >> 54)).wrapping_mul(inverse(MIXERS[0]));
    bits ^ (bits >> 30) ^ (bits >> 60)
}

/// An odd number's inverse modulo 2⁶⁴, by Newton's method: each round doubles the right bits.
#[cfg(feature = "serde")]
pub(crate) const fn inverse(odd: u64) -> u64 {
    let mut inverse = odd;
    while odd.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
}

#[inline]
pub(crate) fn to_unit(bits: u64) -> f32 {
    (bits >> 40) as i32 as f32 / 16_777_216.0
}

/// Random numbers that can be read from any position: SplitMix64 (Steele, Lea and Flood 2014).
///
/// ```
/// let mut stream = noise_hash::Seed::new(7).stream([12, -3]);
/// let draws = [(); 3].map(|()| stream.next_u64());
/// stream.seek(2);
/// assert_eq!(stream.next_u64(), draws[2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream {
    key: u64,
    position: u64,
}

impl Stream {
    /// The stream of a raw key. [`Seed::stream`](crate::Seed::stream) derives keys that are
    /// unrelated to each other.
    #[inline]
    pub const fn new(key: u64) -> Self {
        Self { key, position: 0 }
    }

    /// How many draws come before the next one.
    pub const fn position(&self) -> u64 {
        self.position
    }

    /// Moves to any position, at no cost.
    #[inline]
    pub const fn seek(&mut self, position: u64) {
        self.position = position;
    }

    /// Draws 64 bits.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        self.position = self.position.wrapping_add(1);
        mix(self.key.wrapping_add(self.position.wrapping_mul(GOLDEN)))
    }

    /// Draws a float in `0..1`, in steps of 2⁻²⁴.
    #[inline]
    pub fn next_unit(&mut self) -> f32 {
        to_unit(self.next_u64())
    }

    /// Draws evenly from a range of integers or floats. It takes one draw, like the others.
    ///
    /// ```
    /// let mut stream = noise_hash::Seed::new(7).stream([12, -3]);
    /// let (die, metres) = (stream.next_in(1..=6)?, stream.next_in(2.0..5.5)?);
    /// assert!((1..=6).contains(&die) && (2.0..5.5).contains(&metres));
    /// # Ok::<(), noise_hash::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the range is empty, or an end is not finite.
    #[inline]
    pub fn next_in<T: Drawn>(&mut self, range: impl RangeBounds<T>) -> Result<T, Error> {
        let end = |bound: Bound<&T>| match bound {
            Bound::Included(&end) => Ok((end, false)),
            Bound::Excluded(&end) => Ok((end, true)),
            Bound::Unbounded => Err(Error::EmptyRange),
        };
        let (start, starts_open) = end(range.start_bound())?;
        let (end, ends_open) = end(range.end_bound())?;
        T::between([start, end], [starts_open, ends_open], self.next_u64()).ok_or(Error::EmptyRange)
    }
}

#[cfg(feature = "rand_core")]
impl rand_core::TryRng for Stream {
    type Error = core::convert::Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok((Self::next_u64(self) >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Ok(Self::next_u64(self))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}
