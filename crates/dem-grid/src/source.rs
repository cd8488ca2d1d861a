use std::any::Any;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ndarray::{Array2, ArrayView2, ArrayViewMut2, s};

use crate::error::{Error, ErrorKind, Result, room_for};
use crate::formats::{Holding, checked_shape};
use crate::ground::{Georeference, Ground, Mirror, Overrides, Reference, Steps, Transform};
use crate::height::Height;
use crate::mosaic;
use crate::options::Options;
use crate::store::{Opened, Store};
use crate::window::Window;

/// A grid of heights that lies somewhere: a digital elevation model.
///
/// Any window can be read, in any order and from any thread. Clones share the open file.
#[derive(Clone)]
pub struct Dem {
    origin: Arc<Origin>,
    heights: Heights,
    ground: Arc<Ground>,
}

/// What is remembered of the files, even once the heights are in memory.
struct Origin {
    path: PathBuf,
    tiles: Vec<PathBuf>,
    nodata: Vec<f32>,
}

#[derive(Clone)]
enum Heights {
    Stored(Arc<Store>, Mirror),
    Single(Arc<Array2<f32>>),
    Double(Arc<Array2<f64>>),
}

impl Origin {
    fn of(path: &Path, store: &Store) -> Self {
        let tiles = match store {
            Store::File(_) => Vec::new(),
            Store::Mosaic(mosaic) => mosaic.files().into_iter().map(Path::to_owned).collect(),
        };
        Self { path: path.to_owned(), tiles, nodata: store.nodata() }
    }
}

impl Dem {
    /// Opens a file, whose extension names its format, and those that belong to it. A folder or a
    /// `.vrt` is opened as one grid.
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
        Self::open_all([path], options)
    }

    /// Several files or folders as one grid. Where tiles overlap the later valid cell wins, and gaps
    /// are missing. A folder's files count in the order of their names, without its subfolders.
    ///
    /// Among several, a file that is [marked as derived](crate::write::Raster::is_derived) is passed over.
    ///
    /// # Errors
    ///
    /// As [`Self::open_with`], or if there is no tile, or two differ in reference system, cell size,
    /// alignment or the unit of their heights.
    pub fn open_all<P: AsRef<Path>>(
        paths: impl IntoIterator<Item = P>,
        options: Options,
    ) -> Result<Self, Error> {
        let paths: Vec<P> = paths.into_iter().collect();
        let paths: Vec<&Path> = paths.iter().map(P::as_ref).collect();
        let opened = match paths[..] {
            [] => {
                return Err(Error::new(
                    Path::new("the tiles"),
                    ErrorKind::Malformed("there are none".into()),
                ));
            }
            [file] if !file.is_dir() => Opened::new(file, options, Holding::Descriptor)
                .map_err(|kind| Error::new(file, kind))?,
            _ => mosaic::files::open(&paths, options)?,
        };
        Self::from_opened(paths[0], opened, options)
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
                let overrides = Overrides { cell_size: Some(cell_size), ..Overrides::default() };
                Ground::new(shape, Some(transform), Reference::default(), overrides, || {
                    Ok(Steps::default())
                })
            });
        let ground = Arc::new(ground.map_err(|kind| Error::new(&path, kind))?);
        let origin = Arc::new(Origin { path, tiles: Vec::new(), nodata: Vec::new() });
        Ok(Self { origin, heights: Heights::Single(Arc::new(heights)), ground })
    }

    fn from_opened(path: &Path, opened: Opened, options: Options) -> Result<Self, Error> {
        let Opened { store, transform, reference, .. } = opened;
        let ground = Ground::new(store.shape(), transform, reference, options.overrides(), || {
            Steps::survey(&store)
        });
        let ground = Arc::new(ground.map_err(|kind| Error::new(path, kind))?);
        let store = Arc::new(store);
        let heights = Heights::Stored(store.clone(), ground.georeference().mirror());
        let origin = Arc::new(Origin::of(path, &store));
        Ok(Self { origin, heights, ground })
    }

    /// The file or the folder, as the caller named it; the first, if there were several.
    pub fn path(&self) -> &Path {
        &self.origin.path
    }

    /// The files that make up a mosaic. A single file has none.
    pub fn tiles(&self) -> &[PathBuf] {
        &self.origin.tiles
    }

    /// The stored values that are declared to mean a missing height. Tiles may each have their own.
    pub fn nodata(&self) -> &[f32] {
        &self.origin.nodata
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

    /// The same, for a result that has only the cells of a window.
    ///
    /// # Errors
    ///
    /// If the window is not inside the grid.
    pub fn georeference_of(&self, window: &Window) -> Result<Georeference, Error> {
        self.require_inside(window, window.shape())?;
        Ok(self.georeference().cropped(window, self.shape()))
    }

    /// The cells that a box touches, given as west, south, east and north in the grid's coordinates.
    ///
    /// # Errors
    ///
    /// If the grid has no coordinates, or the box is empty or misses it.
    pub fn window_over(&self, bounds: [f64; 4]) -> Result<Window, Error> {
        self.georeference().window_over(bounds, self.shape()).map_err(|kind| self.error(kind))
    }

    /// Whether `f32` would lose some of the heights' digits.
    pub fn needs_f64(&self) -> bool {
        match &self.heights {
            Heights::Stored(store, _) => store.needs_f64(),
            Heights::Single(_) => false,
            Heights::Double(_) => true,
        }
    }

    /// The rows and columns that are decoded together, so that a smaller window costs as much.
    pub fn block_shape(&self) -> (usize, usize) {
        if let Heights::Stored(store, _) = &self.heights { store.block_shape() } else { (1, 1) }
    }

    /// Every height.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or there is too little memory.
    pub fn heights<H: Height>(&self) -> Result<Array2<H>, Error> {
        self.window(&Window::whole(self.shape()))
    }

    /// The heights in a window.
    ///
    /// # Errors
    ///
    /// As [`Self::heights`], or if the window is not inside the grid.
    pub fn window<H: Height>(&self, window: &Window) -> Result<Array2<H>, Error> {
        self.require_inside(window, window.shape())?;
        let (rows, columns) = window.shape();
        // Zeroed memory is first touched by the reading threads, which is faster. Allocating it
        // cannot fail softly, so a trial comes first.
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
            Heights::Stored(..) if out.row(0).as_slice().is_none() => {
                out.assign(&self.window(window)?)
            }
            Heights::Stored(store, mirror) => {
                store.read(*mirror, window, out).map_err(|kind| match kind {
                    ErrorKind::Sidecar(in_tile) => *in_tile,
                    kind => self.error(kind),
                })?;
            }
        }
        Ok(())
    }

    /// The same grid, decoded once and held in memory, for work that reads it several times.
    ///
    /// # Errors
    ///
    /// As [`Self::heights`].
    pub fn loaded(&self) -> Result<Self, Error> {
        let heights = match self.heights {
            Heights::Stored(..) if self.needs_f64() => Heights::Double(Arc::new(self.heights()?)),
            Heights::Stored(..) => Heights::Single(Arc::new(self.heights()?)),
            _ => self.heights.clone(),
        };
        Ok(Self { heights, ..self.clone() })
    }

    /// The heights, if they are held in memory as this type.
    pub fn in_memory<H: Height>(&self) -> Option<ArrayView2<'_, H>> {
        let grid: &dyn Any = match &self.heights {
            Heights::Stored(..) => return None,
            Heights::Single(grid) => &**grid,
            Heights::Double(grid) => &**grid,
        };
        grid.downcast_ref::<Array2<H>>().map(|grid| grid.view())
    }

    /// An error about this file.
    pub fn error(&self, kind: ErrorKind) -> Error {
        Error::new(self.path(), kind)
    }

    /// A band of fewer rows would decode its blocks more than once.
    pub(crate) fn least_rows(&self) -> usize {
        if let Heights::Stored(store, _) = &self.heights { store.least_rows() } else { 1 }
    }

    pub(crate) fn require_inside(
        &self,
        window: &Window,
        target: (usize, usize),
    ) -> Result<(), Error> {
        let shape = self.shape();
        let Window { rows, columns } = window;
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
        f.debug_struct("Dem").field("path", &self.path()).field("ground", &self.ground).finish()
    }
}

fn convert<From: Height, To: Height>(from: ArrayView2<'_, From>, mut to: ArrayViewMut2<'_, To>) {
    to.zip_mut_with(&from, |to, &from| *to = To::from_f64(from.into()));
}
