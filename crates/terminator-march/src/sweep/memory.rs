//! What rays remember of the ground that they have crossed.

use core::ops::{Add, Range};

use fearless_simd::Simd;

/// The rays that are worked on together: the lanes of the widest vector.
pub(super) const GROUP: usize = 16;

/// A number that changes evenly from ray to ray.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Across {
    pub first: f32,
    pub per_ray: f32,
}

/// The way of the rays to a line from the one before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    /// The groups that are over ground.
    pub groups: Range<usize>,
    pub length: Across,
    /// Of the sun's altitude.
    pub tangent: Across,
}

/// Rays as they reach a line. The line before is left to the cells, who see it better.
pub(crate) struct Arrival<'a> {
    pub groups: Range<usize>,
    /// The ground two lines back, which is to be remembered; NaN if there is none.
    pub ground: &'a [f32],
    /// The way to there from three lines back.
    pub step: Across,
    /// The tangent of the sun's altitude there.
    pub tangent: Across,
    /// The way from there to this line.
    pub lead: Across,
    /// The height from which each ray looks back.
    pub eye: &'a [f32],
    /// What is added to each of those.
    pub eye_height: f32,
}

pub(crate) trait Memory {
    /// Starts a group's rays afresh.
    fn forget(&mut self, group: usize);

    /// Moves the rays on, and gives the tangent and the distance of each one's horizon. The tangent
    /// is not finite if there is none.
    fn arrive<S: Simd>(
        &mut self,
        simd: S,
        arrival: &Arrival<'_>,
        tangents: &mut [f32],
        distances: &mut [f32],
    );
}

impl Across {
    #[inline(always)]
    pub fn of(self, ray: f32) -> f32 {
        self.first + self.per_ray * ray
    }

    /// The same, counted from another ray.
    #[inline(always)]
    pub fn from(self, ray: f32) -> Self {
        Self { first: self.of(ray), ..self }
    }
}

impl Add for Across {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, per_ray: self.per_ray + other.per_ray }
    }
}
