//! The small files that lie beside a grid, in the order of trust that GDAL gives them.

use super::aux_xml::AuxXml;
use super::input::Input;
use super::{Format, Header, geotiff};
use crate::error::{Result, malformed};
use crate::ground::{Reference, Transform};
use crate::options::Options;
use crate::text;

pub(super) fn apply(
    input: &Input,
    format: Format,
    options: Options,
    header: &mut Header,
) -> Result<()> {
    let band = options.band.unwrap_or(1);
    let aux = input.text_beside("*.aux.xml", |text| AuxXml::parse(text, band).map(Some))?;
    let aux = aux.unwrap_or_default();
    header.band = aux.band.or(std::mem::take(&mut header.band));

    // These two formats are defined by their own place.
    let is_fixed = matches!(format, Format::EsriAscii | Format::Hgt);
    if !is_fixed {
        header.transform = aux.transform.or(header.transform);
    }
    for extension in world_extensions(&text::extension(&input.name)) {
        if header.transform.is_none() && !is_fixed {
            header.transform = input.text_beside(&extension, |text| world_file(text).map(Some))?;
        }
    }

    let prj = || {
        let parsed = input.text_beside("prj", |text| Ok(Some(Reference::from_text(text))));
        parsed.unwrap_or_else(|cause| Some(Reference::unreadable(cause)))
    };
    header.reference = match format {
        _ if header.transform.is_none() && format != Format::Hgt => None,
        Format::EsriAscii => prj().or(aux.reference),
        _ => aux.reference.or(header.reference.take()).or_else(prj),
    };

    if header.mask.is_none() {
        let shape = header.reader.shape();
        header.mask = input.beside("*.msk", |file| geotiff::open_mask(&file, shape, band))?;
    }
    Ok(())
}

/// The extensions that the world file of a raster may have: for `tif`, `tfw`, `tifw` and `wld`.
pub(crate) fn world_extensions(raster: &str) -> [String; 3] {
    let ends: String = raster.chars().take(1).chain(raster.chars().last()).collect();
    [format!("{ends}w"), format!("{raster}w"), "wld".into()]
}

/// Six numbers: the steps to the next column and row, and the centre of the first cell.
fn world_file(text: &str) -> Result<Transform> {
    let numbers: Result<Vec<f64>> =
        text.split_whitespace().map(|word| text::number("line", word)).collect();
    let &[across_x, across_y, down_x, down_y, x, y] = &numbers?[..] else {
        return malformed("a world file must be six numbers");
    };
    Transform::from_centre([x, y], [across_x, across_y], [down_x, down_y])
}
