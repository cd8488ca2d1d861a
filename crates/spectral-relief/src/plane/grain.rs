//! A field that is stretched along one direction.

use crate::error::{Error, require};

/// The wavenumber at which a mode has its variance in the spectrum of the first length alone. Its
/// square is `xx · kx² + 2 xy · kx · ky + yy · ky²`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grain {
    xx: f64,
    xy: f64,
    yy: f64,
    /// The square of the second length over the first.
    stretch: f64,
}

impl Grain {
    /// From the correlation lengths along x and y, and the turn of those axes from x toward y.
    pub fn new(lengths: [f64; 2], angle_deg: f64) -> Result<Self, Error> {
        for length in lengths {
            require(
                (1.5..=1e6).contains(&length),
                "the correlation length",
                length,
                "from 1.5 to 1e6 cells",
            )?;
        }
        let ratio = lengths[1] / lengths[0];
        require(
            (1e-3..=1e3).contains(&ratio),
            "the ratio of the correlation lengths",
            ratio,
            "from 0.001 to 1000",
        )?;
        require(angle_deg.is_finite(), "the grain's angle", angle_deg, "finite")?;
        let (sin, cos) = libm::sincos((angle_deg % 180.0).to_radians());
        let stretch = ratio * ratio;
        let extra = stretch - 1.0;
        Ok(Self {
            xx: 1.0 + extra * sin * sin,
            xy: -extra * sin * cos,
            yy: 1.0 + extra * cos * cos,
            stretch,
        })
    }

    pub fn is_even(self) -> bool {
        self.stretch == 1.0
    }

    /// The least that it multiplies the square of a wavenumber by.
    pub fn least_stretch(self) -> f64 {
        self.stretch.min(1.0)
    }

    pub fn k_squared(self, kx: f64, ky: f64) -> f64 {
        self.xx * kx * kx + 2.0 * self.xy * kx * ky + self.yy * ky * ky
    }

    /// The `ky` at which that is least.
    pub fn least_at(self, kx: f64) -> f64 {
        -self.xy * kx / self.yy
    }
}
