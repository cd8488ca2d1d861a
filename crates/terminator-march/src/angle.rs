use crate::error::{Error, require};

/// A compass direction, clockwise from north: 90° is east, toward higher columns.
///
/// The default is 315°, the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Azimuth(pub(crate) f64);

impl Azimuth {
    /// Any finite angle; whole turns are dropped.
    ///
    /// # Errors
    ///
    /// If the angle is NaN or infinite.
    pub fn from_degrees(degrees: f64) -> Result<Self, Error> {
        require(degrees.is_finite(), "azimuth", degrees, "a finite number of degrees")?;
        Ok(Self((degrees % 360.0 + 360.0) % 360.0))
    }

    /// The angle, in `0..360`.
    pub fn degrees(self) -> f64 {
        self.0
    }

    /// This many, evenly spaced from north.
    pub(crate) fn evenly(count: u32) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self(360.0 * f64::from(index) / f64::from(count)))
    }

    /// The parts of the direction toward the east and the south; exact along the axes.
    pub(crate) fn east_south(self) -> [f64; 2] {
        let (sin, cos) = libm::sincos(self.0.to_radians());
        [sin, -cos].map(|part| if part.abs() < 1e-15 { 0.0 } else { part })
    }
}

impl Default for Azimuth {
    fn default() -> Self {
        Self(315.0)
    }
}

/// An angle above the horizon. The default is 45°.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Altitude(pub(crate) f64);

impl Altitude {
    /// From −90 through 0 (level) to 90 (overhead). A peak still sees a sun a little under 0.
    ///
    /// # Errors
    ///
    /// If the angle is outside that range.
    pub fn from_degrees(degrees: f64) -> Result<Self, Error> {
        require((-90.0..=90.0).contains(&degrees), "altitude", degrees, "from -90 to 90 degrees")?;
        Ok(Self(degrees))
    }

    /// The angle, in `-90..=90`.
    pub fn degrees(self) -> f64 {
        self.0
    }
}

impl Default for Altitude {
    fn default() -> Self {
        Self(45.0)
    }
}
