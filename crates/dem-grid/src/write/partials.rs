//! The files that are being written, listed so that a process can remove them as it is stopped.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{ErrorKind, Result};

/// `None` once they have been abandoned.
static UNFINISHED: Mutex<Option<Vec<Names>>> = Mutex::new(Some(Vec::new()));

#[derive(Clone, Debug, PartialEq)]
struct Names {
    partial: PathBuf,
    target: PathBuf,
}

/// A file beside its target, which is removed unless it is renamed.
#[derive(Debug)]
pub(super) struct Partial(Names);

/// Removes every unfinished file of this process, and lets no more be made or renamed.
///
/// This is for a program that is about to die without unwinding, as on Ctrl-C.
pub fn abandon_all() {
    for names in unfinished().take().into_iter().flatten() {
        let _ = std::fs::remove_file(names.partial);
    }
}

impl Partial {
    /// `target` must be canonical.
    pub fn create(target: &Path) -> Result<(Self, File)> {
        let mut unfinished = unfinished();
        let unfinished = unfinished.as_mut().ok_or_else(abandoned)?;
        if unfinished.iter().any(|names| names.target == target) {
            return Err(ErrorKind::SameName);
        }
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let mut builder = tempfile::Builder::new();
        let builder = builder.prefix("gloaming-").suffix(".partial").disable_cleanup(true);
        let made =
            builder.make_in(target.parent().unwrap_or(target), create).map_err(cannot_write)?;
        let names = Names { partial: made.path().to_owned(), target: target.to_owned() };
        unfinished.push(names.clone());
        Ok((Self(names), made.into_file()))
    }

    pub fn target(&self) -> &Path {
        &self.0.target
    }

    pub fn rename(&self) -> io::Result<()> {
        let mut unfinished = unfinished();
        let unfinished = unfinished.as_mut().ok_or_else(abandoned)?;
        std::fs::rename(&self.0.partial, &self.0.target)?;
        unfinished.retain(|names| *names != self.0);
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        if let Some(unfinished) = unfinished().as_mut().filter(|all| all.contains(&self.0)) {
            let _ = std::fs::remove_file(&self.0.partial);
            unfinished.retain(|names| *names != self.0);
        }
    }
}

/// Without the name of the partial file, which the user never chose.
pub(super) fn cannot_write(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write there: {}", error.kind()))
}

fn abandoned() -> io::Error {
    io::Error::other("the program is stopping")
}

fn unfinished() -> MutexGuard<'static, Option<Vec<Names>>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}
