//! Tables of sub-solar points.

use std::path::Path;

use dem_grid::ErrorKind;
use dem_grid::text::{self, quoted};
use terminator_march::{DistantSun, Moment};

const SEPARATORS: [u8; 5] = *b",;\t| ";
const LONGITUDE: &[&str] = &["lon", "long", "lng", "longitude"];
const LATITUDE: &[&str] = &["lat", "latitude"];
const HOURS: &[&str] = &["hours", "hour", "hrs"];
const MOST_HOURS: f64 = 1e9;

/// The line of a table that names its columns.
struct Header {
    separator: u8,
    count: usize,
    longitude: usize,
    latitude: usize,
    hours: Option<usize>,
}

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
    let mut lines = text.lines().zip(1..);
    let header = lines.find_map(|(line, _)| {
        SEPARATORS.into_iter().find_map(|separator| Header::of(line, separator))
    });
    let header = header.ok_or_else(|| {
        ErrorKind::Malformed("no line names the columns lon and lat, once each".into())
    })?;
    let mut moments = Vec::new();
    let mut start = 0.0;
    let mut splitter = Splitter::new(header.separator);
    for (line, number) in lines.filter(|(line, _)| !line.trim_start().starts_with('#')) {
        let fields = splitter.fields(line);
        if fields.iter().all(String::is_empty) {
            continue;
        }
        let row = header
            .row(&fields, diameter_deg)
            .map_err(|problem| ErrorKind::Line { number, problem });
        let (sun, duration) = row?;
        moments.push(Moment { sun, start, duration });
        start += duration;
    }
    if start > 0.0 {
        Ok(moments)
    } else {
        Err(ErrorKind::Malformed("it has no sun that lasts any time".into()))
    }
}

impl Header {
    fn of(line: &str, separator: u8) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        let could_be = lower.contains("lat") && lower.contains(char::from(separator));
        let names = could_be
            .then(|| Splitter::new(separator).fields(lower.trim_start_matches(['#', ' '])))?;
        // A name may be followed by its unit.
        let words: Vec<&str> =
            names.iter().map(|name| name.split(['(', '[']).next().unwrap_or(name).trim()).collect();
        let columns = |known: &[&str]| {
            (0..words.len()).filter(|&index| known.contains(&words[index])).collect::<Vec<_>>()
        };
        let ([longitude], [latitude], hours @ ([] | [_])) =
            (&columns(LONGITUDE)[..], &columns(LATITUDE)[..], &columns(HOURS)[..])
        else {
            return None;
        };
        // With spaces between them, the words of a title would pass for columns.
        let is_title = separator == b' ' && words.len() > 2 + hours.len();
        let header = Self {
            separator,
            count: names.len(),
            longitude: *longitude,
            latitude: *latitude,
            hours: hours.first().copied(),
        };
        (!is_title).then_some(header)
    }

    fn row(&self, fields: &[String], diameter_deg: f64) -> Result<(DistantSun, f64), String> {
        if fields.iter().skip(self.count).any(|field| !field.is_empty()) {
            return Err(format!(
                "it has more than the {} columns that are named; write decimal points",
                self.count
            ));
        }
        let field = |column: usize| fields.get(column).map_or("", String::as_str);
        let longitude = number("lon", field(self.longitude), -360.0..=360.0)?;
        let latitude = number("lat", field(self.latitude), -90.0..=90.0)?;
        let hours = self.hours.map_or("1", field);
        if let Some((whole, thousands)) = hours.split_once(',')
            && thousands.len() == 3
            && whole != "0"
        {
            return Err(format!(
                "hours {} is ambiguous; write a decimal point, and no comma",
                quoted(hours)
            ));
        }
        let sun = DistantSun::over([longitude, latitude], diameter_deg)
            .map_err(|error| error.to_string())?;
        Ok((sun, number("hours", hours, 0.0..=MOST_HOURS)?))
    }
}

/// Cuts lines into fields, one at a time, so that an error has its line's number.
struct Splitter {
    separator: u8,
    reader: csv_core::Reader,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        Self { separator, reader: csv_core::ReaderBuilder::new().delimiter(separator).build() }
    }

    fn fields(&mut self, line: &str) -> Vec<String> {
        let mut bytes = vec![0; line.len() + 1];
        let mut ends = vec![0; line.len() + 1];
        self.reader.reset();
        let (.., count) =
            self.reader.read_record(format!("{line}\n").as_bytes(), &mut bytes, &mut ends);
        let starts = [0].into_iter().chain(ends.iter().copied());
        let fields = starts
            .zip(&ends[..count])
            .map(|(start, &end)| String::from_utf8_lossy(&bytes[start..end]).trim().to_owned());
        fields.filter(|field| self.separator != b' ' || !field.is_empty()).collect()
    }
}

fn number(name: &str, field: &str, range: std::ops::RangeInclusive<f64>) -> Result<f64, String> {
    let number = field.replace(',', ".").replace('\u{2212}', "-").parse().ok();
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        format!(
            "{name} is {}; it must be a number from {} to {}",
            quoted(field),
            range.start(),
            range.end()
        )
    })
}
