//! GeoTIFF: one band of the first image, and its mask.

mod codec;
mod predictor;
mod tags;

use std::sync::{Arc, Mutex};

use geotiff_core::tags::TAG_NEW_SUBFILE_TYPE;
use tiff_core::ExtraSample;
use tiff_reader::{ByteOrder, Ifd, OpenOptions, TiffError, TiffFile};

use self::codec::Codec;
use super::blocks::{Blocks, Decode};
use super::open_file::OpenFile;
use super::samples::{Number, Samples};
use super::{Header, Reader, checked_shape};
use crate::error::{ErrorKind, Result, malformed, unsupported};
use crate::options::Options;

/// The `NewSubfileType` of a mask at full resolution.
const MASK: u64 = 4;

// The values of `PhotometricInterpretation` that can hold heights.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const TRANSPARENCY: u16 = 4;

// The values of `SampleFormat` that are real numbers.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;
const UNDEFINED: u16 = 4;

/// The `PlanarConfiguration` in which each pixel's samples stand together.
const CHUNKY: u16 = 1;

pub(super) fn open(file: &OpenFile, options: Options) -> Result<Header> {
    let tiff = parse(file)?;
    let reader = image(file, &tiff, 0, options)?;
    let is_mask = |ifd: &Ifd| {
        let kind = ifd.tag(TAG_NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u64());
        kind == Some(MASK) && (ifd.height() as usize, ifd.width() as usize) == reader.shape()
    };
    let mask = tiff.ifds().iter().position(is_mask);
    let mask = mask.map(|index| image(file, &tiff, index, Options::default())).transpose()?;
    let first = tiff.ifd(0).map_err(ErrorKind::format)?;
    Ok(Header {
        reader,
        mask,
        transform: tags::transform(first)?,
        reference: tags::reference(first),
        band: tags::band_notes(first, options.band.unwrap_or(1))?,
        is_derived: tags::is_derived(first),
    })
}

/// A `.msk` file: a TIFF with one mask for each band, or one for all.
pub(super) fn open_mask(file: &OpenFile, shape: (usize, usize), band: usize) -> Result<Reader> {
    let tiff = parse(file)?;
    let band = Some(band.min(tiff.ifd(0).map_err(ErrorKind::format)?.samples_per_pixel().into()));
    let mask = image(file, &tiff, 0, Options { band, ..Options::default() })?;
    if mask.shape() != shape {
        return malformed("it has another size than the grid that it masks");
    }
    Ok(mask)
}

fn parse(file: &OpenFile) -> Result<Arc<TiffFile>> {
    // `Blocks` has a cache of its own.
    let options = OpenOptions { block_cache_bytes: 0, ..OpenOptions::default() };
    match TiffFile::from_source_with_options(Arc::new(file.clone()), options) {
        Ok(tiff) => Ok(Arc::new(tiff)),
        Err(
            TiffError::OffsetOutOfBounds { offset, length, .. }
            | TiffError::Truncated { offset, needed: length, .. },
        ) => {
            let needed = offset.saturating_add(length);
            Err(ErrorKind::Truncated { found: file.length, needed, unit: "bytes" })
        }
        Err(other) => Err(ErrorKind::format(other)),
    }
}

fn image(file: &OpenFile, tiff: &Arc<TiffFile>, index: usize, options: Options) -> Result<Reader> {
    let ifd = tiff.ifd(index).map_err(ErrorKind::format)?;
    let shape = checked_shape(ifd.height().into(), ifd.width().into())?;
    let all = samples(ifd, tiff.byte_order(), options)?;
    let (planes, mut samples) = if is_planar(ifd) { all.in_use() } else { (vec![0], all) };
    let mut stored = samples;
    stored.per_pixel /= planes.len();
    let codec = Codec::of(tiff, index, stored)?.map(|codec| Box::new(codec) as Box<dyn Decode>);
    if codec.is_some() {
        samples.big_endian = cfg!(target_endian = "big");
    }
    let blocks = Blocks {
        file: file.clone(),
        shape,
        block_shape: block_shape(ifd)?,
        extents: extents(ifd),
        planes,
        codec,
        samples,
        cache: Mutex::default(),
    };
    blocks.checked()
}

/// The rows and columns of a tile or, if the image has none, of a strip.
fn block_shape(ifd: &Ifd) -> Result<(usize, usize)> {
    let strip = || (ifd.rows_per_strip().min(ifd.height()), ifd.width());
    let (rows, columns) = tile_shape(ifd).unwrap_or_else(strip);
    checked_shape(rows.into(), columns.into())
}

fn tile_shape(ifd: &Ifd) -> Option<(u32, u32)> {
    ifd.tile_height().zip(ifd.tile_width())
}

/// Each block's offset and length.
fn extents(ifd: &Ifd) -> Vec<(u64, u64)> {
    let (offsets, lengths) = match tile_shape(ifd) {
        Some(_) => (ifd.tile_offsets(), ifd.tile_byte_counts()),
        None => (ifd.strip_offsets(), ifd.strip_byte_counts()),
    };
    offsets.into_iter().flatten().zip(lengths.into_iter().flatten()).collect()
}

fn is_planar(ifd: &Ifd) -> bool {
    ifd.planar_configuration() != CHUNKY
}

fn samples(ifd: &Ifd, order: ByteOrder, options: Options) -> Result<Samples> {
    let is_rgb = match ifd.photometric_interpretation() {
        None | Some(WHITE_IS_ZERO | BLACK_IS_ZERO | TRANSPARENCY) => false,
        Some(RGB) => true,
        Some(_) => return unsupported("a colour picture that is not RGB"),
    };
    let layout = ifd.raster_layout().map_err(ErrorKind::format)?;
    let number = match layout.sample_format {
        UNSIGNED | UNDEFINED => Number::Unsigned,
        SIGNED => Number::Signed,
        FLOAT => Number::Float,
        _ => return unsupported("a complex sample"),
    };
    // The library gives a byte for each packed sample.
    let bits = if matches!(layout.bits_per_sample, 1 | 2 | 4) { 8 } else { layout.bits_per_sample };
    let mut samples = Samples::new(number, bits.into(), order == ByteOrder::BigEndian)?;
    samples.per_pixel = ifd.samples_per_pixel().max(1).into();
    let is_alpha = |kind: &ExtraSample| {
        matches!(kind, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha)
    };
    // The extra samples are a pixel's last.
    let from_end = ifd.extra_samples().map_err(ErrorKind::format)?.iter().rev().position(is_alpha);
    samples.alpha = from_end.and_then(|from_end| samples.per_pixel.checked_sub(from_end + 1));
    samples.choose(options, is_rgb)
}
