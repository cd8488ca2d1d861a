//! A camera in the conventions of OpenCV: x right, y down, z forward, and the first pixel's centre
//! at `(0, 0)`.

use super::camera::Camera;
use super::vector::{Vector, length, scaled};

/// What `cv::projectPoints` needs to take a point in the body's frame, in pixels, to the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// The camera matrix. There is no distortion.
    pub matrix: [[f64; 3]; 3],
    /// From the body's frame to the camera's.
    pub rotation: [[f64; 3]; 3],
    /// The same as a Rodrigues vector.
    pub rvec: [f64; 3],
    /// The body's centre in the camera's frame.
    pub tvec: [f64; 3],
}

/// A camera that is far away is given at this many largest semi-axes, which moves no point of any
/// body by a thousandth of a pixel.
const FAR: f64 = 1e8;

impl Calibration {
    pub(super) fn new(camera: &Camera, largest_radius_px: f64, [x, y]: [f64; 2]) -> Self {
        let lengths = camera.pinhole.map_or([FAR; 2], |near| [near.distance, near.focal_length]);
        let [distance, focal] = lengths.map(|length| length * largest_radius_px);
        let [right, up, out] = camera.axes;
        let rotation = [right, scaled(up, -1.0), scaled(out, -1.0)];
        Self {
            matrix: [[focal, 0.0, x - 0.5], [0.0, focal, y - 0.5], [0.0, 0.0, 1.0]],
            rotation,
            rvec: rodrigues(rotation),
            tvec: [0.0, 0.0, distance],
        }
    }
}

/// By way of the quaternion `q`. The sums below are the rows of `4 q qᵀ`, and the one with the largest
/// diagonal is exact even at a half turn (Shepperd's method).
fn rodrigues([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: [Vector; 3]) -> Vector {
    let rows = [
        [1.0 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
        [zy - yz, 1.0 + xx - yy - zz, xy + yx, xz + zx],
        [xz - zx, xy + yx, 1.0 - xx + yy - zz, yz + zy],
        [yx - xy, xz + zx, yz + zy, 1.0 - xx - yy + zz],
    ];
    let best = (0..4).max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b])).unwrap_or(0);
    let [real, axis @ ..] = rows[best].map(|part| part * rows[best][0].signum());
    let sine = length(axis).max(f64::MIN_POSITIVE);
    scaled(axis, 2.0 * libm::atan2(sine, real) / sine)
}
