//! Value and gradient noise: the corners of a square or a cube, blended one axis at a time.

use core::ops::Mul;

use super::gradients::{GradientTable, corner_gradient, corner_value};
use super::{Formula, corner_hash, layer_key};
use crate::coordinate::lattice_axes;
use crate::lanes::{Floats, Words};
use crate::math::unrolled;
use crate::octave::{Octave, Spot};

/// The most that gradient noise reaches in two and in three dimensions, rounded up. No gradient's
/// components add up to more than 1, so a corner gives at most its largest distance along an axis.
pub(crate) const GRADIENT_REACH: [f32; 2] = [0.5354, 0.5631];

pub(crate) struct Blended<const GRADIENT: bool, const TILES: bool>;

/// What the lattice lines before and after a coordinate give to the blend.
#[derive(Clone, Copy)]
pub(crate) struct Place<W: Words = u32> {
    pub keys: [W; 2],
    /// What the level on each line is multiplied by.
    pub shares: [W::Floats; 2],
    /// What the slope on each line is multiplied by: its share times the distance from it.
    pub levers: [W::Floats; 2],
}

impl Place {
    /// The octave's weight rides on y, which is blended last.
    #[inline(always)]
    pub fn new<const D: usize, const TILES: bool>(
        octave: &Octave,
        axis: usize,
        spot: Spot,
    ) -> Self {
        let key = octave.axes[axis].key::<TILES>(spot.cell);
        let along = spot.along();
        let weight = if axis == 1 { octave.weight::<D>() } else { 1.0 };
        let after = weight * fade(along);
        let before = weight - after;
        Self {
            keys: [key, octave.axes[axis].next_key::<TILES>(key)],
            shares: [before, after],
            levers: [before * along, after * (along - 1.0)],
        }
    }

    /// The blend is linear in each place, so this one in its stead gives the derivative.
    #[inline(always)]
    fn differentiated(self, along: f32, weight: f32) -> Self {
        let bump = along * (1.0 - along);
        let rate = weight * (30.0 * bump * bump);
        let [before, after] = self.shares;
        Self {
            keys: self.keys,
            shares: [-rate, rate],
            levers: [before - rate * along, after + rate * (along - 1.0)],
        }
    }
}

impl<W: Words> Place<W> {
    #[inline(always)]
    fn mix<T: Floats + Mul<W::Floats, Output = T>>(&self, [before, after]: [T; 2]) -> T {
        before * self.shares[0] + after * self.shares[1]
    }

    #[inline(always)]
    fn rise<T: Floats + Mul<W::Floats, Output = T>>(&self, [before, after]: [T; 2]) -> T {
        before * self.levers[0] + after * self.levers[1]
    }
}

/// A lattice row already blended along x and z: at a distance `dy` from it, the noise is
/// `level + slope · dy`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<T = f32> {
    pub level: T,
    pub slope: T,
}

impl<T: Copy> Row<T> {
    /// Value noise never reads the slope.
    #[inline(always)]
    pub fn of_level(level: T) -> Self {
        Self { level, slope: level }
    }
}

/// The two corners of an edge along x, blended.
#[derive(Clone, Copy)]
pub(crate) struct Edge<T> {
    pub level: T,
    pub y_slope: T,
    pub z_slope: T,
}

impl<T: Copy> Edge<T> {
    /// Value noise never reads the slopes.
    #[inline(always)]
    pub fn of_level(level: T) -> Self {
        Self { level, y_slope: level, z_slope: level }
    }
}

impl<const GRADIENT: bool, const TILES: bool> Blended<GRADIENT, TILES> {
    #[inline(always)]
    pub fn edge<const D: usize, W: Words>(x: &Place<W>, key: u32) -> Edge<W::Floats> {
        Self::edge_with(
            x,
            key,
            #[inline(always)]
            |hash| corner_gradient::<D, W>(hash),
        )
    }

    #[inline(always)]
    fn edge_with<W: Words>(
        x: &Place<W>,
        key: u32,
        gradient: impl Fn(W) -> [W::Floats; 3],
    ) -> Edge<W::Floats> {
        let (left, right) = (corner_hash(x.keys[0] ^ key), corner_hash(x.keys[1] ^ key));
        if !GRADIENT {
            return Edge::of_level(x.mix([corner_value(left), corner_value(right)]));
        }
        let (left, right) = (gradient(left), gradient(right));
        Edge {
            level: x.rise([left[0], right[0]]),
            y_slope: x.mix([left[1], right[1]]),
            z_slope: x.mix([left[2], right[2]]),
        }
    }

    /// In the plane, the near edge is the row.
    #[inline(always)]
    pub fn row<const D: usize, T: Floats>([near, far]: [Edge<T>; 2], z: &Place) -> Row<T> {
        if D < 3 {
            return Row { level: near.level, slope: near.y_slope };
        }
        let level = z.mix([near.level, far.level]);
        if !GRADIENT {
            return Row::of_level(level);
        }
        Row {
            level: level + z.rise([near.z_slope, far.z_slope]),
            slope: z.mix([near.y_slope, far.y_slope]),
        }
    }

    #[inline(always)]
    pub fn between<T: Floats>([above, below]: [Row<T>; 2], y: &Place) -> T {
        let level = y.mix([above.level, below.level]);
        if GRADIENT { level + y.rise([above.slope, below.slope]) } else { level }
    }

    #[inline(always)]
    fn blend<const D: usize>(places: &[Place; 3]) -> f32 {
        Self::blend_with::<D>(
            places,
            #[inline(always)]
            |hash: u32| corner_gradient::<D, u32>(hash),
        )
    }

    #[inline(always)]
    fn blend_with<const D: usize>(
        [x, y, z]: &[Place; 3],
        gradient: impl Fn(u32) -> [f32; 3] + Copy,
    ) -> f32 {
        let mut rows = [Row::of_level(0.0); 2];
        unrolled(
            2,
            #[inline(always)]
            |j| {
                let near = Self::edge_with(x, layer_key::<D>(y.keys[j], z.keys[0]), gradient);
                let far = Self::edge_with(x, layer_key::<D>(y.keys[j], z.keys[1]), gradient);
                rows[j] = Self::row::<D, _>([near, far], z);
            },
        );
        Self::between(rows, y)
    }

    #[inline(always)]
    fn places<const D: usize>(octave: &Octave, [x, y, z]: [Spot; 3]) -> [Place; 3] {
        [
            Place::new::<D, TILES>(octave, 0, x),
            Place::new::<D, TILES>(octave, 1, y),
            Place::new::<D, TILES>(octave, 2, z),
        ]
    }
}

impl<const GRADIENT: bool, const TILES: bool> Formula for Blended<GRADIENT, TILES> {
    const TILES: bool = TILES;

    #[inline(always)]
    fn value<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> f32 {
        Self::blend::<D>(&Self::places::<D>(octave, spots))
    }

    #[inline(always)]
    fn scalar_value<const D: usize>(
        octave: &Octave,
        spots: [Spot; 3],
        table: &GradientTable,
    ) -> f32 {
        Self::blend_with::<D>(&Self::places::<D>(octave, spots), |hash| table.get::<D>(hash))
    }

    #[inline(always)]
    fn sloped<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> (f32, [f32; 3]) {
        let places = Self::places::<D>(octave, spots);
        let mut rises = [0.0; 3];
        unrolled(
            lattice_axes(D),
            #[inline(always)]
            |axis| {
                let weight = if axis == 1 { octave.weight::<D>() } else { 1.0 };
                let mut changed = places;
                changed[axis] = places[axis].differentiated(spots[axis].along(), weight);
                rises[axis] = Self::blend::<D>(&changed);
            },
        );
        (Self::blend::<D>(&places), rises)
    }
}

/// `6t⁵ − 15t⁴ + 10t³`. Its second derivative is continuous too, so shading shows no creases.
#[inline(always)]
fn fade(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_choice_of_gradients_passes_the_stated_reach() {
        for (dimensions, reach) in [2, 3].into_iter().zip(GRADIENT_REACH) {
            let steps: usize = if dimensions == 2 { 1000 } else { 160 };
            let most = (0..steps.pow(dimensions)).map(|index| {
                // The cell is symmetric, so the half up to its centre stands for all of it.
                let at = |axis| 0.5 * (index / steps.pow(axis) % steps + 1) as f32 / steps as f32;
                let corner = |corner: u32| {
                    (0..dimensions).fold((1.0, 0.0), |(weight, far): (f32, f32), axis| {
                        let distance = (at(axis) - (corner >> axis & 1) as f32).abs();
                        (weight * (1.0 - fade(distance)), far.max(distance))
                    })
                };
                (0..1 << dimensions).map(corner).map(|(weight, far)| weight * far).sum::<f32>()
            });
            let most = most.fold(0.0, f32::max);
            assert!(most + 2e-5 < reach && reach < most + 1e-3, "{most}");
        }
    }
}
