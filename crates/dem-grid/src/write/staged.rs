use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::partials::{Partial, cannot_write};
use super::{Sink, sidecars};
use crate::error::{Error, ErrorKind, Result};

/// A file that takes its name only once it is whole. Dropped before that, it is removed.
#[derive(Debug)]
pub struct Staged {
    /// As the caller named it.
    path: PathBuf,
    pub(super) sink: Sink,
    partial: Partial,
}

/// A file that is whole, and waits for its name. Dropped, it is removed.
#[derive(Debug)]
#[must_use = "the file is removed unless it is committed"]
pub struct Finished {
    path: PathBuf,
    partial: Partial,
    /// The new files that describe it.
    sidecars: Vec<Finished>,
}

impl Staged {
    /// Starts a file. Through a symbolic link, the file that it points to will be replaced.
    ///
    /// # Errors
    ///
    /// If it could not be written or replaced, or is already being written.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::beside(path).map_err(|kind| Error::new(path, kind))
    }

    /// As the caller named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fills the file in any format.
    ///
    /// # Errors
    ///
    /// If `encode` fails, or any write did, whether or not `encode` noticed.
    pub fn write_with(
        mut self,
        encode: impl FnOnce(&mut Sink) -> Result<(), Box<dyn std::error::Error + Send + Sync>>,
    ) -> Result<Finished, Error> {
        let encoded = encode(&mut self.sink);
        self.finish(encoded.map_err(ErrorKind::Format))
    }

    /// Fills the file with text.
    ///
    /// # Errors
    ///
    /// If a write fails.
    pub fn write_text(self, text: &str) -> Result<Finished, Error> {
        self.write_with(|sink| Ok(sink.write_all(text.as_bytes())?))
    }

    pub(super) fn folder(&self) -> &Path {
        self.partial.target().parent().unwrap_or(self.partial.target())
    }

    /// The one way to a [`Finished`].
    pub(super) fn finish(mut self, encoded: Result<()>) -> Result<Finished, Error> {
        match self.sink.flush().map_err(ErrorKind::Io).and(encoded) {
            Ok(()) => Ok(Finished { path: self.path, partial: self.partial, sidecars: Vec::new() }),
            Err(kind) => Err(Error::new(&self.path, kind)),
        }
    }

    fn beside(path: &Path) -> Result<Self> {
        let target =
            path.canonicalize().or_else(|_| in_canonical_folder(path)).map_err(cannot_write)?;
        let earlier = target.metadata().ok();
        if earlier.as_ref().is_some_and(|file| !file.is_file() || file.permissions().readonly()) {
            return Err(
                io::Error::other("cannot write: it is read-only or not a regular file").into()
            );
        }
        let (partial, file) = Partial::create(&target)?;
        if let Some(earlier) = earlier {
            file.set_permissions(earlier.permissions())?;
        }
        Ok(Self { path: path.to_owned(), sink: Sink::new(file), partial })
    }
}

impl Finished {
    /// Gives the file its name, and removes the overviews, masks and notes that lie beside that name,
    /// since viewers would show them in place of the new file.
    ///
    /// # Errors
    ///
    /// If it cannot be renamed, or such a sidecar cannot be removed.
    pub fn commit(self) -> Result<(), Error> {
        let target = self.partial.target();
        let is_replacing = target.exists();
        self.rename()?;
        for path in [&self.path, target] {
            sidecars::remove(path, is_replacing)?;
        }
        self.sidecars.iter().try_for_each(Self::rename)
    }

    pub(super) fn with_sidecars(self, sidecars: Vec<Self>) -> Self {
        Self { sidecars, ..self }
    }

    fn rename(&self) -> Result<(), Error> {
        self.partial.rename().map_err(|error| Error::new(&self.path, error))
    }
}

fn in_canonical_folder(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let (folder, name) =
        absolute.parent().zip(absolute.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(folder.canonicalize()?.join(name))
}
