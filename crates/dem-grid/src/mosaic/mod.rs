//! Many files as one grid. Where tiles overlap the later valid cell wins, and a gap is missing.

pub(crate) mod files;
mod placed;
mod pool;
mod tile;
pub(crate) mod vrt;

use std::path::Path;

use ndarray::{ArrayViewMut2, Axis};
use rayon::prelude::*;

use self::pool::Pool;
use self::tile::Tile;
use crate::error::Result;
use crate::height::Height;
use crate::window::{MOST_BAND_CELLS, Window};

/// The most tiles of a mosaic, those of the mosaics in it included.
const MAX_TILES: u64 = 1 << 20;
/// Tiles may lie this many cells off one grid, since files round their corners and cell sizes.
const ALIGNED_CELLS: f64 = 0.02;
/// The cells that are read together before they are laid down.
const BATCH_CELLS: usize = 1 << 22;
/// With fewer rows, finding and opening small tiles would take longer than reading them.
const LEAST_ROWS: usize = 64;
/// A band may grow to this where each would unpack the same tiles again.
const MOST_UNPACKED_BAND_CELLS: usize = 1 << 28;

pub(crate) struct Mosaic {
    pub shape: (usize, usize),
    pub needs_f64: bool,
    pub nodata: Vec<f32>,
    pub least_rows: usize,
    tiles: Vec<Tile>,
    /// The index of each tile, in the order of their first rows.
    from_top: Vec<usize>,
    tallest: usize,
    pool: Pool,
}

impl Mosaic {
    fn new(shape: (usize, usize), tiles: Vec<Tile>, needs_f64: bool, mut nodata: Vec<f32>) -> Self {
        nodata.sort_by(f32::total_cmp);
        nodata.dedup();
        let mut from_top: Vec<usize> = (0..tiles.len()).collect();
        from_top.sort_by_key(|&index| tiles[index].cells.rows.start);
        let tallest = tiles.iter().map(|tile| tile.cells.rows.len()).max().unwrap_or(0);
        let abreast = most_abreast(&tiles);
        let pool = Pool::new(abreast, tiles.iter().any(Tile::may_hold_descriptor));
        let least_rows = if pool.capacity() < abreast {
            tallest.min(MOST_UNPACKED_BAND_CELLS / shape.1)
        } else {
            LEAST_ROWS.min(MOST_BAND_CELLS / shape.1)
        };
        Self { shape, needs_f64, nodata, least_rows, tiles, from_top, tallest, pool }
    }

    pub fn files(&self) -> Vec<&Path> {
        self.tiles.iter().flat_map(Tile::files).collect()
    }

    /// That of the first tile, if it can be opened.
    pub fn block_shape(&self) -> Option<(usize, usize)> {
        let first = self.tiles.first()?;
        Some(self.pool.get_or_open(0, || first.open()).ok()?.block_shape())
    }

    /// Fills `out`, the cells of whose rows must be adjacent.
    pub fn read<H: Height>(&self, window: &Window, mut out: ArrayViewMut2<'_, H>) -> Result<()> {
        let strip_rows = (BATCH_CELLS / window.columns.len()).max(self.least_rows);
        for strip in window.strips(strip_rows) {
            self.read_strip(&strip, out.slice_mut(strip.slice_of(window)))?;
        }
        Ok(())
    }

    fn read_strip<H: Height>(&self, strip: &Window, mut out: ArrayViewMut2<'_, H>) -> Result<()> {
        let mut pieces = &self.pieces(strip)[..];
        if let [(index, part)] = pieces
            && part == strip
        {
            return self.read_piece(*index, part, out);
        }
        out.axis_iter_mut(Axis(0)).into_par_iter().for_each(|mut row| row.fill(H::MISSING));
        while !pieces.is_empty() {
            let batch;
            (batch, pieces) = pieces.split_at(batch_length(pieces));
            let read = |(index, part): &(usize, Window)| {
                let mut heights = ndarray::Array2::from_elem(part.shape(), H::from_f64(0.0));
                self.read_piece(*index, part, heights.view_mut()).map(|()| heights)
            };
            // All are tried, so that the same fault is named on any count of threads.
            let heights: Vec<_> = batch.par_iter().map(read).collect();
            for ((_, part), heights) in batch.iter().zip(heights) {
                out.slice_mut(part.slice_of(strip)).zip_mut_with(&heights?, |under, &over| {
                    *under = if over.into().is_nan() { *under } else { over };
                });
            }
        }
        Ok(())
    }

    /// Each tile that has cells in a window, with those cells, from the undermost up.
    fn pieces(&self, window: &Window) -> Vec<(usize, Window)> {
        let top = |index: &usize| self.tiles[*index].cells.rows.start;
        let first =
            self.from_top.partition_point(|tile| top(tile) + self.tallest <= window.rows.start);
        let near = self.from_top[first..].iter().take_while(|tile| top(tile) < window.rows.end);
        let mut pieces: Vec<(usize, Window)> = near
            .filter_map(|&index| Some((index, self.tiles[index].cells.overlap(window)?)))
            .collect();
        pieces.sort_by_key(|(index, _)| *index);
        pieces
    }

    fn read_piece<H: Height>(
        &self,
        index: usize,
        part: &Window,
        out: ArrayViewMut2<'_, H>,
    ) -> Result<()> {
        let tile = &self.tiles[index];
        let store = self.pool.get_or_open(index, || tile.open());
        store
            .and_then(|store| tile.read(&store, part, out))
            .map_err(|kind| kind.in_file(&tile.path))
    }
}

/// How many of the first pieces are read together.
fn batch_length(pieces: &[(usize, Window)]) -> usize {
    let mut cells = 0;
    let has_room = |(_, part): &&(usize, Window)| {
        let had_room = cells < BATCH_CELLS;
        cells += part.rows.len() * part.columns.len();
        had_room
    };
    pieces.iter().take_while(has_room).count()
}

/// The most tiles that one row passes through.
fn most_abreast(tiles: &[Tile]) -> usize {
    let changes = |tile: &Tile| [(tile.cells.rows.start, 1), (tile.cells.rows.end, -1)];
    let mut changes: Vec<(usize, isize)> = tiles.iter().flat_map(changes).collect();
    changes.sort_unstable();
    let counts = changes.iter().scan(0, |count, (_, change)| {
        *count += change;
        Some(*count as usize)
    });
    counts.max().unwrap_or(0)
}
