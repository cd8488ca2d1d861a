//! `.aux.xml`, where GDAL, QGIS and ArcGIS keep what they cannot or will not write into the file.
//! A `.vrt` has the same elements.

use roxmltree::{Document, Node};

use super::{BandNotes, NoteTexts};
use crate::error::{ErrorKind, Result, malformed};
use crate::ground::{Reference, Transform};
use crate::text;

#[derive(Default)]
pub(super) struct AuxXml {
    pub transform: Option<Transform>,
    pub reference: Option<Reference>,
    pub band: BandNotes,
}

impl AuxXml {
    pub fn parse(text: &str, band: usize) -> Result<Self> {
        let document = Document::parse(text).map_err(ErrorKind::format)?;
        let root = document.root_element();
        let band = band.to_string();
        let is_band = |node: &Node<'_, '_>| {
            node.has_tag_name("PAMRasterBand") && node.attribute("band") == Some(&band)
        };
        let band = root.children().find(is_band);
        let of_arcgis = || {
            let system = root.descendants().find(|node| node.has_tag_name("SpatialReference"))?;
            child_text(system, "WKT")
        };
        Ok(Self {
            transform: geo_transform(root)?,
            reference: child_text(root, "SRS").or_else(of_arcgis).map(Reference::from_text),
            band: band_notes(band)?,
        })
    }
}

pub(crate) fn band_notes(band: Option<Node<'_, '_>>) -> Result<BandNotes> {
    let text = |name| child_text(band?, name);
    NoteTexts {
        nodata: text("NoDataValue"),
        scale: text("Scale"),
        offset: text("Offset"),
        unit: text("UnitType"),
    }
    .parse()
}

pub(crate) fn child<'a, 'text>(parent: Node<'a, 'text>, name: &str) -> Option<Node<'a, 'text>> {
    parent.children().find(|child| child.has_tag_name(name))
}

pub(crate) fn child_text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    Some(child(parent, name)?.text()?.trim()).filter(|text| !text.is_empty())
}

pub(crate) fn geo_transform(root: Node<'_, '_>) -> Result<Option<Transform>> {
    let Some(text) = child_text(root, "GeoTransform") else { return Ok(None) };
    let numbers: Result<Vec<f64>> =
        text.split(',').map(|word| text::number("GeoTransform", word)).collect();
    match numbers?[..] {
        // GDAL's way to say that there is none.
        [0.0, 1.0, 0.0, 0.0, 0.0, 1.0] => Ok(None),
        [x, across_x, down_x, y, across_y, down_y] => {
            Transform::new([x, y], [across_x, across_y], [down_x, down_y]).map(Some)
        }
        _ => malformed("its GeoTransform must be six numbers"),
    }
}
