//! Uncompressed GeoTIFF strips, in the row order of the input. BigTIFF is used past 4 GB.

use std::ops::Range;

use geotiff_core::geokeys::{GeoKeyDirectory, GeoKeyValue};
use geotiff_core::tags::{
    TAG_GDAL_NODATA, TAG_GEO_ASCII_PARAMS, TAG_GEO_DOUBLE_PARAMS, TAG_GEO_KEY_DIRECTORY,
    TAG_MODEL_PIXEL_SCALE, TAG_MODEL_TIEPOINT, TAG_MODEL_TRANSFORMATION,
};
use tiff_core::{ByteOrder, ExtraSample, PhotometricInterpretation, Tag, TagValue};
use tiff_writer::{ImageBuilder, ImageHandle, TiffWriter, WriteOptions};

use super::{Pixel, Raster, Sink};
use crate::error::{ErrorKind, Result, unsupported};
use crate::formats::{DERIVED, TAG_IMAGE_DESCRIPTION};
use crate::ground::{Georeference, Mirror, Transform};

/// Small enough for a viewer to fetch one at a time.
const STRIP_CELLS: usize = 1 << 16;

pub(super) const NATIVE_ORDER: ByteOrder =
    if cfg!(target_endian = "big") { ByteOrder::BigEndian } else { ByteOrder::LittleEndian };

pub(super) struct Strips {
    tiff: TiffWriter<Sink>,
    image: ImageHandle,
    mirror: Mirror,
    rows: usize,
    strip_rows: usize,
    pixel_bytes: usize,
    row_bytes: usize,
    /// The strips still to be written.
    pending: Range<usize>,
    /// The start of the next, if a write ended inside it.
    unfinished: Vec<u8>,
}

impl Strips {
    pub fn new(sink: Sink, (rows, columns): (usize, usize), raster: &Raster) -> Result<Self> {
        let strip_rows = (STRIP_CELLS / columns).clamp(1, rows);
        let image =
            described(image((rows, columns), &raster.pixel)?, raster)?.strips(strip_rows as u32);
        let options = WriteOptions { byte_order: NATIVE_ORDER, ..Default::default() };
        let mut tiff = TiffWriter::new(sink, options).map_err(ErrorKind::format)?;
        Ok(Self {
            image: tiff.add_image(image).map_err(ErrorKind::format)?,
            tiff,
            mirror: raster.georeference.mirror(),
            rows,
            strip_rows,
            pixel_bytes: raster.pixel.bytes(),
            row_bytes: columns * raster.pixel.bytes(),
            pending: 0..rows.div_ceil(strip_rows),
            unfinished: Vec::new(),
        })
    }

    /// No more bytes may be written than the image has.
    pub fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            // Rows arrive from the map's top, which a south-up file stores last.
            let index = if self.mirror.rows { self.pending.end - 1 } else { self.pending.start };
            let strip_bytes =
                self.strip_rows.min(self.rows - index * self.strip_rows) * self.row_bytes;
            let part;
            (part, bytes) = bytes.split_at(bytes.len().min(strip_bytes - self.unfinished.len()));
            if part.len() == strip_bytes && self.mirror == Mirror::default() {
                self.tiff.write_block_raw(&self.image, index, part).map_err(ErrorKind::format)?;
            } else {
                self.unfinished.extend_from_slice(part);
                if self.unfinished.len() < strip_bytes {
                    break;
                }
                self.mirror_unfinished();
                self.tiff
                    .write_block_raw(&self.image, index, &self.unfinished)
                    .map_err(ErrorKind::format)?;
                self.unfinished.clear();
            }
            if self.mirror.rows { self.pending.end -= 1 } else { self.pending.start += 1 }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.tiff.finish().map(drop).map_err(ErrorKind::format)
    }

    fn mirror_unfinished(&mut self) {
        if self.mirror.rows {
            reverse_chunks(&mut self.unfinished, self.row_bytes);
        }
        if self.mirror.columns {
            for row in self.unfinished.chunks_exact_mut(self.row_bytes) {
                reverse_chunks(row, self.pixel_bytes);
            }
        }
    }
}

fn reverse_chunks(bytes: &mut [u8], size: usize) {
    let (front, back) = bytes.split_at_mut(bytes.len() / size / 2 * size);
    front
        .chunks_exact_mut(size)
        .zip(back.rchunks_exact_mut(size))
        .for_each(|(a, b)| a.swap_with_slice(b));
}

pub(super) fn image((rows, columns): (usize, usize), pixel: &Pixel) -> Result<ImageBuilder> {
    let nodata = |text: &str| Tag::new(TAG_GDAL_NODATA, TagValue::Ascii(text.into()));
    let image = ImageBuilder::new(columns as u32, rows as u32);
    Ok(match pixel {
        Pixel::Level(_) => image.sample_type::<u8>().tag(nodata("0")),
        Pixel::Float | Pixel::Bearing => image.sample_type::<f32>().tag(nodata("nan")),
        Pixel::Rgba => (image.sample_type::<u8>().samples_per_pixel(4))
            .photometric(PhotometricInterpretation::Rgb)
            .extra_samples(vec![ExtraSample::UnassociatedAlpha]),
        other => return unsupported(format!("a TIFF of {other:?}")),
    })
}

/// With the tags that say where it lies, and what it is.
pub(super) fn described(image: ImageBuilder, raster: &Raster) -> Result<ImageBuilder> {
    let mark = Tag::new(TAG_IMAGE_DESCRIPTION, TagValue::Ascii(DERIVED.into()));
    let tags = tags(&raster.georeference)?.into_iter().chain(raster.is_derived.then_some(mark));
    Ok(tags.fold(image, ImageBuilder::tag))
}

fn tags(georeference: &Georeference) -> Result<Vec<Tag>> {
    let Some(transform) = georeference.transform else { return Ok(Vec::new()) };
    let Transform { corner: [x, y], across, down } = transform;
    let doubles = |code, values: &[f64]| Tag::new(code, TagValue::Double(values.to_vec()));
    let mut tags = if transform.is_upright() && transform.mirror() == Mirror::default() {
        let scale = doubles(TAG_MODEL_PIXEL_SCALE, &[across[0], -down[1], 0.0]);
        vec![scale, doubles(TAG_MODEL_TIEPOINT, &[0.0, 0.0, 0.0, x, y, 0.0])]
    } else {
        let matrix = [
            [across[0], down[0], 0.0, x],
            [across[1], down[1], 0.0, y],
            [0.0; 4],
            [0.0, 0.0, 0.0, 1.0],
        ];
        vec![doubles(TAG_MODEL_TRANSFORMATION, matrix.as_flattened())]
    };
    if let Some(keys) = &georeference.keys {
        let (directory, numbers, text) = serialize(keys.clone())?;
        tags.push(Tag::new(TAG_GEO_KEY_DIRECTORY, TagValue::Short(directory)));
        tags.extend((!numbers.is_empty()).then(|| doubles(TAG_GEO_DOUBLE_PARAMS, &numbers)));
        tags.extend(
            (!text.is_empty()).then(|| Tag::new(TAG_GEO_ASCII_PARAMS, TagValue::Ascii(text))),
        );
    }
    Ok(tags)
}

/// The library refuses a `|` inside a key, but GDAL's citations name their parts with it.
fn serialize(mut keys: GeoKeyDirectory) -> Result<(Vec<u16>, Vec<f64>, String)> {
    const STAND_IN: &str = "\u{1f}";
    for key in &mut keys.keys {
        if let GeoKeyValue::Ascii(text) = &mut key.value {
            *text = text.replace('|', STAND_IN);
        }
    }
    let (directory, numbers, text) = keys.serialize().map_err(ErrorKind::format)?;
    Ok((directory, numbers, text.replace(STAND_IN, "|")))
}
