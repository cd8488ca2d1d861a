use crate::error::{Error, require};

/// A compass direction, clockwise from north: 90° is east, toward higher columns.
///
/// The default is 315°. Lit from the top left, ridges read as ridges and not as valleys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Azimuth(f64);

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
}

impl Default for Azimuth {
    fn default() -> Self {
        Self(315.0)
    }
}

/// An angle above the horizon. The default is 45°.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Altitude(f64);

impl Altitude {
    /// From 0 (on the horizon) to 90 (overhead).
    ///
    /// # Errors
    ///
    /// If the angle is outside that range.
    pub fn from_degrees(degrees: f64) -> Result<Self, Error> {
        require((0.0..=90.0).contains(&degrees), "altitude", degrees, "from 0 to 90 degrees")?;
        Ok(Self(degrees))
    }

    /// The angle, in `0..=90`.
    pub fn degrees(self) -> f64 {
        self.0
    }
}

impl Default for Altitude {
    fn default() -> Self {
        Self(45.0)
    }
}
