//! The codes of the EPSG Dataset. `xtask/scripts/epsg_table.py` makes the table, whose lines are:
//!
//! | kind | fields after the code |
//! |---|---|
//! | `length`, `angle` | metres or degrees, and a name |
//! | `ellipsoid` | radius in metres, and inverse flattening |
//! | `meridian` | degrees east of Greenwich |
//! | `datum` | ellipsoid and meridian |
//! | `geographic` | datum and unit |
//! | `vertical` | unit, and `up` or `down` |
//! | `compound` | horizontal and vertical system |
//! | `projected` | geographic system, conversion and unit |
//! | `conversion` | PROJ's terms, or the name of a method that has none |

use std::str::FromStr;

use super::{Ellipsoid, Method, Planet, Unit, Vertical};

// The units that other modules name.
pub(super) const METRE: u16 = 9001;
pub(super) const US_FOOT: u16 = 9003;
pub(super) const DEGREE: u16 = 9102;
pub(super) const ARCSECOND: u16 = 9104;
/// Ways to print degrees with minutes and seconds.
pub(super) const SEXAGESIMAL: [u16; 2] = [9107, 9108];

// The geographic systems that other modules name.
pub(crate) const WGS84: u16 = 4326;
pub(super) const NAD83: u16 = 4269;
pub(super) const NAD27: u16 = 4267;

const TABLE: &str = include_str!("epsg.txt");

/// The rest of the line that has this kind and code.
fn line(kind: &str, code: u16) -> Option<&'static str> {
    let start = format!("\n{kind} {code} ");
    let found = memchr::memmem::find(TABLE.as_bytes(), start.as_bytes())?;
    TABLE[found + start.len()..].lines().next()
}

fn fields<T: FromStr, const N: usize>(kind: &str, code: u16) -> Option<[T; N]> {
    let fields: Option<Vec<T>> =
        line(kind, code)?.split(' ').take(N).map(|field| field.parse().ok()).collect();
    fields?.try_into().ok()
}

pub(in crate::ground) fn units() -> impl Iterator<Item = (Unit, &'static str)> {
    TABLE.lines().skip_while(|line| line.starts_with('#')).map_while(|line| {
        let [kind, _, size, name] = line.splitn(4, ' ').collect::<Vec<_>>().try_into().ok()?;
        match (kind, size.parse().ok()?) {
            ("length", metres) => Some((Unit::Length { metres }, name)),
            ("angle", degrees) => Some((Unit::Angle { degrees }, name)),
            _ => None,
        }
    })
}

pub(super) fn length(code: u16) -> Option<Unit> {
    fields("length", code).map(|[metres]| Unit::Length { metres }.snapped())
}

pub(super) fn angle(code: u16) -> Option<Unit> {
    fields("angle", code).map(|[degrees]| Unit::Angle { degrees }.snapped())
}

pub(super) fn ellipsoid(code: u16) -> Option<Ellipsoid> {
    let [radius_m, inverse] = fields("ellipsoid", code)?;
    Ellipsoid::from_inverse_flattening(radius_m, inverse).ok()
}

pub(super) fn meridian_deg(code: u16) -> Option<f64> {
    fields("meridian", code).map(|[degrees]| degrees)
}

pub(super) fn datum(code: u16) -> Option<Planet> {
    let [figure, meridian] = fields("datum", code)?;
    Some(Planet { ellipsoid: ellipsoid(figure)?, prime_meridian_deg: meridian_deg(meridian)? })
}

pub(super) fn geographic(code: u16) -> Option<(Planet, Unit)> {
    let [planet, unit] = fields("geographic", code)?;
    datum(planet).zip(angle(unit))
}

pub(super) fn vertical(code: u16) -> Option<Vertical> {
    let (unit, direction) = line("vertical", code)?.split_once(' ')?;
    Some(Vertical { unit: Some(Ok(length(unit.parse().ok()?)?)), is_depth: direction == "down" })
}

/// Its horizontal and its vertical system.
pub(super) fn compound(code: u16) -> Option<[u16; 2]> {
    fields("compound", code)
}

/// Its geographic system, conversion and unit.
pub(super) fn projected(code: u16) -> Option<[u16; 3]> {
    fields("projected", code)
}

/// The inverse of [`projected`].
pub(super) fn projected_with([system, conversion, unit]: [u16; 3]) -> Option<u16> {
    let ending = format!(" {system} {conversion} {unit}");
    TABLE
        .lines()
        .find_map(|line| line.strip_suffix(&ending)?.strip_prefix("projected ")?.parse().ok())
}

pub(super) fn conversion(code: u16) -> Option<Method> {
    let text = line("conversion", code)?;
    Some(if text.starts_with('+') {
        Method::Proj(text.into())
    } else {
        Method::Unknown(text.into())
    })
}
