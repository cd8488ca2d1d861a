//! As much of a coordinate reference system as measuring the ground depends on.

mod arc_info;
mod as_text;
pub(super) mod epsg;
pub(super) mod geo_keys;
mod likeness;
mod methods;
mod wkt;
mod wkt_tree;

use geotiff_core::geokeys::GeoKeyDirectory;

pub(crate) use self::as_text::as_text;
use super::{Ellipsoid, Unit};
use crate::error::{ErrorKind, Result};

#[derive(Debug)]
pub(crate) struct Reference {
    /// An error here matters only if the caller gives no scale.
    pub horizontal: Result<Horizontal>,
    pub vertical: Vertical,
    /// How a GeoTIFF names the horizontal part.
    pub keys: Option<GeoKeyDirectory>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Horizontal {
    pub unit: Option<Unit>,
    pub planet: Option<Planet>,
    pub method: Method,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Vertical {
    /// Its name, if it is not known.
    pub unit: Option<Result<Unit, String>>,
    /// Whether the values grow downward.
    pub is_depth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Planet {
    pub ellipsoid: Ellipsoid,
    /// East of Greenwich.
    pub prime_meridian_deg: f64,
}

/// How the ground was flattened.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Method {
    /// It was not: the grid is in degrees, or on a local plane.
    #[default]
    None,
    /// By these terms of PROJ's. Lengths in them are metres.
    Proj(String),
    /// In a way of which only the name is known.
    Unknown(String),
}

impl Planet {
    pub const WGS84: Self = Self { ellipsoid: Ellipsoid::WGS84, prime_meridian_deg: 0.0 };
}

impl Default for Reference {
    fn default() -> Self {
        Self { horizontal: Ok(Horizontal::default()), vertical: Vertical::default(), keys: None }
    }
}

impl Reference {
    pub fn unreadable(cause: ErrorKind) -> Self {
        Self { horizontal: Err(cause), ..Self::default() }
    }

    pub fn from_epsg(code: u16) -> Self {
        Self::from_geo_keys(geo_keys::naming(code)).unwrap_or_default()
    }

    /// `None` if the keys name no reference system.
    pub fn from_geo_keys(keys: GeoKeyDirectory) -> Option<Self> {
        geo_keys::read(keys)
    }

    /// From well-known text, ArcInfo's keywords, or `EPSG:` and a code.
    pub fn from_text(text: &str) -> Self {
        let lower = text.trim().to_ascii_lowercase();
        if let Some(code) = lower.strip_prefix("epsg:").and_then(|code| code.parse().ok()) {
            return Self::from_epsg(code);
        }
        let is_arc_info = lower.split_whitespace().next() == Some("projection");
        let read = if is_arc_info { arc_info::read(&lower) } else { wkt::read(text) };
        read.unwrap_or_else(Self::unreadable)
    }
}
