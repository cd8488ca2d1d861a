//! GeoTIFF: the first band of the first image.

use std::path::Path;

use tiff_core::{Compression, TagValue};
use tiff_reader::source::{FileSource, TiffSource};
use tiff_reader::{ByteOrder, Ifd, TiffError, TiffFile};

use super::blocks::{Blocks, PLAIN};
use super::sample::{Number, Samples};
use super::{Opened, Reader, checked_shape};
use crate::cli::failure::FileError;
use crate::cli::geo::geo_keys::GeoTags;
use crate::cli::geo::{Placement, Reference, Unit};
use crate::cli::output::GDAL_NODATA;
use crate::cli::text::quoted;

const EXTRA_SAMPLES: u16 = 338;
const GDAL_METADATA: u16 = 42112;

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let file = FileSource::open(path)?;
    let tiff = TiffFile::open(path).map_err(|error| match error {
        TiffError::OffsetOutOfBounds { offset, length, .. }
        | TiffError::Truncated { offset, needed: length, .. } => {
            let needed = offset.saturating_add(length);
            FileError::Truncated { found: file.len(), needed, unit: "bytes" }
        }
        other => other.into(),
    })?;
    let image = tiff.ifd(0)?;
    let shape = checked_shape(image.height().into(), image.width().into())?;
    let tags = GeoTags::among(image.tags());
    let band = BandMetadata::read(image)?;
    let mut samples = samples(image, tiff.byte_order())?;
    let [scale, offset] = tags.height_scale().unwrap_or([1.0, 0.0]);
    (samples.scale, samples.offset) = (band.scale.unwrap_or(scale), band.offset.unwrap_or(offset));
    let reader = |placement: Option<&Placement>| {
        let storage = placement.map(|placement| placement.storage).unwrap_or_default();
        Ok(Reader::Blocks(Blocks { storage, ..blocks(file, image, shape, samples)? }))
    };
    let mut opened = match tags.placement(shape)? {
        None => Opened::with_sidecars(path, "tfw", shape, reader)?,
        placement => {
            let (reference, reader) = (tags.reference(), reader(placement.as_ref())?);
            Opened { shape, placement, reference, tags: Some(tags), reader }
        }
    };
    if let Ok(Reference { height_unit, .. }) = &mut opened.reference {
        *height_unit = band.unit.or(*height_unit);
    }
    Ok(opened)
}

fn samples(image: &Ifd, order: ByteOrder) -> Result<Samples, FileError> {
    if image.photometric_interpretation().is_some_and(|kind| kind > 1) {
        return Err(FileError::Unsupported("a colour picture in place of heights".into()));
    }
    let layout = image.raster_layout()?;
    let number = match layout.sample_format {
        1 | 4 => Number::Unsigned,
        2 => Number::Signed,
        3 => Number::Float,
        _ => return Err(FileError::Unsupported("a complex sample".into())),
    };
    let mut samples =
        Samples::new(number, layout.bits_per_sample.into(), order == ByteOrder::BigEndian)?;
    // Separate planes put the first band's blocks first, and it has them to itself.
    if image.planar_configuration() == 1 {
        samples.per_pixel = image.samples_per_pixel().max(1).into();
        let extra = image.tag(EXTRA_SAMPLES).and_then(|tag| tag.value.as_u16_slice());
        samples.has_alpha = matches!(extra, Some([.., 1 | 2]));
    }
    if let Some(text) = text_tag(image, GDAL_NODATA).filter(|text| !text.is_empty()) {
        let is_nan = text.contains('#'); // How old Windows programs print it: -1.#QNAN.
        samples.nodata = if is_nan { f64::NAN } else { number_in("nodata value", text)? };
    }
    Ok(samples)
}

fn blocks(
    file: FileSource,
    image: &Ifd,
    shape: (usize, usize),
    samples: Samples,
) -> Result<Blocks, FileError> {
    use Compression::{Deflate, DeflateOld, Lzw, PackBits, Zstd};
    let compression = image.compression();
    let predictor = match Compression::from_code(compression) {
        Some(Compression::None | PackBits) => PLAIN,
        Some(Lzw | Deflate | DeflateOld | Zstd) => image.predictor(),
        known => {
            let name = match (known, compression) {
                (Some(codec), _) => codec.name(),
                (None, 34925) => "LZMA",
                (None, 50002 | 52546) => "JPEG XL",
                (None, _) => "an unknown codec",
            };
            return Err(FileError::Unsupported(format!("compression {compression} ({name})")));
        }
    };
    let (rows, columns, offsets, lengths) = match image.tile_height().zip(image.tile_width()) {
        Some((rows, columns)) => (rows, columns, image.tile_offsets(), image.tile_byte_counts()),
        None => {
            let rows = image.rows_per_strip().min(image.height());
            (rows, image.width(), image.strip_offsets(), image.strip_byte_counts())
        }
    };
    let extents = offsets.into_iter().flatten().zip(lengths.into_iter().flatten()).collect();
    let block_shape = checked_shape(rows.into(), columns.into())?;
    let storage = Default::default();
    Blocks { file, shape, block_shape, extents, compression, predictor, samples, storage }.checked()
}

/// What GDAL notes about the first band.
#[derive(Default)]
struct BandMetadata {
    scale: Option<f64>,
    offset: Option<f64>,
    unit: Option<Unit>,
}

impl BandMetadata {
    fn read(image: &Ifd) -> Result<Self, FileError> {
        let Some(text) = text_tag(image, GDAL_METADATA) else { return Ok(Self::default()) };
        let document = roxmltree::Document::parse(text)
            .map_err(|error| FileError::Malformed(format!("its band metadata: {error}")))?;
        let item = |role| {
            let mut items = document.descendants().filter(|n| n.attribute("sample") == Some("0"));
            items.find(|item| item.attribute("role") == Some(role))?.text()
        };
        let number = |role| item(role).map(|text| number_in(role, text)).transpose();
        let unit = item("unittype").and_then(Unit::from_name).filter(|unit| !unit.is_angle());
        Ok(Self { scale: number("scale")?, offset: number("offset")?, unit })
    }
}

fn text_tag(image: &Ifd, code: u16) -> Option<&str> {
    let text = image.tag(code).map(|tag| &tag.value).and_then(TagValue::as_str)?;
    Some(text.trim_matches(|c: char| c == '\0' || c.is_whitespace()))
}

fn number_in(what: &str, text: &str) -> Result<f64, FileError> {
    let malformed = |_| FileError::Malformed(format!("its {what} {} is no number", quoted(text)));
    text.trim().replace(',', ".").parse().map_err(malformed)
}
