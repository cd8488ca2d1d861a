use crate::stream::{GOLDEN, Stream, mix, to_unit};

/// A mixed 64-bit seed: the root of any number of independent children, hashes and streams.
///
/// ```
/// use noise_hash::Seed;
///
/// let world = Seed::new(7);
/// let has_tree = |x, y| world.named("trees").unit([x, y]) < 0.1;
/// let trees = (0..10_000).filter(|i| has_tree(i % 100, i / 100)).count();
/// assert!((900..1100).contains(&trees));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

/// Keeps each use of a seed apart from the others: child 3 is not the hash of `[3]`.
enum Purpose {
    Child = 1,
    Label,
    Hash,
}

impl Seed {
    /// Any number will do. Neighbouring numbers give unrelated seeds.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(0).absorb(seed)
    }

    /// An independent seed for each index.
    #[inline]
    #[must_use]
    pub const fn child(self, index: u64) -> Self {
        self.absorb(Purpose::Child as u64).absorb(index)
    }

    /// An independent seed for each label.
    #[must_use]
    pub const fn named(self, label: &str) -> Self {
        let mut seed = self.absorb(Purpose::Label as u64);
        let mut bytes = label.as_bytes();
        while let [byte, rest @ ..] = bytes {
            seed = seed.absorb(*byte as u64);
            bytes = rest;
        }
        seed
    }

    /// 64 random bits for a point with any number of integer coordinates.
    #[inline]
    pub fn hash<const N: usize>(self, point: [i64; N]) -> u64 {
        let start = self.absorb(Purpose::Hash as u64 + N as u64);
        point.into_iter().fold(start, |seed, coordinate| seed.absorb(coordinate as u64)).0
    }

    /// The same hash as a float in `0..1`, in steps of 2⁻²⁴.
    #[inline]
    pub fn unit<const N: usize>(self, point: [i64; N]) -> f32 {
        to_unit(self.hash(point))
    }

    /// A stream of random numbers that belongs to a point.
    #[inline]
    pub fn stream<const N: usize>(self, point: [i64; N]) -> Stream {
        Stream::new(self.hash(point))
    }

    /// [`Self::hash`] of the same numbers as `i32`.
    #[inline]
    pub fn hash_i32<const N: usize>(self, point: [i32; N]) -> u64 {
        self.hash(point.map(i64::from))
    }

    /// [`Self::unit`] of the same numbers as `i32`.
    #[inline]
    pub fn unit_i32<const N: usize>(self, point: [i32; N]) -> f32 {
        self.unit(point.map(i64::from))
    }

    /// [`Self::stream`] of the same numbers as `i32`.
    #[inline]
    pub fn stream_i32<const N: usize>(self, point: [i32; N]) -> Stream {
        self.stream(point.map(i64::from))
    }

    /// The number that [`Self::new`] turns into this seed.
    #[cfg(feature = "serde")]
    pub(crate) const fn number(self) -> u64 {
        crate::stream::unmix(self.0).wrapping_mul(crate::stream::inverse(GOLDEN)).wrapping_sub(1)
    }

    #[inline]
    const fn absorb(self, word: u64) -> Self {
        Self(mix(self.0 ^ word.wrapping_add(1).wrapping_mul(GOLDEN)))
    }
}

impl From<u64> for Seed {
    fn from(seed: u64) -> Self {
        Self::new(seed)
    }
}
