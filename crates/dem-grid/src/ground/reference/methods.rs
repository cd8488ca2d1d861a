//! A projection that a GeoTIFF gives by its method and parameters, as PROJ's terms.

use std::fmt::Write;

use super::geo_keys::Keys;
use super::{Method, Unit};

// The values of `PROJ_COORD_TRANS`.
pub(super) const TRANSVERSE_MERCATOR: u16 = 1;
const OBLIQUE_MERCATOR: u16 = 3;
const LABORDE: u16 = 4;
pub(super) const MERCATOR: u16 = 7;
pub(super) const LAMBERT_CONIC: u16 = 8;
const LAMBERT_CONIC_ONE_PARALLEL: u16 = 9;
pub(super) const LAMBERT_AZIMUTHAL: u16 = 10;
pub(super) const ALBERS: u16 = 11;
const AZIMUTHAL_EQUIDISTANT: u16 = 12;
const EQUIDISTANT_CONIC: u16 = 13;
const STEREOGRAPHIC: u16 = 14;
pub(super) const POLAR_STEREOGRAPHIC: u16 = 15;
const OBLIQUE_STEREOGRAPHIC: u16 = 16;
const EQUIRECTANGULAR: u16 = 17;
const CASSINI_SOLDNER: u16 = 18;
const GNOMONIC: u16 = 19;
const MILLER: u16 = 20;
const ORTHOGRAPHIC: u16 = 21;
pub(super) const POLYCONIC: u16 = 22;
const ROBINSON: u16 = 23;
const SINUSOIDAL: u16 = 24;
const VAN_DER_GRINTEN: u16 = 25;
const NEW_ZEALAND_MAP_GRID: u16 = 26;
const SOUTH_TRANSVERSE_MERCATOR: u16 = 27;
const CYLINDRICAL_EQUAL_AREA: u16 = 28;
const OBLIQUE_MERCATOR_FROM_CENTRE: u16 = 9815;

// Writers disagree on which key holds a parameter, so each has all that may.
pub(super) const FIRST_PARALLEL: &[u16] = &[3078];
pub(super) const SECOND_PARALLEL: &[u16] = &[3079];
pub(super) const LONGITUDE: &[u16] = &[3080, 3095, 3084, 3088];
pub(super) const POLE_LONGITUDE: &[u16] = &[3095];
pub(super) const LATITUDE: &[u16] = &[3081, 3085, 3089];
pub(super) const EASTING: &[u16] = &[3082, 3086, 3090];
pub(super) const NORTHING: &[u16] = &[3083, 3087, 3091];
pub(super) const SCALE: &[u16] = &[3092, 3093];
const AZIMUTH: &[u16] = &[3094];
const GRID_ANGLE: &[u16] = &[3096];

pub(super) fn from_keys(keys: &Keys, method: u16, unit: Unit, angle_unit: Unit) -> Method {
    let get = |candidates: &[u16]| candidates.iter().find_map(|&key| keys.number(key));
    let degrees = |parameter| get(parameter).map(|angle| angle * angle_unit.size());
    let [longitude, latitude] =
        [LONGITUDE, LATITUDE].map(|parameter| degrees(parameter).unwrap_or(0.0));
    let first = degrees(FIRST_PARALLEL);
    let scale = get(SCALE);
    let lon_0 = ("lon_0", Some(longitude));
    let lat_0 = ("lat_0", Some(latitude));
    let origin = [lon_0, lat_0];
    let scaled = [lon_0, lat_0, ("k", scale)];
    let conic = [lon_0, lat_0, ("lat_1", first), ("lat_2", degrees(SECOND_PARALLEL).or(first))];
    let cylinder = [lon_0, lat_0, ("lat_ts", first)];
    // An azimuth does not take the unit of the other angles.
    let azimuth = get(AZIMUTH);
    let grid_angle = degrees(GRID_ANGLE);
    let oblique =
        [("lonc", Some(longitude)), lat_0, ("k", scale), ("alpha", azimuth), ("gamma", grid_angle)];
    let is_swiss =
        [azimuth, grid_angle].iter().all(|angle| angle.is_none_or(|angle| angle == 90.0));

    let (name, parameters): (&str, &[(&str, Option<f64>)]) = match method {
        TRANSVERSE_MERCATOR => ("tmerc", &scaled),
        OBLIQUE_MERCATOR => ("omerc +no_uoff", &oblique),
        LABORDE => ("labrd", &[lon_0, lat_0, ("k", scale), ("azi", azimuth)]),
        MERCATOR if keys.citations().any(names_web_mercator) => ("webmerc", &origin),
        MERCATOR if first.is_none() && latitude == 0.0 => ("merc", &scaled),
        MERCATOR => ("merc", &[lon_0, ("lat_ts", first.or(Some(latitude)))]),
        LAMBERT_CONIC => ("lcc", &conic),
        LAMBERT_CONIC_ONE_PARALLEL => {
            ("lcc", &[lon_0, lat_0, ("lat_1", Some(latitude)), ("k", scale)])
        }
        LAMBERT_AZIMUTHAL => ("laea", &origin),
        ALBERS => ("aea", &conic),
        AZIMUTHAL_EQUIDISTANT => ("aeqd", &origin),
        EQUIDISTANT_CONIC => ("eqdc", &conic),
        STEREOGRAPHIC => ("stere", &scaled),
        POLAR_STEREOGRAPHIC if latitude.abs() == 90.0 => ("stere", &scaled),
        POLAR_STEREOGRAPHIC => (
            "stere",
            &[lon_0, ("lat_0", Some(90_f64.copysign(latitude))), ("lat_ts", Some(latitude))],
        ),
        OBLIQUE_STEREOGRAPHIC => ("sterea", &scaled),
        EQUIRECTANGULAR => ("eqc", &cylinder),
        CASSINI_SOLDNER => ("cass", &origin),
        GNOMONIC => ("gnom", &origin),
        MILLER => ("mill", &origin),
        ORTHOGRAPHIC => ("ortho", &origin),
        POLYCONIC => ("poly", &origin),
        ROBINSON => ("robin", &origin),
        SINUSOIDAL => ("sinu", &origin),
        VAN_DER_GRINTEN => return Method::Unknown("Van der Grinten".into()),
        NEW_ZEALAND_MAP_GRID => ("nzmg", &origin),
        SOUTH_TRANSVERSE_MERCATOR => ("tmerc +axis=wsu", &scaled),
        CYLINDRICAL_EQUAL_AREA => ("cea", &cylinder),
        OBLIQUE_MERCATOR_FROM_CENTRE if is_swiss => ("somerc", &scaled),
        OBLIQUE_MERCATOR_FROM_CENTRE => ("omerc", &oblique),
        other => return Method::Unknown(format!("GeoTIFF method {other}")),
    };
    let in_metres = |parameter| get(parameter).map(|length| length * unit.size());
    let mut terms = format!("+proj={name}");
    for (key, value) in
        parameters.iter().chain(&[("x_0", in_metres(EASTING)), ("y_0", in_metres(NORTHING))])
    {
        if let Some(value) = value {
            write!(terms, " +{key}={value}").expect("a string takes any text");
        }
    }
    Method::Proj(terms)
}

/// Whether a name is one of the many that Web Mercator goes by.
pub(super) fn names_web_mercator(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['_', '-'], " ");
    let aliases =
        ["pseudo mercator", "web mercator", "popular visualisation", "google maps global mercator"];
    aliases.iter().any(|alias| name.contains(alias))
}
