//! From heights to a finished map: shaded relief with colours and shadows, slope and aspect.
//!
//! ```
//! # #[cfg(feature = "files")] {
//! use gloaming::dem_grid::{Dem, SAMPLE};
//! use gloaming::map::{Colors, Hillshade, Map, Product};
//!
//! let dem = Dem::open(SAMPLE)?;
//! let relief = Hillshade { colors: Some(Colors::Atlas), ..Hillshade::default() };
//! let picture = Map::new(Product::Hillshade(relief)).draw(&dem)?;
//!
//! assert_eq!(picture.dim(), dem.shape());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `Map` needs the `files` feature. [`MapStyle`] and [`Occlusion`] are its last steps, for a caller
//! who has a terrain of their own.

mod daylight;
mod occlusion;
mod style;

#[cfg(feature = "files")]
mod color_file;
#[cfg(feature = "files")]
mod colors;
#[cfg(feature = "files")]
mod sheet;

#[cfg(feature = "files")]
pub use self::color_file::ColorFile;
#[cfg(feature = "files")]
pub use self::colors::Colors;
pub use self::occlusion::{Occlusion, sun};
#[cfg(feature = "files")]
pub use self::sheet::{
    Exaggeration, Hillshade, Map, MapError, Product, Progress, Report, SkyMeasure, SkyView,
    Skyline, SlopeUnit, Stage, SunMeasure, Sunlight, Suns, lamp_at,
};
pub use self::style::{Lighting, MapStyle};
