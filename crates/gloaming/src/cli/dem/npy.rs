//! NumPy arrays of two dimensions, in either order and either byte order.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use tiff_reader::source::FileSource;

use super::blocks::Blocks;
use super::sample::{Number, Samples};
use super::{Opened, Reader, checked_shape};
use crate::cli::failure::FileError;
use crate::cli::geo::Reference;

/// The header of a plain array takes 128.
const MAX_HEADER_BYTES: u64 = 4096;

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let mut start = Vec::new();
    File::open(path)?.take(MAX_HEADER_BYTES).read_to_end(&mut start)?;
    let mut start = Cursor::new(start);
    let header = NpyHeader::from_reader(&mut start).map_err(|error| {
        FileError::Malformed(format!("its header is truncated or damaged: {error}"))
    })?;
    let shape = match *header.shape() {
        [rows, columns] | [rows, columns, 1] | [1, rows, columns] => checked_shape(rows, columns)?,
        ref other => return Err(FileError::Unsupported(format!("an array of shape {other:?}"))),
    };
    let unsupported = || FileError::Unsupported(format!("the dtype {}", header.dtype().descr()));
    let DType::Plain(dtype) = header.dtype() else { return Err(unsupported()) };
    let number = match dtype.type_char() {
        TypeChar::Uint => Number::Unsigned,
        TypeChar::Int => Number::Signed,
        TypeChar::Float => Number::Float,
        _ => return Err(unsupported()),
    };
    let samples =
        Samples::new(number, 8 * dtype.size_field(), dtype.endianness() == Endianness::Big)?;
    let block_columns = if header.order() == Order::C { shape.1 } else { 1 };
    let blocks =
        Blocks::raw(FileSource::open(path)?, start.position(), shape, block_columns, samples)?;
    let reference = Ok(Reference::default());
    Ok(Opened { shape, placement: None, reference, tags: None, reader: Reader::Blocks(blocks) })
}
