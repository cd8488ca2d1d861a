//! What a comma means. GIS programs in many countries write decimal commas, and spreadsheets put
//! commas between values or between thousands.

use std::io::Read;

use super::words::Words;
use super::{Text, number};
use crate::error::Result;
use crate::formats::open_file::OpenFile;

/// Enough to hold the header and many heights.
const SAMPLE_BYTES: u64 = 1 << 16;
/// No ground is this many thousands of metres or feet high.
const TOO_MANY_THOUSANDS: f64 = 100.0;

/// Whether the file's commas stand between values.
pub(super) fn separate_values(file: &OpenFile) -> Result<bool> {
    let mut start = Vec::new();
    file.cursor().take(SAMPLE_BYTES).read_to_end(&mut start)?;
    let mut words = start.split(|byte| *byte <= b' ' || b";\"".contains(byte));
    // The sample may end inside a word.
    words.next_back();
    Ok(words.any(|word| word.contains(&b',') && !may_have_decimal_comma(word)))
}

/// A decimal comma stands inside a number, once, and in place of a point.
fn may_have_decimal_comma(word: &[u8]) -> bool {
    let marks = word.iter().filter(|byte| b",.".contains(byte)).count();
    let is_keyword = word.first().is_some_and(u8::is_ascii_alphabetic);
    marks == 1 && !is_keyword && !word.starts_with(b",") && !word.ends_with(b",")
}

/// Whether a word, whose comma has become a point, has the form of `1,001`.
pub(super) fn could_group_thousands(word: &str) -> bool {
    let Some((before, after)) = word.trim_start_matches(['-', '+']).split_once('.') else {
        return false;
    };
    (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3
}

/// Whether the rest of the text settles that a word like `1,001` has a decimal comma.
pub(super) fn are_decimal(text: &Text) -> Result<bool> {
    if let Some(&known) = text.has_decimal_commas.get() {
        return Ok(known);
    }
    let found = has_decimal_commas(text)?;
    Ok(*text.has_decimal_commas.get_or_init(|| found))
}

/// They are decimal if one cannot be grouping thousands, or if all heights have one and some would
/// otherwise be too high.
fn has_decimal_commas(text: &Text) -> Result<bool> {
    let mut words = Words::new(&text.file, text.separators);
    let mut is_in_header = false;
    let mut has_bare_heights = false;
    let mut is_too_high = false;
    loop {
        words.advance()?;
        let value = number(words.current());
        match value {
            _ if words.current().is_empty() => return Ok(is_too_high && !has_bare_heights),
            Some(_) if words.has_comma && !could_group_thousands(words.current()) => {
                return Ok(true);
            }
            _ if is_in_header => {}
            Some(height) if words.has_comma => is_too_high |= height.abs() >= TOO_MANY_THOUSANDS,
            Some(height) => has_bare_heights |= !height.is_nan() && value != text.nodata,
            None => {}
        }
        is_in_header = value.is_none();
    }
}
