//! From dates and places to suns.
//!
//! ```
//! use gloaming::sun::{self, jiff::Timestamp};
//!
//! let noon: Timestamp = "2026-12-21T12:24+01:00".parse()?;
//! let (azimuth, altitude) = sun::at(noon, 0.53)?.seen_from([8.54, 47.37]);
//! assert_eq!([azimuth.degrees().round(), altitude.degrees().round()], [180.0, 19.0]); // Zürich
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod days;
mod ephemeris;
mod file;

pub use jiff;

pub use self::days::Days;
pub use self::ephemeris::at;
pub use self::file::read_moments;
