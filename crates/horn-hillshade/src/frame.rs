//! From the rises per cell, toward the right and toward the top, to the gradient on the ground.
//!
//! The gradient `g` rises by `g · across` to the next column and by `g · down` to the next row, so it
//! is the inverse of the footprint's matrix applied to those two rises.

use crate::footprint::{Footprint, Run};
use crate::gradient::Gradient;
use crate::math::sqrt;

/// Gradients are held to this size, so that their squares stay finite.
pub(crate) const STEEPEST: f32 = 1e18;

/// `cell` is counted from the first of the run.
pub(crate) trait Frame: Copy {
    /// With every gradient multiplied by a power of two.
    fn scaled(self, factor: f32) -> Self;

    /// For the vector loop, where a product may overflow.
    fn fast(self, cell: f32, rises: [f32; 2]) -> Gradient;

    /// For rises of any size.
    fn careful(self, cell: usize, rises: [f64; 2]) -> Gradient;
}

/// Rectangles, with north at the top.
#[derive(Clone, Copy)]
pub(crate) struct Upright {
    scale: [f64; 2],
}

/// Rectangles that change along a run, as on any conformal map.
#[derive(Clone, Copy)]
pub(crate) struct Stretched(Oblique);

/// Parallelograms that change along a run.
#[derive(Clone, Copy)]
pub(crate) struct Oblique {
    /// Row by row.
    matrix: [Line; 4],
}

/// The same, with a north of their own.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    oblique: Oblique,
    north: [Line; 2],
}

/// A number that changes evenly along a run.
#[derive(Clone, Copy)]
struct Line {
    first: f32,
    step: f32,
}

impl Upright {
    pub fn new(size: [f64; 2], exaggeration: f64) -> Self {
        Self { scale: size.map(|side| exaggeration / side) }
    }
}

impl Frame for Upright {
    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale.map(|scale| scale * f64::from(factor)) }
    }

    #[inline(always)]
    fn fast(self, _: f32, [right, up]: [f32; 2]) -> Gradient {
        let [across, down] = self.scale;
        Gradient { east: right * across as f32, north: up * down as f32 }
    }

    fn careful(self, _: usize, [right, up]: [f64; 2]) -> Gradient {
        Gradient { east: narrow(right * self.scale[0]), north: narrow(up * self.scale[1]) }
    }
}

impl Oblique {
    pub fn new(run: &Run, exaggeration: f64) -> Self {
        let inverse = |footprint: Footprint| {
            let Footprint { across, down, .. } = footprint;
            let factor = exaggeration / footprint.area();
            [-down[1], -across[1], down[0], across[0]].map(|term| term * factor)
        };
        Self { matrix: Line::each(run, inverse) }
    }
}

impl Frame for Oblique {
    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        Self {
            matrix: self
                .matrix
                .map(|line| Line { first: line.first * factor, step: line.step * factor }),
        }
    }

    #[inline(always)]
    fn fast(self, cell: f32, [right, up]: [f32; 2]) -> Gradient {
        let [a, b, c, d] = self.matrix;
        Gradient {
            east: a.at(cell) * right + b.at(cell) * up,
            north: c.at(cell) * right + d.at(cell) * up,
        }
    }

    fn careful(self, cell: usize, rises: [f64; 2]) -> Gradient {
        // Held so that no product is infinite, and so no sum is NaN.
        let [right, up] = rises.map(|rise| rise.clamp(-1e200, 1e200));
        let [a, b, c, d] = self.matrix.map(|line| f64::from(line.at(cell as f32)));
        Gradient { east: narrow(a * right + b * up), north: narrow(c * right + d * up) }
    }
}

impl Stretched {
    /// `None` if the cells lean by more than an `f32` can show.
    pub fn new(run: &Run, oblique: Oblique) -> Option<Self> {
        let is_upright = |Footprint { across, down, .. }| {
            let is_slight =
                |part: f64, whole: f64| part.abs() <= f64::from(f32::EPSILON) * whole.abs();
            is_slight(across[1], down[1]) && is_slight(down[0], across[0])
        };
        (is_upright(run.first) && is_upright(run.last)).then_some(Self(oblique))
    }
}

impl Frame for Stretched {
    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        Self(self.0.scaled(factor))
    }

    #[inline(always)]
    fn fast(self, cell: f32, [right, up]: [f32; 2]) -> Gradient {
        let [across, _, _, down] = self.0.matrix;
        Gradient { east: across.at(cell) * right, north: down.at(cell) * up }
    }

    fn careful(self, cell: usize, rises: [f64; 2]) -> Gradient {
        self.0.careful(cell, rises)
    }
}

impl Turned {
    /// `None` if north is up all along the run.
    pub fn new(run: &Run, oblique: Oblique) -> Option<Self> {
        let is_up = |footprint: Footprint| footprint.north[0] == 0.0 && footprint.north[1] >= 0.0;
        let is_turned = !is_up(run.first) || !is_up(run.last);
        is_turned.then(|| Self { oblique, north: Line::each(run, |footprint| footprint.north) })
    }

    #[inline(always)]
    fn turn(self, cell: f32, gradient: Gradient) -> Gradient {
        let (right, up) = (self.north[0].at(cell), self.north[1].at(cell));
        let squared = right * right + up * up;
        let is_at_pole = squared < f32::MIN_POSITIVE;
        let per_length = 1.0 / sqrt(squared);
        let sin = if is_at_pole { 0.0 } else { right * per_length };
        let cos = if is_at_pole { 1.0 } else { up * per_length };
        Gradient {
            east: gradient.east * cos - gradient.north * sin,
            north: gradient.east * sin + gradient.north * cos,
        }
    }
}

impl Frame for Turned {
    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        Self { oblique: self.oblique.scaled(factor), ..self }
    }

    #[inline(always)]
    fn fast(self, cell: f32, rises: [f32; 2]) -> Gradient {
        self.turn(cell, self.oblique.fast(cell, rises))
    }

    fn careful(self, cell: usize, rises: [f64; 2]) -> Gradient {
        self.turn(cell as f32, self.oblique.careful(cell, rises))
    }
}

impl Line {
    fn each<const N: usize>(run: &Run, numbers: impl Fn(Footprint) -> [f64; N]) -> [Self; N] {
        let (first, last) = (numbers(run.first), numbers(run.last));
        let per_step = 1.0 / (run.columns.len() - 1).max(1) as f64;
        core::array::from_fn(|i| Self {
            first: first[i] as f32,
            step: ((last[i] - first[i]) * per_step) as f32,
        })
    }

    #[inline(always)]
    fn at(self, cell: f32) -> f32 {
        self.first + self.step * cell
    }
}

fn narrow(rise: f64) -> f32 {
    (rise as f32).clamp(-STEEPEST, STEEPEST)
}
