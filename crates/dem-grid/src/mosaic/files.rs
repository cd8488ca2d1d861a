//! Which of some files and folders are tiles.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::MAX_TILES;
use super::placed::{Placed, assemble};
use super::pool::LEAST_CAPACITY;
use crate::error::{Error, ErrorKind, malformed};
use crate::formats::{self, Holding};
use crate::options::Options;
use crate::store::{Opened, Store};
use crate::text;

/// A file that may be a tile.
struct Candidate {
    path: PathBuf,
    /// Whether it was found in a folder, and not named.
    was_found: bool,
}

/// Of files and folders, of which there is at least one.
pub(crate) fn open(paths: &[&Path], options: Options) -> Result<Opened, Error> {
    let mut candidates = Vec::new();
    for &path in paths {
        if path.is_dir() {
            let found = in_folder(path).map_err(|kind| Error::new(path, kind))?;
            candidates.extend(found.into_iter().map(|path| Candidate { path, was_found: true }));
        } else {
            candidates.push(Candidate { path: path.to_owned(), was_found: false });
        }
    }
    if candidates.len() as u64 > MAX_TILES {
        let claim = format!("there are {} tiles", candidates.len());
        return Err(Error::new(paths[0], ErrorKind::TooLarge { claim, limit: MAX_TILES }));
    }
    let keeps_open = candidates.len() <= LEAST_CAPACITY;
    let place = |candidate: &Candidate| {
        candidate.place(options, keeps_open).map_err(|kind| Error::new(&candidate.path, kind))
    };
    let placed: Vec<_> = candidates.par_iter().map(place).collect();
    let placed = placed.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?;
    if placed.is_empty() {
        let problem = "there is no elevation file here that says where it lies";
        return Err(Error::new(paths[0], ErrorKind::Malformed(problem.into())));
    }
    assemble(placed, options)
}

/// In the order of their names. Subfolders often hold masks on the same grid, and are left alone.
fn in_folder(folder: &Path) -> Result<Vec<PathBuf>, ErrorKind> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if formats::may_hold_heights(&path) && !path.is_dir() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

impl Candidate {
    /// `None` if it is no tile: a result, or a preview or a note that lies among the tiles.
    fn place(&self, options: Options, keeps_open: bool) -> Result<Option<Placed>, ErrorKind> {
        let extension = text::extension(&self.path);
        let may_be_stray = self.was_found && ["png", "npy", "txt"].contains(&&*extension);
        if self.was_found && extension == "txt" && !formats::has_grid_header(&self.path)? {
            return Ok(None);
        }
        let opened = match Opened::new(&self.path, options, Holding::Name) {
            Err(_) if formats::is_derived(&self.path) => return Ok(None),
            opened => opened?,
        };
        let Opened { store, transform, reference, is_derived } = opened;
        let transform = match transform {
            _ if is_derived => return Ok(None),
            None if may_be_stray => return Ok(None),
            None => return malformed("it does not say where it lies, so it cannot be a tile"),
            Some(transform) => transform,
        };
        let is_kept = keeps_open || matches!(store, Store::Mosaic(_));
        Ok(Some(Placed {
            path: self.path.clone(),
            shape: store.shape(),
            transform: transform.upright(store.shape()),
            mirror: transform.mirror(),
            reference,
            needs_f64: store.needs_f64(),
            nodata: store.nodata(),
            store: is_kept.then(|| Arc::new(store)),
        }))
    }
}
