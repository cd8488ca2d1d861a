//! The tags and keys by which a GeoTIFF says where it lies (OGC 19-008r4).

use geotiff_core::geokeys::{GeoKeyDirectory, GeoKeyValue};
use horn_hillshade::Ellipsoid;
use tiff_core::{Tag, TagValue};

use super::projection::{Cylinder, Projection};
use super::{Placement, Reference, ReferenceName, Unit, ellipsoid, wkt};
use crate::cli::failure::FileError;

const PIXEL_SCALE: u16 = 33550;
const TIE_POINTS: u16 = 33922;
const TRANSFORMATION: u16 = 34264;
const KEY_DIRECTORY: u16 = 34735;
const KEY_DOUBLES: u16 = 34736;
const KEY_TEXT: u16 = 34737;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_NORTHING: u16 = 3083;
const CENTRE_LATITUDE: u16 = 3089;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const MERCATOR: u16 = 7;
const EQUIRECTANGULAR: u16 = 17;
const USER_DEFINED: u16 = 32767;
/// Esri's and GDAL's way to store a reference system that the keys cannot express.
const WKT_PREFIX: &str = "ESRI PE String = ";

/// The georeferencing tags of one image.
#[derive(Clone, Debug, Default)]
pub struct GeoTags(Vec<Tag>);

impl GeoTags {
    pub fn among(tags: &[Tag]) -> Self {
        let codes = [PIXEL_SCALE, TIE_POINTS, TRANSFORMATION, KEY_DIRECTORY, KEY_DOUBLES, KEY_TEXT];
        Self(tags.iter().filter(|tag| codes.contains(&tag.code)).cloned().collect())
    }

    /// The tags for a grid that was placed by another format.
    pub fn describing(
        placement: &Placement,
        (rows, columns): (usize, usize),
        reference: Option<&Reference>,
    ) -> Result<Self, FileError> {
        let &Placement { west, north, step: [dx, dy], storage } = placement;
        let doubles = |code, values: &[f64]| Tag::new(code, TagValue::Double(values.to_vec()));
        let mut tags = if storage.south_first || storage.east_first {
            let (east, south) = (west + dx * columns as f64, north - dy * rows as f64);
            let (x, dx) = if storage.east_first { (east, -dx) } else { (west, dx) };
            let (y, dy) = if storage.south_first { (south, dy) } else { (north, -dy) };
            let matrix = [[dx, 0.0, 0.0, x], [0.0, dy, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            vec![doubles(TRANSFORMATION, matrix.as_flattened())]
        } else {
            let tie = doubles(TIE_POINTS, &[0.0, 0.0, 0.0, west, north, 0.0]);
            vec![doubles(PIXEL_SCALE, &[dx, dy, 0.0]), tie]
        };
        if let Some(Reference { name: Some(name), grid_unit: Some(unit), .. }) = reference {
            let (directory, _, text) = keys_naming(name, *unit).serialize()?;
            tags.push(Tag::new(KEY_DIRECTORY, TagValue::Short(directory)));
            tags.extend((!text.is_empty()).then(|| Tag::new(KEY_TEXT, TagValue::Ascii(text))));
        }
        Ok(Self(tags))
    }

    /// The tags for a result on the same grid. It holds no heights, so their scale is dropped.
    pub fn for_result(&self) -> impl Iterator<Item = Tag> {
        self.0.iter().cloned().map(|mut tag| {
            if let (PIXEL_SCALE, TagValue::Double(scale)) = (tag.code, &mut tag.value) {
                scale.iter_mut().skip(2).for_each(|height_scale| *height_scale = 0.0);
            }
            Tag::new(tag.code, tag.value)
        })
    }

    pub fn placement(&self, shape: (usize, usize)) -> Result<Option<Placement>, FileError> {
        let (scale, ties) = (self.doubles(PIXEL_SCALE), self.doubles(TIE_POINTS));
        let (corner, step, skew) = match (&scale[..], &ties[..], &self.doubles(TRANSFORMATION)[..])
        {
            (&[dx, dy, ..], &[column, row, _, x, y, ..], _) => {
                // Programs that write a negative height mean north-up, and GDAL reads it so.
                ([x - column * dx, y + row * dy.abs()], [dx, -dy.abs()], [0.0; 2])
            }
            (_, _, &[dx, skew_x, _, x, skew_y, dy, _, y, ..]) => {
                ([x, y], [dx, dy], [skew_x, skew_y])
            }
            (_, [], _) => return Ok(None),
            _ => return Err(FileError::Unsupported("a grid placed by control points".into())),
        };
        let is_point = self.keys().get_short(RASTER_TYPE) == Some(PIXEL_IS_POINT);
        let corner =
            [0, 1].map(|axis| corner[axis] - if is_point { 0.5 * step[axis] } else { 0.0 });
        Placement::new(corner, step, skew, shape).map(Some)
    }

    /// The scale and offset of heights, which these tags give only with a vertical system.
    pub fn height_scale(&self) -> Option<[f64; 2]> {
        self.keys().get(VERTICAL_SYSTEM)?;
        match (&self.doubles(PIXEL_SCALE)[..], &self.doubles(TIE_POINTS)[..]) {
            (&[_, _, scale], &[_, _, raw, _, _, height]) if scale != 0.0 => {
                Some([scale, height - raw * scale])
            }
            _ => None,
        }
    }

    pub fn reference(&self) -> Result<Reference, FileError> {
        let keys = self.keys();
        let number = |key| keys.get_double(key)?.first().copied();
        let code = |key| keys.get_short(key).filter(|code| ![0, USER_DEFINED].contains(code));
        let citations = [CITATION, PROJECTED_CITATION].map(|key| keys.get_ascii(key).unwrap_or(""));
        let model = keys.get_short(MODEL_TYPE);
        let is_projected = model == Some(PROJECTED)
            || (model != Some(GEOGRAPHIC) && keys.get(PROJECTED_SYSTEM).is_some());
        let is_geographic =
            !is_projected && model.map_or(code(GEOGRAPHIC_SYSTEM).is_some(), |m| m == GEOGRAPHIC);

        let system = code(if is_projected { PROJECTED_SYSTEM } else { GEOGRAPHIC_SYSTEM });
        let spelt_out = citations.iter().find_map(|text| text.split_once(WKT_PREFIX));
        let named = match (spelt_out, system.and_then(Reference::from_epsg)) {
            (Some((_, text)), listed) if listed.is_none() || model == Some(USER_DEFINED) => {
                wkt::parse(text)?
            }
            (_, listed) => listed.unwrap_or_default(),
        };

        let grid_unit = if is_geographic {
            code(ANGULAR_UNIT).and_then(Unit::from_epsg).or(named.grid_unit).or(Some(Unit::DEGREE))
        } else {
            let sized = number(LINEAR_UNIT_SIZE).map(|metres| Unit::Length { metres });
            code(LINEAR_UNIT).and_then(Unit::from_epsg).or(sized).or(named.grid_unit)
        };
        if let (None, Some(code)) = (grid_unit, code(LINEAR_UNIT).or(system)) {
            return Err(FileError::Malformed(format!("the unit of EPSG:{code} is not known")));
        }
        let planet = match (number(SEMI_MAJOR_AXIS), number(SEMI_MINOR_AXIS)) {
            (Some(major), Some(minor)) => Some(Ellipsoid::new(major, 1.0 - minor / major)?),
            (Some(major), None) => {
                Some(ellipsoid(major, number(INVERSE_FLATTENING).unwrap_or(0.0))?)
            }
            _ => named.planet.or((system.or(code(GEOGRAPHIC_SYSTEM))).map(|_| Ellipsoid::WGS84)),
        };
        let cylinder = Cylinder {
            standard_parallel_deg: number(STANDARD_PARALLEL).unwrap_or(0.0),
            origin_latitude_deg: number(CENTRE_LATITUDE).unwrap_or(0.0),
            scale_factor: number(SCALE_AT_ORIGIN).unwrap_or(1.0),
            false_northing: number(FALSE_NORTHING).unwrap_or(0.0),
        };
        let projection = match code(PROJECTION_METHOD) {
            _ if named.projection != Projection::Local => named.projection,
            _ if Projection::names_web_mercator(&citations.concat()) => Projection::WebMercator,
            Some(MERCATOR) => Projection::Mercator(cylinder),
            Some(EQUIRECTANGULAR) => Projection::Equirectangular(cylinder),
            _ => Projection::Local,
        };
        let height_unit = (code(VERTICAL_UNIT).and_then(Unit::from_epsg))
            .or(code(VERTICAL_SYSTEM).and_then(Unit::of_vertical_epsg))
            .or(named.height_unit);
        Ok(Reference { grid_unit, height_unit, planet, projection, name: named.name })
    }

    fn value(&self, code: u16) -> Option<&TagValue> {
        self.0.iter().find(|tag| tag.code == code).map(|tag| &tag.value)
    }

    fn doubles(&self, code: u16) -> Vec<f64> {
        self.value(code).and_then(TagValue::as_f64_vec).unwrap_or_default()
    }

    fn keys(&self) -> GeoKeyDirectory {
        let directory = self.value(KEY_DIRECTORY).and_then(TagValue::as_u16_slice).unwrap_or(&[]);
        let text = self.value(KEY_TEXT).and_then(TagValue::as_str).unwrap_or("");
        GeoKeyDirectory::parse(directory, &self.doubles(KEY_DOUBLES), text).unwrap_or_default()
    }
}

fn keys_naming(name: &ReferenceName, unit: Unit) -> GeoKeyDirectory {
    let (model, key, value) = match name {
        &ReferenceName::Epsg(code) if unit.is_angle() => {
            (GEOGRAPHIC, GEOGRAPHIC_SYSTEM, GeoKeyValue::Short(code))
        }
        &ReferenceName::Epsg(code) => (PROJECTED, PROJECTED_SYSTEM, GeoKeyValue::Short(code)),
        ReferenceName::Wkt(text) => {
            let storable = text.replace(|c: char| !c.is_ascii() || c.is_control() || c == '|', "_");
            (
                USER_DEFINED,
                PROJECTED_CITATION,
                GeoKeyValue::Ascii(format!("{WKT_PREFIX}{storable}")),
            )
        }
    };
    let mut keys = GeoKeyDirectory::new();
    keys.set(MODEL_TYPE, GeoKeyValue::Short(model));
    keys.set(RASTER_TYPE, GeoKeyValue::Short(1));
    keys.set(key, value);
    keys
}
