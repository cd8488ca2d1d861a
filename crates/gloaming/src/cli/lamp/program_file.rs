//! Programs in TOML and JSON.

use std::path::Path;

use dem_grid::{ErrorKind, text};

use super::OwnedProgram;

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
