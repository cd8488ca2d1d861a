//! What `--tint` names: a built-in ramp or a colour file.

use std::path::Path;

use horn_hillshade::Ramp;
use ndarray::{Array2, Zip};

use super::color_file::ColorFile;
use super::failure::{Failure, InFile};
use super::output::{Output, Pixel, RasterFormat, Staged, write_pixels};
use super::{text, values};
use crate::srgb;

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

    /// Writes a field in these colours, unshaded.
    pub fn write(
        &self,
        file: Staged,
        format: RasterFormat,
        field: &Array2<f32>,
    ) -> Result<(), Failure> {
        let ramp = self.ramp(0.0, || Ok(values::range(field).map(f64::from)))?;
        let pixel =
            |&value: &f32| srgb::to_pixel(ramp.color(value.into()), ramp.opacity(value.into()));
        write_pixels(file, format, &Pixel::Rgba, &Zip::from(field).par_map_collect(pixel))
    }

    pub fn missing(&self) -> [u8; 4] {
        if let Self::File(file) = self { file.missing } else { [0; 4] }
    }
}
