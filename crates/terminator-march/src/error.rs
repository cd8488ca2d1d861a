use crate::vector::{Vector, length};

/// Why a setting or a grid was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range.
    #[error("{name} is {value:?}; it must be {accepted}")]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number given.
        value: f64,
        /// The range that is accepted.
        accepted: &'static str,
    },
    /// Two grids that belong together differ in shape.
    #[error("a grid has {found:?} rows and columns; it must have {expected:?}")]
    ShapeMismatch {
        /// The rows and columns needed.
        expected: (usize, usize),
        /// The rows and columns given.
        found: (usize, usize),
    },
    /// Two slices that belong together differ in length.
    #[error("a slice has {found} values; it must have {expected}")]
    LengthMismatch {
        /// The length needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// Cell sizes were given per row, but not one for each row.
    #[error("there are {sizes} cell sizes for {rows} rows; each row must have one")]
    CellSizeCount {
        /// The number of sizes.
        sizes: usize,
        /// The number of rows.
        rows: usize,
    },
    /// A window's rows, or its columns, are not all in the map.
    #[error("a window covers {start}..{end}; it must lie within 0..{count}")]
    WindowOutside {
        /// Its first row or column.
        start: usize,
        /// The one after its last.
        end: usize,
        /// How many the map has.
        count: usize,
    },
    /// No cell of a map has a place.
    #[error("no cell of the map is on the planet")]
    OffPlanet,
    /// A sun was given by the point under it, for a terrain that has no [`Places`](crate::Places).
    #[error("the terrain has no places, so a sun must be given by its azimuth and altitude")]
    NoPlaces,
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    accepted: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange { name, value, accepted }) }
}

pub(crate) fn require_shape(expected: (usize, usize), found: (usize, usize)) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::ShapeMismatch { expected, found }) }
}

pub(crate) fn require_direction(direction: Vector) -> Result<(), Error> {
    let size = length(direction);
    require(
        size > 0.0 && size.is_finite(),
        "the length of a direction",
        size,
        "positive and finite",
    )
}

pub(crate) fn require_length(expected: usize, found: usize) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::LengthMismatch { expected, found }) }
}
