//! A file and its neighbours, in a folder or in an archive.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::archive::{self, Zip};
use super::open_file::{Holding, OpenFile};
use crate::error::{ErrorKind, Result, malformed};
use crate::text;

pub(super) struct Input {
    /// What it is called once it is unpacked.
    pub name: PathBuf,
    pub file: OpenFile,
    holding: Holding,
    zip: Option<Zip>,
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
