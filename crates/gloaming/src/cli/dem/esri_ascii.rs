//! Esri ASCII grids: a header of keywords, then the heights from the north-west corner on.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::sample::{BEYOND_ANY_HEIGHT, Cell};
use super::words::Words;
use super::{Opened, Reader, checked_shape, require_bytes};
use crate::cli::failure::FileError;
use crate::cli::geo::{Placement, sidecar};
use crate::cli::text::{self, quoted};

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
/// What Esri assumes where the header names none.
const DEFAULT_NODATA: f64 = -9999.0;

pub struct Values {
    words: Words,
    nodata: f64,
    read: u64,
    total: u64,
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let mut words = Words::new(text::decoded(File::open(path)?), commas_separate(path)?);
    let header = read_header(&mut words)?;
    let find = |keywords: &[&str]| {
        let found = keywords.iter().find_map(|keyword| header.get(keyword).copied());
        found.ok_or_else(|| FileError::Malformed(format!("its header has no {}", keywords[0])))
    };
    let count = |keyword| match find(&[keyword])? {
        count if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
        other => Err(FileError::Malformed(format!("{keyword} is {other}; it must be a count"))),
    };
    let shape = checked_shape(count("nrows")?, count("ncols")?)?;
    let total = shape.0 as u64 * shape.1 as u64;
    // Each height takes at least a digit and a separator.
    require_bytes(path.metadata()?.len(), 2 * total)?;

    let [dx, dy] = [find(&["cellsize", "dx"])?, find(&["cellsize", "dy"])?];
    if dx < 0.0 || dy < 0.0 {
        return Err(FileError::Malformed("its cell size must be positive".into()));
    }
    let edge = |corner, centre, step: f64| {
        find(&[corner]).or_else(|missing| Ok(find(&[centre]).or(Err(missing))? - 0.5 * step))
    };
    let west: Result<f64, FileError> = edge("xllcorner", "xllcenter", dx);
    let north = edge("yllcorner", "yllcenter", dy)? + dy * shape.0 as f64;
    let nodata = find(&["nodata_value"]).unwrap_or(DEFAULT_NODATA);
    Ok(Opened {
        shape,
        placement: Some(Placement::new([west?, north], [dx, -dy], [0.0; 2], shape)?),
        reference: sidecar::reference(path),
        tags: None,
        reader: Reader::EsriAscii(Values { words, nodata, read: 0, total }),
    })
}

/// GIS programs in many countries write decimal commas, and spreadsheets put commas between
/// values. A decimal comma stands between digits, once in a number that has no point.
fn commas_separate(path: &Path) -> Result<bool, FileError> {
    let mut start = Vec::new();
    text::decoded(File::open(path)?).take(1 << 16).read_to_end(&mut start)?;
    let mut words = start.split(|byte| *byte <= b' ' || b";\"".contains(byte));
    words.next_back();
    Ok(words.filter(|word| word.contains(&b',')).any(|word| {
        let marks = word.iter().filter(|byte| b",.".contains(byte)).count();
        marks > 1 || word[0].is_ascii_alphabetic() || word[0] == b',' || word.ends_with(b",")
    }))
}

/// Leaves `words` at the first height.
fn read_header(words: &mut Words) -> Result<HashMap<&'static str, f64>, FileError> {
    let mut header = HashMap::new();
    loop {
        words.advance()?;
        let word = words.current().to_ascii_lowercase().replace("centre", "center");
        let word = if word == "nodata" { "nodata_value" } else { &word };
        let Some(keyword) = KEYWORDS.into_iter().find(|&keyword| keyword == word) else {
            if word.is_empty() || height(word).is_some() {
                return Ok(header);
            }
            let problem =
                format!("{} is no keyword of an Esri ASCII grid", quoted(words.current()));
            return Err(words.error(problem));
        };
        words.advance()?;
        let value = height(words.current()).ok_or_else(|| not_a_number(words))?;
        if header.insert(keyword, value).is_some_and(|earlier| earlier != value) {
            return Err(words.error(format!("{keyword} is given twice")));
        }
    }
}

fn height(word: &str) -> Option<f64> {
    let is_hole = || ["*", "null", "na", "-1.#qnan"].iter().any(|s| s.eq_ignore_ascii_case(word));
    word.parse().ok().or_else(|| is_hole().then_some(f64::NAN))
}

fn not_a_number(words: &Words) -> FileError {
    words.error(format!("{} must be a number", quoted(words.current())))
}

impl Values {
    pub fn read<H: Cell>(&mut self, cells: &mut [H]) -> Result<(), FileError> {
        for cell in cells {
            let word = self.words.current();
            if word.is_empty() {
                let (found, needed) = (self.read, self.total);
                return Err(FileError::Truncated { found, needed, unit: "heights" });
            }
            let value = height(word).ok_or_else(|| not_a_number(&self.words))?;
            let present = value != self.nodata && value.abs() < BEYOND_ANY_HEIGHT;
            *cell = if present { H::from_f64(value) } else { H::MISSING };
            self.read += 1;
            self.words.advance()?;
        }
        if self.read == self.total && !self.words.current().is_empty() {
            let problem = format!("there is more than the {} heights of the header", self.total);
            return Err(self.words.error(problem));
        }
        Ok(())
    }
}
