//! A grid of pixels, written from the top down.

use std::io::Write;
use std::path::Path;

use bytemuck::NoUninit;
use ndarray::ArrayView2;
use npyz::WriterBuilder;

use super::cog::Cog;
use super::geotiff::Strips;
use super::png::Png;
use super::{Finished, Sink, Staged, world};
use crate::error::{Error, ErrorKind, Result, unsupported};
use crate::formats::checked_shape;
use crate::ground::Georeference;
use crate::text;

/// A format that results can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// GeoTIFF, uncompressed, in the place and the row order of the input.
    Tiff,
    /// Cloud-optimised GeoTIFF: Deflate tiles and overviews, with the map's top at the top.
    Cog,
    /// PNG, with the map's top at the top. A place goes in a `.pgw` and a `.png.aux.xml` beside it.
    Png,
    /// A NumPy array of `f32`, with the map's top in row 0.
    Npy,
}

impl Format {
    /// Each extension, with the format that it names.
    pub const ALL: [(&str, Self); 3] =
        [("tif", Self::Tiff), ("png", Self::Png), ("npy", Self::Npy)];

    /// The format that a file's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = text::extension(path).replace("tiff", "tif");
        Self::ALL.into_iter().find(|(known, _)| *known == extension).map(|(_, format)| format)
    }
}

/// What each cell of a result holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pixel {
    /// A byte from 1 to 255, and 0 if missing; not for a `.npy`. A PNG shows it in these 256 colours,
    /// or in grey.
    Level(Option<Vec<[u8; 3]>>),
    /// Two bytes, the higher first; for a PNG only.
    Grey16,
    /// Three bytes; for a PNG only.
    Rgb,
    /// sRGB bytes and an opacity; not for a `.npy`.
    Rgba,
    /// An `f32`, NaN if missing; not for a PNG.
    Float,
    /// The same in degrees from north, which overviews must not average across north.
    Bearing,
    /// Three `f32`; for a `.npy` only.
    FloatTriple,
}

impl Pixel {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Level(_) => 1,
            Self::Grey16 => 2,
            Self::Rgb => 3,
            Self::FloatTriple => 12,
            Self::Rgba | Self::Float | Self::Bearing => 4,
        }
    }

    pub(super) fn is_float(&self) -> bool {
        matches!(self, Self::Float | Self::Bearing)
    }
}

/// How a grid is to be written.
#[derive(Clone, Debug)]
pub struct Raster {
    /// The kind of file.
    pub format: Format,
    /// What each cell holds.
    pub pixel: Pixel,
    /// Where it lies.
    pub georeference: Georeference,
    /// Marks a TIFF or a PNG as made from heights, as a hillshade is, so that it is never taken for
    /// one of the tiles that it lies among.
    pub is_derived: bool,
}

/// A raster that is being written, from [`Raster::start`].
pub struct RasterWriter {
    encoder: Encoder,
    file: Staged,
    /// Each with its text.
    sidecars: Vec<(Staged, String)>,
    bytes_left: u64,
}

enum Encoder {
    Tiff(Box<Strips>),
    Cog(Box<Cog>),
    Png(Box<Png>),
    Npy(Sink),
}

impl Raster {
    /// With no place, and no mark.
    pub fn new(format: Format, pixel: Pixel) -> Self {
        Self { format, pixel, georeference: Georeference::default(), is_derived: false }
    }

    /// Starts a file of this many rows and columns.
    ///
    /// # Errors
    ///
    /// If the format cannot hold such pixels, a side is 0 or over 2²², or a write fails.
    pub fn start(&self, file: Staged, shape: (usize, usize)) -> Result<RasterWriter, Error> {
        let sink = file.sink.clone();
        let encoder =
            checked_shape(shape.0 as u64, shape.1 as u64).and_then(|_| match self.format {
                Format::Tiff => Strips::new(sink, shape, self).map(Box::new).map(Encoder::Tiff),
                Format::Cog => {
                    Cog::new(sink, file.folder(), shape, self).map(Box::new).map(Encoder::Cog)
                }
                Format::Png => Png::new(sink, shape, self).map(Box::new).map(Encoder::Png),
                Format::Npy => start_npy(sink, shape, &self.pixel),
            });
        let encoder = encoder.map_err(|kind| Error::new(file.path(), kind))?;
        let bytes_left = shape.0 as u64 * shape.1 as u64 * self.pixel.bytes() as u64;
        let mut sidecars = Vec::new();
        if self.format == Format::Png {
            for (path, text) in world::sidecars(file.path(), shape, &self.georeference) {
                sidecars.push((Staged::create(&path)?, text));
            }
        }
        Ok(RasterWriter { encoder, file, sidecars, bytes_left })
    }

    /// Writes a grid that is whole in memory.
    ///
    /// # Errors
    ///
    /// As [`Self::start`], or if a `T` has another size than a pixel.
    pub fn write<T: NoUninit>(
        &self,
        file: Staged,
        pixels: ArrayView2<'_, T>,
    ) -> Result<Finished, Error> {
        let mut writer = self.start(file, pixels.dim())?;
        writer.write(pixels.as_standard_layout().as_slice().expect("that layout is one slice"))?;
        writer.finish()
    }
}

impl RasterWriter {
    /// Adds the next pixels, in reading order.
    ///
    /// # Errors
    ///
    /// If there are more than the grid has, or a write fails.
    pub fn write<T: NoUninit>(&mut self, pixels: &[T]) -> Result<(), Error> {
        self.write_bytes(bytemuck::cast_slice(pixels))
            .map_err(|kind| Error::new(self.file.path(), kind))
    }

    /// Ends the file.
    ///
    /// # Errors
    ///
    /// If pixels are lacking, or any write has failed.
    pub fn finish(self) -> Result<Finished, Error> {
        let encoded = match self.encoder {
            _ if self.bytes_left > 0 => {
                Err(ErrorKind::OutsideGrid("it was given too few pixels".into()))
            }
            Encoder::Tiff(strips) => strips.finish(),
            Encoder::Cog(cog) => cog.finish(),
            Encoder::Png(png) => png.finish(),
            Encoder::Npy(_) => Ok(()),
        };
        let finished = self.file.finish(encoded)?;
        let sidecars = self.sidecars.into_iter().map(|(file, text)| file.write_text(&text));
        Ok(finished.with_sidecars(sidecars.collect::<Result<_, _>>()?))
    }

    fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(bytes_left) = self.bytes_left.checked_sub(bytes.len() as u64) else {
            return Err(ErrorKind::OutsideGrid("it was given too many pixels".into()));
        };
        match &mut self.encoder {
            Encoder::Tiff(strips) => strips.write(bytes)?,
            Encoder::Cog(cog) => cog.write(bytes)?,
            Encoder::Png(png) => png.write(bytes)?,
            Encoder::Npy(sink) => sink.write_all(bytes)?,
        }
        self.bytes_left = bytes_left;
        Ok(())
    }
}

impl std::fmt::Debug for RasterWriter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RasterWriter").field("file", &self.file).finish_non_exhaustive()
    }
}

fn start_npy(sink: Sink, (rows, columns): (usize, usize), pixel: &Pixel) -> Result<Encoder> {
    let shape = match pixel {
        Pixel::Float | Pixel::Bearing => vec![rows as u64, columns as u64],
        Pixel::FloatTriple => vec![rows as u64, columns as u64, 3],
        _ => return unsupported("a .npy of colours"),
    };
    let dtype = <f32 as npyz::AutoSerialize>::default_dtype();
    let options = npyz::WriteOptions::new_header_only().dtype(dtype).shape(&shape);
    Ok(Encoder::Npy(options.writer(sink).write_header_only()?))
}

#[cfg(test)]
mod tests {
    use std::io::{self, Seek, SeekFrom};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use ndarray::Array2;

    use super::*;

    /// Counts calls, and fails one of them. The later ones work, so only a kept error can show.
    struct Flaky {
        bytes: io::Cursor<Vec<u8>>,
        calls: Arc<AtomicUsize>,
        failing: usize,
    }

    impl Flaky {
        fn call(&self) -> io::Result<()> {
            let fails = self.calls.fetch_add(1, Ordering::Relaxed) == self.failing;
            if fails { Err(io::Error::other("flaky")) } else { Ok(()) }
        }
    }

    impl Write for Flaky {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.call()?;
            self.bytes.write(&bytes[..bytes.len().min(4000)])
        }

        fn flush(&mut self) -> io::Result<()> {
            self.call()
        }
    }

    impl Seek for Flaky {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.call()?;
            self.bytes.seek(to)
        }
    }

    #[test]
    fn a_failure_at_any_stage_of_any_format_is_reported_and_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let formats = [
            (Format::Tiff, Pixel::Float),
            (Format::Cog, Pixel::Rgba),
            (Format::Png, Pixel::Rgba),
            (Format::Npy, Pixel::Float),
        ];
        for ((format, pixel), side) in
            formats.iter().flat_map(|format| [(format, 2), (format, 300)])
        {
            let pixels =
                Array2::from_shape_fn((side, side), |(r, c)| libm::sinf((r * side + c) as f32));
            let raster = Raster::new(*format, pixel.clone());
            let attempt = |failing| {
                let mut file = Staged::create(&folder.path().join("out")).unwrap();
                let calls = Arc::<AtomicUsize>::default();
                file.sink = Sink::new(Flaky {
                    bytes: io::Cursor::default(),
                    calls: calls.clone(),
                    failing,
                });
                (raster.write(file, pixels.view()).map(drop), calls.load(Ordering::Relaxed))
            };
            let (sound, calls) = attempt(usize::MAX);
            assert!(sound.is_ok() && calls > 1);
            for failing in 0..calls {
                let error = attempt(failing).0.expect_err(&format!("{format:?}, call {failing}"));
                assert!(error.to_string().contains("flaky"), "{error}");
            }
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
