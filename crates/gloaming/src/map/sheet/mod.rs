//! A whole map of an elevation grid. Data flows one way: heights and ground, measure, colour, file.

mod angles;
mod cache;
mod error;
mod job;
mod levels;
mod map;
mod memory;
mod outputs;
mod pass;
mod product;
mod progress;
mod relief;
mod report;
mod site;
mod sunshine;
mod sweep;
mod swept;

pub use self::angles::SlopeUnit;
pub use self::error::MapError;
pub use self::map::{Map, lamp_at};
pub use self::product::{
    Exaggeration, Hillshade, Product, SkyMeasure, SkyView, SunMeasure, Sunlight, Suns,
};
pub use self::progress::{Progress, Stage};
pub use self::report::{Report, Skyline};
