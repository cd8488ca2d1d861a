//! Undoes the differences that a TIFF stores in place of samples, so that they compress better.

use tiff_reader::ByteOrder;
use tiff_reader::filters::fix_endianness_and_predict;

use crate::error::{ErrorKind, Result};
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
    let bits = 8 * stored.bytes as u16;
    let per_pixel = stored.per_pixel as u16;
    for row in rows {
        fix_endianness_and_predict(row, bits, per_pixel, order, predictor)
            .map_err(ErrorKind::format)?;
    }
    Ok(())
}

/// Most published elevation tiles are of this kind, and the general routine would take longer than
/// inflating them. The row holds all the highest bytes, then the next, as running differences.
fn undo_for_f32(row: &mut [u8], planes: &mut [u8]) {
    running_sums(row, planes);
    let (floats, _) = row.as_chunks_mut::<4>();
    let count = floats.len();
    let [a, b, c, d] = [0, 1, 2, 3].map(|plane| &planes[plane * count..][..count]);
    for i in 0..count {
        floats[i] = u32::from_be_bytes([a[i], b[i], c[i], d[i]]).to_ne_bytes();
    }
}

/// Eight bytes at a time. In 16-bit lanes, one product sums each pair with all the pairs before it.
fn running_sums(differences: &[u8], sums: &mut [u8]) {
    const EACH_LANE: u64 = 0x0001_0001_0001_0001;
    const LOW_BYTES: u64 = 0xff * EACH_LANE;
    let (words, last_differences) = differences.as_chunks::<8>();
    let (word_sums, last_sums) = sums.as_chunks_mut::<8>();
    let mut sum = 0_u8;
    for (out, &word) in word_sums.iter_mut().zip(words) {
        let word = u64::from_le_bytes(word);
        let seconds = (word >> 8) & LOW_BYTES;
        let within = ((word & LOW_BYTES) + seconds).wrapping_mul(EACH_LANE);
        let to_seconds = within + u64::from(sum) * EACH_LANE;
        let to_firsts = to_seconds - seconds;
        *out = ((to_firsts & LOW_BYTES) | (to_seconds & LOW_BYTES) << 8).to_le_bytes();
        sum = sum.wrapping_add((within >> 48) as u8);
    }
    for (out, &difference) in last_sums.iter_mut().zip(last_differences) {
        sum = sum.wrapping_add(difference);
        *out = sum;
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
