//! A grid stored in rectangular blocks: a TIFF's strips or tiles, or a raw file as one block.

use std::ops::Range;

use ndarray::{ArrayViewMut2, Axis};
use rayon::prelude::*;
use tiff_reader::filters::decompress;
use tiff_reader::source::{FileSource, TiffSource};

use super::sample::{Cell, Samples};
use super::{predictor, require_bytes, require_fits_at_once};
use crate::cli::failure::FileError;
use crate::cli::geo::Storage;

/// TIFF's code for no compression, and for no predictor.
pub const PLAIN: u16 = 1;
/// One read of an uncompressed block: small enough to be converted while it is in the cache.
const READ_BYTES: usize = 96 << 10;
/// Uncompressed blocks narrower than the grid are read this many rows at a time, to save calls.
const NARROW_BLOCK_ROWS: usize = 256;

pub struct Blocks {
    pub file: FileSource,
    pub shape: (usize, usize),
    pub block_shape: (usize, usize),
    /// Each block's offset and length, row by row. Length 0 marks an absent block.
    pub extents: Vec<(u64, u64)>,
    pub compression: u16,
    pub predictor: u16,
    pub samples: Samples,
    pub storage: Storage,
}

impl Blocks {
    /// Uncompressed blocks that follow one another from `start`.
    pub fn raw(
        file: FileSource,
        start: u64,
        shape: (usize, usize),
        block_columns: usize,
        samples: Samples,
    ) -> Result<Self, FileError> {
        let length = shape.0 as u64 * (block_columns * samples.bytes) as u64;
        let count = (shape.1 / block_columns) as u64;
        require_bytes(file.len(), start + count * length)?;
        Ok(Self {
            file,
            shape,
            block_shape: (shape.0, block_columns),
            extents: (0..count).map(|block| (start + block * length, length)).collect(),
            compression: PLAIN,
            predictor: PLAIN,
            samples,
            storage: Storage::default(),
        })
    }

    /// Checks what the header claims against the file's length and the limits.
    pub fn checked(mut self) -> Result<Self, FileError> {
        let (rows, columns) = self.block_shape;
        let needed = self.shape.0.div_ceil(rows) as u64 * self.blocks_across() as u64;
        if (self.extents.len() as u64) < needed {
            let found = self.extents.len() as u64;
            return Err(FileError::Truncated { found, needed, unit: "strips or tiles" });
        }
        self.extents.truncate(needed as usize);
        let row_cells = (self.blocks_across() * columns) as u64 * self.samples.per_pixel as u64;
        let together = if self.compression == PLAIN { 1 } else { rows as u64 };
        require_fits_at_once("a row of its strips or tiles", together * row_cells)?;
        let present = self.extents.iter().filter(|extent| extent.1 > 0);
        let end = present.map(|(offset, length)| offset.saturating_add(*length)).max();
        require_bytes(self.file.len(), end.unwrap_or(0))?;
        Ok(self)
    }

    pub fn stopping_row(&self, wanted: usize) -> usize {
        let (rows, block_rows) = (self.shape.0, self.block_shape.0);
        let unit = match self.compression {
            PLAIN if self.blocks_across() == 1 => 1,
            PLAIN => block_rows.min(NARROW_BLOCK_ROWS).min((1 << 24) / self.shape.1),
            _ => block_rows,
        };
        if self.storage.south_first {
            rows - (rows - wanted) / unit * unit
        } else {
            wanted.next_multiple_of(unit).min(rows)
        }
    }

    /// Fills whole rows, north-up, from row `first` on.
    pub fn read<H: Cell>(&self, first: usize, cells: &mut [H]) -> Result<(), FileError> {
        let (block_rows, block_columns) = self.block_shape;
        let count = cells.len() / self.shape.1;
        let mut rest = ArrayViewMut2::from_shape((count, self.shape.1), &mut *cells)
            .expect("the cells are whole rows");
        let mut row = first;
        if self.storage.south_first {
            rest.invert_axis(Axis(0));
            row = self.shape.0 - first - count;
        }
        let plain_rows = (READ_BYTES / self.block_row_bytes()).max(1);
        let most_rows = if self.compression == PLAIN { plain_rows } else { block_rows };
        let mut pieces = Vec::new();
        while rest.nrows() > 0 {
            let taken = rest.nrows().min(most_rows).min(block_rows - row % block_rows);
            let mut line;
            (line, rest) = rest.split_at(Axis(0), taken);
            for across in 0..self.blocks_across() {
                let (piece, width) =
                    (line, block_columns.min(self.shape.1 - across * block_columns));
                let (piece, right) = piece.split_at(Axis(1), width);
                line = right;
                pieces.push((
                    row / block_rows * self.blocks_across() + across,
                    row % block_rows,
                    piece,
                ));
            }
            row += taken;
        }
        pieces
            .into_par_iter()
            .try_for_each(|(block, row, piece)| self.decode(block, row, piece))?;
        if self.storage.east_first {
            cells.chunks_exact_mut(self.shape.1).for_each(<[H]>::reverse);
        }
        Ok(())
    }

    fn blocks_across(&self) -> usize {
        self.shape.1.div_ceil(self.block_shape.1)
    }

    fn block_row_bytes(&self) -> usize {
        self.block_shape.1 * self.samples.pixel_bytes()
    }

    fn decode<H: Cell>(
        &self,
        block: usize,
        first_row: usize,
        mut piece: ArrayViewMut2<'_, H>,
    ) -> Result<(), FileError> {
        if self.extents[block].1 == 0 {
            piece.fill(H::MISSING);
            return Ok(());
        }
        let row_bytes = self.block_row_bytes();
        let wanted = first_row * row_bytes..(first_row + piece.nrows()) * row_bytes;
        let mut bytes = self.bytes(block, wanted)?;
        let mut samples = self.samples;
        samples.big_endian = predictor::leaves_big_endian(self.predictor, &self.samples);
        let mut scratch = Vec::new();
        for (row, mut heights) in bytes.chunks_exact_mut(row_bytes).zip(piece.rows_mut()) {
            let row = predictor::undo(self.predictor, &self.samples, row, &mut scratch)?;
            samples.decode(row, heights.as_slice_mut().expect("a row's cells are adjacent"));
        }
        Ok(())
    }

    /// Part of a block, decompressed.
    fn bytes(&self, block: usize, wanted: Range<usize>) -> Result<Vec<u8>, FileError> {
        let (offset, length) = self.extents[block];
        if self.compression == PLAIN {
            require_bytes(offset + length, offset + wanted.end as u64)?;
            return Ok(self.file.read_exact_at(offset + wanted.start as u64, wanted.len())?);
        }
        let packed = self.file.read_exact_at(offset, length as usize)?;
        let full = self.block_shape.0 * self.block_row_bytes();
        let mut bytes = decompress(self.compression, &packed, block, None, full)?;
        if bytes.len() < wanted.end {
            return Err(FileError::Malformed(format!("strip or tile {block} is cut short")));
        }
        bytes.drain(..wanted.start);
        Ok(bytes)
    }
}
