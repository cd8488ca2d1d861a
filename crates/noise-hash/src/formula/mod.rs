//! One octave at one point. Points, batches and grids all go through these formulas, in the same
//! order, which is why they have the same bits. None has a branch, so loops over them vectorise.
//!
//! `wgsl/noise.wgsl` is their twin.

pub(crate) mod blended;
pub(crate) mod cellular;
pub(crate) mod gradients;
pub(crate) mod simplex;

use crate::lanes::{Floats, Words};
use crate::octave::{Octave, Spot};
use gradients::GradientTable;

const QUARTER_TURN: u32 = 1 << 30;

pub(crate) trait Formula {
    /// Whether the lattice is one of simplices.
    const SKEWED: bool = false;
    /// Whether the formula heeds a period.
    const TILES: bool;

    /// The octave's weighted value.
    fn value<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> f32;

    /// The same value, for a point that shares a vector with nothing.
    #[inline(always)]
    fn scalar_value<const D: usize>(octave: &Octave, spots: [Spot; 3], _: &GradientTable) -> f32 {
        Self::value::<D>(octave, spots)
    }

    /// The same value, and its derivative per cell of the octave's own lattice.
    fn sloped<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> (f32, [f32; 3]);
}

/// Evaluates an expression in which `$formula` names the formula of a kind, so that the loops in it
/// hold no test of kind or tiling.
macro_rules! with_formula {
    ($kind:expr, $tiles:expr, $formula:ident => $body:expr) => {{
        use $crate::Kind::*;
        use $crate::formula::{blended::Blended, cellular, simplex};
        macro_rules! given {
            ($type:ty) => {{
                type $formula = $type;
                $body
            }};
        }
        match ($kind, $tiles) {
            (Value, false) => given!(Blended<false, false>),
            (Value, true) => given!(Blended<false, true>),
            (Gradient, false) => given!(Blended<true, false>),
            (Gradient, true) => given!(Blended<true, true>),
            (Simplex, _) => given!(simplex::Simplex),
            (Cellular, _) => given!(cellular::Ranked<0, 3>),
            (SecondNearest, _) => given!(cellular::Ranked<1, 4>),
        }
    }};
}
pub(crate) use with_formula;

/// What y and z give to a corner's hash.
#[inline(always)]
pub(crate) fn layer_key<const D: usize>(y_key: u32, z_key: u32) -> u32 {
    if D == 3 { y_key ^ z_key } else { y_key }
}

/// Mixes the keys of a corner's axes. The upper bits are the best mixed.
#[inline(always)]
pub(crate) fn corner_hash<W: Words>(keys: W) -> W {
    let bits = keys.times(0x7feb_352d);
    (bits ^ (bits >> 15)).times(0x846c_a68b)
}

/// With a hash as an angle, two triangle waves a quarter turn apart trace a diamond of radius 2³⁰.
#[inline(always)]
fn diamond<W: Words>(angle: W) -> [W::Floats; 2] {
    let first = angle.signed(0).magnitude();
    let second = angle.plus(QUARTER_TURN).signed(0).magnitude();
    [first - QUARTER_TURN as f32, second - QUARTER_TURN as f32]
}
