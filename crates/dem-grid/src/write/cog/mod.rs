//! Cloud-optimised GeoTIFF (OGC 21-026): all headers first, then the tiles from the coarsest overview
//! to the full grid.
//!
//! Rows arrive in the opposite order, so tiles wait in a nameless file beside the result. Memory
//! holds one row of tiles for each overview.

mod header;
mod overview;
mod tile;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use positioned_io::ReadAt;
use rayon::prelude::*;

use self::tile::{Packing, TRIAL_ROWS};
use super::partials::cannot_write;
use super::{Raster, Sink, geotiff};
use crate::error::{Result, room_for};

/// The side of a tile, as GDAL has it.
const TILE_CELLS: usize = 512;
/// Each tile has its length before it and its last bytes again after it, in this many bytes each. By
/// them GDAL can read a tile without the table of lengths.
const FRAME_BYTES: usize = 4;

pub(super) struct Cog {
    sink: Sink,
    raster: Raster,
    /// The full grid, and then each overview.
    levels: Vec<Level>,
    spool: File,
    spooled_bytes: u64,
}

struct Level {
    shape: (usize, usize),
    /// The pixels of the row of tiles that is being filled.
    pixels: Vec<u8>,
    rows_done: usize,
    /// Settled by its first row of tiles.
    packing: Packing,
    tiles: Vec<Spooled>,
}

/// A tile in its frame.
#[derive(Clone, Copy)]
struct Spooled {
    offset: u64,
    bytes: usize,
}

impl Cog {
    pub fn new(sink: Sink, folder: &Path, shape: (usize, usize), raster: &Raster) -> Result<Self> {
        geotiff::image(shape, &raster.pixel)?;
        let halved = |&(rows, columns): &(usize, usize)| {
            (rows.max(columns) > TILE_CELLS).then(|| (rows.div_ceil(2), columns.div_ceil(2)))
        };
        let level = |shape: (usize, usize)| {
            let pixels = room_for(shape.0.min(TILE_CELLS) * shape.1 * raster.pixel.bytes())?;
            Ok(Level {
                shape,
                pixels,
                rows_done: 0,
                packing: Packing::Differences,
                tiles: Vec::new(),
            })
        };
        Ok(Self {
            sink,
            raster: Raster { georeference: raster.georeference.upright(shape), ..raster.clone() },
            levels: std::iter::successors(Some(shape), halved).map(level).collect::<Result<_>>()?,
            spool: tempfile::tempfile_in(folder).map_err(cannot_write)?,
            spooled_bytes: 0,
        })
    }

    /// No more bytes may be written than the image has.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.add(0, bytes)
    }

    pub fn finish(mut self) -> Result<()> {
        self.sink.write_all(&header::encode(&self.raster, &self.levels, self.spooled_bytes)?)?;
        let mut bytes = Vec::new();
        for tile in self.levels.iter().rev().flat_map(|level| &level.tiles) {
            bytes.resize(tile.bytes, 0);
            self.spool.read_exact_at(tile.offset, &mut bytes)?;
            self.sink.write_all(&bytes)?;
        }
        Ok(())
    }

    fn add(&mut self, depth: usize, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let level = &mut self.levels[depth];
            let rows = TILE_CELLS.min(level.shape.0 - level.rows_done);
            let full = rows * level.shape.1 * self.raster.pixel.bytes();
            let part;
            (part, bytes) = bytes.split_at(bytes.len().min(full - level.pixels.len()));
            level.pixels.extend_from_slice(part);
            if level.pixels.len() == full {
                level.rows_done += rows;
                self.spool_row(depth)?;
            }
        }
        Ok(())
    }

    /// Compresses a level's row of tiles, and hands it on to the next overview.
    fn spool_row(&mut self, depth: usize) -> Result<()> {
        let has_overview = depth + 1 < self.levels.len();
        let level = &mut self.levels[depth];
        let pixel = &self.raster.pixel;
        let columns = level.shape.1;
        let rows_of = |across: usize| {
            let own = across * TILE_CELLS..columns.min((across + 1) * TILE_CELLS);
            let rows = level.pixels.chunks_exact(columns * pixel.bytes());
            rows.map(move |row| &row[own.start * pixel.bytes()..own.end * pixel.bytes()])
        };
        if level.tiles.is_empty() {
            // The rows that are farthest from a map's margins, which are often empty.
            let middle = rows_of(columns / 2 / TILE_CELLS);
            level.packing = Packing::by_trial(pixel, middle.rev().take(TRIAL_ROWS));
        }
        let encode = |across: usize| tile::encode(level.packing, pixel, rows_of(across));
        let (tiles, halved): (Vec<_>, _) = rayon::join(
            || {
                (0..columns.div_ceil(TILE_CELLS))
                    .into_par_iter()
                    .with_max_len(1)
                    .map(encode)
                    .collect()
            },
            || has_overview.then(|| overview::halve(pixel, &level.pixels, columns)),
        );
        level.pixels.clear();
        for tile in tiles {
            self.spool.write_all(&tile)?;
            level.tiles.push(Spooled { offset: self.spooled_bytes, bytes: tile.len() });
            self.spooled_bytes += tile.len() as u64;
        }
        halved.map_or(Ok(()), |halved| self.add(depth + 1, &halved))
    }
}
