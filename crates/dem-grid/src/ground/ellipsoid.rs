use crate::error::{Result, malformed};

/// The figure of a planet: an ellipsoid of revolution, or a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ellipsoid {
    pub radius_m: f64,
    pub flattening: f64,
}

impl Ellipsoid {
    /// By the two defining constants of EPSG:7030.
    pub const WGS84: Self = Self { radius_m: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    pub fn new(radius_m: f64, flattening: f64) -> Result<Self> {
        if !(1e-3..=1e12).contains(&radius_m) || !(0.0..1.0).contains(&flattening) {
            return malformed(format!(
                "no planet has the radius {radius_m:?} and the flattening {flattening:?}"
            ));
        }
        Ok(Self { radius_m, flattening })
    }

    /// The inverse flattening is 0 for a sphere.
    pub fn from_inverse_flattening(radius_m: f64, inverse: f64) -> Result<Self> {
        Self::new(radius_m, if inverse == 0.0 { 0.0 } else { 1.0 / inverse })
    }

    pub fn mean_radius_m(self) -> f64 {
        self.radius_m * (1.0 - self.flattening / 3.0)
    }

    /// The radii of curvature across the meridian and along it. With `w² = 1 − e² sin²φ`, they are
    /// `N = a / w` and `M = N (1 − e²) / w²`.
    pub fn curvature_radii_m(self, sin_latitude: f64) -> [f64; 2] {
        let w_squared = 1.0 - self.eccentricity_squared() * sin_latitude * sin_latitude;
        let across = self.radius_m / w_squared.sqrt();
        [across, across * (1.0 - self.eccentricity_squared()) / w_squared]
    }

    /// The point with this unit normal, from the centre, with z toward the north pole.
    pub fn point_m(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        let [across, _] = self.curvature_radii_m(z);
        [across * x, across * y, across * (1.0 - self.eccentricity_squared()) * z]
    }

    /// The distance along a meridian from the equator, by Helmert's series in the third flattening.
    pub fn meridian_arc_m(self, latitude_rad: f64) -> f64 {
        let n = self.flattening / (2.0 - self.flattening);
        let wave = |multiple: f64| libm::sin(multiple * latitude_rad);
        let series = (1.0 + n * n / 4.0) * latitude_rad - 1.5 * (n - n * n * n / 8.0) * wave(2.0)
            + 15.0 / 16.0 * n * n * wave(4.0)
            - 35.0 / 48.0 * n * n * n * wave(6.0);
        self.radius_m / (1.0 + n) * series
    }

    /// The inverse of [`Self::meridian_arc_m`], by Newton's method.
    pub fn latitude_of_arc_rad(self, arc_m: f64) -> f64 {
        /// Each doubles the digits, and the first guess has two.
        const STEPS: usize = 3;
        let improve = |latitude: f64, _| {
            let [_, along] = self.curvature_radii_m(libm::sin(latitude));
            latitude + (arc_m - self.meridian_arc_m(latitude)) / along
        };
        (0..STEPS).fold(arc_m / self.radius_m, improve)
    }

    fn eccentricity_squared(self) -> f64 {
        self.flattening * (2.0 - self.flattening)
    }
}
