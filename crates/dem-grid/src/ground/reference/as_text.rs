//! A GeoTIFF's keys as text that GDAL and QGIS read, for the formats that hold no keys.

use std::fmt::Write;

use geotiff_core::geokeys::{GEOGRAPHIC_TYPE, GeoKeyDirectory};

use super::geo_keys::Keys;
use super::{Horizontal, Method, Planet, Reference, Unit, epsg};

/// The geographic systems whose datum PROJ's terms can name.
const DATUMS: [(u16, &str); 3] =
    [(epsg::WGS84, "WGS84"), (epsg::NAD83, "NAD83"), (epsg::NAD27, "NAD27")];
/// GDAL's key for a datum's shift to WGS 84.
const TO_WGS84: u16 = 2062;

/// A code, or well-known text. `None` if the keys are not understood.
pub(crate) fn as_text(keys: &GeoKeyDirectory) -> Option<String> {
    let keys = Keys(keys.clone());
    if let Some(wkt) = keys.spelt_out() {
        return Some(wkt.into());
    }
    let horizontal = keys.horizontal().ok()?;
    let is_as_listed = |code: &u16| {
        Reference::from_epsg(*code).horizontal.is_ok_and(|listed| listed.is_like(&horizontal))
    };
    if let Some(code) = keys.system_code().filter(is_as_listed) {
        return Some(format!("EPSG:{code}"));
    }
    let Horizontal { unit, planet, method } = horizontal;
    let planet = planet.unwrap_or(Planet::WGS84);
    match (unit?, method) {
        (Unit::Angle { degrees }, _) => Some(geographic(planet, degrees)),
        (Unit::Length { metres }, Method::None) => {
            Some(format!(r#"LOCAL_CS["unknown",{}]"#, length(metres)))
        }
        (Unit::Length { metres }, Method::Proj(terms)) => Some(format!(
            r#"PROJCS["unknown",{},PROJECTION["custom_proj4"],{},EXTENSION["PROJ4","{terms}{} +to_meter={metres}"]]"#,
            geographic(planet, 1.0),
            length(metres),
            datum_terms(&keys, planet),
        )),
        (Unit::Length { .. }, Method::Unknown(_)) => None,
    }
}

fn length(metres: f64) -> String {
    format!(r#"UNIT["{}",{metres}]"#, if metres == 1.0 { "metre" } else { "unknown" })
}

fn geographic(Planet { ellipsoid, prime_meridian_deg }: Planet, unit_deg: f64) -> String {
    let inverse = if ellipsoid.flattening == 0.0 { 0.0 } else { 1.0 / ellipsoid.flattening };
    format!(
        r#"GEOGCS["unknown",DATUM["unknown",SPHEROID["unknown",{},{inverse}]],PRIMEM["{}",{prime_meridian_deg}],UNIT["{}",{}]]"#,
        ellipsoid.radius_m,
        if prime_meridian_deg == 0.0 { "Greenwich" } else { "unknown" },
        if unit_deg == 1.0 { "degree" } else { "unknown" },
        unit_deg.to_radians(),
    )
}

fn datum_terms(keys: &Keys, Planet { ellipsoid, prime_meridian_deg }: Planet) -> String {
    if let Some((_, name)) =
        DATUMS.iter().find(|(code, _)| keys.code(GEOGRAPHIC_TYPE) == Some(*code))
    {
        return format!(" +datum={name}");
    }
    let polar_radius_m = ellipsoid.radius_m * (1.0 - ellipsoid.flattening);
    let mut terms = format!(" +a={} +b={polar_radius_m}", ellipsoid.radius_m);
    if prime_meridian_deg != 0.0 {
        let _ = write!(terms, " +pm={prime_meridian_deg}");
    }
    if let Some(shift) = keys.0.get_double(TO_WGS84) {
        let shift: Vec<String> = shift.iter().map(f64::to_string).collect();
        let _ = write!(terms, " +towgs84={}", shift.join(","));
    }
    terms
}
