//! Text files that people write: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::failure::FileError;

const MAX_BYTES: u64 = 16 << 20;

pub fn decoded(bytes: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}

/// A whole small file. Bytes that are not text become U+FFFD, so a comment may hold anything.
pub fn read(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    decoded(File::open(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        let claim = "the text has too many bytes".into();
        return Err(FileError::TooLarge { claim, limit: MAX_BYTES });
    }
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// A user's word, quoted and short enough for a one-line message.
pub fn quoted(word: &str) -> String {
    let start: String = word.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < word.len() { "..." } else { "" })
}

/// A file's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
