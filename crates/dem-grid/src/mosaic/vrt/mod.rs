//! GDAL's virtual rasters, as far as they lay local files side by side, cell for cell.

mod source;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use roxmltree::{Document, Node};

use self::source::Source;
use super::tile::{Content, HeightUnit, Tile};
use super::{MAX_TILES, Mosaic};
use crate::error::{ErrorKind, Result, malformed, unsupported};
use crate::formats::aux_xml::{band_notes, child, child_text, geo_transform};
use crate::formats::{self, BandNotes, Holding, checked_shape};
use crate::ground::{Mirror, Reference};
use crate::options::{Nodata, Options};
use crate::store::{Opened, Store};
use crate::text::{self, quoted};

/// The most mosaics that may lie one inside another. One that names itself ends here.
const MAX_DEPTH: u64 = 4;
/// The types of which an `f32` holds every value.
const NARROW_TYPES: [&str; 6] = ["Byte", "Int8", "UInt16", "Int16", "Float16", "Float32"];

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
    /// `gdalbuildvrt` drops the unit of its tiles, so the first that opens is asked for it.
    tile_unit: Option<Arc<HeightUnit>>,
}

pub(crate) fn is_named(path: &Path) -> bool {
    text::extension(path) == "vrt"
}

pub(crate) fn open(path: &Path, options: Options) -> Result<Opened> {
    open_inside(path, options, BandNotes::default(), &mut Count::default())
}

/// `outer` holds the notes of the mosaics that this one lies in.
fn open_inside(
    path: &Path,
    options: Options,
    outer: BandNotes,
    count: &mut Count,
) -> Result<Opened> {
    let text = text::read_from(formats::regular_file(path)?)?;
    let document = Document::parse(text.trim_start()).map_err(ErrorKind::format)?;
    let root = document.root_element();
    if !root.has_tag_name("VRTDataset") {
        return malformed("it is no virtual raster: it has no VRTDataset");
    }
    require_plain(root)?;
    let side = |name| source::attribute(root, name).map(|cells| cells as u64);
    let shape = checked_shape(side("rasterYSize")?, side("rasterXSize")?)?;
    let node = chosen_band(root, options)?;
    require_plain(node)?;
    require_masks_of_tiles(root, node)?;

    let mut reference = child_text(root, "SRS").map(Reference::from_text).unwrap_or_default();
    let mut notes = outer.around(band_notes(Some(node))?);
    if let Some(unit) = reference.vertical.unit.take() {
        notes.unit.get_or_insert(unit);
        notes.is_depth.get_or_insert(reference.vertical.is_depth);
    }
    let folder = path.parent().unwrap_or(path);
    let mut band = Band { folder, shape, options, notes, tile_unit: None };
    let mut tiles = Vec::new();
    for source in node.children().filter(is_source) {
        tiles.extend(band.tile(source, count)?);
    }
    let unit_of_tiles = band.tile_unit.as_ref().and_then(|unit| unit.declared());
    reference.vertical.unit = band.notes.unit.clone().or(unit_of_tiles);

    let needs_f64 = node.attribute("dataType").is_some_and(|name| !NARROW_TYPES.contains(&name))
        || band.notes.scale.is_some()
        || band.notes.offset.is_some()
        || options.encoding.is_some()
        || tiles.iter().any(holds_wide_heights);
    let nodata = match options.nodata {
        Nodata::Declared => band.notes.nodata,
        Nodata::Value(value) => vec![value],
        Nodata::None => Vec::new(),
    };
    let nodata = nodata.into_iter().map(|value| value as f32).collect();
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
        Content::File { .. } => formats::is_text(&tile.path),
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

/// Each tile is read with its own mask, so the VRT's may only repeat those.
fn require_masks_of_tiles(root: Node<'_, '_>, band: Node<'_, '_>) -> Result<()> {
    let file = |source| child_text(source, "SourceFilename");
    let tiles: HashSet<_> = band.children().filter(is_source).map(file).collect();
    let masks = [root, band].into_iter().filter_map(|parent| child(parent, "MaskBand"));
    for source in masks.flat_map(|mask| mask.descendants()).filter(is_source) {
        let is_mask = child_text(source, "SourceBand").is_some_and(|band| band.starts_with("mask"));
        if !is_mask || !tiles.contains(&file(source)) {
            return unsupported("a VRT with a mask that is not its tiles' own");
        }
    }
    Ok(())
}

fn is_source(node: &Node<'_, '_>) -> bool {
    node.tag_name().name().ends_with("Source")
}

fn chosen_band<'a, 'text>(root: Node<'a, 'text>, options: Options) -> Result<Node<'a, 'text>> {
    let bands: Vec<_> = root.children().filter(|node| node.has_tag_name("VRTRasterBand")).collect();
    let band = options.band.unwrap_or(1);
    let found = bands.get(band.wrapping_sub(1)).copied();
    found.ok_or(ErrorKind::NoSuchBand { band, bands: bands.len() })
}

impl Band<'_> {
    /// `None` if the source lies outside the grid.
    fn tile(&mut self, node: Node<'_, '_>, count: &mut Count) -> Result<Option<Tile>> {
        count.tiles += 1;
        if count.tiles > MAX_TILES {
            let claim = "it has too many tiles".into();
            return Err(ErrorKind::TooLarge { claim, limit: MAX_TILES });
        }
        let source = Source::new(node)?;
        let path = source.local_path(self.folder)?;
        let Some((cells, corner_in_file)) = source.place(self.shape)? else { return Ok(None) };

        // Left to the file, the first band of a colour picture is not mistaken for heights.
        let band = Some(source.band()?).filter(|&band| band != 1 || self.options.band.is_some());
        let options = Options { band, ..self.options };
        let notes = self.notes.clone().around(source.notes()?);
        let content = if is_named(&path) {
            self.inner_mosaic(&path, options, notes, count)?
        } else {
            self.file(&path, options, notes)
        };
        Ok(Some(Tile { path, cells, corner_in_file, mirror: Mirror::default(), content }))
    }

    fn file(&mut self, path: &Path, options: Options, notes: BandNotes) -> Content {
        // A tile that does not open is at fault only once it is read.
        if self.lacks_unit()
            && let Ok(opened) = Opened::file(path, options, Holding::Name, notes.clone())
        {
            self.tile_unit = Some(Arc::new(HeightUnit::of(path, opened.reference)));
        }
        Content::File { options, notes, unit: self.tile_unit.clone() }
    }

    fn inner_mosaic(
        &mut self,
        path: &Path,
        options: Options,
        notes: BandNotes,
        count: &mut Count,
    ) -> Result<Content> {
        count.depth += 1;
        if count.depth >= MAX_DEPTH {
            let claim = "its mosaics lie too deep inside one another".into();
            return Err(ErrorKind::TooLarge { claim, limit: MAX_DEPTH });
        }
        let inner = open_inside(path, options, notes, count).map_err(|kind| kind.in_file(path))?;
        count.depth -= 1;
        if self.lacks_unit() {
            self.tile_unit = Some(Arc::new(HeightUnit::of(path, inner.reference)));
        } else if let Some(unit) = &self.tile_unit {
            unit.require_in(&inner.reference).map_err(|kind| kind.in_file(path))?;
        }
        Ok(Content::Mosaic(Arc::new(inner.store)))
    }

    fn lacks_unit(&self) -> bool {
        self.options.height_unit.is_none() && self.notes.unit.is_none() && self.tile_unit.is_none()
    }
}
