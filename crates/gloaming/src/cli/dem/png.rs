//! Grey PNG height maps. Clear pixels are missing.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use png::{DecodingError, Transformations};

use super::sample::{Cell, Number, Samples};
use super::{Opened, Reader, checked_shape, require_bytes, require_fits_at_once};
use crate::cli::failure::FileError;

/// Deflate packs no tighter than this.
const BEST_COMPRESSION: u64 = 1032;

pub struct Rows {
    decoder: png::Reader<BufReader<File>>,
    samples: Samples,
    /// An interlaced picture, which cannot be read row by row.
    whole: Vec<u8>,
    next_row: usize,
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    let info = decoder.read_header_info().map_err(damaged)?;
    let shape = checked_shape(info.height.into(), info.width.into())?;
    let cells = shape.0 as u64 * shape.1 as u64;
    require_bytes(length, cells * info.bits_per_pixel() as u64 / 8 / BEST_COMPRESSION)?;
    if info.interlaced {
        require_fits_at_once("the interlaced picture", cells)?;
    }
    let decoder = decoder.read_info().map_err(damaged)?;
    let (color, depth) = decoder.output_color_type();
    let mut samples = Samples::new(Number::Unsigned, depth as u64, true)?;
    (samples.per_pixel, samples.has_alpha) = (color.samples(), color.samples() % 2 == 0);
    Opened::with_sidecars(path, "pgw", shape, |placement| {
        if placement.is_some_and(|placement| placement.storage != Default::default()) {
            return Err(FileError::Unsupported("a world file that mirrors a PNG".into()));
        }
        Ok(Reader::Png(Box::new(Rows { decoder, samples, whole: Vec::new(), next_row: 0 })))
    })
}

impl Rows {
    pub fn read<H: Cell>(&mut self, cells: &mut [H]) -> Result<(), FileError> {
        let (samples, columns) = (self.samples, self.decoder.info().width as usize);
        for heights in cells.chunks_exact_mut(columns) {
            let pixels = self.next_pixels(columns * samples.pixel_bytes())?;
            // Paint programs save grey as three equal channels. Real colours code heights in some
            // way that the file does not state.
            let is_grey = |pixel: &[u8]| {
                pixel[..2 * samples.bytes] == pixel[samples.bytes..3 * samples.bytes]
            };
            if samples.per_pixel >= 3 && !pixels.chunks_exact(samples.pixel_bytes()).all(is_grey) {
                return Err(FileError::Unsupported("a colour picture in place of heights".into()));
            }
            samples.decode(pixels, heights);
        }
        Ok(())
    }

    fn next_pixels(&mut self, row_bytes: usize) -> Result<&[u8], FileError> {
        if !self.decoder.info().interlaced {
            let row = self.decoder.next_row().map_err(damaged)?;
            return Ok(row.ok_or(FileError::Malformed("it has too few rows".into()))?.data());
        }
        if self.whole.is_empty() {
            self.whole = vec![0; row_bytes * self.decoder.info().height as usize];
            self.decoder.next_frame(&mut self.whole).map_err(damaged)?;
        }
        self.next_row += 1;
        Ok(&self.whole[(self.next_row - 1) * row_bytes..][..row_bytes])
    }
}

fn damaged(error: DecodingError) -> FileError {
    FileError::Malformed(format!("the PNG is truncated or damaged: {error}"))
}
