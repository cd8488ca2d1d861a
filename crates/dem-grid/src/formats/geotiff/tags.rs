//! The tags by which a GeoTIFF says where it lies (OGC 19-008r4), and GDAL's notes on its bands.

use geotiff_core::geokeys::{GT_RASTER_TYPE, GeoKeyDirectory, VERTICAL_CS_TYPE};
use geotiff_core::tags::{
    TAG_GDAL_NODATA, TAG_GEO_ASCII_PARAMS, TAG_GEO_DOUBLE_PARAMS, TAG_GEO_KEY_DIRECTORY,
    TAG_MODEL_PIXEL_SCALE, TAG_MODEL_TIEPOINT, TAG_MODEL_TRANSFORMATION,
};
use tiff_reader::Ifd;

use crate::error::{ErrorKind, Result, unsupported};
use crate::formats::{BandNotes, DERIVED, NoteTexts, TAG_IMAGE_DESCRIPTION};
use crate::ground::{Reference, Transform};

const TAG_GDAL_METADATA: u16 = 42112;
const PIXEL_IS_POINT: u16 = 2;

pub(super) fn transform(ifd: &Ifd) -> Result<Option<Transform>> {
    let [scale, ties, matrix] =
        [TAG_MODEL_PIXEL_SCALE, TAG_MODEL_TIEPOINT, TAG_MODEL_TRANSFORMATION]
            .map(|code| doubles(ifd, code));
    let (origin, across, down) = match (&scale[..], &ties[..], &matrix[..]) {
        (&[width, height, ..], &[column, row, _, x, y, ..], _) => {
            // Programs that write a negative height mean north-up, and GDAL reads it so.
            let height = height.abs();
            ([x - column * width, y + row * height], [width, 0.0], [0.0, -height])
        }
        (_, _, &[across_x, down_x, _, x, across_y, down_y, _, y, ..]) => {
            ([x, y], [across_x, across_y], [down_x, down_y])
        }
        (_, [], _) => return Ok(None),
        _ => return unsupported("a grid placed by control points"),
    };
    let is_point =
        keys(ifd).and_then(|keys| keys.get_short(GT_RASTER_TYPE)) == Some(PIXEL_IS_POINT);
    let place = if is_point { Transform::from_centre } else { Transform::new };
    place(origin, across, down).map(Some)
}

pub(super) fn reference(ifd: &Ifd) -> Option<Reference> {
    keys(ifd).and_then(Reference::from_geo_keys)
}

pub(super) fn is_derived(ifd: &Ifd) -> bool {
    text(ifd, TAG_IMAGE_DESCRIPTION) == Some(DERIVED)
}

pub(super) fn band_notes(ifd: &Ifd, band: usize) -> Result<BandNotes> {
    let document = text(ifd, TAG_GDAL_METADATA).map(roxmltree::Document::parse).transpose();
    let document =
        document.map_err(|error| ErrorKind::Malformed(format!("its band metadata: {error}")))?;
    let sample = (band - 1).to_string();
    let item = |role| {
        let is_wanted = |item: &roxmltree::Node<'_, '_>| {
            item.attribute("sample") == Some(&sample) && item.attribute("role") == Some(role)
        };
        document.as_ref()?.descendants().find(is_wanted)?.text()
    };
    let nodata = text(ifd, TAG_GDAL_NODATA);
    let texts =
        NoteTexts { nodata, scale: item("scale"), offset: item("offset"), unit: item("unittype") };
    Ok(texts.parse()?.or(vertical_scale(ifd).unwrap_or_default()))
}

/// The scale and offset of heights, which the placing tags give only with a vertical system.
fn vertical_scale(ifd: &Ifd) -> Option<BandNotes> {
    keys(ifd)?.get(VERTICAL_CS_TYPE)?;
    match (&doubles(ifd, TAG_MODEL_PIXEL_SCALE)[..], &doubles(ifd, TAG_MODEL_TIEPOINT)[..]) {
        (&[_, _, scale], &[_, _, stored, _, _, height]) if scale != 0.0 => {
            let offset = height - stored * scale;
            Some(BandNotes { scale: Some(scale), offset: Some(offset), ..BandNotes::default() })
        }
        _ => None,
    }
}

fn keys(ifd: &Ifd) -> Option<GeoKeyDirectory> {
    let directory = ifd.tag(TAG_GEO_KEY_DIRECTORY)?.value.as_u16_slice()?;
    let text = ifd.tag(TAG_GEO_ASCII_PARAMS).and_then(|tag| tag.value.as_str()).unwrap_or("");
    GeoKeyDirectory::parse(directory, &doubles(ifd, TAG_GEO_DOUBLE_PARAMS), text)
}

fn doubles(ifd: &Ifd, code: u16) -> Vec<f64> {
    ifd.tag(code).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

fn text(ifd: &Ifd, code: u16) -> Option<&str> {
    let text = ifd.tag(code)?.value.as_str()?;
    Some(text.trim_matches(|c: char| c == '\0' || c.is_whitespace()))
        .filter(|text| !text.is_empty())
}
