//! Files with one height and its colour in each line: those of `gdaldem`, and the exports of QGIS.

use dem_grid::ErrorKind;
use dem_grid::text::quoted;

use super::color::{self, byte};
use super::commas::Commas;
use super::{Between, Color, ColorFile, Entry, Level, lines};

pub(super) fn parse(text: &str) -> Result<ColorFile, ErrorKind> {
    let mut file = ColorFile {
        entries: Vec::new(),
        between: Between::Blend,
        missing: None,
        may_name_nodata: true,
    };
    let commas = Commas::survey(text);
    for (line, number) in lines(text) {
        let added =
            commas.with_decimal_point(line).and_then(|line| add_line(&mut file, &words(&line)));
        added.map_err(|problem| ErrorKind::Line { number, problem })?;
    }
    Ok(file)
}

/// Up to a comment.
fn words(line: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || ",:;\"".contains(c);
    let mut words = Vec::new();
    for word in line.split(is_separator).filter(|word| !word.is_empty()) {
        match word.split_once('#').filter(|_| color::hex(word).is_none()) {
            None => words.push(word),
            Some((last, _)) => {
                words.extend(Some(last).filter(|last| !last.is_empty()));
                break;
            }
        }
    }
    words
}

fn add_line(file: &mut ColorFile, words: &[&str]) -> Result<(), String> {
    let (level, rest) = match *words {
        [] => return Ok(()),
        ["interpolation", mode, ..] => return set_mode(file, mode),
        [level, "%", ref rest @ ..] => (format!("{level}%"), rest),
        [level, ref rest @ ..] => (level.to_owned(), rest),
    };
    match (parse_level(&level, file.between), parse_color(rest, &level)) {
        // A title, or the names of the columns.
        (Err(_), Err(_)) if file.entries.is_empty() && !level.starts_with(char::is_numeric) => {}
        (level, color) => match (level?, color?) {
            (Some(level), color) => file.entries.push(Entry::at(level, color)),
            (None, color) => file.missing = Some(color),
        },
    }
    Ok(())
}

fn set_mode(file: &mut ColorFile, mode: &str) -> Result<(), String> {
    file.may_name_nodata = mode == "interpolated";
    file.between = match mode {
        "interpolated" => Between::Blend,
        "discrete" => Between::Upper,
        "exact" => Between::Clear,
        _ => return Err(format!("{} must be interpolated, discrete or exact", quoted(mode))),
    };
    Ok(())
}

/// `None` stands for missing heights.
fn parse_level(word: &str, between: Between) -> Result<Option<Level>, String> {
    if matches!(word, "nv" | "nodata" | "nan") {
        return Ok(None);
    }
    // The last class of a discrete ramp has no end.
    let is_usable = |height: f64| height.is_finite() || (height > 0.0 && between == Between::Upper);
    let (digits, is_percent) = word.strip_suffix('%').map_or((word, false), |rest| (rest, true));
    match digits.parse::<f64>() {
        Ok(percent) if is_percent && (0.0..=100.0).contains(&percent) => {
            Ok(Some(Level::Percent(percent)))
        }
        Ok(height) if !is_percent && is_usable(height) => Ok(Some(Level::Height(height))),
        _ => Err(format!("{} must be a height, 0% to 100%, or nv", quoted(word))),
    }
}

/// Whatever follows the colour is a label.
fn parse_color(words: &[&str], level: &str) -> Result<Color, String> {
    let is_number = |word: &str| word.parse().is_ok_and(f64::is_finite);
    match *words {
        [name, ..] if !is_number(name) => color::of_gdaldem(name).ok_or_else(|| {
            format!("{} is not a colour's name; write R G B or #RRGGBB", quoted(name))
        }),
        [red, green, blue, ref rest @ ..] => {
            let opacity = match rest.first().filter(|word| is_number(word)) {
                None => 255,
                Some(&label) if label == level && byte(label).is_err() => 255,
                Some(opacity) => byte(opacity)?,
            };
            Ok([byte(red)?, byte(green)?, byte(blue)?, opacity])
        }
        _ => Err("it must be a height and then R G B, R G B A, #RRGGBB or a colour's name".into()),
    }
}
