//! A file and its neighbours, in a folder or in an archive.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use positioned_io::{ReadAt, Size, SizeCursor};
use tiff_reader::TiffError;
use tiff_reader::source::TiffSource;

use super::archive::{self, Zip};
use crate::error::{ErrorKind, Result, malformed};
use crate::text;

pub(super) struct Input {
    /// What it is called once it is unpacked.
    pub name: PathBuf,
    pub file: OpenFile,
    holding: Holding,
    zip: Option<Zip>,
}

/// What is kept of a file between reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holding {
    Descriptor,
    /// So that there may be more tiles than a process may have files open.
    Name,
}

pub(crate) fn regular_file(path: &Path) -> Result<File> {
    // Checked first, since opening a pipe would wait for a writer.
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() == 0 {
        return malformed("it is empty, or not a regular file");
    }
    Ok(File::open(path)?)
}

impl Input {
    pub fn open(path: &Path, holding: Holding) -> Result<Self> {
        let file = OpenFile::new(regular_file(path)?)?.holding(holding, path);
        Ok(match text::extension(path).as_str() {
            "gz" => Self {
                name: path.with_extension(""),
                file: archive::gunzip(&file)?,
                holding,
                zip: None,
            },
            "zip" => {
                let zip = Zip::open(&file)?;
                let (name, file) = zip.elevation_file()?;
                Self { name, file, holding, zip: Some(zip) }
            }
            _ => Self { name: path.to_owned(), file, holding, zip: None },
        })
    }

    /// What `parse` makes of the neighbour that has this extension in place of the file's own, in
    /// either letter case, if there is one. A `*` stands for the file's own extension.
    pub fn beside<T>(
        &self,
        extension: &str,
        parse: impl FnOnce(OpenFile) -> Result<T>,
    ) -> Result<Option<T>> {
        let own = self.name.extension().unwrap_or_default().to_string_lossy();
        let [lower, upper] = [extension.to_ascii_lowercase(), extension.to_ascii_uppercase()];
        let spellings = [extension, &lower, &upper].map(|spelling| spelling.replace('*', &own));
        for name in spellings.map(|spelling| self.name.with_extension(spelling)) {
            let in_sidecar = |kind: ErrorKind| kind.in_file(&name);
            if let Some(file) = self.neighbour(&name).map_err(in_sidecar)? {
                return parse(file).map(Some).map_err(in_sidecar);
            }
        }
        Ok(None)
    }

    /// As [`Self::beside`], for a small text file.
    pub fn text_beside<T>(
        &self,
        extension: &str,
        parse: impl FnOnce(&str) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let parse_unless_blank = |file: OpenFile| match text::read_from(file.cursor())?.trim() {
            "" => Ok(None),
            text => parse(text),
        };
        Ok(self.beside(extension, parse_unless_blank)?.flatten())
    }

    fn neighbour(&self, name: &Path) -> Result<Option<OpenFile>> {
        match &self.zip {
            Some(zip) => zip.unpack(name),
            None if name.is_file() => {
                Ok(Some(OpenFile::new(File::open(name)?)?.holding(self.holding, name)))
            }
            None => Ok(None),
        }
    }
}

/// A file that any thread can read at any place.
#[derive(Clone, Debug)]
pub(super) struct OpenFile {
    handle: Handle,
    pub length: u64,
}

#[derive(Clone, Debug)]
enum Handle {
    Descriptor(Arc<File>),
    Name(Arc<Path>),
}

impl OpenFile {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), handle: Handle::Descriptor(Arc::new(file)) })
    }

    fn holding(self, holding: Holding, path: &Path) -> Self {
        match holding {
            Holding::Descriptor => self,
            Holding::Name => Self { handle: Handle::Name(path.into()), ..self },
        }
    }

    /// A reader of its own, from the first byte on.
    pub fn cursor(&self) -> SizeCursor<Self> {
        SizeCursor::new(self.clone())
    }

    pub fn fill(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        ReadAt::read_exact_at(self, offset, bytes)
    }
}

impl ReadAt for OpenFile {
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<usize> {
        match &self.handle {
            Handle::Descriptor(file) => file.read_at(offset, bytes),
            Handle::Name(path) => File::open(path)?.read_at(offset, bytes),
        }
    }
}

impl Size for OpenFile {
    fn size(&self) -> io::Result<Option<u64>> {
        Ok(Some(self.length))
    }
}

impl TiffSource for OpenFile {
    fn len(&self) -> u64 {
        self.length
    }

    fn read_exact_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, TiffError> {
        if offset.saturating_add(length as u64) > self.length {
            let (length, data_len) = (length as u64, self.length);
            return Err(TiffError::OffsetOutOfBounds { offset, length, data_len });
        }
        let mut bytes = vec![0; length];
        self.fill(offset, &mut bytes).map_err(|error| TiffError::Io(error, "reading".into()))?;
        Ok(bytes)
    }
}
