//! Elevation files as grids of heights, with each cell's true place, size and north.
//!
//! ```
//! let dem = dem_grid::Dem::open(dem_grid::SAMPLE)?;
//! let cell = dem.ground().cell([0, 0]).expect("it is on the planet");
//!
//! // Far from its zone's middle, a 30 m cell of UTM is shorter, and north is not up.
//! assert_eq!(cell.footprint.size().map(|side| (side * 100.0).round()), [2989.0; 2]);
//! assert_eq!(cell.footprint.north_deg().round(), -14.0);
//! # Ok::<(), dem_grid::Error>(())
//! ```
//!
//! [`Dem`] reads any window of heights, or the whole file in [`Bands`]. Its [`Ground`] says where
//! the cells lie. [`write`](mod@write) puts results on the same grid.
//!
//! It reads GeoTIFF, SRTM `.hgt`, Esri ASCII, PNG and `.npy`, also from a `.gz` or a `.zip`. Several
//! files, a folder or a GDAL `.vrt` are one grid. It does not resample, reproject or shift datums.
//!
//! # Frame
//!
//! Grids are indexed `[row, column]`, with the map's top in row 0 and its left in column 0, however
//! the file stores them. A missing height is NaN. Heights stay in the file's unit, after its scale
//! and offset, and lengths on the ground are given in that same unit.

mod bands;
mod error;
mod formats;
mod ground;
mod height;
mod mosaic;
mod options;
mod source;
mod store;
pub mod text;
mod values;
mod window;
pub mod write;

pub use bands::{Band, Bands};
pub use error::{Error, ErrorKind};
pub use ground::{Cell, Cells, Footprint, Georeference, Ground, North, Place, Run, Unit};
pub use height::Height;
pub use ndarray;
pub use options::{Encoding, Nodata, Options};
pub use source::Dem;
pub use window::Window;

/// The path of a tiny file that comes with this crate's source, to try things on: made-up heights on
/// 30 m cells of EPSG:25833, at 30° E and 70° N.
pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sample/hill.asc");

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
