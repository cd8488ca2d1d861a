//! Shafts of sunlight hanging from a water surface, as a function of time.
//!
//! ```
//! use sea_rays::{Rays, Settings};
//!
//! let mut rays = Rays::new(7, Settings::default(), [1920.0, 1080.0])?;
//! rays.seek(86_400.0);
//! assert!(rays.shafts().all(|shaft| (0.0..=1920.0).contains(&shaft.x)));
//!
//! // The light is gone before it reaches the sea bed.
//! let light = rays.draw((108, 192))?;
//! assert!(light.row(0).sum() > 10.0 && light.row(100).sum() == 0.0);
//! # Ok::<(), sea_rays::Error>(())
//! ```
//!
//! - [`Rays::scene_into`]: the finished picture, with its water and surface, in RGBA8.
//! - [`Rays::draw_into`] and [`Rays::mesh_into`]: the shafts alone, to lay over a scene of your own.
//! - [`Rays::shafts`]: each one's place and brightness, for a renderer of your own.
//!
//! It animates shafts, and does not solve the transport of light: the ripples are drawn, and cast
//! no caustics or shadows.
//!
//! # Frame
//!
//! The scene fills a box whose top edge is the surface. x runs right and y down, in pixels. Arrays
//! are indexed `[row, column]`, and a pixel's centre is at +0.5. Colours are linear Rec.709,
//! except those of the finished scene, which are sRGB.
//!
//! # Features
//!
//! No feature changes a result.
//!
//! - `std` (default): picks the processor's widest vectors at run time.
//! - `serde`: stores [`Settings`].

#![no_std]

extern crate alloc;

mod cycle;
mod error;
mod math;
mod mesh;
mod raster;
mod rays;
mod scene;
mod settings;
mod shaft;
mod stripe;
mod water;

pub use cycle::Cycle;
pub use error::Error;
pub use mesh::{Mesh, Vertex};
pub use ndarray;
pub use noise_hash::Seed;
pub use rays::Rays;
pub use scene::{Beam, SceneColors};
pub use settings::Settings;
pub use shaft::{SPREAD, Shaft, cross_section, fade};
pub use water::{Water, WaterType, tilt_for_sun};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
