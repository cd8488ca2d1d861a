use std::path::{Path, PathBuf};
use std::sync::Arc;

use ndarray::ArrayViewMut2;

use crate::error::{ErrorKind, Result};
use crate::formats::{self, BandNotes, Holding};
use crate::ground::{Mirror, Reference, Unit};
use crate::height::Height;
use crate::options::Options;
use crate::store::{Opened, Store};
use crate::window::Window;

/// One file's part in a mosaic.
pub(super) struct Tile {
    pub path: PathBuf,
    /// In the mosaic.
    pub cells: Window,
    /// The `[row, column]` in the file, once it is mirrored, of the first of those cells.
    pub corner_in_file: [usize; 2],
    pub mirror: Mirror,
    pub content: Content,
}

pub(super) enum Content {
    /// It is opened when it is needed.
    File {
        options: Options,
        /// These override its own.
        notes: BandNotes,
        /// The one that it must have, if that has not been checked yet.
        unit: Option<Arc<HeightUnit>>,
    },
    /// A mosaic of its own.
    Mosaic(Arc<Store>),
}

/// The unit of one tile's heights, which the other tiles must share.
pub(super) struct HeightUnit {
    tile: PathBuf,
    reference: Reference,
}

impl HeightUnit {
    pub fn of(tile: &Path, reference: Reference) -> Self {
        Self { tile: tile.to_owned(), reference }
    }

    pub fn declared(&self) -> Option<Result<Unit, String>> {
        self.reference.vertical.unit.clone()
    }

    pub fn require_in(&self, other: &Reference) -> Result<()> {
        // Two tiles that declare none take the mosaic's, whatever their own grids are in.
        if self.declared() == other.vertical.unit || self.reference.has_same_height_unit(other) {
            return Ok(());
        }
        let difference = "the unit of the heights".into();
        Err(ErrorKind::Mismatch { other: self.tile.clone(), difference })
    }
}

impl Tile {
    pub fn open(&self) -> Result<Arc<Store>> {
        match &self.content {
            Content::File { options, notes, unit } => {
                let opened = Opened::file(&self.path, *options, Holding::Name, notes.clone())?;
                if let Some(unit) = unit {
                    unit.require_in(&opened.reference)?;
                }
                Ok(Arc::new(opened.store))
            }
            Content::Mosaic(store) => Ok(store.clone()),
        }
    }

    /// `part` is in the mosaic. What the file turns out not to have is missing, as it is to GDAL.
    pub fn read<H: Height>(
        &self,
        store: &Store,
        part: &Window,
        mut out: ArrayViewMut2<'_, H>,
    ) -> Result<()> {
        let wanted = part.moved(self.cells.corner(), self.corner_in_file);
        let present = wanted.overlap(&Window::whole(store.shape()));
        if present.as_ref() != Some(&wanted) {
            out.fill(H::MISSING);
        }
        let Some(present) = present else { return Ok(()) };
        store.read(self.mirror, &present, out.slice_mut(present.slice_of(&wanted)))
    }

    pub fn may_hold_descriptor(&self) -> bool {
        formats::may_spool(&self.path)
    }

    pub fn files(&self) -> Vec<&Path> {
        let mut files = vec![&*self.path];
        if let Content::Mosaic(store) = &self.content
            && let Store::Mosaic(mosaic) = &**store
        {
            files.extend(mosaic.files());
        }
        files
    }
}
