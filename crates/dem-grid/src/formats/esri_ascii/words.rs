//! Splits a stream of text into words, in the same memory however long its lines are.

use std::io::{BufRead, BufReader, Read};

use crate::error::{ErrorKind, Result};
use crate::formats::input::OpenFile;
use crate::text;

const MAX_WORD_BYTES: usize = 512;

pub(super) struct Words {
    text: BufReader<Box<dyn Read + Send>>,
    word: Vec<u8>,
    line: u64,
    /// Whether the word had a comma.
    pub has_comma: bool,
    /// Whether commas separate words. If not, they are decimal commas and read as points.
    commas_separate: bool,
}

impl Words {
    pub fn new(file: &OpenFile, commas_separate: bool) -> Self {
        let text = BufReader::with_capacity(1 << 16, Box::new(text::decoded(file.cursor())) as _);
        Self { text, word: Vec::new(), line: 1, has_comma: false, commas_separate }
    }

    /// The word that [`Self::advance`] reached; empty at the end of the text.
    pub fn current(&self) -> &str {
        str::from_utf8(&self.word).unwrap_or("\u{fffd}")
    }

    pub fn advance(&mut self) -> Result<()> {
        // Control characters include the end-of-file mark of DOS.
        let commas_separate = self.commas_separate;
        let separates = |byte: &u8| {
            *byte <= b' ' || b";\"".contains(byte) || (*byte == b',' && commas_separate)
        };
        self.word.clear();
        self.has_comma = false;
        loop {
            let buffer = self.text.fill_buf()?;
            let mut start = 0;
            if self.word.is_empty() {
                start = buffer.iter().take_while(|byte| separates(byte)).count();
                self.line += buffer[..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
            }
            let end = start + buffer[start..].iter().take_while(|byte| !separates(byte)).count();
            let point = |&byte: &u8| {
                self.has_comma |= byte == b',';
                if byte == b',' { b'.' } else { byte }
            };
            self.word.extend(buffer[start..end].iter().map(point));
            let is_whole = end < buffer.len() || buffer.is_empty();
            self.text.consume(end);
            if self.word.len() > MAX_WORD_BYTES {
                return Err(self.error("it is not text with separators".into()));
            }
            if is_whole {
                return Ok(());
            }
        }
    }

    pub fn error(&self, problem: String) -> ErrorKind {
        ErrorKind::Line { number: self.line, problem }
    }
}
