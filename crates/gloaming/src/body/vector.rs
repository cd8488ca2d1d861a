pub(super) type Vector = [f64; 3];

#[inline(always)]
pub(super) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(super) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
pub(super) fn length(a: Vector) -> f64 {
    dot(a, a).sqrt()
}

#[inline(always)]
pub(super) fn scaled(a: Vector, factor: f64) -> Vector {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

#[inline(always)]
pub(super) fn normalized(a: Vector) -> Vector {
    scaled(a, 1.0 / length(a))
}

/// `a + factor · b`.
#[inline(always)]
pub(super) fn moved(a: Vector, factor: f64, b: Vector) -> Vector {
    [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]]
}

/// Axis by axis, as is the next.
#[inline(always)]
pub(super) fn times(a: Vector, b: Vector) -> Vector {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}

#[inline(always)]
pub(super) fn divided(a: Vector, b: Vector) -> Vector {
    [a[0] / b[0], a[1] / b[1], a[2] / b[2]]
}

/// In radians, between two unit vectors.
pub(super) fn angle(a: Vector, b: Vector) -> f64 {
    libm::atan2(length(cross(a, b)), dot(a, b))
}

/// The unit vector to a `[longitude, latitude]`.
pub(super) fn toward([longitude_deg, latitude_deg]: [f64; 2]) -> Vector {
    let (sin, cos) = libm::sincos(longitude_deg.to_radians());
    let (z, from_axis) = libm::sincos(latitude_deg.to_radians());
    [from_axis * cos, from_axis * sin, z]
}

/// Two unit vectors that make a right-handed frame with a third.
pub(super) fn tangents(up: Vector) -> [Vector; 2] {
    let aside = if up[0].abs() < 0.9 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] };
    let second = normalized(cross(up, aside));
    [cross(second, up), second]
}

/// Directions that cover the sphere evenly, along a Fibonacci spiral.
pub(super) fn spread(count: u32) -> Vec<Vector> {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    let direction = |index: u32| {
        let z = f64::from(2 * index + 1) / f64::from(count) - 1.0;
        let (sin, cos) = libm::sincos(GOLDEN_ANGLE * f64::from(index));
        let from_axis = (1.0 - z * z).sqrt();
        [from_axis * cos, from_axis * sin, z]
    };
    (0..count).map(direction).collect()
}
