//! One pass over a file in bands of rows, each with the rows above and below it.

use std::ops::Range;

use horn_hillshade::CellSize;
use ndarray::ArrayView2;

use super::sample::Cell;
use super::{Dem, Reader, open_format};
use crate::cli::failure::{Failure, FileError, InFile};
use crate::cli::output::strip_rows;

/// Enough work to share between threads, and little enough to stay in the cache.
const STRIPS_PER_BAND: usize = 8;

#[derive(Debug)]
pub struct Band<'a, H> {
    /// Its place in the file, counted from the north.
    pub rows: Range<usize>,
    /// Those rows and their neighbours.
    pub heights: ArrayView2<'a, H>,
    /// Where `rows` lie in `heights`.
    pub own_rows: Range<usize>,
    pub cell_size: CellSize,
}

pub struct Bands<'a, H> {
    dem: &'a Dem,
    reader: Reader,
    /// Rows `window_start..`, of which those before `loaded` are filled. Here row 0 is the one that
    /// wraps around above the file, so the file's own rows count from 1.
    window: Vec<H>,
    window_start: usize,
    loaded: usize,
    next_row: usize,
    /// The file's first row, if it is to follow the last.
    wrapped_row: Option<Vec<H>>,
}

impl<'a, H: Cell> Bands<'a, H> {
    pub fn new(dem: &'a Dem) -> Result<Self, Failure> {
        let opened = open_format(&dem.path).in_file(&dem.path)?;
        if opened.shape != dem.shape {
            return Err(FileError::Malformed("it changed while it was read".into()))
                .in_file(&dem.path);
        }
        let reader = opened.reader;
        Ok(Self {
            dem,
            reader,
            window: vec![],
            window_start: 1,
            loaded: 1,
            next_row: 0,
            wrapped_row: None,
        })
    }

    /// Bands in which the last row lies above the first, and the first below the last.
    pub fn wrapping(dem: &'a Dem) -> Result<Self, Failure> {
        let (mut first, mut last) = (None, Vec::new());
        let mut bands = Self::new(dem)?;
        while let Some(band) = bands.next()? {
            first.get_or_insert_with(|| band.heights.row(0).to_vec());
            last = band.heights.row(band.heights.nrows() - 1).to_vec();
        }
        Ok(Self { window: last, window_start: 0, wrapped_row: first, ..Self::new(dem)? })
    }

    pub fn next(&mut self) -> Result<Option<Band<'_, H>>, Failure> {
        let (file_rows, columns) = self.dem.shape;
        let band_rows = STRIPS_PER_BAND * strip_rows(columns);
        let rows = self.next_row..file_rows.min(self.next_row + band_rows);
        if rows.is_empty() {
            return Ok(None);
        }
        self.next_row = rows.end;
        let wraps = usize::from(self.wrapped_row.is_some());
        let needed = rows.start.max(1 - wraps)..(rows.end + 2).min(file_rows + 1 + wraps);
        self.load(needed.clone()).in_file(&self.dem.path)?;

        let cells = &self.window[(needed.start - self.window_start) * columns..];
        let heights = ArrayView2::from_shape((needed.len(), columns), cells);
        let sizes = needed.clone().map(|row| self.dem.ground.of_row(row.clamp(1, file_rows) - 1));
        Ok(Some(Band {
            heights: heights.expect("the window holds the rows needed"),
            own_rows: rows.start + 1 - needed.start..rows.end + 1 - needed.start,
            cell_size: CellSize::per_row(sizes)?,
            rows,
        }))
    }

    fn load(&mut self, needed: Range<usize>) -> Result<(), FileError> {
        if needed.end <= self.loaded {
            return Ok(());
        }
        let (file_rows, columns) = self.dem.shape;
        let stop = 1 + self.reader.stopping_row(file_rows.min(needed.end - 1));
        let kept = (needed.start - self.window_start)..(self.loaded - self.window_start);
        self.window.copy_within(kept.start * columns..kept.end * columns, 0);
        self.window_start = needed.start;
        let at = |row: usize| (row - needed.start) * columns;
        let end = stop.max(needed.end);
        if self.window.len() < at(end) {
            self.window
                .try_reserve_exact(at(end) - self.window.len())
                .map_err(std::io::Error::from)?;
            self.window.resize(at(end), H::MISSING);
        }
        self.reader.read(self.loaded - 1, &mut self.window[at(self.loaded)..at(stop)])?;
        if let Some(first) = self.wrapped_row.as_ref().filter(|_| end > stop) {
            self.window[at(stop)..at(end)].copy_from_slice(first);
        }
        self.loaded = end;
        Ok(())
    }
}
