//! All that comes before the first tile.

use std::io::{Cursor, Write};

use tiff_core::{Compression, Tag, TagValue};
use tiff_writer::ImageBuilder;
use tiff_writer::encoder::{patch_first_ifd, patch_next_ifd, write_header, write_ifd};

use super::{FRAME_BYTES, Level, TILE_CELLS};
use crate::error::{ErrorKind, Result};
use crate::write::Raster;
use crate::write::geotiff::{self, NATIVE_ORDER};

/// What GDAL looks for, right after the TIFF's own header, to trust the layout.
const PROMISES: [&str; 5] = [
    "LAYOUT=IFDS_BEFORE_DATA",
    "BLOCK_ORDER=ROW_MAJOR",
    "BLOCK_LEADER=SIZE_AS_UINT4",
    "BLOCK_TRAILER=LAST_4_BYTES_REPEATED",
    // GDAL writes YES over this and its last space, if it ever changes the file.
    "KNOWN_INCOMPATIBLE_EDITION=NO\n ",
];

pub(super) fn encode(raster: &Raster, levels: &[Level], tile_bytes: u64) -> Result<Vec<u8>> {
    // The offsets do not change its length, so it is first made only to be measured.
    let length =
        |is_big| with_tiles_from(0, raster, levels, is_big).map(|bytes| bytes.len() as u64);
    let is_big = length(true)? + tile_bytes > u32::MAX.into();
    with_tiles_from(length(is_big)?, raster, levels, is_big)
}

fn with_tiles_from(start: u64, raster: &Raster, levels: &[Level], is_big: bool) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    write_header(&mut file, NATIVE_ORDER, is_big).map_err(ErrorKind::format)?;
    let promises = PROMISES.join("\n");
    write!(file, "GDAL_STRUCTURAL_METADATA_SIZE={:06} bytes\n{promises}", promises.len())?;

    let mut last_pointer = None;
    for (depth, level) in levels.iter().enumerate() {
        let image = tiled_image(raster, level, depth)?;
        let coarser = levels[depth + 1..].iter().flat_map(|level| &level.tiles);
        let first_tile = start + coarser.map(|tile| tile.bytes as u64).sum::<u64>();
        let (offsets, lengths) = tile_tables(level, first_tile, is_big);
        let (offsets_code, lengths_code) = image.offset_tag_codes();
        let mut tags = image.checked_build_tags(is_big).map_err(ErrorKind::format)?;
        tags.retain(|tag| ![offsets_code, lengths_code].contains(&tag.code));
        tags.extend([Tag::new(offsets_code, offsets), Tag::new(lengths_code, lengths)]);
        tags.sort_by_key(|tag| tag.code);

        // A directory starts at an even offset.
        file.set_position((file.get_ref().len() as u64).next_multiple_of(2));
        let count = level.tiles.len();
        let ifd =
            write_ifd(&mut file, NATIVE_ORDER, is_big, &tags, offsets_code, lengths_code, count)
                .map_err(ErrorKind::format)?;
        let linked = match last_pointer.replace(ifd.next_ifd_pointer_offset) {
            None => patch_first_ifd(&mut file, 0, NATIVE_ORDER, is_big, ifd.ifd_offset),
            Some(pointer) => {
                patch_next_ifd(&mut file, NATIVE_ORDER, is_big, pointer, ifd.ifd_offset)
            }
        };
        linked.map_err(ErrorKind::format)?;
    }
    Ok(file.into_inner())
}

fn tiled_image(raster: &Raster, level: &Level, depth: usize) -> Result<ImageBuilder> {
    let image = geotiff::image(level.shape, &raster.pixel)?
        .tiles(TILE_CELLS as u32, TILE_CELLS as u32)
        .compression(Compression::Deflate)
        .predictor(level.packing.predictor(&raster.pixel));
    if depth == 0 { geotiff::described(image, raster) } else { Ok(image.overview()) }
}

/// The offsets and the lengths of a level's tiles, without their frames.
fn tile_tables(level: &Level, start: u64, is_big: bool) -> (TagValue, TagValue) {
    let mut next = start;
    let mut offsets = Vec::new();
    let mut lengths = Vec::new();
    for tile in &level.tiles {
        offsets.push(next + FRAME_BYTES as u64);
        lengths.push((tile.bytes - 2 * FRAME_BYTES) as u32);
        next += tile.bytes as u64;
    }
    let offsets = if is_big {
        TagValue::Long8(offsets)
    } else {
        TagValue::Long(offsets.into_iter().map(|offset| offset as u32).collect())
    };
    (offsets, TagValue::Long(lengths))
}
