//! Randomness as a pure function of a position and a seed.
//!
//! ```
//! use noise_hash::{Grid, Noise, Settings};
//!
//! let noise = Noise::new(7, Settings { octaves: 5, ..Settings::default() })?;
//! let grid = Grid::new([64, 48], 1.0 / 32.0)?;
//! let mut heights = [0.0; 64 * 48];
//! noise.grid_into_slice(&grid, &mut heights)?;
//!
//! // A grid, a batch and a single point have the same bits.
//! assert_eq!(heights[20 * 64 + 10], noise.sample(grid.point([10, 20])));
//! # Ok::<(), noise_hash::Error>(())
//! ```
//!
//! - [`Noise`]: value, gradient, simplex and cellular noise in up to three dimensions, with fractal
//!   sums, exact tiling and derivatives. [`Cell`]: the regions of cellular noise. [`Warp`]: swirls.
//! - [`wgsl`]: the same noise in a shader.
//! - [`Seed`]: child seeds, and hashes of integer coordinates. [`Stream`]: seekable random numbers.
//! - [`lattice`] and [`value_noise`]: a frozen pair that matches shaders already in use.
//!
//! Nothing here is fit for cryptography.
//!
//! # Features
//!
//! No feature changes a result. Without any, the crate needs neither `std` nor an allocator.
//!
//! - `std` (default): picks the processor's widest vectors at run time.
//! - `ndarray`: fills arrays and views.
//! - `rand_core`: makes [`Stream`] a generator that `rand` and `rand_distr` can draw from.
//! - `rayon`: shares large grids between threads.
//! - `serde`: stores [`Settings`] and [`Seed`].

#![no_std]

#[cfg(any(test, feature = "std"))]
extern crate std;

#[cfg(feature = "ndarray")]
mod array;
mod batch;
mod cell;
mod chunk;
mod coordinate;
mod derivative;
mod error;
mod fill;
mod formula;
mod grid;
mod lanes;
mod lattice;
mod math;
mod noise;
mod octave;
mod point;
mod range;
mod seed;
mod settings;
mod span;
#[cfg(feature = "serde")]
mod stored;
mod stream;
mod warp;
pub mod wgsl;

pub use cell::Cell;
pub use coordinate::Coordinate;
pub use error::Error;
pub use grid::Grid;
pub use lattice::{lattice, lattice_bits, value_noise};
#[cfg(feature = "ndarray")]
pub use ndarray;
pub use noise::Noise;
#[cfg(feature = "rand_core")]
pub use rand_core;
pub use range::Drawn;
pub use seed::Seed;
pub use settings::{Kind, Settings};
pub use stream::Stream;
pub use warp::Warp;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
