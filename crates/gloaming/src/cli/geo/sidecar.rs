//! The small files that lie beside a grid: its `.prj`, and its world file.

use std::path::Path;

use super::{Placement, Reference, Unit, wkt};
use crate::cli::failure::FileError;
use crate::cli::text;

/// Parses the file beside `grid` that has this extension, in either letter case, if there is one.
fn parse_beside<T>(
    grid: &Path,
    extension: &str,
    parse: impl FnOnce(&str) -> Result<T, FileError>,
) -> Result<Option<T>, FileError> {
    let names = [extension, &extension.to_ascii_uppercase()].map(|end| grid.with_extension(end));
    let Some(path) = names.iter().find(|path| path.is_file()) else { return Ok(None) };
    let parsed = text::read(path).and_then(|text| parse(&text));
    parsed.map(Some).map_err(|cause| FileError::Malformed(format!("{}: {cause}", path.display())))
}

pub fn reference(grid: &Path) -> Result<Reference, FileError> {
    Ok(parse_beside(grid, "prj", parse_prj)?.unwrap_or_default())
}

pub fn placement(
    grid: &Path,
    extension: &str,
    shape: (usize, usize),
) -> Result<Option<Placement>, FileError> {
    parse_beside(grid, extension, |text| {
        let number = |word: &str| word.replace(',', ".").parse::<f64>().ok();
        let numbers: Option<Vec<f64>> = text.split_whitespace().map(number).collect();
        let Some(&[dx, skew_y, skew_x, dy, x, y]) = numbers.as_deref() else {
            return Err(FileError::Malformed("a world file must be six numbers".into()));
        };
        Placement::new([x - 0.5 * dx, y - 0.5 * dy], [dx, dy], [skew_x, skew_y], shape)
    })
}

fn parse_prj(text: &str) -> Result<Reference, FileError> {
    let lower = text.to_ascii_lowercase();
    match lower.split_whitespace().next() {
        None => Ok(Reference::default()),
        Some("projection") => parse_arc_info(&lower),
        Some(_) => wkt::parse(text),
    }
}

/// ArcInfo's form of a `.prj`: a keyword and a value on each line.
fn parse_arc_info(text: &str) -> Result<Reference, FileError> {
    let value = |keyword: &str| {
        let mut lines = text.lines().map(str::split_whitespace);
        lines.find_map(|mut words| (words.next()? == keyword).then(|| words.next())?)
    };
    // ArcInfo's feet are US survey feet.
    let unit = |name: &str| Unit::from_name(if name == "feet" { "us-ft" } else { name });
    let grid_unit = value("units").and_then(unit);
    let grid_unit = grid_unit.ok_or(FileError::Malformed("it has no known \"Units\"".into()))?;
    let zone = value("zone").and_then(|zone| zone.parse::<u16>().ok());
    let code = match (value("projection"), value("datum"), zone) {
        (Some("geographic"), Some("wgs84"), _) => Some(4326),
        (Some("geographic"), Some("nad83"), _) => Some(4269),
        (Some("utm"), Some("wgs84"), Some(zone @ 1..=60)) => {
            let is_south = value("yshift").and_then(|shift| shift.parse().ok()) == Some(1e7);
            Some(zone + if is_south { 32700 } else { 32600 })
        }
        (Some("utm"), Some("nad83"), Some(zone @ 1..=23)) => Some(26900 + zone),
        _ => None,
    };
    let named = code.filter(|_| [Unit::METRE, Unit::DEGREE].contains(&grid_unit));
    Ok(Reference {
        grid_unit: Some(grid_unit),
        height_unit: value("zunits").and_then(unit),
        planet: Some(horn_hillshade::Ellipsoid::WGS84),
        ..named.and_then(Reference::from_epsg).unwrap_or_default()
    })
}
