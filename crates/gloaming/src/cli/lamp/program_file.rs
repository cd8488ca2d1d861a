//! Programs in TOML and JSON.

use std::path::Path;

use super::OwnedProgram;
use crate::cli::failure::FileError;
use crate::cli::text;

pub fn read(path: &Path) -> Result<OwnedProgram, FileError> {
    let text = text::read(path)?;
    if text.trim().is_empty() {
        return Err(FileError::Malformed("it is empty".into()));
    }
    if text::extension(path) == "json" {
        let mut json = serde_json::Deserializer::from_str(&text);
        let program = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| FileError::Format(error.into()))?;
        return Ok(json.end().map(|()| program)?);
    }
    let on_its_line = |span: Option<std::ops::Range<usize>>, problem: String| match span {
        Some(span) if span.start > 0 => {
            let number =
                1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() as u64;
            FileError::Line { number, problem }
        }
        _ => FileError::Malformed(problem),
    };
    let toml = toml_edit::de::Deserializer::parse(&*text)
        .map_err(|error| on_its_line(error.span(), error.message().into()))?;
    serde_path_to_error::deserialize(toml).map_err(|error| {
        let field =
            error.path().iter().next().map_or(String::new(), |_| format!("{}: ", error.path()));
        on_its_line(error.inner().span(), field + error.inner().message())
    })
}

/// With one key to a line, for editing.
pub fn to_toml(program: &OwnedProgram) -> Result<String, FileError> {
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
