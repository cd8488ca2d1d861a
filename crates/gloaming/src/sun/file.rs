//! Tables of sub-solar points.

use std::path::Path;

use dem_grid::{ErrorKind, text};
use terminator_march::{DistantSun, Moment};

use crate::table::Table;

const LONGITUDE: &[&str] = &["lon", "long", "lng", "longitude"];
const LATITUDE: &[&str] = &["lat", "latitude"];
const HOURS: &[&str] = &["hours", "hour", "hrs"];
const MOST_HOURS: f64 = 1e9;

/// Reads a CSV file with the columns `lon` and `lat`, the degrees of the point under the sun, and
/// optionally `hours`, which is otherwise 1. Its suns are not refracted.
///
/// # Errors
///
/// If it cannot be read, has no such columns or no sun, or has a line that is not understood.
pub fn read_moments(
    path: impl AsRef<Path>,
    diameter_deg: f64,
) -> Result<Vec<Moment>, dem_grid::Error> {
    let path = path.as_ref();
    parse(&text::read(path)?, diameter_deg).map_err(|kind| dem_grid::Error::new(path, kind))
}

fn parse(text: &str, diameter_deg: f64) -> Result<Vec<Moment>, ErrorKind> {
    let table = Table::find(text, &["lat"], |table| Columns::of(table).is_some());
    let Some((columns, table)) = table.as_ref().and_then(Columns::of).zip(table) else {
        return Err(ErrorKind::Malformed(
            "no line names the columns lon and lat, once each".into(),
        ));
    };
    let mut start = 0.0;
    let moments = table.rows(|row| {
        let longitude = row.number("lon", columns.longitude, -360.0..=360.0)?;
        let latitude = row.number("lat", columns.latitude, -90.0..=90.0)?;
        let duration =
            columns.hours.map_or(Ok(1.0), |hours| row.number("hours", hours, 0.0..=MOST_HOURS))?;
        let sun = DistantSun::over([longitude, latitude], diameter_deg)
            .map_err(|error| error.to_string())?;
        let moment = Moment { sun, start, duration };
        start += duration;
        Ok(moment)
    })?;
    if start > 0.0 {
        Ok(moments)
    } else {
        Err(ErrorKind::Malformed("it has no sun that lasts any time".into()))
    }
}

struct Columns {
    longitude: usize,
    latitude: usize,
    hours: Option<usize>,
}

impl Columns {
    fn of(Table { names, separator, .. }: &Table<'_>) -> Option<Self> {
        let named = |known: &[&str]| -> Vec<usize> {
            (0..names.len()).filter(|&index| known.contains(&names[index].as_str())).collect()
        };
        let (&[longitude], &[latitude], hours @ ([] | [_])) =
            (&named(LONGITUDE)[..], &named(LATITUDE)[..], &named(HOURS)[..])
        else {
            return None;
        };
        // With spaces between them, the words of a title would pass for columns.
        let is_title = *separator == b' ' && names.len() > 2 + hours.len();
        (!is_title).then_some(Self { longitude, latitude, hours: hours.first().copied() })
    }
}
