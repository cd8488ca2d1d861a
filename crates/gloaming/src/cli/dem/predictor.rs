//! Undoes the differences that a TIFF stores in place of samples, so that they compress better.

use tiff_reader::ByteOrder;
use tiff_reader::filters::fix_endianness_and_predict;

use super::blocks::PLAIN;
use super::sample::Samples;
use crate::cli::failure::FileError;

const FLOATING_POINT: u16 = 3;

/// The byte order of what [`undo`] returns.
pub fn leaves_big_endian(predictor: u16, samples: &Samples) -> bool {
    if predictor == PLAIN { samples.big_endian } else { cfg!(target_endian = "big") }
}

pub fn undo<'a>(
    predictor: u16,
    samples: &Samples,
    row: &'a mut [u8],
    scratch: &'a mut Vec<u8>,
) -> Result<&'a [u8], FileError> {
    if (predictor, samples.bytes, samples.per_pixel) == (FLOATING_POINT, 4, 1) {
        scratch.resize(row.len(), 0);
        undo_for_f32(row, scratch);
        return Ok(scratch);
    }
    if predictor != PLAIN {
        let order = if samples.big_endian { ByteOrder::BigEndian } else { ByteOrder::LittleEndian };
        let (bits, per_pixel) = (8 * samples.bytes as u16, samples.per_pixel as u16);
        fix_endianness_and_predict(row, bits, per_pixel, order, predictor)?;
    }
    Ok(row)
}

/// Most published elevation tiles are of this kind, and the general routine would take longer than
/// inflating them. The row holds all the highest bytes, then the next, as running differences.
fn undo_for_f32(row: &mut [u8], floats: &mut [u8]) {
    let mut sum = 0_u8;
    for byte in row.iter_mut() {
        sum = sum.wrapping_add(*byte);
        *byte = sum;
    }
    let (floats, _) = floats.as_chunks_mut::<4>();
    let count = floats.len();
    let [a, b, c, d] = [0, 1, 2, 3].map(|plane| &row[plane * count..][..count]);
    for i in 0..count {
        floats[i] = u32::from_be_bytes([a[i], b[i], c[i], d[i]]).to_ne_bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_equals_the_general_routine() {
        let mut row: Vec<u8> = (0..4 * 301_u32).map(|i| (i * i / 7) as u8).collect();
        let (mut general, mut fast) = (row.clone(), vec![0; row.len()]);
        fix_endianness_and_predict(&mut general, 32, 1, ByteOrder::LittleEndian, 3).unwrap();
        undo_for_f32(&mut row, &mut fast);
        assert_eq!(fast, general);
    }
}
