//! Programs in TOML and JSON.

use std::path::Path;

use dem_grid::{ErrorKind, text};

use toml_parser::lexer::TokenKind;

use super::OwnedProgram;

/// The most keys of a curve.
const MAX_KEYS: u64 = 1 << 16;
/// Four such curves have no more brackets, commas, points and equals signs than this, with every key
/// written as `{ x = 0.1, y = 0.2, ease = "step", },` and room for the other fields.
const MAX_MARKS: u64 = 4 * MAX_KEYS * 10 + 100;

type Encoded = Result<String, Box<dyn std::error::Error + Send + Sync>>;

pub fn read(path: &Path) -> Result<OwnedProgram, dem_grid::Error> {
    let is_json = text::extension(path) == "json";
    parse(&text::read(path)?, is_json).map_err(|kind| dem_grid::Error::new(path, kind))
}

fn parse(text: &str, is_json: bool) -> Result<OwnedProgram, ErrorKind> {
    if text.trim().is_empty() {
        return Err(ErrorKind::Malformed("it is empty".into()));
    }
    if is_json {
        let mut json = serde_json::Deserializer::from_str(text);
        let program = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| ErrorKind::Format(error.into()))?;
        return json.end().map(|()| program).map_err(|error| ErrorKind::Format(error.into()));
    }
    require_few_values(text)?;
    let on_its_line = |span: Option<std::ops::Range<usize>>, problem: String| match span {
        Some(span) if span.start > 0 => {
            let number =
                1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() as u64;
            ErrorKind::Line { number, problem }
        }
        _ => ErrorKind::Malformed(problem),
    };
    let toml = toml_edit::de::Deserializer::parse(text)
        .map_err(|error| on_its_line(error.span(), error.message().into()))?;
    serde_path_to_error::deserialize(toml).map_err(|error| {
        let field =
            error.path().iter().next().map_or(String::new(), |_| format!("{}: ", error.path()));
        on_its_line(error.inner().span(), field + error.inner().message())
    })
}

/// The parser builds a whole document before any of it is checked, at hundreds of bytes for each value.
fn require_few_values(toml: &str) -> Result<(), ErrorKind> {
    let too_large = |claim: &str, limit| Err(ErrorKind::TooLarge { claim: claim.into(), limit });
    let mut marks = 0;
    // For each list or table that is open.
    let mut commas: Vec<u64> = Vec::new();
    for token in toml_parser::Source::new(toml).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => commas.push(0),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                commas.pop();
                continue;
            }
            TokenKind::Comma => commas.last_mut().into_iter().for_each(|count| *count += 1),
            TokenKind::Dot | TokenKind::Equals => {}
            _ => continue,
        }
        marks += 1;
        if commas.last().is_some_and(|&count| count > MAX_KEYS) {
            return too_large("a curve has too many keys", MAX_KEYS);
        }
        if marks > MAX_MARKS {
            return too_large("its curves have too many keys in all", 4 * MAX_KEYS);
        }
    }
    Ok(())
}

pub fn to_json(program: &OwnedProgram) -> Encoded {
    Ok(serde_json::to_string_pretty(program)? + "\n")
}

/// With one key to a line, for editing.
pub fn to_toml(program: &OwnedProgram) -> Encoded {
    // By way of JSON, which prints an `f32` with only the digits that it has.
    let short: serde_json::Value = serde_json::from_str(&serde_json::to_string(program)?)?;
    let mut document = toml_edit::ser::to_document(&short)?;
    for keys in document.iter_mut().filter_map(|(_, item)| item.as_array_mut()) {
        keys.iter_mut().for_each(|key| key.decor_mut().set_prefix("\n  "));
        keys.set_trailing_comma(true);
        keys.set_trailing("\n");
    }
    Ok(document.to_string())
}
