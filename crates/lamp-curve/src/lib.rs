//! Lamp animation from keyed curves. Coming on, burning and going out are three stretches of one
//! curve for each channel.
//!
//! ```
//! use lamp_curve::{Lamp, presets};
//!
//! let mut lamp = Lamp::new(presets::CANDLE)?;
//! lamp.switch(true, 0.0);
//! assert!(lamp.sample(5.0).brightness > 0.8);
//!
//! lamp.switch(false, 5.0);
//! assert_eq!(lamp.sample(9.0).brightness, 0.0);
//! # Ok::<(), lamp_curve::Error>(())
//! ```
//!
//! A [`Program`] holds the curves and their timing. A [`Lamp`] plays one: its output depends on the
//! times of its switches and the time asked for, and never on the frame rate. Flicker is drawn into
//! the curve, not rolled at run time. The crate keeps no clock; times are your own `f64` seconds.
//!
//! For LEDs, many lamps share a program as a [`State`] each, [`Clock`] unwraps a millisecond counter,
//! and [`Dither`] turns light into codes.
//!
//! # Features
//!
//! The crate never needs `std`, and sampling never allocates.
//!
//! - `alloc` (default): programs that own their keys, Quake styles and the check for flashes.
//! - `serde`: reads and writes programs and lamps, in any format, binary ones included.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod check;
mod color;
mod curve;
mod error;
#[cfg(feature = "alloc")]
mod flashes;
mod id;
mod lamp;
mod led;
mod playback;
pub mod presets;
mod program;
#[cfg(feature = "alloc")]
mod quake;
mod sample;
mod state;
#[cfg(feature = "serde")]
mod stored;

#[cfg(feature = "alloc")]
pub use check::Report;
pub use color::Color;
pub use curve::{Curve, Ease, Key};
pub use error::Error;
pub use id::phase_of;
pub use lamp::Lamp;
pub use led::{Clock, Dither};
pub use program::{Program, Switching, Timing};
pub use sample::{Light, Sample, Stage};
pub use state::State;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
