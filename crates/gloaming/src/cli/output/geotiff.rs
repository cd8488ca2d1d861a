//! Uncompressed GeoTIFF strips, in the row order of the input. BigTIFF is used past 4 GB.

use std::fs::File;
use std::io::{BufWriter, Write};

use tiff_core::{ByteOrder, ExtraSample, PhotometricInterpretation, Tag, TagValue};
use tiff_writer::{ImageBuilder, ImageHandle, TiffWriter, WriteOptions};

use super::raster::Pixel;
use crate::cli::failure::FileError;
use crate::cli::geo::Storage;
use crate::cli::geo::geo_keys::GeoTags;

pub const GDAL_NODATA: u16 = 42113;

/// What puts a result in the same place as its input.
#[derive(Clone, Debug, Default)]
pub struct Georeference {
    pub tags: GeoTags,
    pub storage: Storage,
}

/// The rows of a strip. Every write but the last must be a multiple of it.
pub fn strip_rows(columns: usize) -> usize {
    ((1 << 16) / columns).max(1)
}

pub struct Strips {
    tiff: TiffWriter<BufWriter<File>>,
    image: ImageHandle,
    storage: Storage,
    pixel_bytes: usize,
    strip_bytes: usize,
    /// The strips still to be written.
    pending: std::ops::Range<usize>,
}

impl Strips {
    pub fn new(
        file: BufWriter<File>,
        (rows, columns): (usize, usize),
        pixel: &Pixel,
        place: &Georeference,
    ) -> Result<Self, FileError> {
        let nodata = |text: &str| Tag::new(GDAL_NODATA, TagValue::Ascii(text.into()));
        let image = ImageBuilder::new(columns as u32, rows as u32);
        let image = match pixel {
            Pixel::Level(_) => image.sample_type::<u8>().tag(nodata("0")),
            Pixel::Float => image.sample_type::<f32>().tag(nodata("nan")),
            Pixel::Rgba => (image.sample_type::<u8>().samples_per_pixel(4))
                .photometric(PhotometricInterpretation::Rgb)
                .extra_samples(vec![ExtraSample::UnassociatedAlpha]),
            _ => return Err(FileError::Unsupported(format!("a TIFF of {pixel:?}"))),
        };
        // Rows arrive from the north, so in a mirrored file each is a strip of its own.
        let is_mirrored = place.storage != Storage::default();
        let strip_rows = if is_mirrored { 1 } else { strip_rows(columns).min(rows) };
        let image =
            place.tags.for_result().fold(image.strips(strip_rows as u32), ImageBuilder::tag);
        let is_big = cfg!(target_endian = "big");
        let byte_order = if is_big { ByteOrder::BigEndian } else { ByteOrder::LittleEndian };
        let mut tiff = TiffWriter::new(file, WriteOptions { byte_order, ..Default::default() })?;
        Ok(Self {
            image: tiff.add_image(image)?,
            tiff,
            storage: place.storage,
            pixel_bytes: pixel.bytes(),
            strip_bytes: strip_rows * columns * pixel.bytes(),
            pending: 0..rows.div_ceil(strip_rows),
        })
    }

    pub fn write(&mut self, rows: &[u8]) -> Result<(), FileError> {
        for mut strip in rows.chunks(self.strip_bytes) {
            let index = if self.storage.south_first {
                self.pending.next_back()
            } else {
                self.pending.next()
            };
            let index = index.expect("no more rows are written than the image has");
            let mirrored: Vec<u8>;
            if self.storage.east_first {
                mirrored = strip.rchunks(self.pixel_bytes).flatten().copied().collect();
                strip = &mirrored;
            }
            self.tiff.write_block_raw(&self.image, index, strip)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), FileError> {
        Ok(self.tiff.finish()?.flush()?)
    }
}
