//! A grid stored in rectangular blocks: a TIFF's strips or tiles, or a raw file as one block.
//!
//! The TIFF libraries read an absent block as zeros, where GDAL means that it is missing, so windows
//! are put together here.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use ndarray::{ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::open_file::OpenFile;
use super::samples::Samples;
use super::{Reader, require_bytes, require_fits_at_once};
use crate::error::{ErrorKind, Result};
use crate::height::Height;
use crate::window::{MOST_BAND_CELLS, Window};

/// One read of an uncompressed block: small enough to be converted while it is in the cache.
const READ_BYTES: usize = 96 << 10;
/// A read of under this many bytes spends its time on the call.
const LEAST_READ_BYTES: usize = 1 << 10;
/// Blocks that were used in part are dropped once they pass this, and others are needed.
const CACHE_BYTES: usize = 4 << 20;

pub(crate) struct Blocks {
    pub(super) file: OpenFile,
    pub(super) shape: (usize, usize),
    pub(super) block_shape: (usize, usize),
    /// Each block's offset and length: plane by plane, then row by row. Length 0 marks an absent one.
    pub(super) extents: Vec<(u64, u64)>,
    /// The planes whose samples make up a pixel. Interleaved samples are all in plane 0.
    pub(super) planes: Vec<usize>,
    /// `None` if any part of a block can be read as it is.
    pub(super) codec: Option<Box<dyn Decode>>,
    pub(super) samples: Samples,
    pub(super) cache: Mutex<HashMap<usize, Decoded>>,
}

/// How the blocks of a compressed file become pixels.
pub(super) trait Decode: Send + Sync {
    /// The rows of a block that lie in the grid, which are those of `cells`, each at its full width.
    fn decode(&self, blocks: &Blocks, block: usize, cells: &Window) -> Result<Vec<u8>>;
}

/// The pixels of a whole block.
type Decoded = Arc<Vec<u8>>;

/// The part of a window that lies in one block.
struct Piece<'a, H> {
    /// In the first plane.
    block: usize,
    /// Counted from the block's corner.
    part: Window,
    out: ArrayViewMut2<'a, H>,
}

impl Blocks {
    /// Uncompressed blocks, each as tall as the grid, that follow one another from `start`.
    pub(super) fn raw(
        file: &OpenFile,
        start: u64,
        shape: (usize, usize),
        block_columns: usize,
        samples: Samples,
    ) -> Result<Reader> {
        let length = shape.0 as u64 * (block_columns * samples.bytes) as u64;
        let count = (shape.1 / block_columns) as u64;
        require_bytes(file.length, start + count * length)?;
        let blocks = Self {
            file: file.clone(),
            shape,
            block_shape: (shape.0, block_columns),
            extents: (0..count).map(|block| (start + block * length, length)).collect(),
            planes: vec![0],
            codec: None,
            samples,
            cache: Mutex::default(),
        };
        blocks.checked()
    }

    /// Checks what the header claims against the file's length and the limits.
    pub(super) fn checked(mut self) -> Result<Reader> {
        let (rows, columns) = self.block_shape;
        let planes = 1 + self.planes.iter().max().unwrap_or(&0);
        let needed = self.blocks_in_plane() as u64 * planes as u64;
        if (self.extents.len() as u64) < needed {
            let found = self.extents.len() as u64;
            return Err(ErrorKind::Truncated { found, needed, unit: "strips or tiles" });
        }
        self.extents.truncate(needed as usize);
        let row_cells = (self.blocks_across() * columns) as u64 * self.samples.per_pixel as u64;
        let together = if self.codec.is_none() { 1 } else { rows as u64 };
        require_fits_at_once("a row of its strips or tiles", together * row_cells)?;
        let present = self.extents.iter().filter(|extent| extent.1 > 0);
        let end = present.map(|(offset, length)| offset.saturating_add(*length)).max();
        require_bytes(self.file.length, end.unwrap_or(0))?;
        Ok(Reader::Blocks(Box::new(self)))
    }

    pub(super) fn least_rows(&self) -> usize {
        let rows = LEAST_READ_BYTES / (self.block_shape.1 * self.samples.pixel_bytes());
        rows.min(self.block_shape.0).min(MOST_BAND_CELLS / self.shape.1)
    }

    pub(super) fn least_shape(&self) -> (usize, usize) {
        if self.codec.is_some() { self.block_shape } else { (1, 1) }
    }

    pub(super) fn read<H: Height>(
        &self,
        window: &Window,
        out: ArrayViewMut2<'_, H>,
        finish: &(dyn Fn(&mut [H]) + Sync),
    ) -> Result<()> {
        // Blocks in the cache are used first, so that they can make room for the others.
        let (cached, others): (Vec<_>, Vec<_>) = {
            let cache = self.cache();
            self.cut(window, out).into_iter().partition(|piece| cache.contains_key(&piece.block))
        };
        let fill = |pieces: Vec<Piece<'_, H>>| {
            pieces
                .into_par_iter()
                .try_for_each_init(Vec::new, |buffer, piece| self.fill(piece, buffer, finish))
        };
        fill(cached)?;
        if !others.is_empty() {
            let mut cache = self.cache();
            if cache.values().map(|block| block.len()).sum::<usize>() > CACHE_BYTES {
                cache.clear();
            }
        }
        fill(others)
    }

    fn cut<'a, H>(&self, window: &Window, mut rest: ArrayViewMut2<'a, H>) -> Vec<Piece<'a, H>> {
        let (block_rows, block_columns) = self.block_shape;
        let row_bytes = block_columns * self.samples.pixel_bytes();
        let unwanted_bytes =
            row_bytes.saturating_sub(window.columns.len() * self.samples.pixel_bytes());
        let most_rows = match self.codec {
            Some(_) => block_rows,
            // Cheaper to read row by row than to read past what lies between.
            None if unwanted_bytes > 4 * LEAST_READ_BYTES => 1,
            None => (READ_BYTES / row_bytes).max(1),
        };
        let mut pieces = Vec::new();
        for (down, rows) in split(window.rows.clone(), block_rows, most_rows) {
            let mut line;
            (line, rest) = rest.split_at(Axis(0), rows.len());
            for (across, columns) in split(window.columns.clone(), block_columns, block_columns) {
                let out;
                (out, line) = line.split_at(Axis(1), columns.len());
                let part = Window { rows: rows.clone(), columns };
                pieces.push(Piece { block: down * self.blocks_across() + across, part, out });
            }
        }
        pieces
    }

    fn fill<H: Height>(
        &self,
        Piece { block, part, mut out }: Piece<'_, H>,
        buffer: &mut Vec<u8>,
        finish: &(dyn Fn(&mut [H]) + Sync),
    ) -> Result<()> {
        if self.blocks_of(block).any(|block| self.extents[block].1 == 0) {
            out.fill(H::MISSING);
            return Ok(());
        }
        let stride = self.block_shape.1;
        let pixel_bytes = self.samples.pixel_bytes();
        let first = part.rows.start * stride + part.columns.start;
        let pixels = first..(part.rows.end - 1) * stride + part.columns.end;
        let decoded;
        let bytes = match &self.codec {
            None => self.read_plain(block, pixels, buffer)?,
            Some(codec) => {
                decoded = self.decode(&**codec, block, &part)?;
                &decoded[pixels.start * pixel_bytes..pixels.end * pixel_bytes]
            }
        };
        for (bytes, row) in bytes.chunks(stride * pixel_bytes).zip(out.rows_mut()) {
            let row = row.into_slice().expect("a row's cells are adjacent");
            self.samples.decode(&bytes[..row.len() * pixel_bytes], row)?;
            finish(row);
        }
        Ok(())
    }

    fn read_plain<'a>(
        &self,
        block: usize,
        pixels: Range<usize>,
        buffer: &'a mut Vec<u8>,
    ) -> Result<&'a [u8]> {
        let size = self.samples.pixel_bytes() / self.planes.len();
        let read = |block: usize, bytes: &mut Vec<u8>| {
            let (offset, length) = self.extents[block];
            require_bytes(offset + length, offset + (pixels.end * size) as u64)?;
            bytes.resize(pixels.len() * size, 0);
            Ok(self.file.fill(offset + (pixels.start * size) as u64, bytes)?)
        };
        self.gather(block, buffer, read)?;
        Ok(buffer)
    }

    /// A whole block. If `part` leaves some of it, it is kept until another takes its last cell.
    fn decode(&self, codec: &dyn Decode, block: usize, part: &Window) -> Result<Decoded> {
        let span =
            |index: usize, side: usize, count: usize| index * side..count.min((index + 1) * side);
        let cells = Window {
            rows: span(block / self.blocks_across(), self.block_shape.0, self.shape.0),
            columns: span(block % self.blocks_across(), self.block_shape.1, self.shape.1),
        };
        let is_used_up = (part.rows.end, part.columns.end) == cells.shape();
        let kept = if is_used_up {
            self.cache().remove(&block)
        } else {
            self.cache().get(&block).cloned()
        };
        if let Some(decoded) = kept {
            return Ok(decoded);
        }
        let mut bytes = Vec::new();
        self.gather(block, &mut bytes, |block, bytes| {
            *bytes = codec.decode(self, block, &cells)?;
            Ok(())
        })?;
        let decoded = Arc::new(bytes);
        if part.shape() != cells.shape() {
            self.cache().insert(block, decoded.clone());
        }
        Ok(decoded)
    }

    /// Interleaves what `read` gives for a block in each plane.
    fn gather(
        &self,
        block: usize,
        pixels: &mut Vec<u8>,
        read: impl Fn(usize, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        if let [plane] = self.planes[..] {
            return read(plane * self.blocks_in_plane() + block, pixels);
        }
        let size = self.samples.bytes;
        let mut plane = Vec::new();
        for (index, block) in self.blocks_of(block).enumerate() {
            read(block, &mut plane)?;
            pixels.resize(plane.len() * self.planes.len(), 0);
            let places = pixels.chunks_exact_mut(size).skip(index).step_by(self.planes.len());
            places.zip(plane.chunks_exact(size)).for_each(|(to, from)| to.copy_from_slice(from));
        }
        Ok(())
    }

    /// The blocks at one place, in each plane that is read.
    fn blocks_of(&self, block: usize) -> impl Iterator<Item = usize> {
        self.planes.iter().map(move |plane| plane * self.blocks_in_plane() + block)
    }

    pub(super) fn blocks_in_plane(&self) -> usize {
        self.shape.0.div_ceil(self.block_shape.0) * self.blocks_across()
    }

    fn blocks_across(&self) -> usize {
        self.shape.1.div_ceil(self.block_shape.1)
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, HashMap<usize, Decoded>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Cuts a range where blocks of this side meet, and into parts of at most `longest`. Each comes with
/// its block, and is counted from that block's start.
fn split(
    mut range: Range<usize>,
    side: usize,
    longest: usize,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    std::iter::from_fn(move || {
        let block = range.start / side;
        let start = range.start % side;
        let length = range.len().min(side - start).min(longest);
        range.start += length;
        (length > 0).then_some((block, start..start + length))
    })
}
