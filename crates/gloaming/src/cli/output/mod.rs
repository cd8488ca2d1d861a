//! Where results go: the `--output` option, standard output, and the formats that are no rasters.

pub mod apng;
pub mod coals_glb;
pub mod glb;
mod open_exr;
mod png_bytes;
pub mod rays_svg;
pub mod skyline_svg;
mod whole;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dem_grid::text;

pub use self::whole::{
    ImageFormat, write_field, write_grey, write_pixels, write_png, write_triples,
};
use super::failure::Failure;

#[derive(Clone, Debug, clap::Args)]
pub struct Output {
    /// The file to write; its extension picks the format
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    pub path: PathBuf,
}

impl Output {
    /// The format whose extension the file has.
    pub fn format<F: Copy>(&self, formats: &[(&str, F)]) -> Result<F, Failure> {
        let extension = text::extension(&self.path).replace("tiff", "tif");
        let found = formats.iter().find(|(known, _)| *known == extension);
        found.map(|&(_, format)| format).ok_or_else(|| {
            let known: Vec<&str> = formats.iter().map(|(known, _)| *known).collect();
            self.refusal(&format!("the extension must be one of .{}", known.join(", .")))
        })
    }

    pub fn require_apart_from(&self, input: &Path) -> Result<(), Failure> {
        // Opening a pipe to compare it would wait for a writer.
        let comparable = input.is_file() && self.path.is_file();
        if comparable && same_file::is_same_file(input, &self.path).unwrap_or(false) {
            return Err(self.refusal("that is the input; name another file"));
        }
        Ok(())
    }

    pub fn refusal(&self, reason: &str) -> Failure {
        Failure::Usage(format!("--output {}: {reason}", self.path.display()))
    }
}

/// Ends a write to standard output. A reader that closed the pipe early has seen all it wants.
pub fn printed(written: io::Result<()>) -> Result<(), Failure> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Print(error)),
        _ => Ok(()),
    }
}
