//! Tables of numbers that people save from a spreadsheet or type, under a line that names the columns.

use std::ops::RangeInclusive;

use dem_grid::ErrorKind;
use dem_grid::text::quoted;

const SEPARATORS: [u8; 5] = *b",;\t| ";

pub(crate) struct Table<'a> {
    /// In lower case, without a unit in brackets.
    pub names: Vec<String>,
    pub separator: u8,
    /// Those under the names, each with its number.
    lines: Vec<(&'a str, u64)>,
}

/// One line's fields.
pub(crate) struct Row(Vec<String>);

impl<'a> Table<'a> {
    /// Starts at the first line that holds one of the `hints` and whose names, cut at some separator,
    /// pass `is_header`. Lines above it are a title.
    pub fn find(text: &'a str, hints: &[&str], is_header: impl Fn(&Self) -> bool) -> Option<Self> {
        let mut lines = text.lines().zip(1..);
        let table = lines.find_map(|(line, _)| {
            let lower = line.to_ascii_lowercase();
            hints.iter().find(|hint| lower.contains(**hint))?;
            let held =
                SEPARATORS.into_iter().filter(|&separator| lower.contains(char::from(separator)));
            // A table of one column has no separator in its header, and may have decimal commas.
            held.chain([b'\t']).map(|separator| Self::named(&lower, separator)).find(&is_header)
        })?;
        Some(Self { lines: lines.collect(), ..table })
    }

    fn named(line: &str, separator: u8) -> Self {
        let names = Splitter::new(separator).fields(line.trim_start_matches(['#', ' ']));
        let bare = |name: &String| name.split(['(', '[']).next().unwrap_or(name).trim().to_owned();
        Self { names: names.iter().map(bare).collect(), separator, lines: Vec::new() }
    }

    /// What `read` makes of each line that is neither empty nor a comment.
    pub fn rows<T>(
        &self,
        mut read: impl FnMut(&Row) -> Result<T, String>,
    ) -> Result<Vec<T>, ErrorKind> {
        let mut splitter = Splitter::new(self.separator);
        let mut rows = Vec::new();
        for &(line, number) in
            self.lines.iter().filter(|(line, _)| !line.trim_start().starts_with('#'))
        {
            let fields = splitter.fields(line);
            let count = self.names.len();
            if fields.iter().skip(count).any(|field| !field.is_empty()) {
                let problem = format!(
                    "it has more than the {count} columns that are named; write decimal points"
                );
                return Err(ErrorKind::Line { number, problem });
            }
            if fields.iter().any(|field| !field.is_empty()) {
                rows.push(
                    read(&Row(fields)).map_err(|problem| ErrorKind::Line { number, problem })?,
                );
            }
        }
        Ok(rows)
    }
}

impl Row {
    pub fn number(
        &self,
        name: &str,
        column: usize,
        range: RangeInclusive<f64>,
    ) -> Result<f64, String> {
        let field = self.0.get(column).map_or("", String::as_str);
        if let Some((whole, thousands)) = field.split_once(',')
            && thousands.len() == 3
            && whole != "0"
            && *range.end() >= 1000.0
        {
            return Err(format!(
                "{name} {} is ambiguous; write a decimal point, and no comma",
                quoted(field)
            ));
        }
        let number = field.replace(',', ".").replace('\u{2212}', "-").parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            format!("{name} is {}; it must be a number from {least} to {most}", quoted(field))
        })
    }
}

/// Cuts lines into fields, one at a time, so that an error has its line's number.
struct Splitter {
    separator: u8,
    reader: csv_core::Reader,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        Self { separator, reader: csv_core::ReaderBuilder::new().delimiter(separator).build() }
    }

    fn fields(&mut self, line: &str) -> Vec<String> {
        let mut bytes = vec![0; line.len() + 1];
        let mut ends = vec![0; line.len() + 1];
        self.reader.reset();
        let (.., count) =
            self.reader.read_record(format!("{line}\n").as_bytes(), &mut bytes, &mut ends);
        let starts = [0].into_iter().chain(ends.iter().copied());
        let fields = starts
            .zip(&ends[..count])
            .map(|(start, &end)| String::from_utf8_lossy(&bytes[start..end]).trim().to_owned());
        fields.filter(|field| self.separator != b' ' || !field.is_empty()).collect()
    }
}
