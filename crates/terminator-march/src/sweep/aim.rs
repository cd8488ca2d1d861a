use crate::angle::Azimuth;
use crate::frame::{Frame, North};
use crate::sun::DistantSun;
use crate::vector::{Vector, dot, moved};

/// Where the rays come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    /// The same azimuth and altitude everywhere.
    Fixed { east_south: [f64; 2], north: North, altitude: [f64; 2] },
    /// The same direction in space.
    Distant(DistantSun),
}

impl Aim {
    pub fn fixed(azimuth: Azimuth, north: North, altitude_rad: f64) -> Self {
        Self::Fixed {
            east_south: azimuth.east_south(),
            north,
            altitude: libm::sincos(altitude_rad).into(),
        }
    }

    /// The level direction in which shadows fall. Under a distant sun its length is the cosine of
    /// the altitude, since the higher the sun, the less its azimuth matters; otherwise it is 1.
    pub(super) fn away(&self, frame: &Frame) -> Vector {
        let toward = match *self {
            Self::Fixed { east_south, north, .. } => frame.heading(east_south, north),
            Self::Distant(sun) => moved(sun.toward, -dot(sun.toward, frame.up), frame.up),
        };
        toward.map(|part| -part)
    }

    /// Its sine and its cosine.
    pub(super) fn altitude(&self, frame: &Frame) -> [f64; 2] {
        match *self {
            Self::Fixed { altitude, .. } => altitude,
            Self::Distant(sun) => sun.altitude(frame.up),
        }
    }
}
