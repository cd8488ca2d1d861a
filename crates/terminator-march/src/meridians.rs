use alloc::vec::Vec;
use core::f64::consts::PI;

use crate::vector::{Vector, cross, normalized};

/// Even steps from pole to pole about an axis, on twice as many meridians.
pub(crate) struct Meridians {
    /// Toward the first meridian, a quarter turn on, and along the axis.
    pub frame: [Vector; 3],
    /// The sine and cosine of each step from the pole.
    pub turns: Vec<(f64, f64)>,
}

impl Meridians {
    /// About a unit vector.
    pub fn new(pole: Vector, steps: usize) -> Self {
        let aside = if pole[0].abs() < 0.9 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] };
        let second = normalized(cross(pole, aside));
        let turns = (0..=steps).map(|step| libm::sincos(PI * step as f64 / steps as f64));
        Self { frame: [cross(second, pole), second, pole], turns: turns.collect() }
    }

    pub fn steps(&self) -> usize {
        self.turns.len() - 1
    }

    /// A meridian's direction away from the axis.
    pub fn outward(&self, meridian: usize) -> Vector {
        let [first, second, _] = self.frame;
        let (sin, cos) = libm::sincos(PI * meridian as f64 / self.steps() as f64);
        [0, 1, 2].map(|i| cos * first[i] + sin * second[i])
    }
}
