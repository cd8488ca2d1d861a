//! The ways to write one colour. All text is in lower case by now.

use dem_grid::text::quoted;

use super::Color;

/// The names that `gdaldem` knows, several of which differ from the CSS colours of the same name.
const OF_GDALDEM: [(&str, [u8; 3]); 17] = [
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
/// GMT has the names of X11, which are those of CSS but for these.
const OF_X11: [(&str, [u8; 3]); 5] = [
    ("green", [0, 255, 0]),
    ("gray", [190, 190, 190]),
    ("grey", [190, 190, 190]),
    ("maroon", [176, 48, 96]),
    ("purple", [160, 32, 240]),
];

pub(super) fn of_gdaldem(word: &str) -> Option<Color> {
    named(&OF_GDALDEM, word).or_else(|| hex(word))
}

pub(super) fn of_gmt(word: &str) -> Option<Color> {
    let percent = word.strip_prefix("gray").or(word.strip_prefix("grey"));
    if let Some(percent) = percent.and_then(|digits| digits.parse().ok()).filter(|&p: &u8| p <= 100)
    {
        return Some(opaque([(f64::from(percent) * 2.55).round() as u8; 3]));
    }
    let is_name = word.chars().all(char::is_alphabetic);
    let of_css = || Some(csscolorparser::parse(word).ok().filter(|_| is_name)?.to_rgba8());
    named(&OF_X11, word).or_else(|| hex(word)).or_else(of_css)
}

/// `#rgb`, `#rrggbb` or `#rrggbbaa`.
pub(super) fn hex(word: &str) -> Option<Color> {
    let is_hex = word.starts_with('#') && [4, 7, 9].contains(&word.len());
    Some(csscolorparser::parse(word).ok().filter(|_| is_hex)?.to_rgba8())
}

pub(super) fn opaque([red, green, blue]: [u8; 3]) -> Color {
    [red, green, blue, 255]
}

pub(super) fn byte(word: &str) -> Result<u8, String> {
    match word.parse::<f64>() {
        Ok(value) if (0.0..=255.0).contains(&value) && value.fract() == 0.0 => Ok(value as u8),
        _ => Err(format!("{} must be a whole number from 0 to 255", quoted(word))),
    }
}

fn named(table: &[(&str, [u8; 3])], word: &str) -> Option<Color> {
    table.iter().find(|(name, _)| *name == word).map(|&(_, color)| opaque(color))
}
