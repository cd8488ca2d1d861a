use crate::error::{Error, require};

/// The figure of a planet: an ellipsoid of revolution, or a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipsoid {
    equatorial_radius: f64,
    flattening: f64,
}

impl Ellipsoid {
    /// The Earth in metres, by the two defining constants of WGS 84 (EPSG:7030).
    pub const WGS84: Self =
        Self { equatorial_radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    /// A planet whose radius is in the unit of the heights. A sphere has flattening 0.
    ///
    /// # Errors
    ///
    /// If the radius is not positive and finite, or the flattening is outside `0..1`.
    pub fn new(equatorial_radius: f64, flattening: f64) -> Result<Self, Error> {
        let usable = equatorial_radius > 0.0 && equatorial_radius.is_finite();
        require(usable, "the planet's radius", equatorial_radius, "positive and finite")?;
        let usable = (0.0..1.0).contains(&flattening);
        require(usable, "the planet's flattening", flattening, "at least 0 and under 1")?;
        Ok(Self { equatorial_radius, flattening })
    }

    /// The distance from the centre to the equator.
    pub fn equatorial_radius(self) -> f64 {
        self.equatorial_radius
    }

    /// The mean of the three semi-axes.
    pub fn mean_radius(self) -> f64 {
        self.equatorial_radius * (1.0 - self.flattening / 3.0)
    }

    /// The square of the first eccentricity: 0 for a sphere.
    pub fn eccentricity_squared(self) -> f64 {
        self.flattening * (2.0 - self.flattening)
    }

    /// The ground lengths of one degree of longitude and one of latitude, at a latitude.
    ///
    /// ```
    /// use horn_hillshade::Ellipsoid;
    ///
    /// let [east, north] = Ellipsoid::WGS84.degree_lengths(45.0);
    /// assert_eq!([east.round(), north.round()], [78_847.0, 111_132.0]);
    /// ```
    pub fn degree_lengths(self, latitude_deg: f64) -> [f64; 2] {
        // With w² = 1 − e² sin²φ, the radii of curvature are N = a / w across the meridian and
        // M = N (1 − e²) / w² along it. A parallel is a circle of radius N cos φ.
        let (sin, cos) = libm::sincos(latitude_deg.to_radians());
        let w_squared = 1.0 - self.eccentricity_squared() * sin * sin;
        let across = self.equatorial_radius / libm::sqrt(w_squared);
        let along = across * (1.0 - self.eccentricity_squared()) / w_squared;
        [across * cos, along].map(f64::to_radians)
    }
}
