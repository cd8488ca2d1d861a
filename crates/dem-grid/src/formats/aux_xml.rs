//! `.aux.xml`, where GDAL, QGIS and ArcGIS keep what they cannot or will not write into the file.

use roxmltree::{Document, Node};

use super::BandNotes;
use crate::error::{Result, malformed};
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
        let document = Document::parse(text)?;
        let root = document.root_element();
        let band = band.to_string();
        let is_band = |node: &Node<'_, '_>| {
            node.has_tag_name("PAMRasterBand") && node.attribute("band") == Some(&band)
        };
        let band = root.children().find(is_band);
        let notes =
            ["NoDataValue", "Scale", "Offset", "UnitType"].map(|name| child_text(band?, name));
        let of_arcgis = || {
            child_text(
                root.descendants().find(|node| node.has_tag_name("SpatialReference"))?,
                "WKT",
            )
        };
        Ok(Self {
            transform: child_text(root, "GeoTransform").map(transform).transpose()?.flatten(),
            reference: child_text(root, "SRS").or_else(of_arcgis).map(Reference::from_text),
            band: BandNotes::parse(notes)?,
        })
    }
}

fn child_text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let child = parent.children().find(|child| child.has_tag_name(name))?;
    Some(child.text()?.trim()).filter(|text| !text.is_empty())
}

fn transform(text: &str) -> Result<Option<Transform>> {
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
