//! Parsers for the values of options.

use horn_hillshade::{Altitude, Azimuth};
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::Disambiguation;
use jiff::{Timestamp, civil};

use crate::map::Exaggeration;

type Parsed<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn number(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    Ok(number.ok_or("it must be a finite number")?)
}

/// With commas between them.
fn numbers(text: &str) -> Parsed<Vec<f64>> {
    text.split(',').map(number).collect()
}

/// A pixel of an endless picture. Past this limit, an `f64` could not keep its neighbours evenly apart.
pub fn pixel(text: &str) -> Parsed<[i64; 2]> {
    const FARTHEST: f64 = 1e14;
    let is_pixel = |x: f64| x.fract() == 0.0 && x.abs() <= FARTHEST;
    match numbers(text)?[..] {
        [x, y] if is_pixel(x) && is_pixel(y) => Ok([x as i64, y as i64]),
        _ => Err("it must be two whole numbers, X,Y, each within 1e14".into()),
    }
}

pub fn azimuth(text: &str) -> Parsed<Azimuth> {
    Ok(Azimuth::from_degrees(number(text)?)?)
}

pub fn altitude(text: &str) -> Parsed<Altitude> {
    Ok(Altitude::from_degrees(number(text)?)?)
}

/// `N` numbers with commas between them, or one that stands for all.
pub fn one_or_each<const N: usize>(text: &str) -> Parsed<[f64; N]> {
    match numbers(text)?[..] {
        [all] => Ok([all; N]),
        ref each => Ok(each.try_into().map_err(|_| format!("it must be 1 or {N} numbers"))?),
    }
}

/// `N` numbers with commas between them.
pub fn exactly<const N: usize>(text: &str) -> Parsed<[f64; N]> {
    Ok(numbers(text)?.try_into().map_err(|_| format!("it must be {N} numbers"))?)
}

/// A longitude and a latitude.
pub fn place(text: &str) -> Parsed<[f64; 2]> {
    match numbers(text)?[..] {
        [longitude, latitude] if longitude.abs() <= 360.0 && latitude.abs() <= 90.0 => {
            Ok([longitude, latitude])
        }
        _ => Err("it must be a longitude from -360 to 360 and a latitude from -90 to 90".into()),
    }
}

/// West, south, east and north.
pub fn bounds(text: &str) -> Parsed<[f64; 4]> {
    match numbers(text)?[..] {
        [west, south, east, north] if west < east && south < north => {
            Ok([west, south, east, north])
        }
        _ => Err("it must be four numbers, with west under east and south under north".into()),
    }
}

/// A lowest and a highest value.
pub fn range(text: &str) -> Parsed<[f64; 2]> {
    match numbers(text)?[..] {
        [low, high] if low < high => Ok([low, high]),
        _ => Err("it must be two numbers, the lower first".into()),
    }
}

pub fn date(text: &str) -> Parsed<civil::Date> {
    Ok(civil::Date::strptime("%Y-%m-%d", text.trim())
        .map_err(|_| "it must be a day of the calendar, as 2026-12-21")?)
}

/// With an offset, or with a zone's name in brackets.
pub fn time(text: &str) -> Parsed<Timestamp> {
    let text = text.trim();
    if text.ends_with(']') {
        // A clock that is put back shows one time twice.
        return Ok(DateTimeParser::new()
            .disambiguation(Disambiguation::Reject)
            .parse_zoned_datetime(text)?
            .timestamp());
    }
    Ok(text.parse().map_err(|_| match text.parse::<civil::DateTime>() {
        Ok(_) => "it is ambiguous without an offset or a zone; add Z, +01:00 or [Europe/Zurich]",
        Err(_) => "it must be a time of the calendar, as 2026-12-21T12:00+01:00",
    })?)
}

pub fn cell_size(text: &str) -> Parsed<[f64; 2]> {
    let size = one_or_each(text)?;
    horn_hillshade::CellSize::new(size)?;
    Ok(size)
}

pub fn exaggeration(text: &str) -> Parsed<Exaggeration> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(Exaggeration::Auto);
    }
    let factor = number(text).ok().filter(|factor| (1e-18..=1e18).contains(factor));
    Ok(Exaggeration::Factor(factor.ok_or("it must be auto, or a number from 1e-18 to 1e18")?))
}

/// A number to four significant digits, for showing.
pub fn rounded(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

/// `WIDTHxHEIGHT`, or one side of a square, as rows and columns.
pub fn shape(text: &str) -> Parsed<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=16384).contains(side));
    Ok(side(height).zip(side(width)).ok_or("it must be WIDTHxHEIGHT, each from 1 to 16384")?)
}
