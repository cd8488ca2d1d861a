use crate::math::clamp;

/// A larger coordinate could overflow once it is scaled. It lost its fraction long before.
const FARTHEST: f64 = 1e100;

/// `f32` or `f64`. The same number gives the same noise in either.
pub trait Coordinate: Copy + Widen {}

impl Coordinate for f32 {}
impl Coordinate for f64 {}

/// Other crates cannot name this trait, so they cannot add a coordinate.
pub trait Widen {
    fn widened(self) -> f64;
}

impl Widen for f32 {
    #[inline(always)]
    fn widened(self) -> f64 {
        self.into()
    }
}

impl Widen for f64 {
    #[inline(always)]
    fn widened(self) -> f64 {
        // The product turns infinity into NaN.
        clamp(self, -FARTHEST, FARTHEST) + self * 0.0
    }
}

/// The point with zeros for the axes that it lacks.
#[inline(always)]
pub(crate) fn padded<const D: usize>(point: [impl Coordinate; D]) -> [f64; 3] {
    const { assert!(D >= 1 && D <= 3, "noise has one, two or three dimensions") };
    let mut padded = [0.0; 3];
    for axis in 0..D {
        padded[axis] = point[axis].widened();
    }
    padded
}

/// How many axes the lattice has. Noise in one dimension is a line through the plane.
#[inline(always)]
pub(crate) const fn lattice_axes(dimensions: usize) -> usize {
    if dimensions == 3 { 3 } else { 2 }
}
