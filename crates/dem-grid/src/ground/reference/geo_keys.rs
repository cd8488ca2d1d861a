//! The keys by which a GeoTIFF names its reference system (OGC 19-008r4).

use geotiff_core::geokeys::{
    GEOG_ANGULAR_UNITS, GEOG_GEODETIC_DATUM, GEOGRAPHIC_TYPE, GT_CITATION, GT_MODEL_TYPE,
    GT_RASTER_TYPE, GeoKeyDirectory, GeoKeyValue, PROJ_CITATION, PROJ_COORD_TRANS,
    PROJ_LINEAR_UNITS, PROJECTED_CS_TYPE, PROJECTION, VERTICAL_CS_TYPE, VERTICAL_UNITS,
};

use super::{Ellipsoid, Horizontal, Method, Planet, Reference, Unit, Vertical, epsg, methods, wkt};
use crate::error::{ErrorKind, Result, malformed};

const PRIME_MERIDIAN: u16 = 2051;
const ELLIPSOID_UNIT: u16 = 2052;
const ANGULAR_UNIT_SIZE: u16 = 2055;
pub(super) const ELLIPSOID: u16 = 2056;
pub(super) const SEMI_MAJOR_AXIS: u16 = 2057;
pub(super) const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
pub(super) const LINEAR_UNIT_SIZE: u16 = 3077;

// The values of `GT_MODEL_TYPE`.
pub(super) const PROJECTED: u16 = 1;
pub(super) const GEOGRAPHIC: u16 = 2;
pub(super) const USER_DEFINED: u16 = 32767;

const PIXEL_IS_AREA: u16 = 1;
/// GeoTIFF 1.0 had codes of its own for heights in metres over an ellipsoid or a sea level.
const FIRST_VERTICAL_CODES: std::ops::RangeInclusive<u16> = 5001..=5106;
/// Esri's and GDAL's way to store a reference system that the keys cannot express.
const WKT_PREFIX: &str = "ESRI PE String = ";

pub(super) struct Keys(pub GeoKeyDirectory);

pub(super) fn read(keys: GeoKeyDirectory) -> Option<Reference> {
    let mut keys = Keys(keys);
    keys.split_compound();
    let spelt_out = keys.spelt_out().map(wkt::read);

    let mut vertical = keys.vertical();
    if let (None, Some(Ok(reference))) = (&vertical.unit, &spelt_out) {
        vertical = reference.vertical.clone();
    }

    // A known code wins over the text, unless the writer says that it could not use one.
    let has_known_code = keys.code(PROJECTED_CS_TYPE).and_then(epsg::projected).is_some()
        && keys.0.get_short(GT_MODEL_TYPE) != Some(USER_DEFINED);
    let has_method = keys.code(PROJ_COORD_TRANS).is_some();
    match spelt_out {
        _ if has_known_code => {}
        Some(Ok(reference)) => return Some(Reference { vertical, ..reference }),
        Some(Err(cause)) if !has_method => return Some(Reference::unreadable(cause)),
        _ => {}
    }

    let horizontal = keys.horizontal();
    let says_nothing = vertical.unit.is_none()
        && matches!(&horizontal, Ok(said) if *said == Horizontal::default());
    (!says_nothing).then(|| Reference { horizontal, vertical, keys: Some(keys.for_result()) })
}

/// The keys for an EPSG code of any kind.
pub(super) fn naming(code: u16) -> GeoKeyDirectory {
    let horizontal = epsg::compound(code).map_or(code, |[horizontal, _]| horizontal);
    match epsg::geographic(horizontal) {
        Some(_) => of_shorts(&[(GT_MODEL_TYPE, GEOGRAPHIC), (GEOGRAPHIC_TYPE, code)]),
        None => of_shorts(&[(GT_MODEL_TYPE, PROJECTED), (PROJECTED_CS_TYPE, code)]),
    }
}

/// The keys for degrees on a sphere.
pub(in crate::ground) fn of_sphere(radius_m: f64) -> GeoKeyDirectory {
    let mut keys = of_shorts(&[
        (GT_MODEL_TYPE, GEOGRAPHIC),
        (GEOGRAPHIC_TYPE, USER_DEFINED),
        (GEOG_GEODETIC_DATUM, USER_DEFINED),
        (GEOG_ANGULAR_UNITS, epsg::DEGREE),
        (ELLIPSOID, USER_DEFINED),
    ]);
    for axis in [SEMI_MAJOR_AXIS, SEMI_MINOR_AXIS] {
        keys.set(axis, GeoKeyValue::Double(vec![radius_m]));
    }
    keys
}

/// The keys for a system that has no code.
pub(super) fn spelling_out(wkt: &str) -> GeoKeyDirectory {
    let storable = wkt.replace(|c: char| !c.is_ascii() || c.is_control() || c == '|', "_");
    let mut keys = of_shorts(&[(GT_MODEL_TYPE, USER_DEFINED)]);
    keys.set(PROJ_CITATION, GeoKeyValue::Ascii(format!("{WKT_PREFIX}{storable}")));
    keys
}

pub(super) fn of_shorts(shorts: &[(u16, u16)]) -> GeoKeyDirectory {
    let mut keys = GeoKeyDirectory::new();
    for &(key, value) in [(GT_RASTER_TYPE, PIXEL_IS_AREA)].iter().chain(shorts) {
        keys.set(key, GeoKeyValue::Short(value));
    }
    keys
}

impl Keys {
    pub fn number(&self, key: u16) -> Option<f64> {
        self.0.get_double(key)?.first().copied()
    }

    /// `None` for the two values that stand for no code.
    pub fn code(&self, key: u16) -> Option<u16> {
        self.0.get_short(key).filter(|code| ![0, USER_DEFINED].contains(code))
    }

    pub fn citations(&self) -> impl Iterator<Item = &str> {
        [GT_CITATION, PROJ_CITATION].into_iter().filter_map(|key| self.0.get_ascii(key))
    }

    /// The well-known text that stands in for the keys, if any does.
    pub fn spelt_out(&self) -> Option<&str> {
        self.citations().find_map(|text| Some(text.split_once(WKT_PREFIX)?.1))
    }

    /// The code of the grid's own system, and not of one that it is projected from.
    pub fn system_code(&self) -> Option<u16> {
        let is_projected = match self.0.get_short(GT_MODEL_TYPE) {
            Some(model) => model != GEOGRAPHIC,
            None => self.0.get(PROJECTED_CS_TYPE).is_some(),
        };
        self.code(if is_projected { PROJECTED_CS_TYPE } else { GEOGRAPHIC_TYPE })
    }

    /// Some programs put a compound system's code where the horizontal one belongs.
    fn split_compound(&mut self) {
        for key in [PROJECTED_CS_TYPE, GEOGRAPHIC_TYPE] {
            if let Some([horizontal, vertical]) = self.code(key).and_then(epsg::compound) {
                self.0.set(key, GeoKeyValue::Short(horizontal));
                self.0.set(VERTICAL_CS_TYPE, GeoKeyValue::Short(vertical));
            }
        }
    }

    /// Without the vertical system, and for a transform that gives the corner of a cell.
    fn for_result(self) -> GeoKeyDirectory {
        let mut keys = self.0;
        // The general citation names a compound system as a whole.
        if keys.get(VERTICAL_CS_TYPE).is_some() {
            keys.remove(GT_CITATION);
        }
        let spells_out = |value: &GeoKeyValue| match value {
            GeoKeyValue::Ascii(text) => text.contains(WKT_PREFIX),
            _ => false,
        };
        keys.keys.retain(|key| key.id < VERTICAL_CS_TYPE && !spells_out(&key.value));
        for key in &mut keys.keys {
            if let GeoKeyValue::Ascii(text) = &mut key.value {
                *text = text.replace(|c: char| !c.is_ascii() || c == '\0', "_");
            }
        }
        keys.set(GT_RASTER_TYPE, GeoKeyValue::Short(PIXEL_IS_AREA));
        keys
    }

    fn vertical(&self) -> Vertical {
        let system = self.code(VERTICAL_CS_TYPE);
        let listed = system.and_then(epsg::vertical);
        let unit = match (self.code(VERTICAL_UNITS), system, &listed) {
            (Some(code), ..) => Some(epsg::length(code).ok_or(format!("EPSG:{code}"))),
            (None, _, Some(listed)) => listed.unit.clone(),
            (None, Some(code), None)
                if FIRST_VERTICAL_CODES.contains(&code) || epsg::geographic(code).is_some() =>
            {
                Some(Ok(Unit::METRE))
            }
            (None, Some(code), None) => Some(Err(format!("that of EPSG:{code}"))),
            (None, None, None) => None,
        };
        Vertical { unit, is_depth: listed.is_some_and(|listed| listed.is_depth) }
    }

    pub fn horizontal(&self) -> Result<Horizontal> {
        let is_projected = match self.0.get_short(GT_MODEL_TYPE) {
            Some(PROJECTED) => true,
            Some(GEOGRAPHIC) => false,
            _ if self.0.get(PROJECTED_CS_TYPE).is_some() => true,
            _ if self.code(GEOGRAPHIC_TYPE).is_some() => false,
            // A local plane, which has at most a unit.
            _ => return Ok(Horizontal { unit: self.linear_unit(None)?, ..Horizontal::default() }),
        };
        if is_projected {
            return self.projected();
        }
        let system = self.code(GEOGRAPHIC_TYPE);
        Ok(Horizontal {
            unit: Some(self.angular_unit(system)?),
            planet: self.planet(system)?,
            method: Method::None,
        })
    }

    fn projected(&self) -> Result<Horizontal> {
        let code = self.code(PROJECTED_CS_TYPE);
        if let Some([system, conversion, unit]) = code.and_then(epsg::projected) {
            let planet = epsg::geographic(system).map(|(planet, _)| planet);
            let method = epsg::conversion(conversion).unwrap_or_default();
            return Ok(Horizontal { unit: self.linear_unit(Some(unit))?, planet, method });
        }
        let unit = self.linear_unit(None)?;
        let method = self.unlisted_method(unit.unwrap_or(Unit::METRE))?;
        Ok(Horizontal {
            unit: unit.or(Some(Unit::METRE)),
            planet: self.planet(self.code(GEOGRAPHIC_TYPE))?,
            method,
        })
    }

    /// The projection of a system that has no known code.
    fn unlisted_method(&self, unit: Unit) -> Result<Method> {
        let conversion = self.code(PROJECTION);
        if let Some(listed) = conversion.and_then(epsg::conversion) {
            return Ok(listed);
        }
        if let Some(method) = self.code(PROJ_COORD_TRANS) {
            let angle_unit = self.angular_unit(self.code(GEOGRAPHIC_TYPE))?;
            return Ok(methods::from_keys(self, method, unit, angle_unit));
        }
        if let Some(code) = self.code(PROJECTED_CS_TYPE).or(conversion) {
            return Ok(Method::Unknown(format!("EPSG:{code}")));
        }
        if self.citations().any(methods::names_web_mercator) {
            return Ok(Method::Proj("+proj=webmerc".into()));
        }
        Ok(Method::None)
    }

    fn linear_unit(&self, of_system: Option<u16>) -> Result<Option<Unit>> {
        let known = |code| epsg::length(code).ok_or_else(|| unknown("unit", code));
        match (self.code(PROJ_LINEAR_UNITS), self.number(LINEAR_UNIT_SIZE)) {
            (Some(code), _) => known(code).map(Some),
            (None, Some(metres)) => Ok(Some(Unit::Length { metres }.snapped())),
            (None, None)
                if of_system.is_none()
                    && self.0.get_short(PROJ_LINEAR_UNITS) == Some(USER_DEFINED) =>
            {
                malformed("its grid's unit has no size")
            }
            (None, None) => of_system.map(known).transpose(),
        }
    }

    fn angular_unit(&self, system: Option<u16>) -> Result<Unit> {
        match (self.code(GEOG_ANGULAR_UNITS), self.number(ANGULAR_UNIT_SIZE)) {
            (Some(code), _) if epsg::SEXAGESIMAL.contains(&code) => Ok(Unit::DEGREE),
            (Some(code), _) => epsg::angle(code).ok_or_else(|| unknown("unit", code)),
            (None, Some(radians)) => Ok(Unit::Angle { degrees: radians.to_degrees() }.snapped()),
            (None, None) => {
                Ok(system.and_then(epsg::geographic).map_or(Unit::DEGREE, |(_, unit)| unit))
            }
        }
    }

    /// Each part may be given by a code or by its numbers, and the numbers win.
    fn planet(&self, system: Option<u16>) -> Result<Option<Planet>> {
        let of_system = system.and_then(epsg::geographic).map(|(planet, _)| planet);
        let listed = of_system.or(self.code(GEOG_GEODETIC_DATUM).and_then(epsg::datum));
        let unit_m = self.code(ELLIPSOID_UNIT).and_then(epsg::length).map_or(1.0, Unit::size);
        let ellipsoid = match (self.number(SEMI_MAJOR_AXIS), self.number(SEMI_MINOR_AXIS)) {
            (Some(major), Some(minor)) => {
                Some(Ellipsoid::new(major * unit_m, 1.0 - minor / major)?)
            }
            (Some(major), None) => {
                let inverse = self.number(INVERSE_FLATTENING).unwrap_or(0.0);
                Some(Ellipsoid::from_inverse_flattening(major * unit_m, inverse)?)
            }
            (None, _) => self
                .code(ELLIPSOID)
                .and_then(epsg::ellipsoid)
                .or(listed.map(|planet| planet.ellipsoid)),
        };
        let prime_meridian_deg = match (listed, self.number(PRIME_MERIDIAN_LONGITUDE)) {
            (Some(listed), _) => listed.prime_meridian_deg,
            (None, Some(longitude)) => longitude * self.angular_unit(system)?.size(),
            (None, None) => self.code(PRIME_MERIDIAN).and_then(epsg::meridian_deg).unwrap_or(0.0),
        };
        // Every system that EPSG will ever list is on the Earth.
        let ellipsoid = ellipsoid.or(system.map(|_| Ellipsoid::WGS84));
        Ok(ellipsoid.map(|ellipsoid| Planet { ellipsoid, prime_meridian_deg }))
    }
}

fn unknown(what: &str, code: u16) -> ErrorKind {
    ErrorKind::Malformed(format!("its {what}, EPSG:{code}, is not known"))
}
