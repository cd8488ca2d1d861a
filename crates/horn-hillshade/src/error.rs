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
    /// Cell sizes were given per row, but not one for each row.
    #[error("there are {sizes} cell sizes for {rows} rows; each row must have one")]
    CellSizeCount {
        /// The number of sizes.
        sizes: usize,
        /// The number of rows.
        rows: usize,
    },
    /// The runs of a row overlap, are out of order, or pass the last column.
    #[error("a run covers columns {start}..{end}; runs must follow one another within the grid")]
    MisplacedRun {
        /// Its first column.
        start: usize,
        /// The column after its last.
        end: usize,
    },
    /// The rows asked for are not all in the grid.
    #[error("rows {start}..{end} were asked for; they must lie within 0..{rows}")]
    RowsOutside {
        /// The first row asked for.
        start: usize,
        /// The row after the last one asked for.
        end: usize,
        /// The number of rows in the grid.
        rows: usize,
    },
    /// The columns asked for are not all in the grid.
    #[error("columns {start}..{end} were asked for; they must lie within 0..{columns}")]
    ColumnsOutside {
        /// The first column asked for.
        start: usize,
        /// The column after the last one asked for.
        end: usize,
        /// The number of columns in the grid.
        columns: usize,
    },
    /// A ramp was given no stops.
    #[error("a colour ramp has no stops; it must have at least one")]
    EmptyRamp,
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
