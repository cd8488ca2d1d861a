//! SRTM tiles: one degree of big-endian `i16` metres, named after the south-west corner.

use std::path::Path;

use tiff_reader::source::{FileSource, TiffSource};

use super::blocks::Blocks;
use super::sample::{Number, Samples};
use super::{Opened, Reader};
use crate::cli::failure::FileError;
use crate::cli::geo::{Placement, Reference};

/// The file has no header, so only a known size tells a whole tile from a truncated one.
const SHAPES: [(usize, usize); 5] =
    [(1201, 1201), (3601, 3601), (3601, 1801), (7201, 7201), (10801, 10801)];
const VOID: f64 = -32768.0;

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let file = FileSource::open(path)?;
    let bytes = file.len();
    let shape = SHAPES.into_iter().find(|(rows, columns)| (2 * rows * columns) as u64 == bytes);
    let shape = shape.ok_or_else(|| {
        let sizes = "a whole one has 2884802 (3 arcseconds) or 25934402 (1 arcsecond)";
        FileError::Malformed(format!("it is truncated or no SRTM tile: {bytes} bytes, and {sizes}"))
    })?;
    let mut samples = Samples::new(Number::Signed, 16, true)?;
    samples.nodata = VOID;
    let reader = Reader::Blocks(Blocks::raw(file, 0, shape, shape.1, samples)?);

    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let corner = name.as_bytes().windows(7).find_map(south_west_corner);
    // The outermost cells are centred on the degree lines.
    let [dx, dy] = [shape.1, shape.0].map(|side| 1.0 / (side - 1) as f64);
    let place = |[west, south]: [f64; 2]| {
        Placement::new([west - 0.5 * dx, south + 1.0 + 0.5 * dy], [dx, -dy], [0.0; 2], shape)
    };
    let unnamed = || FileError::Malformed("its name gives no latitude, as N44W072 does".into());
    let reference = corner.and_then(|_| Reference::from_epsg(4326)).ok_or_else(unnamed);
    Ok(Opened { shape, placement: corner.map(place).transpose()?, reference, tags: None, reader })
}

fn south_west_corner(name: &[u8]) -> Option<[f64; 2]> {
    let signed = |part: &[u8], [positive, negative]: [u8; 2], limit: u16| {
        let degrees =
            str::from_utf8(&part[1..]).ok()?.parse().ok().filter(|&d: &u16| d <= limit)?;
        let sign = (part[0] == positive).then_some(1.0).or((part[0] == negative).then_some(-1.0));
        Some(sign? * f64::from(degrees))
    };
    Some([signed(&name[3..], *b"EW", 180)?, signed(&name[..3], *b"NS", 90)?])
}
