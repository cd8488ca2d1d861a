//! `.gz` and `.zip`. They are unpacked into files without names, which no failure can leave behind.

use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use positioned_io::SizeCursor;
use zip::ZipArchive;

use super::open_file::OpenFile;
use super::{Format, is_hidden};
use crate::error::{ErrorKind, Result, malformed};
use crate::text::{self, quoted};

const MAX_UNPACKED_BYTES: u64 = 1 << 35;
const WRITE_BYTES: usize = 1 << 18;

pub(super) fn gunzip(file: &OpenFile) -> Result<OpenFile> {
    unpack(MultiGzDecoder::new(file.cursor()))
}

pub(super) struct Zip {
    archive: ZipArchive<SizeCursor<OpenFile>>,
    /// In the archive's order.
    names: Vec<PathBuf>,
}

impl Zip {
    pub fn open(file: &OpenFile) -> Result<Self> {
        let mut archive = ZipArchive::new(file.cursor()).map_err(ErrorKind::format)?;
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(ErrorKind::format)?;
            names.push(PathBuf::from(&*String::from_utf8_lossy(entry.name_raw())));
        }
        Ok(Self { archive, names })
    }

    /// The one elevation file, and its name.
    pub fn elevation_file(&self) -> Result<(PathBuf, OpenFile)> {
        let best = self.names.iter().filter_map(|name| rank(name)).min();
        let mut found = self.names.iter().filter(|name| best.is_some() && rank(name) == best);
        match (found.next(), found.next()) {
            (Some(name), None) => Ok((name.clone(), self.unpack(name)?.expect("it is listed"))),
            (Some(first), Some(second)) => {
                let [first, second] = [first, second].map(|name| quoted(&name.to_string_lossy()));
                malformed(format!("it holds both {first} and {second}; unpack the one to read"))
            }
            (None, _) => malformed("it holds no .tif, .hgt, .asc, .png or .npy"),
        }
    }

    pub fn unpack(&self, name: &Path) -> Result<Option<OpenFile>> {
        let Some(index) = self.names.iter().position(|listed| listed == name) else {
            return Ok(None);
        };
        let mut archive = self.archive.clone();
        let entry = archive.by_index(index).map_err(ErrorKind::format)?;
        require_fits(entry.size())?;
        unpack(entry).map(Some)
    }
}

/// Archives come with previews and notes, so those endings count only if there is no better one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Heights,
    PerhapsPreview,
    PerhapsNote,
}

/// `None` if it cannot hold heights.
fn rank(name: &Path) -> Option<Rank> {
    match Format::of(name).filter(|_| !is_hidden(name))? {
        Format::EsriAscii if text::extension(name) == "txt" => Some(Rank::PerhapsNote),
        Format::Png => Some(Rank::PerhapsPreview),
        _ => Some(Rank::Heights),
    }
}

pub(super) fn unpack(packed: impl Read) -> Result<OpenFile> {
    let mut file = BufWriter::with_capacity(WRITE_BYTES, tempfile::tempfile()?);
    let copied = io::copy(&mut packed.take(MAX_UNPACKED_BYTES + 1), &mut file);
    let unpacking =
        |error: io::Error| io::Error::new(error.kind(), format!("unpacking it: {error}"));
    require_fits(copied.map_err(unpacking)?)?;
    Ok(OpenFile::new(file.into_inner().map_err(|error| unpacking(error.into_error()))?)?)
}

fn require_fits(bytes: u64) -> Result<()> {
    if bytes > MAX_UNPACKED_BYTES {
        let claim = "it unpacks to too many bytes".into();
        return Err(ErrorKind::TooLarge { claim, limit: MAX_UNPACKED_BYTES });
    }
    Ok(())
}
