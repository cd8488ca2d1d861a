//! Which points of a surface can see the sun.
//!
//! ```
//! use terminator_march::{Altitude, Azimuth, CellSize, Sun, Terrain, ndarray::array};
//!
//! // A 25 m wall on 10 m cells, with the sun in the west, 45° up.
//! let heights = array![[0.0, 25.0, 0.0, 0.0, 0.0]];
//! let sun = Sun::point(Azimuth::from_degrees(270.0)?, Altitude::from_degrees(45.0)?);
//! let sunlit = Terrain::new(heights.view(), CellSize::square(10.0)?)?.sunlit(sun);
//! assert_eq!(sunlit, array![[1.0, 1.0, 0.0, 0.0, 1.0]]);
//! # Ok::<(), terminator_march::Error>(())
//! ```
//!
//! From a point of height `H₀`, where the sun is at the incidence `i` from the vertical, ground of
//! height `H` at the distance `d` toward the sun casts a shadow if
//!
//! ```text
//! H − H₀ > d / tan i + d² / 2R
//! ```
//!
//! The last term is the ground curving away on a planet of radius `R`. There are three ways in:
//!
//! - [`Terrain`] sweeps every cell of a height map: shadows, horizon angles and the sky-view factor.
//!   With [`Places`] the map may be in any projection, under one [`DistantSun`]. From a [`Source`]
//!   it may be larger than memory.
//! - [`March`] steps toward the sun from chosen points.
//! - [`Body`] sweeps a whole sphere or ellipsoid, in exact geometry, and finds its outline.
//!
//! Only direct light is followed: nothing is reflected, and air at most lifts the sun.
//!
//! # Frame
//!
//! Grids are indexed `[row, column]`. Rows run south and columns east, and a cell's centre is at
//! +0.5. Azimuth runs clockwise from north, altitude up from the horizon. A missing value is NaN.
//!
//! # Features
//!
//! No feature changes a result.
//!
//! - `std` (default): picks the processor's widest vectors at run time.
//! - `rayon`: shares the sweeps between threads.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod angle;
mod body;
mod cell_size;
mod error;
mod frame;
mod ground;
mod heights;
mod march;
mod math;
mod meridians;
mod nearby;
mod parallel;
mod places;
mod region;
mod shadow_map;
mod skyline;
mod sun;
mod sweep;
mod tally;
mod terrain;
mod vector;

pub use angle::{Altitude, Azimuth};
pub use body::Body;
pub use cell_size::CellSize;
pub use error::Error;
pub use frame::North;
pub use ground::Wrap;
pub use heights::Source;
pub use march::{March, MarchStats, Points};
pub use ndarray;
pub use places::Places;
pub use region::Region;
pub use shadow_map::ShadowMap;
pub use sun::{DistantSun, Sun};
pub use tally::{Moment, Tally};
pub use terrain::{Openness, Surroundings, Terrain};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
