//! Points and directions in space.

pub(crate) type Vector = [f64; 3];

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(crate) fn length(vector: Vector) -> f64 {
    libm::sqrt(dot(vector, vector))
}

pub(crate) fn normalized(vector: Vector) -> Vector {
    let length = length(vector);
    vector.map(|part| part / length)
}

pub(crate) fn scaled(vector: Vector, factor: f64) -> Vector {
    vector.map(|part| part * factor)
}

/// `a + factor · b`.
pub(crate) fn moved(a: Vector, factor: f64, b: Vector) -> Vector {
    [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]]
}

/// The unit vector toward a longitude and a latitude, with z toward the north pole.
pub(crate) fn toward([longitude_deg, latitude_deg]: [f64; 2]) -> Vector {
    let (sin_longitude, cos_longitude) = libm::sincos(longitude_deg.to_radians());
    let (sin_latitude, cos_latitude) = libm::sincos(latitude_deg.to_radians());
    [cos_latitude * cos_longitude, cos_latitude * sin_longitude, sin_latitude]
}
