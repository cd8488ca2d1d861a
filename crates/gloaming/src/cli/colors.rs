//! What `--tint` names: a built-in ramp or a colour file.

use std::path::Path;

use horn_hillshade::Ramp;

use super::color_file::ColorFile;
use super::failure::{Failure, InFile};
use super::output::Output;
use super::text;

pub enum Colors {
    Atlas,
    Grey,
    Lunar,
    File(ColorFile),
}

impl Colors {
    pub fn load(name: &Path, output: &Output) -> Result<Self, Failure> {
        output.require_apart_from(name)?;
        if text::extension(&output.path) == "npy" {
            return Err(output.refusal("--tint needs a .tif or a .png"));
        }
        Ok(match name.to_string_lossy().to_ascii_lowercase().as_str() {
            "atlas" => Self::Atlas,
            "grey" | "gray" => Self::Grey,
            "lunar" => Self::Lunar,
            word if word.chars().all(char::is_alphabetic) && !name.exists() => {
                let problem = "it must be atlas, grey, lunar or a colour file";
                return Err(Failure::Usage(format!("--tint {word}: {problem}")));
            }
            _ => {
                Self::File(text::read(name).and_then(|text| ColorFile::parse(&text)).in_file(name)?)
            }
        })
    }

    /// `range` finds the lowest and highest value, and is called only if the colours need them.
    pub fn ramp(
        &self,
        sea_level: f64,
        range: impl FnOnce() -> Result<[f64; 2], Failure>,
    ) -> Result<Ramp, Failure> {
        let is_absolute = matches!(self, Self::File(file) if !file.needs_height_range());
        let [lowest, highest] = if is_absolute { [0.0; 2] } else { range()? };
        Ok(match self {
            Self::Atlas => Ramp::atlas(lowest, sea_level, highest)?,
            Self::Grey => Ramp::grey(lowest, highest)?,
            Self::Lunar => Ramp::lunar(lowest, highest)?,
            Self::File(file) => file.ramp([lowest, highest])?,
        })
    }

    pub fn missing(&self) -> [u8; 4] {
        if let Self::File(file) = self { file.missing } else { [0; 4] }
    }
}
