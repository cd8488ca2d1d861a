//! The colour files of `gdaldem color-relief`.

use std::path::Path;

use dem_grid::ErrorKind;
use dem_grid::text::{self, quoted};
use horn_hillshade::{Ramp, Stop};

/// The names that `gdaldem` knows, several of which differ from the CSS colours of the same name.
const NAMED: [(&str, [u8; 3]); 17] = [
    ("white", [255, 255, 255]),
    ("black", [0, 0, 0]),
    ("red", [255, 0, 0]),
    ("green", [0, 255, 0]),
    ("blue", [0, 0, 255]),
    ("yellow", [255, 255, 0]),
    ("magenta", [255, 0, 255]),
    ("cyan", [0, 255, 255]),
    ("aqua", [0, 191, 191]),
    ("grey", [191, 191, 191]),
    ("gray", [191, 191, 191]),
    ("orange", [255, 127, 0]),
    ("brown", [191, 127, 63]),
    ("purple", [127, 0, 255]),
    ("violet", [127, 0, 255]),
    ("indigo", [0, 127, 255]),
    ("fuchsia", [255, 0, 255]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Level {
    Height(f64),
    /// Of the way from the lowest height to the highest.
    Percent(f64),
}

/// Colours at heights, in the format of `gdaldem color-relief`.
#[derive(Clone, Debug, PartialEq)]
pub struct ColorFile {
    stops: Vec<(Level, [u8; 4])>,
    /// The colour of `nv`; clear if the file has none.
    pub(super) missing: [u8; 4],
}

impl ColorFile {
    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, has no colour, or has a line that is not understood.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, dem_grid::Error> {
        let path = path.as_ref();
        Self::parse(&text::read(path)?).map_err(|kind| dem_grid::Error::new(path, kind))
    }

    fn parse(text: &str) -> Result<Self, ErrorKind> {
        let mut file = Self { stops: Vec::new(), missing: [0; 4] };
        for (line, number) in text.lines().zip(1..) {
            file.add_line(line).map_err(|problem| ErrorKind::Line { number, problem })?;
        }
        if file.stops.is_empty() {
            return Err(ErrorKind::Malformed("it has no line like \"1200 110 220 110\"".into()));
        }
        Ok(file)
    }

    pub(super) fn needs_height_range(&self) -> bool {
        self.stops.iter().any(|(level, _)| matches!(level, Level::Percent(_)))
    }

    pub(super) fn ramp(&self, [lowest, highest]: [f64; 2]) -> Result<Ramp, horn_hillshade::Error> {
        Ramp::new(self.stops.iter().map(|&(level, [r, g, b, a])| {
            let height = match level {
                Level::Height(height) => height,
                Level::Percent(percent) => lowest + (highest - lowest) * percent / 100.0,
            };
            Stop { opacity: f32::from(a) / 255.0, ..Stop::from_srgb(height, [r, g, b]) }
        }))
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let line = line.split('#').next().unwrap_or_default().to_ascii_lowercase();
        let is_blank = |c: char| c.is_whitespace() || ";\"".contains(c);
        let is_separator = |c: char| is_blank(c) || ",:".contains(c);
        let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        // QGIS exports a mode line, and a label after each colour.
        let (level, color) = match words[..] {
            [] | ["interpolation", "interpolated"] => return Ok(()),
            [level, "%", ref color @ ..] => (format!("{level}%"), color),
            [level, ref color @ ..] => (level.to_owned(), color),
        };
        // "12,5 0 0 255" would otherwise pass for the height 12 and a colour with an opacity.
        let fields: Vec<&str> = line.split(is_blank).filter(|field| !field.is_empty()).collect();
        if let [first, _, ..] = fields[..]
            && first.matches(',').count() == 1
            && first.split(',').all(|part| part.trim_end_matches('%').parse::<i64>().is_ok())
        {
            return Err(format!("{} is ambiguous; write a decimal point", quoted(first)));
        }
        let is_export = line.split(',').count() >= 6 && fields[0].split(',').count() >= 6;
        let color = parse_color(if is_export { color.get(..4).unwrap_or(color) } else { color })?;
        match parse_level(&level)? {
            Some(level) => self.stops.push((level, color)),
            None => self.missing = color,
        }
        Ok(())
    }
}

/// `None` stands for missing heights.
fn parse_level(word: &str) -> Result<Option<Level>, String> {
    if matches!(word, "nv" | "nodata" | "nan") {
        return Ok(None);
    }
    let (digits, is_percent) = word.strip_suffix('%').map_or((word, false), |rest| (rest, true));
    match digits.parse::<f64>() {
        Ok(percent) if is_percent && (0.0..=100.0).contains(&percent) => {
            Ok(Some(Level::Percent(percent)))
        }
        Ok(height) if !is_percent && height.is_finite() => Ok(Some(Level::Height(height))),
        _ => Err(format!("{} must be a height, 0% to 100%, or nv", quoted(word))),
    }
}

fn parse_color(words: &[&str]) -> Result<[u8; 4], String> {
    let channel = |word: &str| match word.parse::<f64>() {
        Ok(value) if (0.0..=255.0).contains(&value) && value.fract() == 0.0 => Ok(value as u8),
        _ => Err(format!("{} must be a whole number from 0 to 255", quoted(word))),
    };
    match *words {
        [name] => match NAMED.iter().find(|(known, _)| *known == name) {
            Some(&(_, [r, g, b])) => Ok([r, g, b, 255]),
            None => Err(format!("{} is not a colour's name; write R G B", quoted(name))),
        },
        [r, g, b] => Ok([channel(r)?, channel(g)?, channel(b)?, 255]),
        [r, g, b, a] => Ok([channel(r)?, channel(g)?, channel(b)?, channel(a)?]),
        _ => Err("it must be a height and then R G B, R G B A or a colour's name".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_stops() {
        let clean = ColorFile::parse("0 0 0 255\n50% 255 255 255\nnv 1 2 3 4").unwrap();
        assert_eq!(clean.missing, [1, 2, 3, 4]);
        for text in [
            "# sea\n\n0:0:0:255\n50%\tWhite # snow\nNV,1,2,3,4",
            "0.0;0;0;255;255\n50 % white\nnv, 1, 2, 3, 4",
            "INTERPOLATION:INTERPOLATED\n0,0,0,255,255,Sea level\n50%,255,255,255,255,50\nnv 1 2 3 4",
        ] {
            assert_eq!(ColorFile::parse(text).unwrap(), clean, "{text}");
        }
        assert_eq!(clean.ramp([0.0, 800.0]).unwrap().color(200.0)[2], 1.0);
    }

    #[test]
    fn a_bad_line_is_named() {
        for (line, cause) in [
            ("10 0 0 256", "\"256\""),
            ("10 0 0", "R G B"),
            ("ten red", "\"ten\""),
            ("10 mauve", "\"mauve\""),
            ("120% red", "\"120%\""),
            ("12,5 0 0 255", "ambiguous"),
            ("10 0.5 0.5 0.5", "whole number"),
        ] {
            let message = ColorFile::parse(&format!("0 red\n{line}")).unwrap_err().to_string();
            assert!(message.starts_with("line 2: ") && message.contains(cause), "{message}");
        }
        assert!(ColorFile::parse("# nothing\nnv red").is_err());
    }
}
