//! Esri ASCII grids: a header of keywords, then the heights from the north-west corner on.

mod commas;
mod heights;
mod words;

use std::collections::HashMap;
use std::io::Read;
use std::sync::OnceLock;

pub(crate) use self::heights::Heights;
use self::words::{MAX_WORD_BYTES, Separators, Words};
use super::open_file::OpenFile;
use super::samples::{Number, Samples};
use super::{Header, Reader, archive, checked_shape, require_bytes};
use crate::error::{ErrorKind, Result, malformed};
use crate::ground::Transform;
use crate::options::Options;
use crate::text::{self, quoted};

const KEYWORDS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

struct Keywords(HashMap<&'static str, f64>);

/// A file in UTF-8, and how to read its heights.
struct Text {
    file: OpenFile,
    separators: Separators,
    nodata: Option<f64>,
    count: u64,
    /// Whether a word like `1,001` is known to have a decimal comma, once one has been met.
    has_decimal_commas: OnceLock<bool>,
}

/// Whether the text starts with one of the header's keywords.
pub(super) fn has_header(file: impl Read + Send) -> Result<bool> {
    let mut start = Vec::new();
    text::decoded(file).take(MAX_WORD_BYTES as u64).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start).to_ascii_lowercase();
    let start = start.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    Ok(KEYWORDS.iter().any(|keyword| start.starts_with(keyword)))
}

pub(super) fn open(file: &OpenFile, options: Options) -> Result<Header> {
    // Places in the file must be places in the text, so one with a byte-order mark is copied.
    let mut first = [0];
    file.fill(0, &mut first)?;
    let file = if first[0].is_ascii() {
        file.clone()
    } else {
        archive::unpack(text::decoded(file.cursor()))?
    };

    let separators = Separators { has_comma: commas::separate_values(&file)? };
    let mut words = Words::new(&file, separators);
    let keywords = Keywords::read(&mut words)?;
    let shape = checked_shape(keywords.count("nrows")?, keywords.count("ncols")?)?;
    let count = shape.0 as u64 * shape.1 as u64;
    // Each height takes at least a digit and a separator.
    require_bytes(file.length, 2 * count)?;
    Samples::new(Number::Float, 64, false)?.choose(options, false)?;

    let nodata = keywords.0.get("nodata_value").copied();
    let text = Text { file, separators, nodata, count, has_decimal_commas: OnceLock::new() };
    let mut header = Header::bare(Reader::Text(Box::new(Heights::new(shape, text, words.passed))));
    header.transform = Some(keywords.transform(shape.0)?);
    header.band.nodata = Vec::from_iter(nodata);
    Ok(header)
}

impl Keywords {
    /// Leaves `words` at the first height.
    fn read(words: &mut Words) -> Result<Self> {
        let mut values = HashMap::new();
        loop {
            words.advance()?;
            let word = words.current().to_ascii_lowercase().replace("centre", "center");
            let word = if word == "nodata" { "nodata_value" } else { &word };
            // The header is shared with a binary format, and some programs write this line in both.
            if word == "byteorder" {
                words.advance()?;
                continue;
            }
            let Some(keyword) = KEYWORDS.into_iter().find(|&keyword| keyword == word) else {
                if word.is_empty() || number(word).is_some() {
                    return Ok(Self(values));
                }
                let word = quoted(words.current());
                return Err(words.error(format!("{word} is no keyword of an Esri ASCII grid")));
            };
            words.advance()?;
            let value = number(words.current()).ok_or_else(|| not_a_number(words))?;
            if values.insert(keyword, value).is_some_and(|earlier| earlier != value) {
                return Err(words.error(format!("{keyword} is given twice")));
            }
        }
    }

    fn get(&self, keyword: &str) -> Result<f64> {
        match self.0.get(keyword) {
            Some(&value) => Ok(value),
            None => malformed(format!("its header has no {keyword}")),
        }
    }

    fn count(&self, keyword: &str) -> Result<u64> {
        match self.get(keyword)? {
            count if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
            other => malformed(format!("{keyword} is {other}; it must be a count")),
        }
    }

    fn transform(&self, rows: usize) -> Result<Transform> {
        let width = self.cell_side("dx")?;
        let height = self.cell_side("dy")?;
        if width < 0.0 || height < 0.0 {
            return malformed("its cell size must be positive");
        }
        let west = self.edge("xllcorner", "xllcenter", width)?;
        let north = self.edge("yllcorner", "yllcenter", height)? + height * rows as f64;
        Transform::new([west, north], [width, 0.0], [0.0, -height])
    }

    /// `keyword` gives it if cells are not square.
    fn cell_side(&self, keyword: &str) -> Result<f64> {
        match self.0.get(keyword) {
            Some(&side) if !self.0.contains_key("cellsize") => Ok(side),
            _ => self.get("cellsize"),
        }
    }

    /// The western or southern edge, by either of the two keywords that can give it.
    fn edge(&self, corner: &str, centre: &str, cell_side: f64) -> Result<f64> {
        match self.0.get(centre) {
            Some(centre) if !self.0.contains_key(corner) => Ok(centre - 0.5 * cell_side),
            _ => self.get(corner),
        }
    }
}

fn number(word: &str) -> Option<f64> {
    let is_hole = || ["*", "null", "na", "-1.#qnan"].iter().any(|s| s.eq_ignore_ascii_case(word));
    word.parse().ok().or_else(|| is_hole().then_some(f64::NAN))
}

fn not_a_number(words: &Words) -> ErrorKind {
    words.error(format!("{} must be a number", quoted(words.current())))
}

/// Goes through a text that is known to be at fault, to say where.
fn first_fault(text: &Text) -> ErrorKind {
    check(text).err().unwrap_or_else(|| ErrorKind::Malformed("it changed as it was read".into()))
}

fn check(text: &Text) -> Result<()> {
    let mut words = Words::new(&text.file, text.separators);
    Keywords::read(&mut words)?;
    for found in 0..text.count {
        let word = words.current();
        if word.is_empty() {
            return Err(ErrorKind::Truncated { found, needed: text.count, unit: "heights" });
        }
        number(word).ok_or_else(|| not_a_number(&words))?;
        if words.has_comma && commas::could_group_thousands(word) && !commas::are_decimal(text)? {
            let word = quoted(&word.replace('.', ","));
            let problem =
                format!("{word} is ambiguous; write a decimal point, or leave the comma out");
            return Err(words.error(problem));
        }
        words.advance()?;
    }
    if words.current().is_empty() {
        return Ok(());
    }
    Err(words.error(format!("there is more than the {} heights of the header", text.count)))
}
