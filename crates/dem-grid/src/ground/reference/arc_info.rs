//! ArcInfo's form of a `.prj`: a keyword and a value on each line, then a parameter on each.
//!
//! It is turned into geo keys, which say the same things and can be written into a result.

use geotiff_core::geokeys::{
    GEOG_ANGULAR_UNITS, GEOGRAPHIC_TYPE, GT_MODEL_TYPE, GeoKeyDirectory, GeoKeyValue,
    PROJ_COORD_TRANS, PROJ_LINEAR_UNITS, PROJECTED_CS_TYPE, PROJECTION,
};

use super::epsg::{ARCSECOND, DEGREE, METRE, NAD27, NAD83, US_FOOT, WGS84};
use super::geo_keys::{
    self, ELLIPSOID, GEOGRAPHIC, LINEAR_UNIT_SIZE, PROJECTED, SEMI_MAJOR_AXIS, SEMI_MINOR_AXIS,
    USER_DEFINED,
};
use super::methods::{
    self, EASTING, FIRST_PARALLEL, LATITUDE, LONGITUDE, NORTHING, POLE_LONGITUDE, SCALE,
    SECOND_PARALLEL,
};
use super::{Method, Reference, Unit, epsg};
use crate::error::{Result, malformed};
use crate::text::quoted;

/// Each datum's geographic system in EPSG.
const DATUMS: [(&str, u16); 9] = [
    ("nad27", NAD27),
    ("nas_c", NAD27),
    ("nad83", NAD83),
    ("nar_c", NAD83),
    ("wgs84", WGS84),
    ("wgs72", 4322),
    ("eur", 4230),
    ("ed50", 4230),
    ("gda94", 4283),
];
/// Each spheroid's ellipsoid in EPSG.
const SPHEROIDS: [(&str, u16); 10] = [
    ("clarke1866", 7008),
    ("clarke1880", 7034),
    ("grs80", 7019),
    ("grs1980", 7019),
    ("wgs84", 7030),
    ("int1909", 7022),
    ("international1909", 7022),
    ("airy", 7001),
    ("bessel", 7004),
    ("krasovsky", 7024),
];
/// The radius of ArcInfo's sphere.
const SPHERE_M: f64 = 6_370_997.0;

// EPSG's code for the conversion of a zone is one of these plus the zone's number.
const UTM_NORTH: f64 = 16000.0;
const UTM_SOUTH: f64 = 16100.0;
const STATE_PLANE_1927: f64 = 10000.0;
const STATE_PLANE_1983: f64 = 10030.0;
/// The false northing of a southern UTM zone.
const SOUTHERN_SHIFT_M: f64 = 1e7;

struct Lines<'a> {
    text: &'a str,
    parameters: Vec<f64>,
}

/// `text` is in lower case.
pub(super) fn read(text: &str) -> Result<Reference> {
    let listed = text.lines().skip_while(|line| !line.trim().starts_with("parameters")).skip(1);
    let lines = Lines { text, parameters: listed.filter_map(parameter).collect() };
    let name = lines.value("projection").unwrap_or_default();
    let mut keys = geo_keys::of_shorts(&[]);
    lines.add_planet(&mut keys);
    let is_known = if name == "geographic" {
        let unit = if lines.value("units") == Some("ds") { ARCSECOND } else { DEGREE };
        set_shorts(&mut keys, &[(GT_MODEL_TYPE, GEOGRAPHIC), (GEOG_ANGULAR_UNITS, unit)]);
        true
    } else {
        let unit = lines.add_unit(&mut keys)?;
        set_shorts(&mut keys, &[(GT_MODEL_TYPE, PROJECTED), (PROJECTED_CS_TYPE, USER_DEFINED)]);
        lines
            .add_zone(&mut keys, name)
            .or_else(|| lines.add_method(&mut keys, name, unit))
            .is_some()
    };

    let mut reference = Reference::from_geo_keys(keys).unwrap_or_default();
    if let (false, Ok(horizontal)) = (is_known, &mut reference.horizontal) {
        horizontal.method = Method::Unknown(quoted(&name.to_ascii_uppercase()));
        reference.keys = None;
    }
    reference.vertical.unit = lines.value("zunits").filter(|&name| name != "no").map(length);
    Ok(reference)
}

impl Lines<'_> {
    fn value(&self, keyword: &str) -> Option<&str> {
        let mut lines = self.text.lines().map(str::split_whitespace);
        lines.find_map(|mut words| (words.next()? == keyword).then(|| words.next())?)
    }

    fn number(&self, keyword: &str) -> Option<f64> {
        self.value(keyword)?.parse().ok()
    }

    fn code(&self, keyword: &str, table: &[(&str, u16)]) -> Option<u16> {
        let name = self.value(keyword)?;
        table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    fn add_planet(&self, keys: &mut GeoKeyDirectory) {
        match (self.code("datum", &DATUMS), self.code("spheroid", &SPHEROIDS)) {
            (Some(system), _) => set_shorts(keys, &[(GEOGRAPHIC_TYPE, system)]),
            (None, Some(ellipsoid)) => {
                set_shorts(keys, &[(GEOGRAPHIC_TYPE, USER_DEFINED), (ELLIPSOID, ellipsoid)])
            }
            (None, None) if self.value("spheroid") == Some("sphere") => {
                set_shorts(keys, &[(GEOGRAPHIC_TYPE, USER_DEFINED)]);
                set_number(keys, SEMI_MAJOR_AXIS, SPHERE_M);
                set_number(keys, SEMI_MINOR_AXIS, SPHERE_M);
            }
            // Any figure of the Earth gives the scale within 0.02%.
            (None, None) => set_shorts(keys, &[(GEOGRAPHIC_TYPE, WGS84)]),
        }
    }

    fn add_unit(&self, keys: &mut GeoKeyDirectory) -> Result<Unit> {
        let Some(Ok(unit)) = self.value("units").map(length) else {
            return malformed("its reference system has no known \"Units\"");
        };
        let code = [METRE, US_FOOT].into_iter().find(|&code| epsg::length(code) == Some(unit));
        set_shorts(keys, &[(PROJ_LINEAR_UNITS, code.unwrap_or(USER_DEFINED))]);
        if code.is_none() {
            set_number(keys, LINEAR_UNIT_SIZE, unit.size());
        }
        Ok(unit)
    }

    fn add_zone(&self, keys: &mut GeoKeyDirectory, name: &str) -> Option<()> {
        let system = keys.get_short(GEOGRAPHIC_TYPE)?;
        let shift = ["xshift", "yshift"].map(|keyword| self.number(keyword).unwrap_or(0.0));
        let conversion = match (name, self.number("zone"), shift) {
            ("utm", Some(zone @ 1.0..=60.0), [0.0, 0.0]) => UTM_NORTH + zone,
            ("utm", Some(zone @ 1.0..=60.0), [0.0, SOUTHERN_SHIFT_M]) => UTM_SOUTH + zone,
            ("utm", Some(zone @ -60.0..=-1.0), [0.0, 0.0]) => UTM_SOUTH - zone,
            ("stateplane", _, [0.0, 0.0]) if system == NAD27 => {
                STATE_PLANE_1927 + self.number("fipszone")?
            }
            ("stateplane", _, [0.0, 0.0]) => STATE_PLANE_1983 + self.number("fipszone")?,
            _ => return None,
        } as u16;
        epsg::conversion(conversion)?;
        let unit = keys.get_short(PROJ_LINEAR_UNITS)?;
        match epsg::projected_with([system, conversion, unit]) {
            Some(code) => *keys = geo_keys::naming(code),
            None => set_shorts(keys, &[(PROJECTION, conversion)]),
        }
        Some(())
    }

    fn add_method(&self, keys: &mut GeoKeyDirectory, name: &str, unit: Unit) -> Option<()> {
        let conic = [FIRST_PARALLEL, SECOND_PARALLEL, LONGITUDE, LATITUDE];
        let (method, order): (u16, &[&[u16]]) = match name {
            "albers" => (methods::ALBERS, &conic),
            "lambert" => (methods::LAMBERT_CONIC, &conic),
            "lambert_azimuthal" => (methods::LAMBERT_AZIMUTHAL, &[LONGITUDE, LATITUDE]),
            "mercator" => (methods::MERCATOR, &[LONGITUDE, FIRST_PARALLEL]),
            "polar" => (methods::POLAR_STEREOGRAPHIC, &[POLE_LONGITUDE, LATITUDE]),
            "polyconic" => (methods::POLYCONIC, &[LONGITUDE, LATITUDE]),
            "transverse" => (methods::TRANSVERSE_MERCATOR, &[SCALE, LONGITUDE, LATITUDE]),
            _ => return None,
        };
        // The false origin comes last, in metres. The radius of a sphere may come first.
        let (rest, &[easting_m, northing_m]) = self.parameters.split_last_chunk()?;
        let (radius, values) = rest.split_at(rest.len().checked_sub(order.len())?);
        match radius {
            [] => {}
            &[radius_m] if method == methods::LAMBERT_AZIMUTHAL => {
                set_shorts(keys, &[(GEOGRAPHIC_TYPE, USER_DEFINED)]);
                set_number(keys, SEMI_MAJOR_AXIS, radius_m);
                set_number(keys, SEMI_MINOR_AXIS, radius_m);
            }
            _ => return None,
        }
        set_shorts(keys, &[(PROJECTION, USER_DEFINED), (PROJ_COORD_TRANS, method)]);
        order.iter().zip(values).for_each(|(key, &value)| set_number(keys, key[0], value));
        for (key, metres, shift) in
            [(EASTING, easting_m, "xshift"), (NORTHING, northing_m, "yshift")]
        {
            set_number(keys, key[0], metres / unit.size() + self.number(shift).unwrap_or(0.0));
        }
        Some(())
    }
}

/// A number, or degrees, minutes and seconds, before any comment.
fn parameter(line: &str) -> Option<f64> {
    let words = line.split("/*").next()?.trim();
    let numbers: Option<Vec<f64>> =
        words.split_whitespace().map(|word| word.parse().ok()).collect();
    match numbers?[..] {
        [number] => Some(number),
        [degrees, minutes, seconds] => {
            let size = degrees.abs() + minutes.abs() / 60.0 + seconds.abs() / 3600.0;
            Some(if words.starts_with('-') { -size } else { size })
        }
        _ => None,
    }
}

/// By its name, or by how many make a metre. ArcInfo's feet are US survey feet.
fn length(name: &str) -> Result<Unit, String> {
    match name.parse::<f64>() {
        Ok(per_metre) if per_metre > 0.0 => Ok(Unit::Length { metres: 1.0 / per_metre }.snapped()),
        _ if name == "feet" => Ok(Unit::US_FOOT),
        _ => Unit::length_named(name),
    }
}

fn set_shorts(keys: &mut GeoKeyDirectory, shorts: &[(u16, u16)]) {
    shorts.iter().for_each(|&(key, value)| keys.set(key, GeoKeyValue::Short(value)));
}

fn set_number(keys: &mut GeoKeyDirectory, key: u16, value: f64) {
    keys.set(key, GeoKeyValue::Double(vec![value]));
}
