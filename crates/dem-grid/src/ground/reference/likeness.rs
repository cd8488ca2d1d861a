//! Whether two files mean the same by their coordinates and their heights, however each spells it.

use super::geo_keys::Keys;
use super::{Horizontal, Reference, Unit};
use crate::ground::scale::projection;

/// About a centimetre on the Earth.
const SAME_PLACE_DEG: f64 = 1e-7;
/// Files round a planet's radius to the millimetre or the decimetre.
const SAME_RADIUS_M: f64 = 0.1;

impl Reference {
    /// Whether the two have no different codes, and put these points of the map in the same places.
    pub fn has_same_map(&self, other: &Self, points: &[[f64; 2]]) -> bool {
        if self.code().zip(other.code()).is_some_and(|(own, others)| own != others) {
            return false;
        }
        let (own, others) = match (&self.horizontal, &other.horizontal) {
            (Ok(own), Ok(others)) => (own, others),
            (Err(own), Err(others)) => return own.to_string() == others.to_string(),
            _ => return false,
        };
        if own.is_like(others) {
            return true;
        }
        let projection_of = |system: &Horizontal| projection(system, system.unit?).ok().flatten();
        let (Some(own), Some(others)) = (projection_of(own), projection_of(others)) else {
            return false;
        };
        let agree_on = |&point: &[f64; 2]| match (own.place(point), others.place(point)) {
            (Some(a), Some(b)) => {
                libm::remainder(a.longitude_deg - b.longitude_deg, 360.0).abs() < SAME_PLACE_DEG
                    && (a.latitude_deg - b.latitude_deg).abs() < SAME_PLACE_DEG
            }
            (a, b) => a == b,
        };
        let radii_m = [&own, &others].map(|projection| projection.ellipsoid().mean_radius_m());
        (radii_m[0] - radii_m[1]).abs() < SAME_RADIUS_M && points.iter().all(agree_on)
    }

    pub fn has_same_height_unit(&self, other: &Self) -> bool {
        let unit_of = |reference: &Self| {
            let of_grid = reference.horizontal.as_ref().ok().and_then(|system| system.unit);
            let assumed = of_grid.filter(|unit| !unit.is_angle()).unwrap_or(Unit::METRE);
            reference.vertical.unit.clone().unwrap_or(Ok(assumed))
        };
        unit_of(self) == unit_of(other)
    }

    /// For a message.
    pub fn name(&self) -> String {
        match (self.code(), &self.horizontal) {
            (Some(code), _) => format!("EPSG:{code}"),
            (None, Ok(system)) if *system == Horizontal::default() => "none".into(),
            (None, _) => "one without a code".into(),
        }
    }

    fn code(&self) -> Option<u16> {
        Keys(self.keys.clone()?).system_code()
    }
}

impl Horizontal {
    /// Equal, but for the rounding of the planet's size.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let has_same_planet = match (self.planet, other.planet) {
            (Some(own), Some(others)) => {
                (own.ellipsoid.mean_radius_m() - others.ellipsoid.mean_radius_m()).abs()
                    < SAME_RADIUS_M
                    && own.prime_meridian_deg == others.prime_meridian_deg
            }
            (own, others) => own == others,
        };
        self.unit == other.unit && self.method == other.method && has_same_planet
    }
}
