//! Esri ASCII grids: a header of keywords, then the heights from the north-west corner on.

mod commas;
mod words;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use self::words::Words;
use super::input::OpenFile;
use super::samples::{Number, Samples};
use super::sequential::{Rows, Sequential};
use super::{Header, checked_shape, require_bytes};
use crate::error::{ErrorKind, Result, malformed};
use crate::ground::Transform;
use crate::options::Options;
use crate::text::quoted;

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

/// What it takes to read the heights again from the first.
#[derive(Clone)]
struct Text {
    file: OpenFile,
    commas_separate: bool,
    nodata: Option<f64>,
    count: u64,
    /// Whether a word like `1,001` is known to have a decimal comma, once one has been met.
    has_decimal_commas: Arc<OnceLock<bool>>,
}

struct Heights {
    text: Text,
    words: Words,
    read: u64,
}

pub(super) fn open(file: &OpenFile, options: Options) -> Result<Header> {
    let commas_separate = commas::separate_values(file)?;
    let keywords = Keywords::read(&mut Words::new(file, commas_separate))?;
    let shape = checked_shape(keywords.count("nrows")?, keywords.count("ncols")?)?;
    let count = shape.0 as u64 * shape.1 as u64;
    // Each height takes at least a digit and a separator.
    require_bytes(file.length, 2 * count)?;

    let nodata = keywords.0.get("nodata_value").copied();
    let has_decimal_commas = Arc::default();
    let text = Text { file: file.clone(), commas_separate, nodata, count, has_decimal_commas };
    let start = move || {
        let mut words = Words::new(&text.file, commas_separate);
        Keywords::read(&mut words)?;
        Ok(Heights { text: text.clone(), words, read: 0 })
    };
    let samples = Samples::new(Number::Float, 64, false)?.choose(options, false)?;
    let mut header = Header::bare(Sequential::reader(shape, samples, start));
    header.transform = Some(keywords.transform(shape.0)?);
    header.band.nodata = nodata;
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
        self.0
            .get(keyword)
            .map_or_else(|| malformed(format!("its header has no {keyword}")), |&value| Ok(value))
    }

    fn count(&self, keyword: &str) -> Result<u64> {
        match self.get(keyword)? {
            count if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
            other => malformed(format!("{keyword} is {other}; it must be a count")),
        }
    }

    fn transform(&self, rows: usize) -> Result<Transform> {
        let side = |keyword| self.get("cellsize").or_else(|lack| self.get(keyword).or(Err(lack)));
        let [width, height] = [side("dx")?, side("dy")?];
        if width < 0.0 || height < 0.0 {
            return malformed("its cell size must be positive");
        }
        let edge = |corner, centre, side: f64| match self.get(centre) {
            Ok(centre) => self.get(corner).or(Ok(centre - 0.5 * side)),
            Err(_) => self.get(corner),
        };
        let west = edge("xllcorner", "xllcenter", width)?;
        let north = edge("yllcorner", "yllcenter", height)? + height * rows as f64;
        Transform::new([west, north], [width, 0.0], [0.0, -height])
    }
}

fn number(word: &str) -> Option<f64> {
    let is_hole = || ["*", "null", "na", "-1.#qnan"].iter().any(|s| s.eq_ignore_ascii_case(word));
    word.parse().ok().or_else(|| is_hole().then_some(f64::NAN))
}

fn not_a_number(words: &Words) -> ErrorKind {
    words.error(format!("{} must be a number", quoted(words.current())))
}

impl Rows for Heights {
    fn next_row(&mut self, pixels: &mut [u8]) -> Result<()> {
        let Self { text, words, read } = self;
        for pixel in pixels.as_chunks_mut().0 {
            let word = words.current();
            if word.is_empty() {
                return Err(ErrorKind::Truncated {
                    found: *read,
                    needed: text.count,
                    unit: "heights",
                });
            }
            *pixel = number(word).ok_or_else(|| not_a_number(words))?.to_le_bytes();
            if words.has_comma && commas::could_group_thousands(word) {
                commas::require_decimal(text, words)?;
            }
            *read += 1;
            words.advance()?;
        }
        if *read == text.count && !words.current().is_empty() {
            return Err(words.error(format!("there is more than the {read} heights of the header")));
        }
        Ok(())
    }
}
