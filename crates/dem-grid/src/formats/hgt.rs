//! SRTM tiles: one degree of big-endian `i16` metres, named after the south-west corner.

use super::Header;
use super::blocks::Blocks;
use super::input::Input;
use super::samples::{Number, Samples};
use crate::error::{ErrorKind, Result, malformed};
use crate::ground::{Reference, Transform, WGS84};
use crate::options::Options;

/// The file has no header, so only a known size tells a whole tile from a truncated one.
const SHAPES: [(usize, usize); 5] =
    [(1201, 1201), (3601, 3601), (3601, 1801), (7201, 7201), (10801, 10801)];
const VOID: f64 = -32768.0;

pub(super) fn open(input: &Input, options: Options) -> Result<Header> {
    let bytes = input.file.length;
    let shape = SHAPES.into_iter().find(|(rows, columns)| (2 * rows * columns) as u64 == bytes);
    let Some(shape) = shape else {
        let sizes = "a whole one has 2884802 (3 arcseconds) or 25934402 (1 arcsecond)";
        return malformed(format!("it is truncated or no SRTM tile: {bytes} bytes, and {sizes}"));
    };
    let samples = Samples::new(Number::Signed, 16, true)?.choose(options, false)?;
    let mut header = Header::bare(Blocks::raw(&input.file, 0, shape, shape.1, samples)?);
    header.band.nodata = vec![VOID];

    let name = input.name.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let Some([west, south]) = name.as_bytes().windows("N44W072".len()).find_map(south_west_corner)
    else {
        let unnamed = ErrorKind::Malformed("its name gives no latitude, as N44W072 does".into());
        return Ok(Header { reference: Some(Reference::unreadable(unnamed)), ..header });
    };
    // The outermost cells are centred on the degree lines.
    let [width, height] = [shape.1, shape.0].map(|side| 1.0 / (side - 1) as f64);
    let transform = Transform::from_centre([west, south + 1.0], [width, 0.0], [0.0, -height])?;
    Ok(Header {
        transform: Some(transform),
        reference: Some(Reference::from_epsg(WGS84)),
        ..header
    })
}

/// The longitude and the latitude in a name such as `N44W072`.
fn south_west_corner(name: &[u8]) -> Option<[f64; 2]> {
    let (latitude, longitude) = name.split_at("N44".len());
    Some([signed_degrees(longitude, *b"EW", 180)?, signed_degrees(latitude, *b"NS", 90)?])
}

fn signed_degrees(text: &[u8], [positive, negative]: [u8; 2], limit: u16) -> Option<f64> {
    let (&letter, digits) = text.split_first()?;
    let degrees: u16 = str::from_utf8(digits).ok()?.parse().ok()?;
    match letter {
        _ if degrees > limit => None,
        _ if letter == positive => Some(f64::from(degrees)),
        _ if letter == negative => Some(-f64::from(degrees)),
        _ => None,
    }
}
