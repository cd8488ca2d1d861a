//! Text files that people write: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Result};

const MAX_BYTES: u64 = 16 << 20;
const MOST_QUOTED_CHARS: usize = 40;

/// A whole small file, with `\n` between its lines. Bytes that are not text become U+FFFD, so a
/// comment may hold anything.
///
/// # Errors
///
/// If it cannot be read, or has over 16 MiB.
pub fn read(path: &Path) -> Result<String, Error> {
    let text = File::open(path).map_err(ErrorKind::from).and_then(read_from);
    text.map_err(|kind| Error::new(path, kind))
}

/// A user's word, quoted and short enough for a one-line message.
pub fn quoted(word: &str) -> String {
    let start: String = word.chars().take(MOST_QUOTED_CHARS).collect();
    format!("{start:?}{}", if start.len() < word.len() { "..." } else { "" })
}

/// A file's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(crate) fn decoded(bytes: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}

pub(crate) fn read_from(file: impl Read + Send) -> Result<String> {
    let mut bytes = Vec::new();
    decoded(file).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        let claim = "the text has too many bytes".into();
        return Err(ErrorKind::TooLarge { claim, limit: MAX_BYTES });
    }
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// A number that stands alone, so that a comma in it is a decimal comma.
pub(crate) fn number(what: &str, word: &str) -> Result<f64> {
    // Old Windows programs print NaN as -1.#QNAN.
    if word.contains(".#") {
        return Ok(f64::NAN);
    }
    let malformed = |_| ErrorKind::Malformed(format!("its {what} {} is no number", quoted(word)));
    word.trim().replace(',', ".").parse().map_err(malformed)
}
