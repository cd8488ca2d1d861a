use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::cli::failure::{Failure, FileError, InFile};

/// A file that takes its name only once it is whole. Dropped before that, it is removed.
#[derive(Debug)]
pub struct Staged {
    /// As the user named it.
    pub path: PathBuf,
    target: PathBuf,
    partial: NamedTempFile,
}

impl Staged {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        // Writing through a symbolic link replaces the file that it points to.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let partial = create_beside(&target).in_file(path)?;
        Ok(Self { path: path.to_owned(), target, partial })
    }

    pub fn writer(&self) -> Result<BufWriter<File>, Failure> {
        Ok(BufWriter::new(self.partial.as_file().try_clone().in_file(&self.path)?))
    }

    /// Writes the whole file and gives it its name.
    pub fn write_with(
        self,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<(), FileError>,
    ) -> Result<(), Failure> {
        let mut writer = self.writer()?;
        write(&mut writer).and_then(|()| Ok(writer.flush()?)).in_file(&self.path)?;
        self.commit()
    }

    pub fn write_text(self, text: &str) -> Result<(), Failure> {
        self.write_with(|file| Ok(file.write_all(text.as_bytes())?))
    }

    pub fn commit(self) -> Result<(), Failure> {
        self.partial.persist(&self.target).map(drop).map_err(|e| e.error).in_file(&self.path)
    }
}

fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    let earlier = target.metadata().ok();
    if earlier.as_ref().is_some_and(|file| !file.is_file() || file.permissions().readonly()) {
        return Err(io::Error::other("cannot write: it is read-only or not a regular file"));
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    let partial =
        tempfile::Builder::new().prefix("gloaming-").suffix(".partial").make_in(folder, create);
    let partial =
        partial.map_err(|e| io::Error::other(format!("cannot write there: {}", e.kind())))?;
    if let Some(earlier) = earlier {
        partial.as_file().set_permissions(earlier.permissions())?;
    }
    Ok(partial)
}
