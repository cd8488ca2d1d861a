//! From a tile's pixels to its bytes in the file.
//!
//! A predictor leaves small differences with no repeats but runs, so searching for matches, which is
//! most of Deflate's time, would find nothing.

use zlib_rs::{DeflateConfig, Strategy};

use super::{FRAME_BYTES, TILE_CELLS};
use crate::write::Pixel;

/// `rows` may be fewer and shorter than a tile's.
pub(super) fn encode<'a>(pixel: &Pixel, rows: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let row_bytes = TILE_CELLS * pixel.bytes();
    let mut predicted = vec![0; TILE_CELLS * row_bytes];
    let mut planes = vec![0; row_bytes];
    for (row, out) in rows.zip(predicted.chunks_exact_mut(row_bytes)) {
        if pixel.is_float() {
            split_into_planes(row, &mut planes);
            subtract_neighbours(&planes, 1, out);
        } else {
            subtract_neighbours(row, pixel.bytes(), out);
        }
    }
    let packed = deflate_runs(&predicted);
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

fn deflate_runs(bytes: &[u8]) -> Vec<u8> {
    let config = DeflateConfig { level: 1, strategy: Strategy::Rle, ..DeflateConfig::default() };
    let mut packed = vec![0; zlib_rs::compress_bound(bytes.len())];
    let length = zlib_rs::compress_slice(&mut packed, bytes, config).0.len();
    packed.truncate(length);
    packed
}
