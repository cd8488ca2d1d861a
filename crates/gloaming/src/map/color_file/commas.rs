//! Whether a comma after a height's digits is a decimal comma.
//!
//! Among tabs or semicolons it is. Among commas, `12,5,0,0,255` is either 12.5 in blue, or 12 in
//! nearly black with an opacity, so it is refused unless the file settles that it is the second.

use std::borrow::Cow;

use dem_grid::text::quoted;

use super::color::byte;
use super::lines;

/// A height, three channels and an opacity.
const FULL_NUMBERS: usize = 5;

pub(super) struct Commas {
    /// QGIS ends each line with a label.
    has_labels: bool,
    /// The fewest numbers that a comma-separated line with a colour starts with.
    fewest_numbers: usize,
    /// Whether a height has a comma that cannot stand between thousands.
    has_decimal_commas: bool,
}

impl Commas {
    pub fn survey(text: &str) -> Self {
        let counts = lines(text).map(|(line, _)| leading_numbers(line));
        Self {
            has_labels: lines(text).any(|(line, _)| line.starts_with("interpolation")),
            fewest_numbers: counts.filter(|&count| count >= FULL_NUMBERS - 1).min().unwrap_or(0),
            has_decimal_commas: lines(text)
                .filter_map(|(line, _)| split_height(first_field(line)))
                .any(|parts| !could_group_thousands(parts)),
        }
    }

    pub fn with_decimal_point<'a>(&self, line: &'a str) -> Result<Cow<'a, str>, String> {
        let ambiguous =
            |height: &str| Err(format!("{} is ambiguous; write a decimal point", quoted(height)));
        let field = first_field(line);
        let first_word = line.split_whitespace().next().unwrap_or_default();
        match split_height(field) {
            Some(parts) if could_group_thousands(parts) && !self.has_decimal_commas => {
                ambiguous(field)
            }
            Some(_) => Ok(line.replacen(',', ".", 1).into()),
            None if split_height(first_word).is_some() => ambiguous(first_word),
            None if self.may_hide_decimal_comma(line) => Err(format!(
                "{} is ambiguous: it may hold a decimal comma; write a decimal point, or give every line an opacity",
                quoted(line)
            )),
            None => Ok(line.into()),
        }
    }

    fn may_hide_decimal_comma(&self, line: &str) -> bool {
        let fields: Vec<&str> = line.split(',').collect();
        let [whole, fraction, red, green, blue, ref rest @ ..] = fields[..] else { return false };
        let is_color = [red, green, blue].iter().all(|channel| byte(channel.trim()).is_ok());
        let Some(height) = whole.parse::<i64>().ok().filter(|_| is_digits(fraction) && is_color)
        else {
            return false;
        };
        let numbers = leading_numbers(line);
        let has_spare_number = match rest {
            // All zeros are the usual way to write a clear colour.
            _ if numbers == FULL_NUMBERS => {
                numbers > self.fewest_numbers && fields[1..FULL_NUMBERS] != ["0"; 4]
            }
            [sixth, ..] if byte(sixth.trim()).is_err() => false,
            [_] if self.has_labels => self.fewest_numbers <= FULL_NUMBERS,
            _ => true,
        };
        has_spare_number && !restates(&rest.join(","), height as f64)
    }
}

/// Whether a label has the height in it, with a decimal comma or with commas between thousands.
fn restates(label: &str, height: f64) -> bool {
    let words = label.split(|c: char| !c.is_ascii_digit() && !",.-".contains(c));
    let readings = words.flat_map(|word| [word.replace(',', "."), word.replace(',', "")]);
    readings.filter_map(|reading| reading.parse::<f64>().ok()).any(|number| number == height)
}

/// A height that could stand for missing cells, or a percentage, counts as a number.
fn leading_numbers(line: &str) -> usize {
    1 + line.split(',').skip(1).take_while(|field| field.trim().parse::<f64>().is_ok()).count()
}

/// Up to a tab or a semicolon; empty if there is none.
fn first_field(line: &str) -> &str {
    line.split_once(['\t', ';']).map_or("", |(field, _)| field.trim_matches([' ', '"']))
}

/// The digits before and after the comma of a word like `-12,5` or `12,5%`.
fn split_height(word: &str) -> Option<(&str, &str)> {
    let digits = word.trim_start_matches(['-', '+']).trim_end_matches(['%', ' ']);
    digits.split_once(',').filter(|(before, after)| is_digits(before) && is_digits(after))
}

fn could_group_thousands((before, after): (&str, &str)) -> bool {
    before.len() <= 3 && !before.starts_with('0') && after.len() == 3
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
