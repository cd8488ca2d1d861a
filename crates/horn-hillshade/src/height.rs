/// A number type that heights may have: any common integer or float.
///
/// NaN and infinite heights are missing.
pub trait Height: Copy + Send + Sync + sealed::Sealed {
    /// The height as an `f64`.
    fn to_f64(self) -> f64;

    /// `self − other`, subtracted before it is narrowed, so that a millimetre still counts on top
    /// of a planet's radius.
    fn minus(self, other: Self) -> f32;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! heights {
    ($($height:ty),+ => $exact:ty) => {$(
        impl sealed::Sealed for $height {}

        impl Height for $height {
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn minus(self, other: Self) -> f32 {
                (self as $exact - other as $exact) as f32
            }
        }
    )+};
}

heights!(u8, i8, u16, i16 => i32);
heights!(f32 => f32);
heights!(u32, i32, u64, i64, f64 => f64);
