//! OpenEXR. The library would compress on a pool of its own, whatever `--threads` says, so its
//! blocks are handed to ours.

use dem_grid::write::{Finished, Staged};
use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock, enumerate_ordered_header_block_indices};
use exr::image::write::layers::{LayersWriter, WritableLayers};
use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use rayon::prelude::*;

use crate::cli::failure::Failure;

/// The blocks that are compressed before any of them is written.
const BLOCKS_TOGETHER: usize = 32;

/// `color` gives the red, green and blue at a `[row, column]`.
pub fn write(
    file: Staged,
    (rows, columns): (usize, usize),
    color: impl Fn([usize; 2]) -> [f32; 3] + Sync,
) -> Result<Finished, Failure> {
    let pixel = |Vec2(column, row)| <(f32, f32, f32)>::from(color([row, column]));
    let channels = SpecificChannels::rgb(pixel);
    let image = Image::from_encoded_channels((columns, rows), Encoding::SMALL_LOSSLESS, channels);
    let headers = image.write().infer_meta_data();
    let layer = image.layer_data.create_writer(&headers);
    let compress = |&(number, index): &(usize, BlockIndex)| {
        let data = layer.extract_uncompressed_block(&headers, index);
        UncompressedBlock { index, data }.compress_to_chunk(&headers).map(|chunk| (number, chunk))
    };
    let blocks: Vec<_> = enumerate_ordered_header_block_indices(&headers).collect();

    let written = file.write_with(|file| {
        let buffered = std::io::BufWriter::new(file);
        Ok(exr::block::write(buffered, headers.clone(), true, |_, chunks| {
            for batch in blocks.chunks(BLOCKS_TOGETHER) {
                for compressed in batch.par_iter().with_max_len(1).map(compress).collect::<Vec<_>>()
                {
                    let (number, chunk) = compressed?;
                    chunks.write_chunk(number, chunk)?;
                }
            }
            Ok(())
        })?)
    });
    Ok(written?)
}
