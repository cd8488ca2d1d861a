//! PNG in memory, for the files that hold several pictures. Each takes one thread.

use super::whole::without_alpha;

const SIGNATURE_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;

pub fn color_type(has_alpha: bool) -> png::ColorType {
    if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb }
}

/// A whole file, from pixels in reading order.
pub fn encode(
    pixels: &[[u8; 4]],
    (rows, columns): (usize, usize),
    has_alpha: bool,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, columns as u32, rows as u32);
    png.set_color(color_type(has_alpha));
    png.set_compression(png::Compression::Fast);
    let mut png = png.write_header()?;
    if has_alpha {
        png.write_image_data(pixels.as_flattened())?;
    } else {
        png.write_image_data(pixels.iter().map(without_alpha).collect::<Vec<_>>().as_flattened())?;
    }
    png.finish()?;
    Ok(bytes)
}

/// The contents of each chunk of compressed pixels, in a file from [`encode`].
pub fn image_data(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = &file[SIGNATURE_BYTES..];
    let chunks = std::iter::from_fn(move || {
        let (length, after_length) = rest.split_first_chunk()?;
        let (kind, after_kind) = after_length.split_first_chunk()?;
        let (contents, after_contents) = after_kind.split_at(u32::from_be_bytes(*length) as usize);
        rest = &after_contents[CHECKSUM_BYTES..];
        Some((png::chunk::ChunkType(*kind), contents))
    });
    chunks.filter(|(kind, _)| *kind == png::chunk::IDAT).map(|(_, contents)| contents)
}
