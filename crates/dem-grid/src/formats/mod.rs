//! Each format's header, and its cells as the numbers that it stores.

mod archive;
pub(crate) mod aux_xml;
mod blocks;
mod esri_ascii;
mod geotiff;
mod hgt;
mod input;
mod notes;
mod npy;
mod open_file;
mod png;
mod samples;
mod sequential;
mod sidecars;

use std::path::Path;

use ndarray::ArrayViewMut2;

use self::blocks::Blocks;
use self::input::Input;
pub(crate) use self::input::regular_file;
pub(crate) use self::notes::{BandNotes, NoteTexts};
pub(crate) use self::open_file::Holding;
use self::sequential::Sequential;
pub(crate) use self::sidecars::world_extensions;
use crate::error::{ErrorKind, Result, malformed};
use crate::ground::{Reference, Transform, Unit};
use crate::height::Height;
use crate::options::Options;
use crate::text;
use crate::window::Window;

/// The most rows, and the most columns, of a file.
pub(crate) const MAX_SIDE: u64 = 1 << 22;
/// The most cells that a format may force into memory together, as one compressed strip does.
const MAX_CELLS_AT_ONCE: u64 = 1 << 28;
/// The description that marks a TIFF or a PNG as a result.
pub(crate) const DERIVED: &str = "Derived from heights";
pub(crate) const TAG_IMAGE_DESCRIPTION: u16 = 270;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    GeoTiff,
    Hgt,
    EsriAscii,
    Png,
    Npy,
}

impl Format {
    fn of(name: &Path) -> Option<Self> {
        match text::extension(name).as_str() {
            "tif" | "tiff" | "gtif" | "gtiff" | "btf" => Some(Self::GeoTiff),
            "hgt" => Some(Self::Hgt),
            "asc" | "txt" | "grd" | "agr" => Some(Self::EsriAscii),
            "png" => Some(Self::Png),
            "npy" => Some(Self::Npy),
            _ => None,
        }
    }
}

/// What a file and its sidecars say.
pub(crate) struct Header {
    pub reader: Reader,
    /// 0 where a cell is missing.
    pub mask: Option<Reader>,
    pub transform: Option<Transform>,
    pub reference: Option<Reference>,
    pub band: BandNotes,
    pub is_derived: bool,
}

impl Header {
    fn bare(reader: Reader) -> Self {
        let band = BandNotes::default();
        Self { reader, mask: None, transform: None, reference: None, band, is_derived: false }
    }
}

/// Whether a file that is found in a folder has the name of an elevation file, packed or not.
pub(crate) fn may_hold_heights(path: &Path) -> bool {
    let has_known_ending = match text::extension(path).as_str() {
        "zip" => true,
        "gz" => Format::of(&path.with_extension("")).is_some(),
        _ => Format::of(path).is_some(),
    };
    has_known_ending && !is_hidden(path)
}

/// macOS adds a hidden `._` file for each one that it packs or copies.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(crate) fn is_text(path: &Path) -> bool {
    Format::of(path) == Some(Format::EsriAscii)
}

/// Whether reading it may take a temporary file, which stays open.
pub(crate) fn may_spool(path: &Path) -> bool {
    matches!(Format::of(path), None | Some(Format::Png))
}

/// Whether a text file is a grid, and not a note.
pub(crate) fn has_grid_header(path: &Path) -> Result<bool> {
    esri_ascii::has_header(std::fs::File::open(path)?)
}

/// Whether it is marked as a result, even if it lacks the band or the colours that the tiles have.
pub(crate) fn is_derived(path: &Path) -> bool {
    open(path, Options::default(), Holding::Name).is_ok_and(|header| header.is_derived)
}

pub(crate) fn open(path: &Path, options: Options, holding: Holding) -> Result<Header> {
    let input = Input::open(path, holding)?;
    let Some(format) = Format::of(&input.name) else {
        return malformed("its name must end in .tif, .hgt, .asc, .png, .npy, .vrt, .gz or .zip");
    };
    let mut header = match format {
        Format::GeoTiff => geotiff::open(&input.file, options)?,
        Format::Hgt => hgt::open(&input, options)?,
        Format::EsriAscii => esri_ascii::open(&input.file, options)?,
        Format::Png => png::open(&input.file, options)?,
        Format::Npy => npy::open(&input.file, options)?,
    };
    sidecars::apply(&input, format, options, &mut header)?;
    if let Some(encoding) = options.encoding {
        // A picture's notes are about its bytes: nodata is the grey of that level.
        let nodata =
            header.band.nodata.iter().map(|&level| encoding.metres([level as u8; 3])).collect();
        header.band = BandNotes { nodata, unit: Some(Ok(Unit::METRE)), ..BandNotes::default() };
    }
    Ok(header)
}

pub(crate) enum Reader {
    Blocks(Box<Blocks>),
    Sequential(Box<Sequential>),
    Text(Box<esri_ascii::Heights>),
}

impl Reader {
    pub fn shape(&self) -> (usize, usize) {
        match self {
            Self::Blocks(blocks) => blocks.shape,
            Self::Sequential(rows) => rows.shape,
            Self::Text(heights) => heights.shape,
        }
    }

    pub fn needs_f64(&self) -> bool {
        match self {
            Self::Blocks(blocks) => blocks.samples.needs_f64(),
            Self::Sequential(rows) => rows.samples.needs_f64(),
            Self::Text(_) => true,
        }
    }

    /// The fewest rows that are worth a read of their own.
    pub fn least_rows(&self) -> usize {
        match self {
            Self::Blocks(blocks) => blocks.least_rows(),
            Self::Sequential(_) | Self::Text(_) => 1,
        }
    }

    /// The rows and columns that are decoded together.
    pub fn block_shape(&self) -> (usize, usize) {
        match self {
            Self::Blocks(blocks) => blocks.least_shape(),
            Self::Sequential(rows) => (1, rows.shape.1),
            Self::Text(_) => (1, 1),
        }
    }

    /// Fills `out`, the cells of whose rows must be adjacent. Each stretch of a row is handed to
    /// `finish` while it is still in the cache.
    pub fn read<H: Height>(
        &self,
        window: &Window,
        out: ArrayViewMut2<'_, H>,
        finish: &(dyn Fn(&mut [H]) + Sync),
    ) -> Result<()> {
        match self {
            Self::Blocks(blocks) => blocks.read(window, out, finish),
            Self::Sequential(rows) => rows.read(window, out, finish),
            Self::Text(heights) => heights.read(window, out, finish),
        }
    }
}

pub(crate) fn checked_shape(rows: u64, columns: u64) -> Result<(usize, usize)> {
    if rows.max(columns) > MAX_SIDE {
        let claim = format!("its header claims {columns} x {rows} cells, too many on a side");
        return Err(ErrorKind::TooLarge { claim, limit: MAX_SIDE });
    }
    if rows == 0 || columns == 0 {
        return malformed(format!("it is empty: {columns} x {rows} cells"));
    }
    Ok((rows as usize, columns as usize))
}

fn require_bytes(found: u64, needed: u64) -> Result<()> {
    if found < needed { Err(ErrorKind::Truncated { found, needed, unit: "bytes" }) } else { Ok(()) }
}

fn require_fits_at_once(what: &str, cells: u64) -> Result<()> {
    if cells > MAX_CELLS_AT_ONCE {
        let claim = format!("{what} has {cells} cells, which must be in memory together");
        return Err(ErrorKind::TooLarge { claim, limit: MAX_CELLS_AT_ONCE });
    }
    Ok(())
}
