//! Where a grid lies on its planet: as its file says, or where the caller puts it.

use dem_grid::{Dem, ErrorKind, Ground};
use terminator_march::Places;

use super::error::MapError;

/// The mean radius of WGS 84.
const EARTH_RADIUS_M: f64 = 6_371_008.8;
/// Every figure of the Earth is this near it, and no other planet's.
const EARTH_WITHIN: f64 = 0.01;
/// A place is first sought among this many points along each side of a grid.
const SEARCH_POINTS: u32 = 24;
/// It is then closed in on, until the steps are this small.
const FOUND_CELLS: f64 = 1e-3;
const MOST_STEPS: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    dem: &'a Dem,
    /// The centre of a grid whose file gives it no place. It is on the Earth, with north at the top.
    given: Option<[f64; 2]>,
}

impl<'a> Site<'a> {
    /// `None` if neither the file nor the caller gives a place.
    pub fn new(dem: &'a Dem, given: Option<[f64; 2]>) -> Option<Self> {
        let has_own = dem.ground().knows_north();
        (has_own || given.is_some()).then_some(Self { dem, given: given.filter(|_| !has_own) })
    }

    pub fn required(dem: &'a Dem, given: Option<[f64; 2]>) -> Result<Self, MapError> {
        Self::new(dem, given).ok_or_else(|| dem.error(ErrorKind::NoPlace).into())
    }

    pub fn places(self) -> Result<Places, MapError> {
        let places = Places::new(self.dem.shape(), self.semi_axes(), |point| self.place(point))?;
        Ok(match self.ground().even_size() {
            Some(given) => places.with_cell_size(given)?,
            None => places,
        })
    }

    /// The longitude and the latitude of the grid's centre or, if that is off the planet, of a cell.
    pub fn centre(self) -> [f64; 2] {
        let (rows, columns) = self.dem.shape();
        let of_cell =
            || self.ground().middle().place.map(|place| [place.longitude_deg, place.latitude_deg]);
        self.place([rows, columns].map(|count| 0.5 * count as f64))
            .or_else(of_cell)
            .unwrap_or_default()
    }

    pub fn is_on_earth(self) -> bool {
        let radius_m = self.semi_axes()[0] * self.ground().height_unit().size();
        (radius_m / EARTH_RADIUS_M - 1.0).abs() < EARTH_WITHIN
    }

    /// As [`Self::centre`], for a calendar's sun.
    pub fn centre_on_earth(self) -> Result<[f64; 2], MapError> {
        if self.is_on_earth() {
            Ok(self.centre())
        } else {
            Err(MapError::NotEarth(self.dem.path().into()))
        }
    }

    /// The `[row, column]` of a place, if it is on the grid, by the Gauss-Newton method.
    pub fn locate(self, place_deg: [f64; 2]) -> Option<[f64; 2]> {
        let (rows, columns) = self.dem.shape();
        let sides = [rows as f64, columns as f64];
        let target = vertical(place_deg);
        let miss = |point| Some(difference(target, vertical(self.place(point)?)));
        let spread = |side: f64| {
            (0..SEARCH_POINTS)
                .map(move |index| side * (f64::from(index) + 0.5) / f64::from(SEARCH_POINTS))
        };
        let tries =
            spread(sides[0]).flat_map(|row| spread(sides[1]).map(move |column| [row, column]));
        let misses =
            tries.filter_map(|point| Some((point, miss(point).map(|miss| dot(miss, miss))?)));
        let (mut point, _) = misses.min_by(|a, b| a.1.total_cmp(&b.1))?;
        for _ in 0..MOST_STEPS {
            let here = miss(point)?;
            // Toward the middle, so as to stay on the planet.
            let inward = [0, 1].map(|axis| 0.1_f64.copysign(0.5 * sides[axis] - point[axis]));
            let down = difference(here, miss([point[0] + inward[0], point[1]])?);
            let across = difference(here, miss([point[0], point[1] + inward[1]])?);
            let determinant =
                dot(down, down) * dot(across, across) - dot(down, across) * dot(down, across);
            let solve = |own, other| {
                (dot(here, own) * dot(other, other) - dot(here, other) * dot(own, other))
                    / determinant
            };
            let step = [inward[0] * solve(down, across), inward[1] * solve(across, down)];
            point = [0, 1].map(|axis| (point[axis] + step[axis]).clamp(0.0, sides[axis]));
            if step.iter().all(|cells| cells.abs() < FOUND_CELLS) {
                // The far side of the planet is a dead end too.
                let is_there = dot(here, here) < dot(down, down).max(dot(across, across));
                return is_there.then_some(point);
            }
        }
        None
    }

    fn place(self, point: [f64; 2]) -> Option<[f64; 2]> {
        let Some([longitude_deg, latitude_deg]) = self.given else {
            return self
                .ground()
                .place(point)
                .map(|place| [place.longitude_deg, place.latitude_deg]);
        };
        // The grid is laid on the plane that touches the planet there.
        let (rows, columns) = self.dem.shape();
        let footprint = self.ground().middle().footprint;
        let [down, across] = [point[0] - 0.5 * rows as f64, point[1] - 0.5 * columns as f64];
        let [east, north] = [0, 1].map(|axis| {
            (down * footprint.down[axis] + across * footprint.across[axis]) / self.semi_axes()[0]
        });
        let (sin, cos) = libm::sincos(latitude_deg.to_radians());
        let outward = cos - north * sin;
        let latitude = libm::atan2(sin + north * cos, libm::hypot(outward, east));
        Some([longitude_deg + libm::atan2(east, outward).to_degrees(), latitude.to_degrees()])
    }

    fn semi_axes(self) -> [f64; 2] {
        self.ground()
            .semi_axes()
            .unwrap_or([EARTH_RADIUS_M / self.ground().height_unit().size(); 2])
    }

    fn ground(self) -> &'a Ground {
        self.dem.ground()
    }
}

fn vertical(place_deg: [f64; 2]) -> [f64; 3] {
    let [(sin_longitude, cos_longitude), (sin_latitude, cos_latitude)] =
        place_deg.map(|angle| libm::sincos(angle.to_radians()));
    [cos_latitude * cos_longitude, cos_latitude * sin_longitude, sin_latitude]
}

fn difference(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
