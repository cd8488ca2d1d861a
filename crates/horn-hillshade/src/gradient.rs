use crate::math::{sqrt, upper_atan2};

/// How fast the ground rises at one cell, in height per ground distance. NaN where it is missing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gradient {
    /// The rise toward the east.
    pub east: f32,
    /// The rise toward the north.
    pub north: f32,
}

impl Gradient {
    pub(crate) const MISSING: Self = Self { east: f32::NAN, north: f32::NAN };

    /// The tangent of the slope angle.
    #[inline(always)]
    pub fn steepness(self) -> f32 {
        sqrt(self.steepness_squared())
    }

    /// The angle from the horizontal, in `0..=90`.
    #[inline(always)]
    pub fn slope_degrees(self) -> f32 {
        self.slope_radians().to_degrees()
    }

    /// The rise in 100 units of run: 45° is 100.
    #[inline(always)]
    pub fn slope_percent(self) -> f32 {
        100.0 * self.steepness()
    }

    /// The compass direction that the slope faces, in `0..360`. NaN where the ground is flat.
    #[inline(always)]
    pub fn aspect_degrees(self) -> f32 {
        let from_north = upper_atan2(self.east.abs(), -self.north).to_degrees();
        let aspect = if self.east > 0.0 { 360.0 - from_north } else { from_north };
        let aspect = if aspect >= 360.0 { 0.0 } else { aspect };
        if self.east.abs() + self.north.abs() > 0.0 { aspect } else { f32::NAN }
    }

    /// The unit normal as (right, down, up), that is (east, south, up).
    #[inline(always)]
    pub fn normal(self) -> [f32; 3] {
        let up = 1.0 / self.secant();
        [-self.east * up, self.north * up, up]
    }

    #[inline(always)]
    pub(crate) fn steepness_squared(self) -> f32 {
        self.east * self.east + self.north * self.north
    }

    /// The length of the normal whose upward part is 1.
    #[inline(always)]
    pub(crate) fn secant(self) -> f32 {
        sqrt(1.0 + self.steepness_squared())
    }

    #[inline(always)]
    pub(crate) fn slope_radians(self) -> f32 {
        upper_atan2(self.steepness(), 1.0)
    }
}
