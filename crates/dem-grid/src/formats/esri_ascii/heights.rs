//! Any window of the heights, on all threads.
//!
//! One quick pass counts the words in each stretch of the file, after which any height can be found
//! without reading those before it.

use std::ops::Range;
use std::sync::OnceLock;

use ndarray::{ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::words::{MAX_WORD_BYTES, Separators};
use super::{Text, commas, first_fault, number};
use crate::error::{Result, room_for};
use crate::height::Height;
use crate::window::Window;

const STRETCH_BYTES: u64 = 1 << 14;
/// The stretches that are counted in one read.
const COUNTED_TOGETHER: u64 = 8;
/// Enough work to be worth a read of its own.
const TASK_WORDS: usize = 1 << 15;
/// Rather than pass over more words than these between two rows, each row is found afresh.
const MOST_PASSED_WORDS: usize = 1 << 11;

pub(crate) struct Heights {
    pub(in crate::formats) shape: (usize, usize),
    text: Text,
    header_words: u64,
    /// The words that start before each stretch, and then all of them.
    words_before: OnceLock<Vec<u64>>,
}

/// Some of the text, from the start of a word or from between two.
struct Cursor<'a> {
    rest: &'a [u8],
    separators: Separators,
}

impl Heights {
    pub(super) fn new(shape: (usize, usize), text: Text, header_words: u64) -> Self {
        Self { shape, text, header_words, words_before: OnceLock::new() }
    }

    pub(in crate::formats) fn read<H: Height>(
        &self,
        window: &Window,
        mut out: ArrayViewMut2<'_, H>,
        finish: &(dyn Fn(&mut [H]) + Sync),
    ) -> Result<()> {
        let words_before = self.words_before()?;
        let passed = self.shape.1 - window.columns.len();
        let task_rows =
            if passed > MOST_PASSED_WORDS { 1 } else { TASK_WORDS.div_ceil(self.shape.1) };
        let tasks = out.axis_chunks_iter_mut(Axis(0), task_rows).into_par_iter().enumerate();
        let are_sound = tasks.map(|(task, mut out)| {
            let row = (window.rows.start + task * task_rows) as u64;
            let first = self.header_words + row * self.shape.1 as u64 + window.columns.start as u64;
            let last = first + (out.nrows() * self.shape.1 - passed) as u64 - 1;
            let stretch_of = |word: u64| words_before.partition_point(|&before| before <= word) - 1;
            let start = stretch_of(first);
            let bytes = self.bytes(start as u64..stretch_of(last) as u64 + 1, MAX_WORD_BYTES)?;
            let mut cursor = Cursor { rest: &bytes, separators: self.text.separators };
            // The first byte is the last of the stretch before, and so is any word that it is in.
            cursor.take_word();
            let mut unwanted = (first - words_before[start]) as usize;
            for row in out.rows_mut() {
                let row = row.into_slice().expect("a row's cells are adjacent");
                cursor.pass(std::mem::replace(&mut unwanted, passed));
                for cell in row.iter_mut() {
                    let Some(height) = self.next_height(&mut cursor)? else { return Ok(false) };
                    *cell = H::from_f64(height);
                }
                finish(row);
            }
            Ok(true)
        });
        let is_sound: Result<bool> = are_sound.try_reduce(|| true, |a, b| Ok(a && b));
        if is_sound? { Ok(()) } else { Err(first_fault(&self.text)) }
    }

    /// `None` if the word is at fault.
    #[inline(always)]
    fn next_height(&self, cursor: &mut Cursor<'_>) -> Result<Option<f64>> {
        cursor.pass_separators();
        if let Ok((height, length)) = fast_float2::parse_partial(cursor.rest)
            && length < MAX_WORD_BYTES
            && cursor.rest.get(length).is_none_or(|&next| cursor.separators.has(next))
        {
            cursor.rest = &cursor.rest[length..];
            return Ok(Some(height));
        }
        self.unusual_height(cursor.take_word())
    }

    /// Of a word with a decimal comma, or one that marks a hole.
    fn unusual_height(&self, typed: &[u8]) -> Result<Option<f64>> {
        let word = String::from_utf8_lossy(typed).replace(',', ".");
        let is_ambiguous = typed.contains(&b',')
            && commas::could_group_thousands(&word)
            && !commas::are_decimal(&self.text)?;
        Ok(number(&word).filter(|_| !is_ambiguous && typed.len() < MAX_WORD_BYTES))
    }

    fn words_before(&self) -> Result<&[u64]> {
        if let Some(counts) = self.words_before.get() {
            return Ok(counts);
        }
        // Counted outside the lock: a thread that waits for its reads may take up another window.
        let stretches = self.text.file.length.div_ceil(STRETCH_BYTES);
        let count = |group: u64| {
            let first = group * COUNTED_TOGETHER;
            let bytes = self.bytes(first..first + COUNTED_TOGETHER, 0)?;
            let stretch = STRETCH_BYTES as usize;
            let pairs = bytes.chunks(stretch).zip(bytes[1..].chunks(stretch));
            Ok(pairs.map(|(before, own)| self.text.separators.starts(before, own)).collect())
        };
        let groups = (0..stretches.div_ceil(COUNTED_TOGETHER)).into_par_iter();
        let counts: Vec<Vec<u64>> = groups.map(count).collect::<Result<_>>()?;
        let mut words_before = vec![0];
        let mut words = 0;
        for count in counts.into_iter().flatten() {
            words += count;
            words_before.push(words);
        }
        if words != self.header_words + self.text.count {
            return Err(first_fault(&self.text));
        }
        Ok(self.words_before.get_or_init(|| words_before))
    }

    /// Those of some stretches, with one byte before them and up to `more` after.
    fn bytes(&self, stretches: Range<u64>, more: usize) -> Result<Vec<u8>> {
        let start = stretches.start * STRETCH_BYTES;
        let end = self.text.file.length.min(stretches.end * STRETCH_BYTES + more as u64);
        let length = (end - start) as usize + 1;
        let mut bytes = room_for(length)?;
        bytes.resize(length, b' ');
        self.text.file.fill(start.saturating_sub(1), &mut bytes[usize::from(start == 0)..])?;
        Ok(bytes)
    }
}

impl<'a> Cursor<'a> {
    #[inline]
    fn pass_separators(&mut self) {
        let count = self.rest.iter().take_while(|&&byte| self.separators.has(byte)).count();
        self.rest = &self.rest[count..];
    }

    /// The rest of the word that it is in, if any.
    fn take_word(&mut self) -> &'a [u8] {
        let length = self.rest.iter().take_while(|&&byte| !self.separators.has(byte)).count();
        let word;
        (word, self.rest) = self.rest.split_at(length);
        word
    }

    fn pass(&mut self, words: usize) {
        for _ in 0..words {
            self.pass_separators();
            self.take_word();
        }
    }
}
