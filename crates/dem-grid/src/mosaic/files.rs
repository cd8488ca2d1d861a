//! A mosaic of files that each say where they lie.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::pool::LEAST_CAPACITY;
use super::tile::{Content, Tile};
use super::{ALIGNED_CELLS, MAX_TILES, Mosaic};
use crate::error::{Error, ErrorKind, malformed};
use crate::formats::{self, BandNotes, Holding, checked_shape};
use crate::ground::{Mirror, Reference, Transform};
use crate::options::Options;
use crate::store::{Opened, Store};
use crate::text;
use crate::window::Window;

/// The share by which a cell size may be rounded: an arcsecond, written to twelve decimals, with room.
const SIZE_ROUNDING: f64 = 1e-8;
/// Far past any grid's limit, and far from overflow.
const FARTHEST_CELLS: f64 = 1e15;

/// A file that may be a tile.
struct Candidate {
    path: PathBuf,
    /// Whether it was found in a folder, and not named.
    was_found: bool,
}

/// What a tile's header says.
struct Placed {
    path: PathBuf,
    shape: (usize, usize),
    /// Counted from the map's top left.
    transform: Transform,
    mirror: Mirror,
    reference: Reference,
    needs_f64: bool,
    nodata: Vec<f32>,
    /// If it is worth keeping open.
    store: Option<Arc<Store>>,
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

impl Placed {
    /// Its first cell's `[row, column]` on the grid of another tile, if the two fit together.
    fn corner_on(&self, other: &Self, options: Options) -> Result<[i64; 2], Error> {
        let mismatch = |difference: String| {
            Error::new(&self.path, ErrorKind::Mismatch { other: other.path.clone(), difference })
        };
        let (rows, columns) = self.shape;
        let corners = [[0, 0], [rows, 0], [0, columns]].map(|corner| corner.map(|at| at as f64));
        let points = corners.map(|corner| self.transform.at(corner));
        if !self.reference.has_same_map(&other.reference, &points) {
            let [own, others] = [self, other].map(|tile| tile.reference.name());
            return Err(mismatch(format!("reference system ({own} and {others})")));
        }
        if options.height_unit.is_none() && !self.reference.has_same_height_unit(&other.reference) {
            return Err(mismatch("the unit of the heights".into()));
        }
        let found = points.map(|point| other.transform.locate(point));
        let drift = |corner: usize, axis: usize| {
            (found[corner][axis] - found[0][axis] - corners[corner][axis]).abs()
        };
        if ![drift(1, 0), drift(1, 1), drift(2, 0), drift(2, 1)]
            .iter()
            .all(|&cells| cells <= ALIGNED_CELLS)
        {
            let [own, others] = [self, other].map(|tile| tile.transform.steps());
            return Err(mismatch(format!(
                "cell size or rotation ({} x {} and {} x {})",
                own[0], own[1], others[0], others[1]
            )));
        }
        let [down, across] = found[0].map(|at| (at - at.round()).abs());
        // A tile's distance multiplies the rounding of the other's cell size.
        let allowed = found[0].map(|at| ALIGNED_CELLS + SIZE_ROUNDING * at.abs());
        if !(down <= allowed[0] && across <= allowed[1]) {
            return Err(mismatch(format!("alignment (by {:.2} of a cell)", down.max(across))));
        }
        Ok(found[0].map(|at| at.round().clamp(-FARTHEST_CELLS, FARTHEST_CELLS) as i64))
    }
}

fn assemble(mut placed: Vec<Placed>, options: Options) -> Result<Opened, Error> {
    let corners = placed.iter().map(|tile| tile.corner_on(&placed[0], options));
    let corners = corners.collect::<Result<Vec<_>, _>>()?;
    let indices = || 0..placed.len();
    let least = |key: &dyn Fn(usize) -> [i64; 2]| indices().min_by_key(|&i| key(i)).unwrap_or(0);
    let topmost = least(&|index| corners[index]);
    let leftmost = least(&|index| [corners[index][1], corners[index][0]]);
    let origin = [corners[topmost][0], corners[leftmost][1]];
    let starts: Vec<[u64; 2]> = corners
        .iter()
        .map(|corner| [0, 1].map(|axis| corner[axis].abs_diff(origin[axis])))
        .collect();
    let rows = indices().map(|index| starts[index][0] + placed[index].shape.0 as u64).max();
    let columns = indices().map(|index| starts[index][1] + placed[index].shape.1 as u64).max();
    let shape = checked_shape(rows.unwrap_or(0), columns.unwrap_or(0)).map_err(|_| {
        let claim = "the tiles lie too many cells apart".into();
        Error::new(&placed[0].path, ErrorKind::TooLarge { claim, limit: formats::MAX_SIDE })
    })?;

    // One tile gives the place, so that it does not depend on their order.
    let anchor = placed[topmost].transform;
    let transform = Transform { corner: anchor.at([0.0, -(starts[topmost][1] as f64)]), ..anchor };
    let reference = std::mem::take(&mut placed[topmost].reference);
    let needs_f64 = placed.iter().any(|tile| tile.needs_f64);
    let nodata = placed.iter().flat_map(|tile| tile.nodata.clone()).collect();
    let stores: Vec<_> = placed.iter().map(|tile| tile.store.clone()).collect();
    let tile = |(tile, start): (Placed, [u64; 2])| Tile {
        path: tile.path,
        cells: Window::whole(tile.shape).moved([0; 2], start.map(|at| at as usize)),
        corner_in_file: [0; 2],
        mirror: tile.mirror,
        content: match tile.store {
            Some(store) if matches!(*store, Store::Mosaic(_)) => Content::Mosaic(store),
            _ => Content::File(options, BandNotes::default()),
        },
    };
    let mosaic =
        Mosaic::new(shape, placed.into_iter().zip(starts).map(tile).collect(), needs_f64, nodata);
    for (index, store) in stores.into_iter().enumerate() {
        store.into_iter().for_each(|store| mosaic.pool.keep(index, store));
    }
    Ok(Opened {
        store: Store::Mosaic(mosaic),
        transform: Some(transform),
        reference,
        is_derived: false,
    })
}
