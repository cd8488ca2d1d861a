//! The numbers that a stream can draw from a range.

/// An integer or a float.
pub trait Drawn: Copy {
    /// The number that 64 random bits pick between two ends, each of which may be left out. It is
    /// `None` if there is no such number, or an end is not finite.
    fn between(ends: [Self; 2], is_open: [bool; 2], bits: u64) -> Option<Self>;
}

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Drawn for $integer {
            #[inline]
            fn between([start, end]: [Self; 2], is_open: [bool; 2], bits: u64) -> Option<Self> {
                let first = start as i128 + i128::from(is_open[0]);
                let last = end as i128 - i128::from(is_open[1]);
                let count = u128::try_from(last - first).ok()? + 1;
                // The high half of a product. No draw is rejected, so a stream stays seekable, and
                // no number's chance is off by more than 2⁻⁶⁴.
                Some((first + ((u128::from(bits) * count) >> 64) as i128) as Self)
            }
        }
    )+};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

macro_rules! floats {
    ($($float:ty),+) => {$(
        impl Drawn for $float {
            #[inline]
            fn between([start, end]: [Self; 2], is_open: [bool; 2], bits: u64) -> Option<Self> {
                let first = if is_open[0] { start.next_up() } else { start };
                let last = if is_open[1] { end.next_down() } else { end };
                let digits = Self::MANTISSA_DIGITS;
                let share = (bits >> (64 - digits)) as Self / (1_u64 << digits) as Self;
                // The difference of the ends could overflow, and rounding could pass one.
                let number = start * (1.0 - share) + end * share;
                let is_usable = first <= last && start.is_finite() && end.is_finite();
                is_usable.then(|| number.clamp(first, last))
            }
        }
    )+};
}

floats!(f32, f64);
