//! A whole map of an elevation grid. Data flows one way: heights and ground, measure, colour, file.

mod angles;
mod error;
mod job;
mod map;
mod pass;
mod product;
mod progress;
mod relief;
mod sweep;

pub use self::error::MapError;
pub use self::map::{Map, Report};
pub use self::product::{Exaggeration, Hillshade, Product, SlopeUnit, Sunlight};
pub use self::progress::{Progress, Stage};
