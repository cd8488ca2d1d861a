//! Elevation files, read from north to south a few rows at a time.

mod bands;
mod blocks;
mod esri_ascii;
mod geotiff;
mod hgt;
mod npy;
mod png;
mod predictor;
mod sample;
mod words;

use std::path::{Path, PathBuf};

pub use self::bands::{Band, Bands};
pub use self::sample::Cell;
use super::failure::{Failure, FileError, InFile};
use super::geo::geo_keys::GeoTags;
use super::geo::{Ground, GroundOptions, Placement, Reference, sidecar};
use super::output::Georeference;
use super::text;

/// The most rows, and the most columns, of a file.
const MAX_SIDE: u64 = 1 << 22;
/// The most cells that a format may force into memory together, as one compressed strip does.
const MAX_CELLS_AT_ONCE: u64 = 1 << 28;

/// The most cells of a file whose shadows or sky view are wanted.
const MAX_CELLS_SWEPT: u64 = 1 << 31;

/// What a format's header says.
struct Opened {
    shape: (usize, usize),
    placement: Option<Placement>,
    /// An error here matters only if the user gives no scale.
    reference: Result<Reference, FileError>,
    /// The file's own tags, if it is placed by them.
    tags: Option<GeoTags>,
    reader: Reader,
}

impl Opened {
    /// For a format that is placed by a world file and a `.prj`, or not at all.
    fn with_sidecars(
        path: &Path,
        world_extension: &str,
        shape: (usize, usize),
        reader: impl FnOnce(Option<&Placement>) -> Result<Reader, FileError>,
    ) -> Result<Self, FileError> {
        let placement = sidecar::placement(path, world_extension, shape)?;
        let reference = placement.map_or(Ok(Reference::default()), |_| sidecar::reference(path));
        Ok(Self { shape, reader: reader(placement.as_ref())?, placement, reference, tags: None })
    }
}

enum Reader {
    Blocks(blocks::Blocks),
    EsriAscii(esri_ascii::Values),
    Png(Box<png::Rows>),
}

impl Reader {
    /// Where a read that must reach row `wanted` had best stop, so that nothing is decoded twice.
    fn stopping_row(&self, wanted: usize) -> usize {
        match self {
            Self::Blocks(blocks) => blocks.stopping_row(wanted),
            Self::EsriAscii(_) | Self::Png(_) => wanted,
        }
    }

    /// Fills whole rows, from `first` on. Reads must follow one another from row 0.
    fn read<H: Cell>(&mut self, first: usize, cells: &mut [H]) -> Result<(), FileError> {
        match self {
            Self::Blocks(blocks) => blocks.read(first, cells),
            Self::EsriAscii(values) => values.read(cells),
            Self::Png(rows) => rows.read(cells),
        }
    }
}

fn open_format(path: &Path) -> Result<Opened, FileError> {
    let file = path.metadata()?;
    if !file.is_file() || file.len() == 0 {
        return Err(FileError::Malformed("it is empty, or not a regular file".into()));
    }
    match text::extension(path).as_str() {
        "tif" | "tiff" | "gtif" | "gtiff" | "btf" => geotiff::open(path),
        "hgt" => hgt::open(path),
        "asc" | "txt" | "grd" | "agr" => esri_ascii::open(path),
        "png" => png::open(path),
        "npy" => npy::open(path),
        _ => {
            Err(FileError::Malformed("its name must end in .tif, .hgt, .asc, .png or .npy".into()))
        }
    }
}

/// A file whose header has been checked.
#[derive(Debug)]
pub struct Dem {
    pub path: PathBuf,
    pub shape: (usize, usize),
    pub ground: Ground,
    pub georeference: Georeference,
    /// Whether `f32` would lose some of the heights' digits.
    pub needs_f64: bool,
}

impl Dem {
    pub fn open(path: &Path, options: GroundOptions) -> Result<Self, Failure> {
        Self::from_header(path, options).in_file(path)
    }

    pub fn require_fits_whole(&self) -> Result<(), Failure> {
        let (cells, limit) = (self.shape.0 as u64 * self.shape.1 as u64, MAX_CELLS_SWEPT);
        let claim = format!("it has {cells} cells, all of which shadows need in memory");
        if cells <= limit {
            Ok(())
        } else {
            Err(FileError::TooLarge { claim, limit }).in_file(&self.path)
        }
    }

    fn from_header(path: &Path, options: GroundOptions) -> Result<Self, FileError> {
        let Opened { shape, placement, reference, tags, reader } = open_format(path)?;
        let reference = match reference {
            Err(_) if options.cell_size.is_some() || options.grid_unit.is_some() => None,
            Err(cause) => return Err(FileError::Malformed(format!("{cause}; give --cell-size"))),
            Ok(reference) => Some(reference),
        };
        let tags = match (tags, &placement) {
            (None, Some(placement)) => GeoTags::describing(placement, shape, reference.as_ref())?,
            (tags, _) => tags.unwrap_or_default(),
        };
        let storage = placement.map(|placement| placement.storage).unwrap_or_default();
        Ok(Self {
            path: path.to_owned(),
            shape,
            ground: Ground::new(
                shape,
                placement.as_ref(),
                &reference.unwrap_or_default(),
                options,
            )?,
            georeference: Georeference { tags, storage },
            needs_f64: match reader {
                Reader::Blocks(blocks) => blocks.samples.needs_f64(),
                Reader::EsriAscii(_) => true,
                Reader::Png(_) => false,
            },
        })
    }
}

fn checked_shape(rows: u64, columns: u64) -> Result<(usize, usize), FileError> {
    if rows.max(columns) > MAX_SIDE {
        let claim = format!("its header claims {columns} x {rows} cells, too many on a side");
        return Err(FileError::TooLarge { claim, limit: MAX_SIDE });
    }
    if rows == 0 || columns == 0 {
        return Err(FileError::Malformed(format!("it is empty: {columns} x {rows} cells")));
    }
    Ok((rows as usize, columns as usize))
}

fn require_bytes(found: u64, needed: u64) -> Result<(), FileError> {
    if found < needed { Err(FileError::Truncated { found, needed, unit: "bytes" }) } else { Ok(()) }
}

fn require_fits_at_once(what: &str, cells: u64) -> Result<(), FileError> {
    if cells > MAX_CELLS_AT_ONCE {
        let claim = format!("{what} has {cells} cells, which must be in memory together");
        return Err(FileError::TooLarge { claim, limit: MAX_CELLS_AT_ONCE });
    }
    Ok(())
}
