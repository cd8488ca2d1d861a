//! The surface of a bed of coals: where it glows, where it is ash, and how bright it is in cd/m².
//!
//! ```
//! use fuel_bed::{Bed, Moment, Settings};
//!
//! let bed = Bed::new(7, Settings::default())?;
//! let burning = bed.material(Moment::default(), (64, 64))?;
//! let cold = bed.material(Moment { burn: 1.0, ..Moment::default() }, (64, 64))?;
//!
//! assert!(burning.emissive.iter().any(|&[red, _, _]| red > 100.0));
//! assert!(cold.emissive.iter().all(|&light| light == [0.0; 3]));
//! # Ok::<(), fuel_bed::Error>(())
//! ```
//!
//! - [`Bed::material`]: the maps that a PBR engine takes, also [packed](Material::packed) for upload.
//! - [`Glow`]: their light in each frame, on the CPU or in WGSL.
//! - [`Bed::preview`]: a lit picture, for when there is no engine.
//! - [`char_field`] and [`coal_radiance`]: the bare field and its colours, for a shader of your own.
//! - [`blackbody`]: the light of anything hot.
//!
//! The bed is drawn, not simulated: it has no flames or smoke, and no heat flows in it.
//!
//! # Frame
//!
//! The bed spans `0..=1` in `u`, along the columns, and in `v`, down the rows. Maps are indexed
//! `[row, column]`, and a texel's centre is at +0.5. Colours are linear Rec.709.
//!
//! # Features
//!
//! No feature changes a result.
//!
//! - `std` (default): picks the processor's widest vectors at run time.
//! - `rayon`: shares a bake, and a preview's frame, between threads.
//! - `serde`: stores [`Settings`].

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod bake;
mod bands;
mod bed;
mod blackbody;
mod error;
mod frame;
mod glow;
mod heap;
mod material;
mod math;
mod moment;
mod packed;
mod preview;
mod ramp;
mod settings;
mod shard;
mod srgb;
mod surface;
mod tiles;

pub use bed::{Bed, FIELD_MEAN, char_field};
pub use blackbody::{Blackbody, Kelvin, blackbody};
pub use error::Error;
pub use glow::Glow;
pub use material::Material;
pub use moment::Moment;
pub use ndarray;
pub use packed::Packed;
pub use preview::{Preview, WHITE_CD_M2, tone_map};
pub use ramp::{EMBER_AT, Temperatures, char_radiance, coal_radiance};
pub use settings::Settings;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
