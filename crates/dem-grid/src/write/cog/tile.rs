//! From a tile's pixels to its bytes in the file.

use tiff_core::Predictor;
use zlib_rs::{DeflateConfig, Strategy};

use super::{FRAME_BYTES, TILE_CELLS};
use crate::write::Pixel;

/// Enough floats to fill Deflate's window twice.
pub(super) const TRIAL_ROWS: usize = 32;
/// Searching for matches is most of Deflate's time, so it must save this share of the unpacked bytes.
/// Empty rows, which say nothing of the rest, never do.
const LEAST_SAVING: f64 = 0.01;
const MATCHING_LEVEL: i32 = 3;

/// How all the tiles of one level are compressed.
#[derive(Clone, Copy)]
pub(super) enum Packing {
    /// A predictor leaves small differences, with no repeats but runs.
    Differences,
    /// For pixels that recur exactly, as do the slopes of whole heights on even cells.
    Matches,
}

impl Packing {
    /// The better one for these rows of a tile.
    pub fn by_trial<'a>(pixel: &Pixel, rows: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let bytes = |packing: Self| packing.pack(pixel, rows.clone(), TRIAL_ROWS).len() as f64;
        let unpacked = (TRIAL_ROWS * TILE_CELLS * pixel.bytes()) as f64;
        let saving = (bytes(Self::Differences) - bytes(Self::Matches)) / unpacked;
        if saving > LEAST_SAVING { Self::Matches } else { Self::Differences }
    }

    pub fn predictor(self, pixel: &Pixel) -> Predictor {
        match self {
            Self::Differences if pixel.is_float() => Predictor::FloatingPoint,
            Self::Differences => Predictor::Horizontal,
            Self::Matches => Predictor::None,
        }
    }

    /// `rows` are padded to `count` rows of a tile's width.
    fn pack<'a>(
        self,
        pixel: &Pixel,
        rows: impl Iterator<Item = &'a [u8]>,
        count: usize,
    ) -> Vec<u8> {
        let row_bytes = TILE_CELLS * pixel.bytes();
        let mut predicted = vec![0; count * row_bytes];
        let mut planes = vec![0; row_bytes];
        for (row, out) in rows.zip(predicted.chunks_exact_mut(row_bytes)) {
            match self.predictor(pixel) {
                Predictor::FloatingPoint => {
                    split_into_planes(row, &mut planes);
                    subtract_neighbours(&planes, 1, out);
                }
                Predictor::Horizontal => subtract_neighbours(row, pixel.bytes(), out),
                Predictor::None => out[..row.len()].copy_from_slice(row),
            }
        }
        self.deflate(&predicted)
    }

    fn deflate(self, bytes: &[u8]) -> Vec<u8> {
        let config = match self {
            Self::Differences => DeflateConfig { strategy: Strategy::Rle, ..DeflateConfig::new(1) },
            Self::Matches => DeflateConfig::new(MATCHING_LEVEL),
        };
        let mut packed = vec![0; zlib_rs::compress_bound(bytes.len())];
        let length = zlib_rs::compress_slice(&mut packed, bytes, config).0.len();
        packed.truncate(length);
        packed
    }
}

/// In its frame. `rows` may be fewer and shorter than a tile's.
pub(super) fn encode<'a>(
    packing: Packing,
    pixel: &Pixel,
    rows: impl Iterator<Item = &'a [u8]>,
) -> Vec<u8> {
    let packed = packing.pack(pixel, rows, TILE_CELLS);
    let length = (packed.len() as u32).to_le_bytes();
    [&length, &packed[..], &packed[packed.len() - FRAME_BYTES..]].concat()
}

/// All the highest bytes, then the next, as the predictor for floats has it.
fn split_into_planes(row: &[u8], planes: &mut [u8]) {
    for (plane, bytes) in planes.chunks_exact_mut(TILE_CELLS).enumerate() {
        for (byte, &float) in bytes.iter_mut().zip(row.as_chunks::<4>().0) {
            *byte = (u32::from_ne_bytes(float) >> (24 - 8 * plane)) as u8;
        }
    }
}

fn subtract_neighbours(row: &[u8], distance: usize, out: &mut [u8]) {
    out[..distance].copy_from_slice(&row[..distance]);
    for (out, (own, before)) in out[distance..].iter_mut().zip(row[distance..].iter().zip(row)) {
        *out = own.wrapping_sub(*before);
    }
}
