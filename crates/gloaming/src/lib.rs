//! Pictures composed from the gloaming libraries, and the `gloaming` command.
//!
//! - [`map`]: from heights to a finished map, with cast shadows and colours.
//! - `sun`: from dates and places to suns.
//! - [`body`]: a rendered moon or asteroid, with the truth behind it.
//! - [`scenery`]: eroded terrain from a seed.
//!
//! # Features
//!
//! No feature changes a result.
//!
//! - `cli` (default): the command. It turns the others on.
//! - `files`: maps of elevation files, through `dem-grid`, and the `sun` module. It turns `rayon` on.
//! - `rayon`: shares work between threads.
//! - `serde`: stores the settings of a body, and those of the libraries.

pub mod body;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
pub mod map;
#[cfg(feature = "files")]
mod range;
mod rows;
pub mod scenery;
pub mod srgb;
#[cfg(feature = "files")]
pub mod sun;
#[cfg(feature = "files")]
mod table;

#[cfg(feature = "files")]
pub use dem_grid;
pub use error::Error;
pub use {
    fuel_bed, horn_hillshade, lamp_curve, ndarray, noise_hash, sea_rays, spectral_relief,
    terminator_march,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
