use std::path::{Path, PathBuf};

/// Why a file could not be read or written. It prints as one line.
#[derive(Debug, thiserror::Error)]
#[error("{}: {kind}", path.display())]
pub struct Error {
    /// The file, as the caller named it.
    pub path: PathBuf,
    /// What went wrong with it.
    pub kind: ErrorKind,
}

impl Error {
    /// What went wrong with the file at `path`.
    pub fn new(path: &Path, kind: impl Into<ErrorKind>) -> Self {
        Self { path: path.to_owned(), kind: kind.into() }
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system refused.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// The file ends before the data that its header promises.
    #[error("the file is truncated: it has {found} {unit}, and its header needs {needed}")]
    Truncated {
        /// How many there are.
        found: u64,
        /// How many there must be.
        needed: u64,
        /// What was counted.
        unit: &'static str,
    },
    /// The file is past a limit.
    #[error("{claim}; the limit is {limit}")]
    TooLarge {
        /// What the file claims.
        claim: String,
        /// The most that is accepted.
        limit: u64,
    },
    /// The file is sound, but of a kind that is not read.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The file breaks its format.
    #[error("{0}")]
    Malformed(String),
    /// A line of a text file breaks its format.
    #[error("line {number}: {problem}")]
    Line {
        /// Counted from 1.
        number: u64,
        /// What is wrong there.
        problem: String,
    },
    /// A format's library refused.
    #[error("{0}")]
    Format(#[from] Box<dyn std::error::Error + Send + Sync>),
    /// A file that belongs to this one, such as its `.prj` or a tile, is at fault.
    #[error("{0}")]
    Sidecar(Box<Error>),
    /// This tile and another are not parts of one grid.
    #[error("it differs from {} in {difference}", other.display())]
    Mismatch {
        /// The other tile.
        other: PathBuf,
        /// What they differ in.
        difference: String,
    },
    /// The pixels are colours, and no [`Encoding`](crate::Encoding) was given.
    #[error("it is a colour picture, and does not say how its colours hold heights")]
    ColorPicture,
    /// An [`Encoding`](crate::Encoding) was given for pixels that are not colours.
    #[error("it has no red, green and blue bytes to decode")]
    NoColors,
    /// The band asked for is not in the file.
    #[error("it has no band {band}, only {bands}")]
    NoSuchBand {
        /// The band asked for, counted from 1.
        band: usize,
        /// How many there are.
        bands: usize,
    },
    /// The projection, named here, gives no way from the map to the ground.
    #[error("its projection, {0}, cannot be inverted")]
    Projection(String),
    /// The reference system cannot be understood, for the reason given.
    #[error("{0}")]
    Reference(Box<ErrorKind>),
    /// The heights are in a unit, named here, that is not known.
    #[error("the unit of its heights, {0}, is not known")]
    HeightUnit(String),
    /// There is no reference system, and the heights do not show what the coordinates are.
    #[error("it has no reference system, and could be in degrees or in metres")]
    AmbiguousGridUnit,
    /// Neither the file nor the options say how large a cell is.
    #[error("it does not say how large its cells are")]
    NoCellSize,
    /// The grid was said to be in degrees, but has no place.
    #[error("it has no latitude, so its unit must be a length")]
    NoLatitude,
    /// True north was asked of a grid that lies on no planet.
    #[error("it has no reference system to say where true north is")]
    NoTrueNorth,
    /// A longitude and a latitude were needed of a grid that lies on no planet.
    #[error("it has no reference system to say where on a planet it lies")]
    NoPlace,
    /// Cells were asked for, or handed over, that the grid does not have.
    #[error("{0}")]
    OutsideGrid(String),
    /// Two results that are being written have one name.
    #[error("two results would have this one name")]
    SameName,
}

impl ErrorKind {
    /// Not a `From`, which would make each library's version a part of our interface.
    pub(crate) fn format(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Format(Box::new(error))
    }

    /// As the fault of a file that belongs to the one that is being read.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::Sidecar(Box::new(Error::new(path, self)))
    }
}

/// Inside the crate, an error gets its file's name at the last moment.
pub(crate) type Result<T, E = ErrorKind> = std::result::Result<T, E>;

pub(crate) fn malformed<T>(problem: impl Into<String>) -> Result<T> {
    Err(ErrorKind::Malformed(problem.into()))
}

pub(crate) fn unsupported<T>(what: impl Into<String>) -> Result<T> {
    Err(ErrorKind::Unsupported(what.into()))
}

/// An empty vector with room for `count` items, or an error if the system has too little memory.
pub(crate) fn room_for<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(std::io::Error::from)?;
    Ok(items)
}
