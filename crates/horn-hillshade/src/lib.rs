//! Shaded relief, slope, aspect and normals from a height grid.
//!
//! ```
//! use horn_hillshade::{CellSize, Shading, Terrain, ndarray::array};
//!
//! // Ground that rises 10 m toward the north in each 10 m cell.
//! let heights = array![[20, 20, 20], [10, 10, 10], [0, 0, 0]];
//! let terrain = Terrain::new(heights.view(), CellSize::square(10.0)?)?;
//!
//! assert!(terrain.slope_degrees().iter().all(|slope| (slope - 45.0).abs() < 1e-4));
//! assert_eq!(terrain.aspect_degrees()[[0, 0]], 180.0);
//! // It faces away from the north-west sun, so it is darker than flat ground's 181.
//! assert_eq!(terrain.shade_bytes(Shading::default())[[1, 1]], 38);
//! # Ok::<(), horn_hillshade::Error>(())
//! ```
//!
//! Start at [`Terrain`]. [`Tint`] and [`Ramp`] add colour; [`SlopeSurvey`] finds an exaggeration.
//! Each cell is lit by its own slope alone: this crate casts no shadows.
//!
//! # Frame
//!
//! Grids are indexed `[row, column]`. Rows run south and columns east. Azimuth runs clockwise from
//! north, altitude up from the horizon. A missing value is NaN. Colours are linear Rec.709.
//!
//! # Features
//!
//! No feature changes a result.
//!
//! - `std` (default): picks the processor's widest vectors at run time.
//! - `rayon`: shares the rows of a grid between threads.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod angle;
mod cell_size;
mod ellipsoid;
mod error;
mod footprint;
mod frame;
mod gradient;
mod height;
mod math;
mod ramp;
mod rows;
mod scan;
mod shading;
mod span;
mod srgb;
mod survey;
mod swatches;
mod terrain;
mod tint;
mod window;

pub use angle::{Altitude, Azimuth};
pub use cell_size::CellSize;
pub use ellipsoid::Ellipsoid;
pub use error::Error;
pub use footprint::{Footprint, Run};
pub use gradient::Gradient;
pub use height::Height;
pub use ndarray;
pub use ramp::{Ramp, Stop};
pub use shading::{Shading, Variant, shade_to_byte};
pub use survey::{SlopeStats, SlopeSurvey};
pub use terrain::Terrain;
pub use tint::Tint;
pub use window::{Edges, Method};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
