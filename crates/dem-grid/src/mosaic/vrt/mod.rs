//! GDAL's virtual rasters, as far as they lay local files side by side, cell for cell.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use roxmltree::{Document, Node};

use super::tile::{Content, Tile};
use super::{ALIGNED_CELLS, MAX_TILES, Mosaic};
use crate::error::{ErrorKind, Result, malformed, unsupported};
use crate::formats::aux_xml::{band_notes, child, child_text, geo_transform};
use crate::formats::{self, BandNotes, checked_shape};
use crate::ground::{Mirror, Reference};
use crate::options::{Nodata, Options};
use crate::store::{Opened, Store};
use crate::text::{self, quoted};
use crate::window::Window;

/// The most mosaics that may lie one inside another. One that names itself ends here.
const MAX_DEPTH: u64 = 4;
/// Past any grid's limit, and far from overflow.
const FARTHEST_CELLS: f64 = 1e9;
/// The elements of a source that leave its values as they are.
const PLAIN: [&str; 8] = [
    "SourceFilename",
    "SourceBand",
    "SourceProperties",
    "SrcRect",
    "DstRect",
    "NODATA",
    "UseMaskBand",
    "OpenOptions",
];

/// How much has been opened so far.
#[derive(Default)]
struct Count {
    depth: u64,
    tiles: u64,
}

/// What the sources of one band share.
struct Band<'a> {
    folder: &'a Path,
    shape: (usize, usize),
    options: Options,
    notes: BandNotes,
}

/// The first row or column of a rectangle, and how many it has.
type Side = [i64; 2];

pub(crate) fn is_named(path: &Path) -> bool {
    text::extension(path) == "vrt"
}

pub(crate) fn open(path: &Path, options: Options) -> Result<Opened> {
    open_counting(path, options, &mut Count::default())
}

fn open_counting(path: &Path, options: Options, count: &mut Count) -> Result<Opened> {
    let text = text::read_from(formats::regular_file(path)?)?;
    let document = Document::parse(text.trim_start())?;
    let root = document.root_element();
    if !root.has_tag_name("VRTDataset") {
        return malformed("it is no virtual raster: it has no VRTDataset");
    }
    require_plain(root)?;
    let side = |name| attribute(root, name).map(|cells| cells as u64);
    let shape = checked_shape(side("rasterYSize")?, side("rasterXSize")?)?;
    let node = chosen_band(root, options)?;
    require_plain(node)?;

    let mut reference = child_text(root, "SRS").map(Reference::from_text).unwrap_or_default();
    let notes = band_notes(Some(node))?;
    reference.vertical.unit = notes.unit.clone().or(reference.vertical.unit);
    let band = Band { folder: path.parent().unwrap_or(path), shape, options, notes };
    let mut tiles = Vec::new();
    for source in node.children().filter(|child| child.tag_name().name().ends_with("Source")) {
        tiles.extend(band.tile(source, count)?);
    }

    let is_narrow =
        |name: &str| ["Byte", "Int8", "UInt16", "Int16", "Float16", "Float32"].contains(&name);
    let needs_f64 = !node.attribute("dataType").is_none_or(is_narrow)
        || band.notes.scale.is_some()
        || band.notes.offset.is_some()
        || options.encoding.is_some()
        || tiles.iter().any(holds_wide_heights);
    let nodata = match options.nodata {
        Nodata::Declared => band.notes.nodata,
        Nodata::Value(value) => Some(value),
        Nodata::None => None,
    };
    let nodata = nodata.map(|value| value as f32).into_iter().collect();
    Ok(Opened {
        store: Store::Mosaic(Mosaic::new(shape, tiles, needs_f64, nodata)),
        transform: geo_transform(root)?,
        reference,
        is_derived: false,
    })
}

/// GDAL calls the heights of a text file `Float32`, however many digits they have.
fn holds_wide_heights(tile: &Tile) -> bool {
    match &tile.content {
        Content::File(..) => formats::is_text(&tile.path),
        Content::Mosaic(store) => store.needs_f64(),
    }
}

fn require_plain(node: Node<'_, '_>) -> Result<()> {
    match node.attribute("subClass").filter(|&class| class != "VRTSourcedRasterBand") {
        Some(class) if class.contains("Warped") => unsupported("a VRT that warps"),
        Some(class) => unsupported(format!("a VRT that computes its values ({})", quoted(class))),
        None => Ok(()),
    }
}

fn chosen_band<'a, 'text>(root: Node<'a, 'text>, options: Options) -> Result<Node<'a, 'text>> {
    let bands: Vec<_> = root.children().filter(|node| node.has_tag_name("VRTRasterBand")).collect();
    let band = options.band.unwrap_or(1);
    let found = bands.get(band.wrapping_sub(1)).copied();
    found.ok_or(ErrorKind::NoSuchBand { band, bands: bands.len() })
}

impl Band<'_> {
    /// `None` if the source lies outside the grid.
    fn tile(&self, source: Node<'_, '_>, count: &mut Count) -> Result<Option<Tile>> {
        count.tiles += 1;
        if count.tiles > MAX_TILES {
            return Err(ErrorKind::TooLarge {
                claim: "it has too many tiles".into(),
                limit: MAX_TILES,
            });
        }
        require_copy(source)?;
        let path = self.local_path(source)?;
        let whole = [self.shape.0, self.shape.1].map(|count| [0, count as i64]);
        let (from, to) = match (rectangle(source, "SrcRect")?, rectangle(source, "DstRect")?) {
            (Some(from), Some(to)) if (0..2).all(|axis| from[axis][1] == to[axis][1]) => (from, to),
            (None, None) => (whole, whole),
            _ => return unsupported(format!("a VRT that resamples {}", path.display())),
        };
        let clip = |axis: usize| {
            let skipped = 0.max(-from[axis][0]).max(-to[axis][0]);
            let cells = to[axis][0] + skipped..(to[axis][0] + to[axis][1]).min(whole[axis][1]);
            let first_in_file = (from[axis][0] + skipped) as usize;
            (!cells.is_empty()).then_some((cells.start as usize..cells.end as usize, first_in_file))
        };
        let (Some((rows, row)), Some((columns, column))) = (clip(0), clip(1)) else {
            return Ok(None);
        };
        Ok(Some(Tile {
            content: self.content(source, &path, count)?,
            path,
            cells: Window { rows, columns },
            corner_in_file: [row, column],
            mirror: Mirror::default(),
        }))
    }

    fn content(&self, source: Node<'_, '_>, path: &Path, count: &mut Count) -> Result<Content> {
        let band = match child_text(source, "SourceBand").map_or(Ok(1), str::parse) {
            Ok(band) => band,
            Err(_) => return unsupported("a VRT whose source is no numbered band"),
        };
        // Left to the file, the first band of a colour picture is not mistaken for heights.
        let band = Some(band).filter(|&band| band != 1 || self.options.band.is_some());
        let options = Options { band, ..self.options };
        if !is_named(path) {
            let own = BandNotes::parse([child_text(source, "NODATA"), None, None, None])?;
            return Ok(Content::File(options, own.or(self.notes.clone())));
        }
        count.depth += 1;
        if count.depth >= MAX_DEPTH {
            let claim = "its mosaics lie too deep inside one another".into();
            return Err(ErrorKind::TooLarge { claim, limit: MAX_DEPTH });
        }
        let inner = open_counting(path, options, count).map_err(|kind| kind.in_file(path))?;
        count.depth -= 1;
        Ok(Content::Mosaic(Arc::new(inner.store)))
    }

    fn local_path(&self, source: Node<'_, '_>) -> Result<PathBuf> {
        let Some(name) = child_text(source, "SourceFilename") else {
            return malformed("one of its sources names no file");
        };
        // A drive has one letter before its colon. Protocols and GDAL's drivers have more.
        let has_scheme = name.split_once(':').is_some_and(|(before, _)| {
            before.len() > 1 && before.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        });
        if has_scheme || ["/vsi", "//", r"\\", "<"].iter().any(|start| name.starts_with(start)) {
            return unsupported(format!("a source that is no local file, {},", quoted(name)));
        }
        let relative =
            child(source, "SourceFilename").and_then(|node| node.attribute("relativeToVRT"));
        Ok(if relative == Some("1") { self.folder.join(name) } else { name.into() })
    }
}

fn require_copy(source: Node<'_, '_>) -> Result<()> {
    let computes = |name| unsupported(format!("a VRT that computes its values ({})", quoted(name)));
    let kind = source.tag_name().name();
    if !["SimpleSource", "ComplexSource"].contains(&kind) {
        return computes(kind);
    }
    for element in source.children().filter(Node::is_element) {
        let name = element.tag_name().name();
        let number = element.text().and_then(|text| text.trim().parse().ok());
        let is_idle =
            [("ScaleOffset", Some(0.0)), ("ScaleRatio", Some(1.0))].contains(&(name, number));
        let opens_overview =
            element.children().any(|option| option.attribute("key") == Some("OVERVIEW_LEVEL"));
        if !(PLAIN.contains(&name) || is_idle) || opens_overview {
            return computes(name);
        }
    }
    Ok(())
}

/// Its rows and its columns.
fn rectangle(source: Node<'_, '_>, name: &str) -> Result<Option<[Side; 2]>> {
    let Some(node) = child(source, name) else { return Ok(None) };
    let whole_number = |name| {
        let cells = attribute(node, name)?;
        if (cells - cells.round()).abs() <= ALIGNED_CELLS && cells.abs() <= FARTHEST_CELLS {
            return Ok(cells.round() as i64);
        }
        let file = child_text(source, "SourceFilename").unwrap_or_default();
        unsupported(format!("a VRT that resamples {file}"))
    };
    let rows = [whole_number("yOff")?, whole_number("ySize")?];
    Ok(Some([rows, [whole_number("xOff")?, whole_number("xSize")?]]))
}

fn attribute(node: Node<'_, '_>, name: &str) -> Result<f64> {
    text::number(name, node.attribute(name).unwrap_or_default())
}
