use crate::error::{Error, require};

pub(crate) const MAX_KEYS: usize = 1 << 16;
/// Keeps every product of channels finite.
pub(crate) const MAX_VALUE: f32 = 1e6;

/// How a key leads to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// At an even pace.
    #[default]
    Linear,
    /// The value holds until the next key.
    Step,
    /// `t²`: slow at first.
    In,
    /// `1 − (1 − t)²`: slow at last.
    Out,
    /// `3t² − 2t³`: slow at both ends.
    InOut,
}

impl Ease {
    #[inline]
    fn apply(self, t: f32) -> f32 {
        if self == Self::Linear {
            return t;
        }
        // The factors of t, t² and t³ for each ease. A table spares a branch that flicker would mispredict.
        const CUBICS: [[f32; 3]; 5] =
            [[1.0, 0.0, 0.0], [0.0; 3], [0.0, 1.0, 0.0], [2.0, -1.0, 0.0], [0.0, 3.0, -2.0]];
        let [linear, square, cube] = CUBICS[self as usize];
        t * (linear + t * (square + t * cube))
    }
}

/// A point of a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// The position, in `0..=1`.
    pub x: f32,
    /// The value: `0..=1` by convention. Above 1 is a flare, up to 1e6.
    pub y: f32,
    /// How to reach the next key.
    pub ease: Ease,
}

impl Key {
    /// A key that leads on in a straight line.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y, ease: Ease::Linear }
    }

    /// The same key with another ease.
    #[must_use]
    pub const fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }
}

/// A value for each position in `0..=1`.
///
/// `K` holds the keys: `&[Key]` needs no allocator, and `Vec<Key>` or `Arc<[Key]>` owns them.
///
/// ```
/// use lamp_curve::{Curve, Key};
///
/// // Two keys with the same x make a jump. Exactly there, the earlier one holds.
/// let curve = Curve::Keys([Key::new(0.0, 0.0), Key::new(0.5, 1.0), Key::new(0.5, 0.2)]);
/// assert_eq!([0.25, 0.5, 0.51].map(|position| curve.sample(position)), [0.5, 1.0, 0.2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve<K> {
    /// One value everywhere.
    Constant(f32),
    /// Keys in rising `x`. The curve is flat before the first and after the last.
    Keys(K),
}

impl<K: AsRef<[Key]>> Curve<K> {
    /// The value at a position. NaN, and anything under 0, read as 0; a curve without keys is 0.
    #[inline(always)]
    pub fn sample(&self, position: f32) -> f32 {
        let keys = match self {
            Self::Constant(value) => return *value,
            Self::Keys(keys) => keys.as_ref(),
        };
        let position = if position > 0.0 { position } else { 0.0 };
        let after = count_before(keys, position);
        match (keys.get(after.wrapping_sub(1)), keys.get(after)) {
            (Some(from), Some(to)) if position < to.x => {
                from.y + (to.y - from.y) * from.ease.apply((position - from.x) / (to.x - from.x))
            }
            (_, Some(key)) | (Some(key), None) => key.y,
            (None, None) => 0.0,
        }
    }

    /// The keys; none for a constant.
    pub fn keys(&self) -> &[Key] {
        match self {
            Self::Constant(_) => &[],
            Self::Keys(keys) => keys.as_ref(),
        }
    }

    pub(crate) fn validate(&self, channel: &'static str) -> Result<(), Error> {
        let is_value = |y: f32| (0.0..=MAX_VALUE).contains(&y);
        if let Self::Constant(value) = *self {
            return require(is_value(value), channel, value.into(), "from 0 to 1e6");
        }
        if !(1..=MAX_KEYS).contains(&self.keys().len()) {
            return Err(Error::KeyCount { channel, count: self.keys().len() });
        }
        let mut before = 0.0;
        for (&Key { x, y, .. }, number) in self.keys().iter().zip(1..) {
            let refused =
                |part, value, accepted| Err(Error::Key { channel, number, part, value, accepted });
            if !(0.0..=1.0).contains(&x) {
                return refused("x", x, "from 0 to 1");
            } else if x < before {
                return refused(
                    "x",
                    x,
                    "no less than that of the key before, which is out of order",
                );
            } else if !is_value(y) {
                return refused("y", y, "from 0 to 1e6");
            }
            before = x;
        }
        Ok(())
    }
}

/// How many keys lie before a position that is not negative.
///
/// A short list takes two rounds of comparisons that do not wait for each other, where halving takes
/// five that do. Floats that are not negative sort as their bits do, and integers compare sooner.
#[inline(always)]
fn count_before(keys: &[Key], position: f32) -> usize {
    let is_before = |key: &Key| (key.x.to_bits() as i32) < position.to_bits() as i32;
    let count = keys.len();
    if !(4..=16).contains(&count) {
        return keys.partition_point(is_before);
    }
    let before = |index: usize| usize::from(is_before(&keys[index]));
    let quarter = before(count / 4) + before(count / 2) + before(3 * count / 4);
    let first = (quarter * count / 4).min(count - 4);
    first + keys[first..][..4].iter().map(|key| usize::from(is_before(key))).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_counts_as_a_plain_scan_does() {
        for repeats in 1..4 {
            let all: [Key; 20] =
                core::array::from_fn(|index| Key::new((index / repeats) as f32 / 20.0, 0.0));
            for (count, step) in (0..=20).flat_map(|count| (0..=41).map(move |step| (count, step)))
            {
                let (keys, position) = (&all[..count], step as f32 / 40.0);
                assert_eq!(
                    count_before(keys, position),
                    keys.iter().filter(|key| key.x < position).count()
                );
            }
        }
    }
}
