//! Heights on disk, in one file or in a mosaic of them, in the order in which they are stored.

use std::path::Path;

use ndarray::{ArrayViewMut2, Axis};

use crate::error::Result;
use crate::formats::{self, BandNotes, Header, Holding};
use crate::ground::{Mirror, Reference, Transform};
use crate::height::Height;
use crate::mosaic::{Mosaic, vrt};
use crate::options::Options;
use crate::values::Values;
use crate::window::Window;

pub(crate) enum Store {
    File(Values),
    Mosaic(Mosaic),
}

/// A store, and what its files say about it.
pub(crate) struct Opened {
    pub store: Store,
    pub transform: Option<Transform>,
    pub reference: Reference,
    /// Whether it is marked as made from heights, as a hillshade is.
    pub is_derived: bool,
}

impl Opened {
    /// A file of any format, a `.vrt` included.
    pub fn new(path: &Path, options: Options, holding: Holding) -> Result<Self> {
        if vrt::is_named(path) {
            vrt::open(path, options)
        } else {
            Self::file(path, options, holding, BandNotes::default())
        }
    }

    /// `notes` override the file's own.
    pub fn file(path: &Path, options: Options, holding: Holding, notes: BandNotes) -> Result<Self> {
        let Header { reader, mask, transform, reference, band, is_derived } =
            formats::open(path, options, holding)?;
        let band = if options.encoding.is_some() { band } else { notes.or(band) };
        let mut reference = reference.unwrap_or_default();
        reference.vertical.unit = band.unit.clone().or(reference.vertical.unit);
        let is_depth = band.is_depth.unwrap_or(reference.vertical.is_depth);
        let values = Values::new(reader, mask, &band, is_depth, options.nodata);
        Ok(Self { store: Store::File(values), transform, reference, is_derived })
    }
}

impl Store {
    pub fn shape(&self) -> (usize, usize) {
        match self {
            Self::File(values) => values.reader.shape(),
            Self::Mosaic(mosaic) => mosaic.shape,
        }
    }

    pub fn needs_f64(&self) -> bool {
        match self {
            Self::File(values) => values.needs_f64(),
            Self::Mosaic(mosaic) => mosaic.needs_f64,
        }
    }

    /// The stored values that are declared to mean a missing height.
    pub fn nodata(&self) -> Vec<f32> {
        match self {
            Self::File(values) => values.nodata.clone(),
            Self::Mosaic(mosaic) => mosaic.nodata.clone(),
        }
    }

    /// The fewest rows that are worth a read of their own.
    pub fn least_rows(&self) -> usize {
        match self {
            Self::File(values) => values.reader.least_rows(),
            Self::Mosaic(mosaic) => mosaic.least_rows,
        }
    }

    /// The rows and columns that are decoded together.
    pub fn block_shape(&self) -> (usize, usize) {
        match self {
            Self::File(values) => values.reader.block_shape(),
            Self::Mosaic(mosaic) => mosaic.block_shape().unwrap_or((1, 1)),
        }
    }

    /// Fills `out`, the cells of whose rows must be adjacent. `window` is in the grid as mirrored.
    pub fn read<H: Height>(
        &self,
        mirror: Mirror,
        window: &Window,
        mut out: ArrayViewMut2<'_, H>,
    ) -> Result<()> {
        let stored = mirror.window(window, self.shape());
        if mirror.rows {
            out.invert_axis(Axis(0));
        }
        match self {
            Self::File(values) => values.read(&stored, out.view_mut())?,
            Self::Mosaic(mosaic) => mosaic.read(&stored, out.view_mut())?,
        }
        if mirror.columns {
            for row in out.rows_mut() {
                row.into_slice().expect("a row's cells are adjacent").reverse();
            }
        }
        Ok(())
    }
}
