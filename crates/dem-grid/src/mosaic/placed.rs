//! Tiles that each say where they lie, fitted onto one grid.

use std::path::PathBuf;
use std::sync::Arc;

use super::tile::{Content, Tile};
use super::{ALIGNED_CELLS, Mosaic};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::{BandNotes, MAX_SIDE, checked_shape};
use crate::ground::{Mirror, Reference, Transform};
use crate::options::Options;
use crate::store::{Opened, Store};
use crate::window::Window;

/// The share by which a cell size may be rounded: an arcsecond, written to twelve decimals, with room.
const SIZE_ROUNDING: f64 = 1e-8;
/// Far past any grid's limit, and far from overflow.
const FARTHEST_CELLS: f64 = 1e15;

/// What a tile's header says.
pub(super) struct Placed {
    pub path: PathBuf,
    pub shape: (usize, usize),
    /// Counted from the map's top left.
    pub transform: Transform,
    pub mirror: Mirror,
    pub reference: Reference,
    pub needs_f64: bool,
    pub nodata: Vec<f32>,
    /// If it is worth keeping open.
    pub store: Option<Arc<Store>>,
}

/// Of at least one tile.
pub(super) fn assemble(mut placed: Vec<Placed>, options: Options) -> Result<Opened, Error> {
    let corners = corners(&placed, options)?;
    let mut rows = 0;
    let mut columns = 0;
    for (tile, [row, column]) in placed.iter().zip(&corners) {
        rows = rows.max(row + tile.shape.0 as u64);
        columns = columns.max(column + tile.shape.1 as u64);
    }
    let shape = checked_shape(rows, columns).map_err(|_| {
        let claim = "the tiles lie too many cells apart".into();
        Error::new(&placed[0].path, ErrorKind::TooLarge { claim, limit: MAX_SIDE })
    })?;

    // The first tile of the top row gives the place, so that it does not depend on their order.
    let anchor = (0..placed.len()).min_by_key(|&index| corners[index]).unwrap_or(0);
    let [_, anchor_column] = corners[anchor];
    let corner = placed[anchor].transform.at([0.0, -(anchor_column as f64)]);
    let transform = Transform { corner, ..placed[anchor].transform };
    let reference = std::mem::take(&mut placed[anchor].reference);

    let needs_f64 = placed.iter().any(|tile| tile.needs_f64);
    let nodata = placed.iter().flat_map(|tile| tile.nodata.clone()).collect();
    let tiles = placed.iter().zip(corners).map(|(tile, corner)| tile.at(corner, options));
    let mosaic = Mosaic::new(shape, tiles.collect(), needs_f64, nodata);
    for (index, tile) in placed.into_iter().enumerate() {
        if let Some(store) = tile.store {
            mosaic.pool.keep(index, store);
        }
    }
    let store = Store::Mosaic(mosaic);
    Ok(Opened { store, transform: Some(transform), reference, is_derived: false })
}

/// The `[row, column]` of each tile's first cell, in the least grid that holds them all.
fn corners(placed: &[Placed], options: Options) -> Result<Vec<[u64; 2]>, Error> {
    let on_first = |tile: &Placed| {
        tile.corner_on(&placed[0], options).map_err(|difference| {
            let other = placed[0].path.clone();
            Error::new(&tile.path, ErrorKind::Mismatch { other, difference })
        })
    };
    let corners = placed.iter().map(on_first).collect::<Result<Vec<_>, _>>()?;
    let top = corners.iter().map(|&[row, _]| row).min().unwrap_or(0);
    let left = corners.iter().map(|&[_, column]| column).min().unwrap_or(0);
    Ok(corners.iter().map(|[row, column]| [row.abs_diff(top), column.abs_diff(left)]).collect())
}

impl Placed {
    /// Its first cell's `[row, column]` on the grid of another tile, or what the two differ in.
    fn corner_on(&self, other: &Self, options: Options) -> Result<[i64; 2], String> {
        let rows = self.shape.0 as f64;
        let columns = self.shape.1 as f64;
        let points =
            [[0.0, 0.0], [rows, 0.0], [0.0, columns]].map(|corner| self.transform.at(corner));
        if !self.reference.has_same_map(&other.reference, &points) {
            let [own, others] = [self, other].map(|tile| tile.reference.name());
            return Err(format!("reference system ({own} and {others})"));
        }
        if options.height_unit.is_none() && !self.reference.has_same_height_unit(&other.reference) {
            return Err("the unit of the heights".into());
        }

        let [top_left, bottom_left, top_right] = points.map(|point| other.transform.locate(point));
        let [top, left] = top_left;
        let drifts = [
            bottom_left[0] - top - rows,
            bottom_left[1] - left,
            top_right[0] - top,
            top_right[1] - left - columns,
        ];
        if !drifts.iter().all(|cells| cells.abs() <= ALIGNED_CELLS) {
            let [width, height] = self.transform.steps();
            let [other_width, other_height] = other.transform.steps();
            return Err(format!(
                "cell size or rotation ({width} x {height} and {other_width} x {other_height})"
            ));
        }

        let off_grid = |cells: f64| (cells - cells.round()).abs();
        // A tile's distance multiplies the rounding of the other's cell size.
        let is_aligned =
            |cells: f64| off_grid(cells) <= ALIGNED_CELLS + SIZE_ROUNDING * cells.abs();
        if !(is_aligned(top) && is_aligned(left)) {
            return Err(format!(
                "alignment (by {:.2} of a cell)",
                off_grid(top).max(off_grid(left))
            ));
        }
        Ok(top_left.map(|cells| cells.round().clamp(-FARTHEST_CELLS, FARTHEST_CELLS) as i64))
    }

    fn at(&self, corner: [u64; 2], options: Options) -> Tile {
        let content = match &self.store {
            Some(store) if matches!(**store, Store::Mosaic(_)) => Content::Mosaic(store.clone()),
            _ => Content::File { options, notes: BandNotes::default(), unit: None },
        };
        Tile {
            path: self.path.clone(),
            cells: Window::whole(self.shape).moved([0; 2], corner.map(|cells| cells as usize)),
            corner_in_file: [0; 2],
            mirror: self.mirror,
            content,
        }
    }
}
