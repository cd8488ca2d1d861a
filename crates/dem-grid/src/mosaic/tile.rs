use std::path::{Path, PathBuf};
use std::sync::Arc;

use ndarray::ArrayViewMut2;

use crate::error::Result;
use crate::formats::{self, BandNotes, Holding};
use crate::ground::Mirror;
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
    /// It is opened when it is needed, with notes that override its own.
    File(Options, BandNotes),
    /// A mosaic of its own.
    Mosaic(Arc<Store>),
}

impl Tile {
    pub fn open(&self) -> Result<Arc<Store>> {
        match &self.content {
            Content::File(options, notes) => {
                let opened = Opened::file(&self.path, *options, Holding::Name, notes.clone())?;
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
