//! Undoes the differences that a TIFF stores in place of samples, so that they compress better.

use tiff_reader::ByteOrder;
use tiff_reader::filters::fix_endianness_and_predict;

use crate::error::Result;
use crate::formats::samples::Samples;

/// TIFF's code for no predictor.
pub(super) const NONE: u16 = 1;
const FLOATING_POINT: u16 = 3;

/// Leaves the samples in this processor's byte order. `stored` describes the block's own pixels.
pub(super) fn undo(
    predictor: u16,
    stored: &Samples,
    block: &mut [u8],
    row_bytes: usize,
) -> Result<()> {
    let rows = block.chunks_exact_mut(row_bytes);
    if (predictor, stored.bytes, stored.per_pixel) == (FLOATING_POINT, 4, 1) {
        let mut planes = vec![0; row_bytes];
        rows.for_each(|row| undo_for_f32(row, &mut planes));
        return Ok(());
    }
    let order = if stored.big_endian { ByteOrder::BigEndian } else { ByteOrder::LittleEndian };
    let (bits, per_pixel) = (8 * stored.bytes as u16, stored.per_pixel as u16);
    for row in rows {
        fix_endianness_and_predict(row, bits, per_pixel, order, predictor)?;
    }
    Ok(())
}

/// Most published elevation tiles are of this kind, and the general routine would take longer than
/// inflating them. The row holds all the highest bytes, then the next, as running differences.
fn undo_for_f32(row: &mut [u8], planes: &mut [u8]) {
    let mut sum = 0_u8;
    for (byte, difference) in planes.iter_mut().zip(&*row) {
        sum = sum.wrapping_add(*difference);
        *byte = sum;
    }
    let (floats, _) = row.as_chunks_mut::<4>();
    let count = floats.len();
    let [a, b, c, d] = [0, 1, 2, 3].map(|plane| &planes[plane * count..][..count]);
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
        let (mut general, mut planes) = (row.clone(), vec![0; row.len()]);
        fix_endianness_and_predict(&mut general, 32, 1, ByteOrder::LittleEndian, 3).unwrap();
        undo_for_f32(&mut row, &mut planes);
        assert_eq!(row, general);
    }
}
