//! Pictures composed from the gloaming libraries, and the `gloaming` command.
//!
//! - [`map`]: shaded relief with cast shadows and colours.
//! - [`body`]: a rendered moon or asteroid, with the truth behind it.
//! - [`coals`]: a lit picture of a bed of coals.
//! - [`underwater`]: sea rays in their water.
//! - [`scenery`]: eroded terrain from a seed.
//!
//! # Features
//!
//! No feature changes a result.
//!
//! - `cli` (default): the file formats and the command. It turns `rayon` on.
//! - `rayon`: shares work between threads.

mod blur;
pub mod body;
#[cfg(feature = "cli")]
pub mod cli;
pub mod coals;
mod daylight;
mod error;
pub mod map;
mod rows;
pub mod scenery;
pub mod srgb;
pub mod underwater;

pub use error::Error;
pub use {
    fuel_bed, horn_hillshade, lamp_curve, ndarray, noise_hash, sea_rays, spectral_relief,
    terminator_march,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
