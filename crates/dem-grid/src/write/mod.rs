//! Results, as GeoTIFF, plain or cloud-optimised, PNG or `.npy`. Each is written beside its target and then renamed, so a
//! failure loses nothing.
//!
//! ```
//! use dem_grid::write::{Format, Pixel, Raster, Staged};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("doubled.tif");
//! let dem = dem_grid::Dem::open(dem_grid::SAMPLE)?;
//! let doubled = dem.heights::<f32>()? * 2.0;
//! let raster = Raster { georeference: dem.georeference().clone(), ..Raster::new(Format::Tiff, Pixel::Float) };
//! raster.write(Staged::create(&path)?, doubled.view())?.commit()?;
//!
//! assert_eq!(dem_grid::Dem::open(&path)?.ground().middle(), dem.ground().middle());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cog;
mod geotiff;
mod partials;
mod png;
mod raster;
mod sidecars;
mod sink;
mod staged;
mod world;

pub use self::partials::abandon_all;
pub use self::raster::{Format, Pixel, Raster, RasterWriter};
pub use self::sink::Sink;
pub use self::staged::{Finished, Staged};
