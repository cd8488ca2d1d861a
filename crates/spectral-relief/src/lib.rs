//! Gaussian random surfaces with a stated spectrum, on the sphere and on the plane.
//!
//! ```
//! use spectral_relief::{Sphere, SphereSettings};
//!
//! let settings = SphereSettings { rms: 0.01, correlation_deg: 10.0, ..SphereSettings::default() };
//! let limb = Sphere::relief(7, settings)?.limb_table(3600)?;
//!
//! // This very body has the roughness asked for, and not just the average body.
//! let variance = limb[..3600].iter().map(|h| h * h).sum::<f64>() / 3600.0;
//! assert!((variance.sqrt() - 0.01).abs() < 1e-12);
//! # Ok::<(), spectral_relief::Error>(())
//! ```
//!
//! [`Sphere`] is the relief or albedo of a moon or an asteroid; [`plane`] is terrain that tiles.
//! The surfaces are Gaussian, so they have hills and hollows but no craters or rivers.
//!
//! A mode's random amplitude depends only on the seed and the mode's own indices. So a finer grid
//! or a higher degree adds detail to the same terrain, and threads change nothing. Between machines
//! results agree within 1e-5 of the rms, since the FFT picks its code by processor.
//!
//! # Frame
//!
//! The poles lie on the line of sight, so the limb is the equator. With x right, y up and z toward
//! the observer, latitude rises toward z and longitude runs from x toward y. Grids are indexed
//! `[row, column]`, and a cell's centre is at +0.5.
//!
//! # Features
//!
//! - `rayon`: shares synthesis and maps between threads. It changes no result.
//! - `serde`: stores [`PlaneSettings`] and [`SphereSettings`].

mod error;
mod float;
mod fourier;
mod math;
mod parallel;
mod plane;
mod spectrum;
mod sphere;

pub use error::Error;
pub use ndarray;
pub use noise_hash::Seed;
pub use plane::{PlaneBands, PlaneSettings, Real, plane, plane_into};
pub use spectrum::Spectrum;
pub use sphere::{Harmonics, Normalization, Sphere, SphereSettings, profile_correlation_deg};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
