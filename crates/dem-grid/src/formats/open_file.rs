//! A file that any thread can read at any place.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use positioned_io::{ReadAt, Size, SizeCursor};
use tiff_reader::TiffError;
use tiff_reader::source::TiffSource;

/// What is kept of a file between reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holding {
    Descriptor,
    /// So that there may be more tiles than a process may have files open.
    Name,
}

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

    pub fn holding(self, holding: Holding, path: &Path) -> Self {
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
            let length = length as u64;
            let data_len = self.length;
            return Err(TiffError::OffsetOutOfBounds { offset, length, data_len });
        }
        let mut bytes = vec![0; length];
        self.fill(offset, &mut bytes).map_err(|error| TiffError::Io(error, "reading".into()))?;
        Ok(bytes)
    }
}
