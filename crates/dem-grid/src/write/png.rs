//! PNG, on all threads. The library writes the chunks, but would filter and compress on one, which
//! takes longer than making the picture. So pieces are compressed apart, and joined into one stream.

use fearless_simd::{Level, dispatch};
use png::ColorType;
use png::chunk::IDAT;
use rayon::prelude::*;
use zlib_rs::adler32::adler32_combine;

use super::{Pixel, Raster, Sink};
use crate::error::{ErrorKind, Result, unsupported};
use crate::formats::DERIVED;

/// The rows of a piece have about this many bytes.
const PIECE_BYTES: usize = 1 << 16;
const PIECES_TOGETHER: usize = 16;
/// The first byte of each row names its filter.
const PAETH: u8 = 4;

// Of RFC 1950 and 1951.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const FIRST_CHECKSUM: u32 = 1;
const IS_LAST_BLOCK: u8 = 1;
const BLOCK_HEADER_BITS: u32 = 3;
/// What follows the header of a stored block that is empty.
const NO_LENGTH: [u8; 4] = [0, 0, 0xff, 0xff];

pub(super) struct Png {
    file: png::Writer<Sink>,
    pixel_bytes: usize,
    row_bytes: usize,
    /// The last row that was written, and what has come since.
    rows: Vec<u8>,
    checksum: u32,
}

/// Deflate blocks that end on a whole byte, and of which none is the last.
struct Piece {
    blocks: Vec<u8>,
    /// Of the bytes that they unpack to.
    checksum: u32,
    length: usize,
}

impl Png {
    pub fn new(sink: Sink, (rows, columns): (usize, usize), raster: &Raster) -> Result<Self> {
        let mut png = png::Encoder::new(sink, columns as u32, rows as u32);
        if raster.is_derived {
            png.add_text_chunk("Description".into(), DERIVED.into()).map_err(ErrorKind::format)?;
        }
        match &raster.pixel {
            Pixel::Level(None) => png.set_trns(vec![0, 0]),
            Pixel::Level(Some(palette)) => {
                png.set_color(ColorType::Indexed);
                png.set_palette(palette.as_flattened().to_vec());
                png.set_trns(vec![0]);
            }
            Pixel::Grey16 => png.set_depth(png::BitDepth::Sixteen),
            Pixel::Rgba => png.set_color(ColorType::Rgba),
            Pixel::Rgb => png.set_color(ColorType::Rgb),
            Pixel::Float | Pixel::Bearing | Pixel::FloatTriple => {
                return unsupported("a PNG of floats");
            }
        }
        let row_bytes = columns * raster.pixel.bytes();
        let mut file = png.write_header().map_err(ErrorKind::format)?;
        file.write_chunk(IDAT, &ZLIB_HEADER).map_err(ErrorKind::format)?;
        // The row above the first is all zeros.
        let rows = vec![0; row_bytes];
        Ok(Self {
            file,
            pixel_bytes: raster.pixel.bytes(),
            row_bytes,
            rows,
            checksum: FIRST_CHECKSUM,
        })
    }

    pub fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        let full = self.row_bytes + PIECES_TOGETHER * self.piece_bytes();
        while !bytes.is_empty() {
            let part;
            (part, bytes) = bytes.split_at(bytes.len().min(full - self.rows.len()));
            self.rows.extend_from_slice(part);
            if self.rows.len() == full {
                self.write_pieces()?;
            }
        }
        Ok(())
    }

    /// All the rows must have been written.
    pub fn finish(mut self) -> Result<()> {
        self.write_pieces()?;
        let end = [&[IS_LAST_BLOCK], &NO_LENGTH[..], &self.checksum.to_be_bytes()].concat();
        self.file.write_chunk(IDAT, &end).map_err(ErrorKind::format)?;
        self.file.finish().map_err(ErrorKind::format)
    }

    fn piece_bytes(&self) -> usize {
        PIECE_BYTES.next_multiple_of(self.row_bytes)
    }

    fn write_pieces(&mut self) -> Result<()> {
        let Self { pixel_bytes, row_bytes, .. } = *self;
        let piece = |(above, own): (&[u8], &[u8])| {
            let mut filtered = vec![PAETH; own.len() / row_bytes * (1 + row_bytes)];
            let pairs = above.chunks(row_bytes).zip(own.chunks(row_bytes));
            for (out, (above, row)) in filtered.chunks_mut(1 + row_bytes).zip(pairs) {
                dispatch!(Level::new(), _ => filter(above, row, pixel_bytes, &mut out[1..]));
            }
            Piece::new(&filtered)
        };
        let above = self.rows.par_chunks(self.piece_bytes());
        let own = self.rows[row_bytes..].par_chunks(self.piece_bytes());
        for piece in above.zip(own).with_max_len(1).map(piece).collect::<Vec<_>>() {
            self.file.write_chunk(IDAT, &piece.blocks).map_err(ErrorKind::format)?;
            self.checksum = adler32_combine(self.checksum, piece.checksum, piece.length as u64);
        }
        self.rows.drain(..self.rows.len() - row_bytes);
        Ok(())
    }
}

impl Piece {
    /// The compressor makes a whole stream of one block, whose last bit is a 1. Its version is pinned,
    /// since it promises neither.
    fn new(bytes: &[u8]) -> Self {
        let stream = fdeflate::compress_to_vec(bytes);
        let (block, checksum) =
            stream[ZLIB_HEADER.len()..].split_last_chunk().expect("it has a checksum");
        // The unused bits of the last byte are zeros, as is the header of a stored block.
        let has_room = block[block.len() - 1].leading_zeros() >= BLOCK_HEADER_BITS;
        let header: &[u8] = if has_room { &[] } else { &[0] };
        let mut blocks = [block, header, &NO_LENGTH].concat();
        blocks[0] &= !IS_LAST_BLOCK;
        Self { blocks, checksum: u32::from_be_bytes(*checksum), length: bytes.len() }
    }
}

#[inline(always)]
fn filter(above: &[u8], row: &[u8], pixel_bytes: usize, out: &mut [u8]) {
    for index in 0..pixel_bytes {
        out[index] = row[index].wrapping_sub(above[index]);
    }
    let count = row.len() - pixel_bytes;
    let left = &row[..count];
    let corner = &above[..count];
    let own = &row[pixel_bytes..][..count];
    let up = &above[pixel_bytes..][..count];
    for (index, out) in out[pixel_bytes..][..count].iter_mut().enumerate() {
        *out = own[index].wrapping_sub(paeth(left[index], up[index], corner[index]));
    }
}

/// The neighbour that is nearest to the plane through all three. Ties go to the one named first.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let [to_left, to_up] = [left, up].map(|side| i16::from(side) - i16::from(corner));
    let left_miss = to_up.abs();
    let up_miss = to_left.abs();
    let corner_miss = (to_left + to_up).abs();
    let other = if up_miss <= corner_miss { up } else { corner };
    if left_miss <= up_miss.min(corner_miss) { left } else { other }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn pieces_that_end_on_any_bit_join_into_one_sound_stream() {
        let mut stream = ZLIB_HEADER.to_vec();
        let mut checksum = FIRST_CHECKSUM;
        let mut expected = Vec::new();
        for length in 1..300 {
            let bytes: Vec<u8> =
                (0..length).map(|index| (index * index / 97 % (length % 23 + 1)) as u8).collect();
            let piece = Piece::new(&bytes);
            stream.extend(piece.blocks);
            checksum = adler32_combine(checksum, piece.checksum, piece.length as u64);
            expected.extend(bytes);
        }
        stream.extend([&[IS_LAST_BLOCK], &NO_LENGTH[..], &checksum.to_be_bytes()].concat());
        let mut found = Vec::new();
        flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut found).unwrap();
        assert_eq!(found, expected);
    }
}
