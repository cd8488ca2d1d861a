//! The horizon from one point, by walking away from it along a great circle.

use crate::angle::Azimuth;
use crate::frame::North;
use crate::ground::Ground;
use crate::heights::Heights;
use crate::math::{blend, split};
use crate::vector::{dot, length, moved};

/// A walk takes this many steps to a cell, and looks from its first whole cell on.
const STEPS_PER_CELL: usize = 3;
/// Where the map repeats, a walk ends after this many times its rows and columns.
const MOST_CROSSINGS: usize = 2;

pub(crate) struct Walker<'a> {
    pub heights: Heights<'a>,
    pub ground: Ground<'a>,
    pub curvature: f64,
    /// Counted from the first cell's centre.
    pub start: [f64; 2],
    /// Over the ground there.
    pub eye_height: f64,
}

impl Walker<'_> {
    /// −90 if there is no ground that way, and NaN if there is none at the start.
    pub fn horizon_degrees(&self, toward: Azimuth, north: North) -> f32 {
        let eye = f64::from(self.height(self.start).unwrap_or(f32::NAN)) + self.eye_height;
        let aim = self.ground.frame(self.start).heading(toward.east_south(), north);
        let mut point = self.start;
        let mut distance = 0.0;
        let mut horizon = f64::NEG_INFINITY;
        for step in
            1..=STEPS_PER_CELL * MOST_CROSSINGS * (self.ground.counts[0] + self.ground.counts[1])
        {
            let frame = self.ground.frame(point);
            let [rows, columns] = frame.steps(moved(aim, -dot(aim, frame.up), frame.up));
            let scale = STEPS_PER_CELL as f64 * rows.abs().max(columns.abs());
            let way = [rows / scale, columns / scale];
            point = [point[0] + way[0], point[1] + way[1]];
            distance += length(frame.way(way));
            let Some(height) = self.height(point) else { break };
            if step >= STEPS_PER_CELL {
                horizon = horizon
                    .max((f64::from(height) - eye) / distance - 0.5 * self.curvature * distance);
            }
        }
        (libm::atan(horizon).to_degrees() + 0.0 * eye) as f32
    }

    /// `None` past the outer edge of the outermost cells.
    fn height(&self, point: [f64; 2]) -> Option<f32> {
        let nearest = point.map(|at| split(at + 0.5).0);
        self.ground.cell(nearest).filter(|_| point[0].is_finite() && point[1].is_finite())?;
        let (row, down) = split(point[0]);
        let (column, across) = split(point[1]);
        let at = |row, column| {
            let height =
                self.ground.cell([row, column]).map_or(f32::NAN, |cell| self.heights.at(cell));
            height + 0.0 * height
        };
        let along = |row| blend(at(row, column), at(row, column + 1), across);
        Some(blend(along(row), along(row + 1), down))
    }
}
