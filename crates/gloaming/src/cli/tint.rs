//! What `--tint` names: a built-in ramp or a colour file.

use std::path::Path;

use dem_grid::write::Format;

use super::failure::Failure;
use super::output::Output;
use crate::map::{ColorFile, Colors};

pub fn colors(name: &Path, output: &Output) -> Result<Colors, Failure> {
    output.require_apart_from(name)?;
    if Format::of(&output.path) == Some(Format::Npy) {
        return Err(output.refusal("--tint needs a .tif or a .png"));
    }
    Ok(match name.to_string_lossy().to_ascii_lowercase().as_str() {
        "atlas" => Colors::Atlas,
        "grey" | "gray" => Colors::Grey,
        "lunar" => Colors::Lunar,
        word if word.chars().all(char::is_alphabetic) && !name.exists() => {
            let problem = "it must be atlas, grey, lunar or a colour file";
            return Err(Failure::Usage(format!("--tint {}: {problem}", name.display())));
        }
        _ => Colors::File(ColorFile::open(name)?),
    })
}
