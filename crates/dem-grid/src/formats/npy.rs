//! NumPy arrays of two dimensions, in either order and either byte order.

use std::io::{Cursor, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::blocks::Blocks;
use super::open_file::OpenFile;
use super::samples::{Number, Samples};
use super::{Header, checked_shape};
use crate::error::{ErrorKind, Result, unsupported};
use crate::options::Options;

/// The header of a plain array takes 128.
const MAX_HEADER_BYTES: u64 = 4096;

pub(super) fn open(file: &OpenFile, options: Options) -> Result<Header> {
    let mut start = Vec::new();
    file.cursor().take(MAX_HEADER_BYTES).read_to_end(&mut start)?;
    let mut start = Cursor::new(start);
    let header = NpyHeader::from_reader(&mut start).map_err(|error| {
        ErrorKind::Malformed(format!("its header is truncated or damaged: {error}"))
    })?;
    let shape = match *header.shape() {
        [rows, columns] | [rows, columns, 1] | [1, rows, columns] => checked_shape(rows, columns)?,
        ref other => return unsupported(format!("an array of shape {other:?}")),
    };
    let other_type = || unsupported(format!("the dtype {}", header.dtype().descr()));
    let DType::Plain(dtype) = header.dtype() else { return other_type() };
    let number = match dtype.type_char() {
        TypeChar::Uint => Number::Unsigned,
        TypeChar::Int => Number::Signed,
        TypeChar::Float => Number::Float,
        _ => return other_type(),
    };
    let big_endian = dtype.endianness() == Endianness::Big;
    let samples =
        Samples::new(number, 8 * dtype.size_field(), big_endian)?.choose(options, false)?;
    let block_columns = if header.order() == Order::C { shape.1 } else { 1 };
    Ok(Header::bare(Blocks::raw(file, start.position(), shape, block_columns, samples)?))
}
