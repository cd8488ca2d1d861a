use super::vector::{Vector, cross, moved, scaled, toward};
use crate::error::{Error, require_each};

/// Where a body is seen from. A camera always looks at the body's centre.
///
/// The default one is far away along z, with x to the right and y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Right, up, and toward the camera, in the body's frame.
    pub(super) axes: [Vector; 3],
    pub(super) pinhole: Option<Pinhole>,
}

/// Lengths are in the body's largest semi-axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pinhole {
    pub distance: f64,
    pub focal_length: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], pinhole: None }
    }
}

impl Camera {
    /// Far above a `[longitude, latitude]`, with the north pole this far clockwise from up.
    ///
    /// # Errors
    ///
    /// If the longitude or the pole's angle is outside ±3600, or the latitude outside ±90.
    pub fn over(sub_observer_deg: [f64; 2], pole_angle_deg: f64) -> Result<Self, Error> {
        let [longitude, latitude] = sub_observer_deg;
        require_each([
            ("the observer's longitude", longitude, -3600.0..=3600.0, "from -3600 to 3600 degrees"),
            ("the observer's latitude", latitude, -90.0..=90.0, "from -90 to 90 degrees"),
            ("the pole's angle", pole_angle_deg, -3600.0..=3600.0, "from -3600 to 3600 degrees"),
        ])?;
        let out = toward(sub_observer_deg);
        let east = toward([longitude + 90.0, 0.0]);
        let north = cross(out, east);
        let (sin, cos) = libm::sincos(pole_angle_deg.to_radians());
        let right = moved(scaled(east, cos), sin, north);
        let up = moved(scaled(north, cos), -sin, east);
        Ok(Self { axes: [right, up, out], pinhole: None })
    }

    /// A pinhole at a distance from the centre. Both lengths are in the body's largest semi-axes, so
    /// where they are equal, the plane through the centre keeps its size in pixels.
    ///
    /// # Errors
    ///
    /// If the distance is outside `1..=1e9`, or the focal length is not from 1e-4 to 100 times it.
    pub fn at_distance(self, distance: f64, focal_length: f64) -> Result<Self, Error> {
        require_each([
            ("the distance", distance, 1.0..=1e9, "from 1 to 1e9 largest semi-axes"),
            (
                "the focal length over the distance",
                focal_length / distance,
                1e-4..=100.0,
                "from 0.0001 to 100",
            ),
        ])?;
        Ok(Self { pinhole: Some(Pinhole { distance, focal_length }), ..self })
    }

    /// The unit direction, in the body's frame, of a sun at a phase angle and on a side of the
    /// picture, clockwise from up.
    ///
    /// # Errors
    ///
    /// If the phase is outside 0 to 180, or the angle is not finite.
    pub fn toward_sun(&self, phase_deg: f64, sun_angle_deg: f64) -> Result<[f64; 3], Error> {
        require_each([
            ("the phase", phase_deg, 0.0..=180.0, "from 0 to 180 degrees"),
            ("the sun's angle", sun_angle_deg, f64::MIN..=f64::MAX, "finite"),
        ])?;
        let [x, y, z] = sun_in_view(phase_deg, sun_angle_deg);
        let [right, up, out] = self.axes;
        Ok(moved(moved(scaled(right, x), y, up), z, out))
    }

    /// Right, up, and toward the camera, in the body's frame.
    pub fn axes(&self) -> [[f64; 3]; 3] {
        self.axes
    }
}

pub(super) fn sun_in_view(phase_deg: f64, sun_angle_deg: f64) -> Vector {
    let (aside, z) = libm::sincos(phase_deg.to_radians());
    let (right, up) = libm::sincos((sun_angle_deg % 360.0).to_radians());
    [aside * right, aside * up, z]
}
