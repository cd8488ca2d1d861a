use std::any::Any;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};

use crate::bands::{Bands, band_rows};
use crate::error::{Error, ErrorKind, Result, room_for};
use crate::formats::{self, Header, checked_shape};
use crate::ground::{Georeference, Ground, Mirror, Reference, Steps, Transform};
use crate::height::Height;
use crate::options::Options;
use crate::values::Values;

/// A grid of heights that lies somewhere: a digital elevation model.
///
/// Any window can be read, in any order and from any thread. Clones share the open file.
#[derive(Clone)]
pub struct Dem {
    path: PathBuf,
    heights: Heights,
    ground: Arc<Ground>,
}

#[derive(Clone)]
enum Heights {
    File(Arc<Values>, Mirror),
    Single(Arc<Array2<f32>>),
    Double(Arc<Array2<f64>>),
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// Counted from the map's top.
    pub rows: Range<usize>,
    /// Counted from the map's left.
    pub columns: Range<usize>,
}

impl Window {
    /// Its rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.columns.len())
    }
}

impl Dem {
    /// Opens a file, whose extension names its format, and those that belong to it.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or does not say enough to be measured truly. [`Self::open_with`] can
    /// supply what it lacks.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Options::default())
    }

    /// [`Self::open`], with what the caller knows better than the file.
    ///
    /// # Errors
    ///
    /// As [`Self::open`], or if an option does not fit the file.
    pub fn open_with(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_file(path, options).map_err(|kind| Error::new(path, kind))
    }

    /// Heights in memory, on flat ground, with cells of this width and height in the heights' unit.
    ///
    /// # Errors
    ///
    /// If the grid is empty or has over 2²² cells on a side, or a size is outside 1e-12 to 1e12.
    pub fn from_heights(heights: Array2<f32>, cell_size: [f64; 2]) -> Result<Self, Error> {
        let path = PathBuf::from("the heights");
        let ground =
            checked_shape(heights.nrows() as u64, heights.ncols() as u64).and_then(|shape| {
                let transform =
                    Transform::new([0.0; 2], [cell_size[0], 0.0], [0.0, -cell_size[1]])?;
                let options = Options { cell_size: Some(cell_size), ..Options::default() };
                Ground::new(shape, Some(transform), Reference::default(), options, || {
                    Ok(Steps::default())
                })
            });
        let ground = Arc::new(ground.map_err(|kind| Error::new(&path, kind))?);
        Ok(Self { path, heights: Heights::Single(Arc::new(heights)), ground })
    }

    fn from_file(path: &Path, options: Options) -> Result<Self> {
        let Header { reader, mask, transform, reference, band } = formats::open(path, options)?;
        let shape = reader.shape();
        let mut reference = reference.unwrap_or_default();
        reference.vertical.unit = band.unit.or(reference.vertical.unit);
        let upward = if reference.vertical.is_depth { -1.0 } else { 1.0 };
        let meaning = [band.scale.unwrap_or(1.0), band.offset.unwrap_or(0.0)].map(|x| upward * x);
        let values = Values::new(reader, mask, meaning, band.nodata, options.nodata);
        let ground = Ground::new(shape, transform, reference, options, || Steps::survey(&values))?;
        let heights = Heights::File(Arc::new(values), ground.georeference().mirror());
        Ok(Self { path: path.to_owned(), heights, ground: Arc::new(ground) })
    }

    /// The file, as the caller named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The rows and the columns.
    pub fn shape(&self) -> (usize, usize) {
        self.ground.shape()
    }

    /// Where the cells lie, and how large they are.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// What puts a result in the same place.
    pub fn georeference(&self) -> &Georeference {
        self.ground.georeference()
    }

    /// Whether `f32` would lose some of the heights' digits.
    pub fn needs_f64(&self) -> bool {
        match &self.heights {
            Heights::File(values, _) => values.needs_f64(),
            Heights::Single(_) => false,
            Heights::Double(_) => true,
        }
    }

    /// Every height.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or there is too little memory.
    pub fn heights<H: Height>(&self) -> Result<Array2<H>, Error> {
        let (rows, columns) = self.shape();
        self.window(&Window { rows: 0..rows, columns: 0..columns })
    }

    /// The heights in a window.
    ///
    /// # Errors
    ///
    /// As [`Self::heights`], or if the window is not inside the grid.
    pub fn window<H: Height>(&self, window: &Window) -> Result<Array2<H>, Error> {
        self.require_inside(window, window.shape())?;
        let (rows, columns) = window.shape();
        // Asked for twice, since only a zeroed allocation leaves its pages to the reading threads.
        drop(room_for::<H>(rows * columns).map_err(|kind| self.error(kind))?);
        let cells = vec![H::from_f64(0.0); rows * columns];
        let mut out = Array2::from_shape_vec((rows, columns), cells).expect("the count fits");
        self.window_into(window, out.view_mut())?;
        Ok(out)
    }

    /// [`Self::window`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// As [`Self::window`], or if `out` has another shape.
    pub fn window_into<H: Height>(
        &self,
        window: &Window,
        mut out: ArrayViewMut2<'_, H>,
    ) -> Result<(), Error> {
        self.require_inside(window, out.dim())?;
        let part = s![window.rows.clone(), window.columns.clone()];
        match &self.heights {
            _ if out.is_empty() => {}
            Heights::Single(grid) => convert(grid.slice(part), out),
            Heights::Double(grid) => convert(grid.slice(part), out),
            Heights::File(..) if out.row(0).as_slice().is_none() => {
                out.assign(&self.window(window)?)
            }
            Heights::File(values, mirror) => {
                read_upright(values, *mirror, window, out).map_err(|kind| self.error(kind))?;
            }
        }
        Ok(())
    }

    /// One pass from the top row to the bottom, in memory that follows the width alone.
    pub fn bands<H: Height>(&self) -> Bands<'_, H> {
        let least_rows = match &self.heights {
            Heights::File(values, _) => values.reader.least_rows(),
            _ => 1,
        };
        Bands::new(self, band_rows(self.shape().1).max(least_rows))
    }

    /// The same grid, decoded once and held in memory, for work that reads it several times.
    ///
    /// # Errors
    ///
    /// As [`Self::heights`].
    pub fn loaded(&self) -> Result<Self, Error> {
        let heights = match self.heights {
            Heights::File(..) if self.needs_f64() => Heights::Double(Arc::new(self.heights()?)),
            Heights::File(..) => Heights::Single(Arc::new(self.heights()?)),
            _ => self.heights.clone(),
        };
        Ok(Self { heights, ..self.clone() })
    }

    /// The heights, if they are held in memory as this type.
    pub fn in_memory<H: Height>(&self) -> Option<ArrayView2<'_, H>> {
        let grid: &dyn Any = match &self.heights {
            Heights::File(..) => return None,
            Heights::Single(grid) => &**grid,
            Heights::Double(grid) => &**grid,
        };
        grid.downcast_ref::<Array2<H>>().map(|grid| grid.view())
    }

    /// An error about this file.
    pub fn error(&self, kind: ErrorKind) -> Error {
        Error::new(&self.path, kind)
    }

    fn require_inside(&self, window: &Window, target: (usize, usize)) -> Result<(), Error> {
        let (shape, Window { rows, columns }) = (self.shape(), window);
        let fits = |range: &Range<usize>, count| range.start <= range.end && range.end <= count;
        let problem = if !fits(rows, shape.0) || !fits(columns, shape.1) {
            format!("rows {rows:?} and columns {columns:?} are not all among its {shape:?}")
        } else if target != window.shape() {
            format!("a window of {:?} cells cannot fill {target:?}", window.shape())
        } else {
            return Ok(());
        };
        Err(self.error(ErrorKind::OutsideGrid(problem)))
    }
}

impl std::fmt::Debug for Dem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dem").field("path", &self.path).field("ground", &self.ground).finish()
    }
}

fn convert<From: Height, To: Height>(from: ArrayView2<'_, From>, mut to: ArrayViewMut2<'_, To>) {
    to.zip_mut_with(&from, |to, &from| *to = To::from_f64(from.into()));
}

fn read_upright<H: Height>(
    values: &Values,
    mirror: Mirror,
    window: &Window,
    mut out: ArrayViewMut2<'_, H>,
) -> Result<()> {
    let (rows, columns) = values.reader.shape();
    let mut stored = window.clone();
    if mirror.rows {
        stored.rows = rows - window.rows.end..rows - window.rows.start;
        out.invert_axis(Axis(0));
    }
    if mirror.columns {
        stored.columns = columns - window.columns.end..columns - window.columns.start;
    }
    values.read(&stored, out.view_mut())?;
    if mirror.columns {
        for row in out.rows_mut() {
            row.into_slice().expect("a row's cells are adjacent").reverse();
        }
    }
    Ok(())
}
