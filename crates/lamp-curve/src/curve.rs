use core::hint::select_unpredictable;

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
        match around(keys, position) {
            [] => 0.0,
            [only] => only.y,
            [from, ..] if position <= from.x => from.y,
            [.., to] if position >= to.x => to.y,
            [from, .., to] => {
                let share = (position - from.x) / (to.x - from.x);
                from.y + (to.y - from.y) * from.ease.apply(share)
            }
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

/// The two keys around a position that is not negative, or the two at the nearer end.
///
/// A binary search whose halves overlap, so that they are of one length and no step needs a branch.
#[inline(always)]
fn around(mut keys: &[Key], position: f32) -> &[Key] {
    while keys.len() > 2 {
        let half = keys.len() / 2 + 1;
        let earlier = &keys[..half];
        let later = &keys[keys.len() - half..];
        // Floats that are not negative sort as their bits do, and integers compare sooner.
        let has_begun = (later[0].x.to_bits() as i32) < position.to_bits() as i32;
        keys = select_unpredictable(has_begun, later, earlier);
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_scanning(keys: &[Key], position: f32) -> f32 {
        let from = keys.iter().rfind(|key| key.x < position);
        let to = keys.iter().find(|key| key.x >= position);
        match (from, to) {
            (Some(from), Some(to)) if position < to.x => {
                from.y + (to.y - from.y) * ((position - from.x) / (to.x - from.x))
            }
            _ => to.or(from).map_or(0.0, |key| key.y),
        }
    }

    #[test]
    fn the_search_finds_what_a_plain_scan_does() {
        for (repeats, first) in [(1, 0), (2, 0), (3, 0), (1, 2), (3, 2)] {
            let all: [Key; 36] = core::array::from_fn(|index| {
                Key::new((first + index / repeats) as f32 / 40.0, (index * index) as f32)
            });
            for keys in (0..=all.len()).map(|count| &all[..count]) {
                for position in (0..=81).map(|step| step as f32 / 80.0) {
                    assert_eq!(Curve::Keys(keys).sample(position), by_scanning(keys, position));
                }
            }
        }
    }
}
