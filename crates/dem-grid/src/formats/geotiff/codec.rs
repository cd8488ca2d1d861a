//! From a compressed strip or tile to its pixels, in this processor's byte order.

use std::sync::Arc;

use flate2::{Decompress, FlushDecompress, Status};
use tiff_core::Compression;
use tiff_reader::filters::decompress;
use tiff_reader::source::TiffSource;
use tiff_reader::{Ifd, TiffError, TiffFile};

use super::predictor;
use crate::error::{ErrorKind, Result, malformed, room_for, unsupported};
use crate::formats::blocks::{Blocks, Decode};
use crate::formats::samples::Samples;
use crate::window::Window;

/// The `FillOrder` of every file but those of fax machines and a few old programs.
const HIGHEST_BIT_FIRST: u16 = 1;

pub(super) enum Codec {
    /// The codecs of nearly all files.
    Common { compression: Compression, predictor: u16, stored: Samples },
    /// LERC, packed bits and reversed bits, which the library decodes only as windows.
    Library { tiff: Arc<TiffFile>, image: usize },
}

impl Codec {
    /// `None` if the pixels are stored as they are. `stored` describes those of one block.
    pub(super) fn of(tiff: &Arc<TiffFile>, image: usize, stored: Samples) -> Result<Option<Self>> {
        use Compression::{Deflate, DeflateOld, Lerc, Lzw, PackBits, Zstd};
        let ifd = tiff.ifd(image).map_err(ErrorKind::format)?;
        let layout = ifd.raster_layout().map_err(ErrorKind::format)?;
        let is_unusual = ifd.fill_order() != HIGHEST_BIT_FIRST || layout.bits_per_sample < 8;
        let common = |compression, predictor| Some(Self::Common { compression, predictor, stored });
        Ok(match Compression::from_code(ifd.compression()) {
            // libtiff swaps the bytes before it packs them, and the library does not swap them back.
            Some(Lerc) if tiff.byte_order() == tiff_core::ByteOrder::BigEndian => {
                return unsupported("LERC in a big-endian file");
            }
            Some(Lerc) => Some(Self::Library { tiff: tiff.clone(), image }),
            Some(Compression::None | PackBits | Lzw | Deflate | DeflateOld | Zstd)
                if is_unusual =>
            {
                Some(Self::Library { tiff: tiff.clone(), image })
            }
            Some(Compression::None) => None,
            Some(PackBits) => common(PackBits, predictor::NONE),
            Some(codec @ (Lzw | Deflate | DeflateOld | Zstd)) => common(codec, ifd.predictor()),
            _ => return unsupported(format!("compression {} ({})", ifd.compression(), name(ifd))),
        })
    }
}

impl Decode for Codec {
    fn decode(&self, blocks: &Blocks, block: usize, cells: &Window) -> Result<Vec<u8>> {
        let row_bytes = blocks.block_shape.1 * blocks.samples.pixel_bytes() / blocks.planes.len();
        let needed = cells.rows.len() * row_bytes;
        match self {
            Self::Common { compression, predictor, stored } => {
                let (offset, length) = blocks.extents[block];
                let packed = blocks.file.read_exact_at(offset, length as usize);
                let packed = packed.map_err(ErrorKind::format)?;
                let mut bytes =
                    unpack(*compression, &packed, block, blocks.block_shape.0 * row_bytes)?;
                if bytes.len() < needed {
                    return malformed(format!("strip or tile {block} is cut short"));
                }
                bytes.truncate(needed);
                predictor::undo(*predictor, stored, &mut bytes, row_bytes)?;
                Ok(bytes)
            }
            Self::Library { tiff, image } => {
                let plane = block / blocks.blocks_in_plane();
                let window = read_window(tiff, *image, plane, cells).map_err(ErrorKind::format)?;
                let mut bytes = vec![0; needed];
                let rows = window.chunks_exact((window.len() / cells.rows.len()).max(1));
                for (to, from) in bytes.chunks_exact_mut(row_bytes).zip(rows) {
                    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
                }
                Ok(bytes)
            }
        }
    }
}

fn unpack(
    compression: Compression,
    packed: &[u8],
    block: usize,
    most_bytes: usize,
) -> Result<Vec<u8>> {
    if !matches!(compression, Compression::Deflate | Compression::DeflateOld) {
        let bytes = decompress(compression.to_code(), packed, block, None, most_bytes);
        return bytes.map_err(ErrorKind::format);
    }
    // The library grows its buffer by doubling, which for one huge strip takes thrice the memory.
    let mut bytes = room_for(most_bytes + 1)?;
    match Decompress::new(true).decompress_vec(packed, &mut bytes, FlushDecompress::Finish) {
        Ok(_) if bytes.len() > most_bytes => {
            malformed(format!("strip or tile {block} is too long"))
        }
        Ok(Status::StreamEnd) => Ok(bytes),
        Ok(_) => malformed(format!("strip or tile {block} is cut short")),
        Err(error) => malformed(format!("strip or tile {block} is damaged: {error}")),
    }
}

fn read_window(
    tiff: &TiffFile,
    image: usize,
    plane: usize,
    cells: &Window,
) -> Result<Vec<u8>, TiffError> {
    let ifd = tiff.ifd(image)?;
    let [top, left] = cells.corner();
    let (rows, columns) = cells.shape();
    if super::is_planar(ifd) {
        tiff.read_band_window_bytes_from_ifd(ifd, plane, top, left, rows, columns)
    } else {
        tiff.read_window_bytes_from_ifd(ifd, top, left, rows, columns)
    }
}

fn name(ifd: &Ifd) -> &'static str {
    match (Compression::from_code(ifd.compression()), ifd.compression()) {
        (Some(codec), _) => codec.name(),
        (None, 34925) => "LZMA",
        (None, 50002 | 52546) => "JPEG XL",
        (None, _) => "an unknown codec",
    }
}
