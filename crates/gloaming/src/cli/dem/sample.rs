//! From the bytes of a row to its heights.

use std::ops::{Add, Mul};

use horn_hillshade::Height;

use crate::cli::failure::FileError;

/// The float type that a file's heights are held in.
pub trait Cell: Height + PartialOrd + Add<Output = Self> + Mul<Output = Self> + 'static {
    const MISSING: Self;

    fn from_f64(value: f64) -> Self;
}

impl Cell for f32 {
    const MISSING: Self = Self::NAN;

    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        value as Self
    }
}

impl Cell for f64 {
    const MISSING: Self = Self::NAN;

    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        value
    }
}

/// Many programs mark holes with the largest `f32`, then declare it with too few digits to match.
pub const BEYOND_ANY_HEIGHT: f64 = 3.4e38;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Unsigned,
    Signed,
    Float,
}

/// How a file stores its pixels. The height is each pixel's first sample.
#[derive(Clone, Copy, Debug)]
pub struct Samples {
    number: Number,
    pub bytes: usize,
    pub big_endian: bool,
    pub per_pixel: usize,
    /// Whether the last sample is an opacity, so that 0 there means missing.
    pub has_alpha: bool,
    /// NaN if there is none.
    pub nodata: f64,
    pub scale: f64,
    pub offset: f64,
}

impl Samples {
    pub fn new(number: Number, bits: u64, big_endian: bool) -> Result<Self, FileError> {
        if !matches!(bits, 8 | 16 | 32 | 64) || (number == Number::Float && bits < 32) {
            let kind = if number == Number::Float { "float" } else { "integer" };
            return Err(FileError::Unsupported(format!("a {bits}-bit {kind} sample")));
        }
        Ok(Self {
            number,
            bytes: bits as usize / 8,
            big_endian,
            per_pixel: 1,
            has_alpha: false,
            nodata: f64::NAN,
            scale: 1.0,
            offset: 0.0,
        })
    }

    pub fn pixel_bytes(&self) -> usize {
        self.bytes * self.per_pixel
    }

    pub fn needs_f64(&self) -> bool {
        let exact_bytes = if self.number == Number::Float { 4 } else { 2 };
        self.bytes > exact_bytes || self.scale != 1.0 || self.offset != 0.0
    }

    pub fn decode<H: Cell>(&self, pixels: &[u8], heights: &mut [H]) {
        if self.per_pixel == 1 {
            return self.decode_packed(pixels, heights);
        }
        let pixels = pixels.chunks_exact(self.pixel_bytes());
        let firsts: Vec<u8> = pixels.clone().flat_map(|p| &p[..self.bytes]).copied().collect();
        self.decode_packed(&firsts, heights);
        for (height, pixel) in heights.iter_mut().zip(pixels) {
            if self.has_alpha && pixel.iter().rev().take(self.bytes).all(|&byte| byte == 0) {
                *height = H::MISSING;
            }
        }
    }

    fn decode_packed<H: Cell>(&self, bytes: &[u8], heights: &mut [H]) {
        macro_rules! stored_as {
            ($raw:ty) => {
                match self.big_endian {
                    true => self.convert(bytes, heights, |raw| <$raw>::from_be_bytes(raw).to_f64()),
                    false => {
                        self.convert(bytes, heights, |raw| <$raw>::from_le_bytes(raw).to_f64())
                    }
                }
            };
        }
        match (self.number, self.bytes) {
            (Number::Unsigned, 1) => stored_as!(u8),
            (Number::Unsigned, 2) => stored_as!(u16),
            (Number::Unsigned, 4) => stored_as!(u32),
            (Number::Unsigned, _) => stored_as!(u64),
            (Number::Signed, 1) => stored_as!(i8),
            (Number::Signed, 2) => stored_as!(i16),
            (Number::Signed, 4) => stored_as!(i32),
            (Number::Signed, _) => stored_as!(i64),
            (Number::Float, 4) => stored_as!(f32),
            (Number::Float, _) => stored_as!(f64),
        }
    }

    fn convert<H: Cell, const BYTES: usize>(
        &self,
        bytes: &[u8],
        heights: &mut [H],
        value: impl Fn([u8; BYTES]) -> f64,
    ) {
        let is_single = (self.number, BYTES) == (Number::Float, 4);
        let nodata = if is_single { f64::from(self.nodata as f32) } else { self.nodata };
        let [nodata, scale, offset, lowest, highest] =
            [nodata, self.scale, self.offset, -BEYOND_ANY_HEIGHT, BEYOND_ANY_HEIGHT]
                .map(H::from_f64);
        for (height, &raw) in heights.iter_mut().zip(bytes.as_chunks().0) {
            let raw = H::from_f64(value(raw));
            let present = (raw != nodata) & (raw > lowest) & (raw < highest);
            *height = if present { raw * scale + offset } else { H::MISSING };
        }
    }
}
