//! Splits a stream of text into words, in the same memory however long its lines are.

use std::io::{BufRead, BufReader};

use positioned_io::SizeCursor;

use crate::error::{ErrorKind, Result};
use crate::formats::open_file::OpenFile;

/// Every word is shorter.
pub(super) const MAX_WORD_BYTES: usize = 512;

/// The bytes between words. Control characters are among them, for the end-of-file mark of DOS.
#[derive(Clone, Copy)]
pub(super) struct Separators {
    /// If not, commas are decimal commas, and are read as points.
    pub has_comma: bool,
}

pub(super) struct Words {
    text: BufReader<SizeCursor<OpenFile>>,
    separators: Separators,
    word: Vec<u8>,
    line: u64,
    /// How many words came before this one.
    pub passed: u64,
    /// Whether the word had a comma.
    pub has_comma: bool,
}

impl Separators {
    #[inline(always)]
    pub fn has(self, byte: u8) -> bool {
        (byte <= b' ') | (byte == b';') | (byte == b'"') | ((byte == b',') & self.has_comma)
    }

    /// How many words start among some bytes, given the byte before each.
    pub fn starts(self, before: &[u8], own: &[u8]) -> u64 {
        // So few that a count fits in a byte, of which a vector holds the most.
        const BATCH: usize = 256;
        let in_batch = |(before, own): (&[u8], &[u8])| {
            let starts =
                before.iter().zip(own).map(|(&before, &own)| self.has(before) & !self.has(own));
            u64::from(starts.fold(0, |count: u8, starts| count.wrapping_add(starts.into())))
        };
        before.chunks(BATCH).zip(own.chunks(BATCH)).map(in_batch).sum()
    }
}

impl Words {
    pub fn new(file: &OpenFile, separators: Separators) -> Self {
        let text = BufReader::new(file.cursor());
        Self { text, separators, word: Vec::new(), line: 1, passed: 0, has_comma: false }
    }

    /// The word that [`Self::advance`] reached; empty at the end of the text.
    pub fn current(&self) -> &str {
        str::from_utf8(&self.word).unwrap_or("\u{fffd}")
    }

    pub fn advance(&mut self) -> Result<()> {
        let separators = self.separators;
        let separates = |byte: &u8| separators.has(*byte);
        self.passed += u64::from(!self.word.is_empty());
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
            if self.word.len() >= MAX_WORD_BYTES {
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
