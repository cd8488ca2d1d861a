//! A grid of pixels, written from the top down as GeoTIFF, PNG or `.npy`.

use std::fs::File;
use std::io::{BufWriter, Write};

use bytemuck::NoUninit;
use npyz::WriterBuilder;
use png::ColorType;

use super::geotiff::{Georeference, Strips};
use super::staged::Staged;
use crate::cli::failure::{Failure, FileError, InFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RasterFormat {
    Tiff,
    Png,
    Npy,
}

impl RasterFormat {
    pub const ALL: [(&str, Self); 3] =
        [("tif", Self::Tiff), ("png", Self::Png), ("npy", Self::Npy)];
}

#[derive(Clone, Debug)]
pub enum Pixel {
    /// A byte from 1 to 255, and 0 if missing. A PNG shows it in these 256 colours, or in grey.
    Level(Option<Vec<[u8; 3]>>),
    /// Two bytes, the higher first; for a PNG only.
    Grey16,
    /// Three bytes; for a PNG only.
    Rgb,
    /// sRGB bytes and an opacity.
    Rgba,
    /// An `f32`, NaN if missing.
    Float,
    /// Three `f32`; for a `.npy` only.
    FloatTriple,
}

impl Pixel {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Level(_) => 1,
            Self::Grey16 => 2,
            Self::Rgb => 3,
            Self::FloatTriple => 12,
            Self::Rgba | Self::Float => 4,
        }
    }
}

enum Encoder {
    Tiff(Box<Strips>),
    Png(Box<png::StreamWriter<'static, BufWriter<File>>>),
    Npy(BufWriter<File>),
}

pub struct RasterWriter {
    encoder: Encoder,
    file: Staged,
}

impl RasterWriter {
    /// A `.npy` takes floats, and a PNG anything else.
    pub fn new(
        file: Staged,
        format: RasterFormat,
        shape: (usize, usize),
        pixel: &Pixel,
        place: &Georeference,
    ) -> Result<Self, Failure> {
        let writer = file.writer()?;
        let encoder = match format {
            RasterFormat::Tiff => {
                Strips::new(writer, shape, pixel, place).map(Box::new).map(Encoder::Tiff)
            }
            RasterFormat::Png => start_png(writer, shape, pixel),
            RasterFormat::Npy => start_npy(writer, shape, pixel).map(Encoder::Npy),
        };
        Ok(Self { encoder: encoder.in_file(&file.path)?, file })
    }

    pub fn write<T: NoUninit>(&mut self, rows: &[T]) -> Result<(), Failure> {
        let bytes = bytemuck::cast_slice(rows);
        match &mut self.encoder {
            Encoder::Tiff(strips) => strips.write(bytes).in_file(&self.file.path),
            Encoder::Png(stream) => stream.write_all(bytes).in_file(&self.file.path),
            Encoder::Npy(file) => file.write_all(bytes).in_file(&self.file.path),
        }
    }

    pub fn write_whole<T: NoUninit>(mut self, pixels: &ndarray::Array2<T>) -> Result<(), Failure> {
        self.write(pixels.as_standard_layout().as_slice().expect("that layout is one slice"))?;
        self.finish()
    }

    pub fn finish(self) -> Result<(), Failure> {
        match self.encoder {
            Encoder::Tiff(strips) => strips.finish().in_file(&self.file.path)?,
            Encoder::Png(stream) => stream.finish().in_file(&self.file.path)?,
            Encoder::Npy(mut file) => file.flush().in_file(&self.file.path)?,
        }
        self.file.commit()
    }
}

fn start_npy<W: Write>(
    file: W,
    (rows, columns): (usize, usize),
    pixel: &Pixel,
) -> Result<W, FileError> {
    let mut shape = vec![rows as u64, columns as u64];
    shape.extend(matches!(pixel, Pixel::FloatTriple).then_some(3));
    let dtype = <f32 as npyz::AutoSerialize>::default_dtype();
    let options = npyz::WriteOptions::new_header_only().dtype(dtype).shape(&shape);
    Ok(options.writer(file).write_header_only()?)
}

fn start_png(
    file: BufWriter<File>,
    (rows, columns): (usize, usize),
    pixel: &Pixel,
) -> Result<Encoder, FileError> {
    let mut png = png::Encoder::new(file, columns as u32, rows as u32);
    png.set_compression(png::Compression::Fast);
    match pixel {
        Pixel::Level(None) => png.set_trns(vec![0, 0]),
        Pixel::Level(Some(palette)) => {
            png.set_color(ColorType::Indexed);
            png.set_palette(palette.as_flattened().to_vec());
            png.set_trns(vec![0]);
        }
        Pixel::Grey16 => png.set_depth(png::BitDepth::Sixteen),
        Pixel::Rgba => png.set_color(ColorType::Rgba),
        Pixel::Rgb => png.set_color(ColorType::Rgb),
        Pixel::Float | Pixel::FloatTriple => {
            return Err(FileError::Unsupported("a PNG of floats".into()));
        }
    }
    Ok(Encoder::Png(Box::new(png.write_header()?.into_stream_writer_with_size(1 << 18)?)))
}
