//! One source of a VRT's band: which file, and which of its cells go where.

use std::ops::Range;
use std::path::{Path, PathBuf};

use roxmltree::Node;

use crate::error::{Result, malformed, unsupported};
use crate::formats::aux_xml::{child, child_text};
use crate::formats::{BandNotes, NoteTexts};
use crate::mosaic::ALIGNED_CELLS;
use crate::text::{self, quoted};
use crate::window::Window;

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

pub(super) struct Source<'a, 'text>(Node<'a, 'text>);

/// The rows or the columns of a rectangle, which may reach past its grid.
#[derive(Clone, Copy)]
struct Span {
    first: i64,
    count: i64,
}

impl<'a, 'text> Source<'a, 'text> {
    /// Refuses one that does more than copy values.
    pub fn new(node: Node<'a, 'text>) -> Result<Self> {
        let computes =
            |name| unsupported(format!("a VRT that computes its values ({})", quoted(name)));
        let kind = node.tag_name().name();
        if !["SimpleSource", "ComplexSource"].contains(&kind) {
            return computes(kind);
        }
        match node.children().filter(Node::is_element).find(|&element| changes_values(element)) {
            Some(element) => computes(element.tag_name().name()),
            None => Ok(Self(node)),
        }
    }

    /// Counted from 1.
    pub fn band(&self) -> Result<usize> {
        let band = child_text(self.0, "SourceBand").map_or(Ok(1), str::parse);
        band.or_else(|_| unsupported("a VRT whose source is no numbered band"))
    }

    pub fn notes(&self) -> Result<BandNotes> {
        NoteTexts { nodata: child_text(self.0, "NODATA"), ..NoteTexts::default() }.parse()
    }

    /// `folder` is the VRT's own.
    pub fn local_path(&self, folder: &Path) -> Result<PathBuf> {
        let Some(name) = child_text(self.0, "SourceFilename") else {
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
            child(self.0, "SourceFilename").and_then(|node| node.attribute("relativeToVRT"));
        Ok(if relative == Some("1") { folder.join(name) } else { name.into() })
    }

    /// Its cells in a mosaic of this shape, and the `[row, column]` in the file of the first of them.
    /// `None` if it lies outside the mosaic.
    pub fn place(&self, (rows, columns): (usize, usize)) -> Result<Option<(Window, [usize; 2])>> {
        let whole = [rows, columns].map(|count| Span { first: 0, count: count as i64 });
        let sizes = |rectangle: [Span; 2]| rectangle.map(|span| span.count);
        let (from, to) = match (self.rectangle("SrcRect")?, self.rectangle("DstRect")?) {
            (Some(from), Some(to)) if sizes(from) == sizes(to) => (from, to),
            (None, None) => (whole, whole),
            _ => return self.resamples(),
        };
        let Some((rows, row)) = clip(from[0], to[0], rows) else { return Ok(None) };
        let Some((columns, column)) = clip(from[1], to[1], columns) else { return Ok(None) };
        Ok(Some((Window { rows, columns }, [row, column])))
    }

    /// Its rows and its columns.
    fn rectangle(&self, name: &str) -> Result<Option<[Span; 2]>> {
        let Some(node) = child(self.0, name) else { return Ok(None) };
        let whole_number = |name| {
            let cells = attribute(node, name)?;
            let is_whole = (cells - cells.round()).abs() <= ALIGNED_CELLS;
            if is_whole && cells.abs() <= FARTHEST_CELLS {
                Ok(cells.round() as i64)
            } else {
                self.resamples()
            }
        };
        let rows = Span { first: whole_number("yOff")?, count: whole_number("ySize")? };
        let columns = Span { first: whole_number("xOff")?, count: whole_number("xSize")? };
        Ok(Some([rows, columns]))
    }

    fn resamples<T>(&self) -> Result<T> {
        let file = child_text(self.0, "SourceFilename").unwrap_or_default();
        unsupported(format!("a VRT that resamples {file}"))
    }
}

fn changes_values(element: Node<'_, '_>) -> bool {
    let number: Option<f64> = element.text().and_then(|text| text.trim().parse().ok());
    let opens_overview =
        element.children().any(|option| option.attribute("key") == Some("OVERVIEW_LEVEL"));
    match element.tag_name().name() {
        "ScaleOffset" => number != Some(0.0),
        "ScaleRatio" => number != Some(1.0),
        name => opens_overview || !PLAIN.contains(&name),
    }
}

/// The part of `to` that lies among a mosaic's `count` rows or columns, and where it starts in the file.
fn clip(from: Span, to: Span, count: usize) -> Option<(Range<usize>, usize)> {
    let skipped = 0.max(-from.first).max(-to.first);
    let start = to.first + skipped;
    let end = (to.first + to.count).min(count as i64);
    (start < end).then_some((start as usize..end as usize, (from.first + skipped) as usize))
}

pub(super) fn attribute(node: Node<'_, '_>, name: &str) -> Result<f64> {
    text::number(name, node.attribute(name).unwrap_or_default())
}
