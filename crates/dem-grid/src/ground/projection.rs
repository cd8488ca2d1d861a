//! From a map's coordinates to the ground.
//!
//! The projection library gives places and nothing else, so scale and north come from differences
//! between neighbouring places. They are taken in space, where neither a pole nor the date line is
//! special.

use std::f64::consts::FRAC_PI_2;

use proj4rs::Proj;
use proj4rs::transform::transform;

use super::reference::Planet;
use super::{Ellipsoid, Footprint, Transform};
use crate::error::{ErrorKind, Result};

/// The step of a difference, in planet radii: long beside the error of an iterated inverse, and short
/// beside the curve of any projection.
const STEP_RADII: f64 = 2e-5;
/// A cell centred on the pole of a cylinder has no width, so it takes that of this far inside.
const INSIDE_POLE_ROWS: f64 = 0.25;
/// A footprint narrower than this share of its area on the map is a line.
const LEAST_AREA_SHARE: f64 = 1e-9;
/// The terms that [`Planet`] and the grid's unit replace. Datum shifts are not wanted at all.
const REPLACED: [&str; 11] =
    ["a", "b", "f", "rf", "ellps", "datum", "towgs84", "nadgrids", "pm", "units", "to_meter"];

type Vector = [f64; 3];

/// A point of a planet, on the datum of the file that it comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// East of Greenwich, or of the planet's own prime meridian, in `-180..=180`.
    pub longitude_deg: f64,
    /// North of the equator.
    pub latitude_deg: f64,
}

#[derive(Debug)]
pub(super) struct Projection {
    planet: Planet,
    /// Metres or degrees in the grid's unit.
    unit: f64,
    inverse: Inverse,
}

#[derive(Debug)]
enum Inverse {
    Geographic,
    /// The library has only the formula for a sphere, which on the Earth is up to 0.7% off.
    Equirectangular {
        parallel_radius_m: f64,
        origin_m: [f64; 2],
        /// −1 on the maps of planets whose x runs west.
        eastward: f64,
    },
    Library {
        map: Box<Proj>,
        globe: Box<Proj>,
    },
}

impl Projection {
    pub fn geographic(planet: Planet, unit_deg: f64) -> Self {
        Self { planet, unit: unit_deg, inverse: Inverse::Geographic }
    }

    /// From PROJ's terms, such as `+proj=utm +zone=32`.
    pub fn new(terms: &str, mut planet: Planet, unit_m: f64) -> Result<Self> {
        let terms: Vec<(&str, &str)> = terms
            .split_whitespace()
            .map(|term| term.trim_start_matches('+'))
            .map(|term| term.split_once('=').unwrap_or((term, "")))
            .filter(|(key, _)| !REPLACED.contains(key))
            .collect();
        let text = |key| terms.iter().find(|term| term.0 == key).map(|term| term.1);
        let number = |key| text(key).and_then(|value| value.parse().ok()).unwrap_or(0.0_f64);
        let name = text("proj").unwrap_or("unnamed");
        let refusal = || ErrorKind::Projection(name.chars().take(40).collect());
        // Some descriptions of Web Mercator name its sphere, but its latitudes are those of WGS 84.
        if name == "webmerc" && planet.ellipsoid.radius_m == Ellipsoid::WGS84.radius_m {
            planet.ellipsoid = Ellipsoid::WGS84;
        }
        let Ellipsoid { radius_m, flattening } = planet.ellipsoid;

        let inverse = if name == "eqc" {
            let (sin, cos) = libm::sincos(number("lat_ts").to_radians());
            let parallel_radius_m = planet.ellipsoid.curvature_radii_m(sin)[0] * cos;
            let origin_m = [
                number("x_0") - parallel_radius_m * number("lon_0").to_radians(),
                number("y_0") - planet.ellipsoid.meridian_arc_m(number("lat_0").to_radians()),
            ];
            let eastward = match text("axis") {
                None | Some("enu") => 1.0,
                Some("wnu") => -1.0,
                Some(_) => return Err(refusal()),
            };
            Inverse::Equirectangular { parallel_radius_m, origin_m, eastward }
        } else {
            let figure = format!("+a={radius_m} +b={}", radius_m * (1.0 - flattening));
            let spelt = |&(key, value): &(&str, &str)| match value {
                "" => format!("+{key} "),
                value => format!("+{key}={value} "),
            };
            // Miller's map has only a formula for a sphere, and PROJ takes the one of equal area.
            let sphere = if name == "mill" { "+R_A" } else { "" };
            // With +over, a world map may run from 0° to 360°.
            let map =
                format!("{}+over {sphere} {figure}", terms.iter().map(spelt).collect::<String>());
            let [map, globe] = [map, format!("+proj=longlat {figure}")]
                .map(|terms| Proj::from_proj_string(&terms).map(Box::new).map_err(|_| refusal()));
            Inverse::Library { map: map?, globe: globe? }
        };
        match &inverse {
            Inverse::Library { map, .. }
                if !map.has_inverse() || map.is_latlong() || map.is_geocent() =>
            {
                Err(refusal())
            }
            _ => Ok(Self { planet, unit: unit_m, inverse }),
        }
    }

    pub fn is_geographic(&self) -> bool {
        matches!(self.inverse, Inverse::Geographic)
    }

    pub fn ellipsoid(&self) -> Ellipsoid {
        self.planet.ellipsoid
    }

    /// `None` off the planet.
    pub fn place(&self, point: [f64; 2]) -> Option<Place> {
        let [longitude, latitude] = self.checked_radians(point)?.map(f64::to_degrees);
        let longitude_deg = libm::remainder(longitude + self.planet.prime_meridian_deg, 360.0);
        Some(Place { longitude_deg, latitude_deg: latitude })
    }

    /// In metres. `None` off the planet.
    pub fn footprint(&self, grid: Transform, [row, column]: [usize; 2]) -> Option<Footprint> {
        if self.is_geographic() {
            return self.footprint_in_degrees(grid, [row, column]);
        }
        [0.0, INSIDE_POLE_ROWS, -INSIDE_POLE_ROWS].into_iter().find_map(|shift| {
            self.footprint_at(grid, grid.at([row as f64 + 0.5 + shift, column as f64 + 0.5]))
        })
    }

    fn footprint_in_degrees(&self, grid: Transform, cell: [usize; 2]) -> Option<Footprint> {
        let row_deg = grid.steps()[1] * self.unit;
        let latitude_deg = (grid.centre(cell)[1] * self.unit).abs();
        if latitude_deg > 90.0 + 0.5 * row_deg || row_deg > 180.0 {
            return None;
        }
        let (sin, cos) =
            libm::sincos(latitude_deg.min(90.0 - INSIDE_POLE_ROWS * row_deg).to_radians());
        let [across, along] = self.planet.ellipsoid.curvature_radii_m(sin);
        let degree_m = [across * cos, along].map(f64::to_radians);
        let on_ground =
            |step: [f64; 2]| [0, 1].map(|axis| degree_m[axis] * (step[axis] * self.unit));
        Some(Footprint {
            across: on_ground(grid.across),
            down: on_ground(grid.down),
            north: Footprint::UP,
        })
    }

    fn footprint_at(&self, grid: Transform, point: [f64; 2]) -> Option<Footprint> {
        let normal = normal(self.checked_radians(point)?);
        let [along_x, along_y] =
            [self.derivative(point, 0, normal)?, self.derivative(point, 1, normal)?];
        let stretch = dot(along_y, along_y).sqrt();
        let up = along_y.map(|part| part / stretch);
        let right = cross(up, normal);
        let on_ground =
            |[x, y]: [f64; 2]| [x * dot(along_x, right), x * dot(along_x, up) + y * stretch];
        let footprint = Footprint {
            across: on_ground(grid.across),
            down: on_ground(grid.down),
            north: [right[2], up[2]],
        };
        let area_share = footprint.determinant() / (grid.determinant() * self.unit * self.unit);
        (area_share.is_finite() && area_share.abs() > LEAST_AREA_SHARE).then_some(footprint)
    }

    /// How far a point moves in space, in metres, for one unit along an axis of the map. At the edge
    /// of a projection the difference is one-sided.
    fn derivative(&self, point: [f64; 2], axis: usize, own_normal: Vector) -> Option<Vector> {
        let step = STEP_RADII * self.planet.ellipsoid.radius_m / self.unit;
        let beside = |offset: f64| {
            let mut moved = point;
            moved[axis] += offset;
            self.radians(moved).map_or((0.0, own_normal), |place| (offset, normal(place)))
        };
        let [(before, from), (after, to)] = [beside(-step), beside(step)];
        let [from, to] = [from, to].map(|normal| self.planet.ellipsoid.point_m(normal));
        (after > before).then(|| [0, 1, 2].map(|i| (to[i] - from[i]) / (after - before)))
    }

    /// As [`Self::radians`], if the place is on the planet and projects back to the point. Many
    /// inverses give some place for a point that is outside the map.
    fn checked_radians(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let [longitude, latitude] = self.radians(point)?;
        if let Inverse::Library { map, globe } = &self.inverse {
            let mut back = (longitude, latitude, 0.0);
            transform(globe, map, &mut back).ok()?;
            let error_m = libm::hypot(back.0 - point[0] * self.unit, back.1 - point[1] * self.unit);
            (error_m < STEP_RADII * self.planet.ellipsoid.radius_m).then_some(())?;
        }
        (latitude.abs() <= FRAC_PI_2 + 1e-12).then_some([longitude, latitude])
    }

    /// The longitude from the system's own prime meridian, and the latitude.
    fn radians(&self, point: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = point.map(|coordinate| coordinate * self.unit);
        let place = match &self.inverse {
            Inverse::Geographic => [x, y].map(f64::to_radians),
            Inverse::Equirectangular { parallel_radius_m, origin_m, eastward } => [
                (eastward * x - origin_m[0]) / parallel_radius_m,
                self.planet.ellipsoid.latitude_of_arc_rad(y - origin_m[1]),
            ],
            Inverse::Library { map, globe } => {
                let mut place = (x, y, 0.0);
                transform(map, globe, &mut place).ok()?;
                [place.0, place.1]
            }
        };
        place.iter().all(|angle| angle.is_finite()).then_some(place)
    }
}

fn normal([longitude, latitude]: [f64; 2]) -> Vector {
    let (sin_longitude, cos_longitude) = libm::sincos(longitude);
    let (sin_latitude, cos_latitude) = libm::sincos(latitude);
    [cos_latitude * cos_longitude, cos_latitude * sin_longitude, sin_latitude]
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
