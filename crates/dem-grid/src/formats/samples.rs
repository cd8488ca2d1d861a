//! From the bytes of a row's pixels to one number for each.

use half::f16;

use crate::error::{ErrorKind, Result, unsupported};
use crate::height::Height;
use crate::options::{Encoding, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Unsigned,
    Signed,
    Float,
}

/// Which samples of a pixel hold its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Channels {
    /// The one with this index.
    One(usize),
    /// The first three, which must be equal: paint programs save grey so.
    Grey,
    /// The first three together.
    Encoded(Encoding),
}

/// How a file stores its pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Samples {
    pub number: Number,
    pub bytes: usize,
    pub big_endian: bool,
    pub per_pixel: usize,
    /// The sample that is an opacity, so that 0 there means missing.
    pub alpha: Option<usize>,
    channels: Channels,
}

impl Samples {
    /// One sample to a pixel.
    pub fn new(number: Number, bits: u64, big_endian: bool) -> Result<Self> {
        if !matches!(bits, 8 | 16 | 32 | 64) || (number, bits) == (Number::Float, 8) {
            let kind = if number == Number::Float { "float" } else { "integer" };
            return unsupported(format!("a {bits}-bit {kind} sample"));
        }
        let bytes = bits as usize / 8;
        Ok(Self {
            number,
            bytes,
            big_endian,
            per_pixel: 1,
            alpha: None,
            channels: Channels::One(0),
        })
    }

    /// Settles which samples are read. `is_rgb` says that the file calls the first three colours.
    pub fn choose(self, options: Options, is_rgb: bool) -> Result<Self> {
        let has_three = self.per_pixel >= 3;
        let channels = match (options.encoding, options.band) {
            (_, Some(band)) if !(1..=self.per_pixel).contains(&band) => {
                return Err(ErrorKind::NoSuchBand { band, bands: self.per_pixel });
            }
            (Some(encoding), _) if has_three && self.bytes == 1 => Channels::Encoded(encoding),
            (Some(_), _) => return Err(ErrorKind::NoColors),
            (None, Some(band)) => Channels::One(band - 1),
            (None, None) if is_rgb && has_three => Channels::Grey,
            (None, None) => Channels::One(0),
        };
        let alpha = self.alpha.filter(|&alpha| channels != Channels::One(alpha));
        Ok(Self { channels, alpha, ..self })
    }

    /// The samples that are read, and the layout of pixels that hold those alone.
    pub fn in_use(self) -> (Vec<usize>, Self) {
        let (mut used, channels) = match self.channels {
            Channels::One(index) => (vec![index], Channels::One(0)),
            three => (vec![0, 1, 2], three),
        };
        let alpha = self.alpha.map(|_| used.len());
        used.extend(self.alpha);
        let per_pixel = used.len();
        (used, Self { per_pixel, alpha, channels, ..self })
    }

    pub fn pixel_bytes(&self) -> usize {
        self.bytes * self.per_pixel
    }

    pub fn needs_f64(&self) -> bool {
        let exact_bytes = if self.number == Number::Float { 4 } else { 2 };
        self.bytes > exact_bytes || self.channels == Channels::Encoded(Encoding::TerrainRgb)
    }

    pub fn decode<H: Height>(&self, bytes: &[u8], out: &mut [H]) -> Result<()> {
        if self.per_pixel == 1 {
            self.decode_packed(bytes, out);
            return Ok(());
        }
        let pixels = bytes.chunks_exact(self.pixel_bytes());
        let sample = |index: usize| index * self.bytes..(index + 1) * self.bytes;
        let is_clear = |pixel: &[u8]| {
            self.alpha.is_some_and(|alpha| pixel[sample(alpha)].iter().all(|&byte| byte == 0))
        };
        let mut decode_one = |index| {
            let packed: Vec<u8> =
                pixels.clone().flat_map(|pixel| &pixel[sample(index)]).copied().collect();
            self.decode_packed(&packed, out);
        };
        match self.channels {
            Channels::One(index) => decode_one(index),
            Channels::Grey => {
                let is_grey =
                    |pixel: &[u8]| [1, 2].iter().all(|&i| pixel[sample(i)] == pixel[sample(0)]);
                if !pixels.clone().all(|pixel| is_grey(pixel) || is_clear(pixel)) {
                    return Err(ErrorKind::ColorPicture);
                }
                decode_one(0);
            }
            Channels::Encoded(encoding) => {
                for (cell, pixel) in out.iter_mut().zip(pixels.clone()) {
                    *cell = H::from_f64(encoding.metres([pixel[0], pixel[1], pixel[2]]));
                }
            }
        }
        for (cell, _) in out.iter_mut().zip(pixels).filter(|(_, pixel)| is_clear(pixel)) {
            *cell = H::MISSING;
        }
        Ok(())
    }

    fn decode_packed<H: Height>(&self, bytes: &[u8], out: &mut [H]) {
        macro_rules! stored_as {
            ($raw:ty, $widen:expr) => {
                if self.big_endian {
                    convert(bytes, out, |raw| $widen(<$raw>::from_be_bytes(raw)))
                } else {
                    convert(bytes, out, |raw| $widen(<$raw>::from_le_bytes(raw)))
                }
            };
        }
        match (self.number, self.bytes) {
            (Number::Unsigned, 1) => stored_as!(u8, f64::from),
            (Number::Unsigned, 2) => stored_as!(u16, f64::from),
            (Number::Unsigned, 4) => stored_as!(u32, f64::from),
            (Number::Unsigned, _) => stored_as!(u64, |raw| raw as f64),
            (Number::Signed, 1) => stored_as!(i8, f64::from),
            (Number::Signed, 2) => stored_as!(i16, f64::from),
            (Number::Signed, 4) => stored_as!(i32, f64::from),
            (Number::Signed, _) => stored_as!(i64, |raw| raw as f64),
            (Number::Float, 2) => stored_as!(f16, f64::from),
            (Number::Float, 4) => stored_as!(f32, f64::from),
            (Number::Float, _) => stored_as!(f64, f64::from),
        }
    }
}

fn convert<H: Height, const BYTES: usize>(
    bytes: &[u8],
    out: &mut [H],
    value: impl Fn([u8; BYTES]) -> f64,
) {
    for (cell, &raw) in out.iter_mut().zip(bytes.as_chunks().0) {
        *cell = H::from_f64(value(raw));
    }
}
