//! A map as the rays of one block meet it: turned, so that they run from line to line.

use ndarray::{ArrayBase, Axis, Ix2, RawData};

use super::aim::Aim;
use crate::frame::Frame;
use crate::ground::Ground;
use crate::vector::{Vector, dot, length, moved, normalized, scaled};

/// Beside a pole a ray would pass any number of cells in one line; this bounds the work.
pub(super) const STEEPEST_DRIFT: f64 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub ground: &'a Ground<'a>,
    pub aim: Aim,
    /// The axis of the map along which lines are counted: 0 if they are rows.
    pub axis: usize,
    /// Whether line 0 is the last row or column.
    pub reverses: bool,
}

/// The rays at one point.
pub(super) struct Local<'a> {
    course: &'a Course<'a>,
    frame: Frame,
    away: Vector,
}

impl<'a> Course<'a> {
    /// The turn that suits the rays at a `[row, column]`.
    pub fn suiting(ground: &'a Ground<'a>, aim: Aim, point: [f64; 2]) -> Self {
        let frame = ground.frame(point);
        let steps = frame.steps(aim.away(&frame));
        let axis = usize::from(steps[1].abs() > steps[0].abs());
        Self { ground, aim, axis, reverses: steps[axis] < 0.0 }
    }

    pub fn lines(&self) -> usize {
        self.ground.counts[self.axis]
    }

    /// In each line.
    pub fn cells(&self) -> usize {
        self.ground.counts[1 - self.axis]
    }

    /// Whether there is ground before line 0.
    pub fn goes_on_sunward(&self) -> bool {
        self.ground.goes_on(self.axis)[usize::from(self.reverses)]
    }

    /// Whether there is ground before a line's first cell, and after its last.
    pub fn goes_on_sideways(&self) -> [bool; 2] {
        self.ground.goes_on(1 - self.axis)
    }

    /// The rows or columns of some lines, and also the lines of some rows or columns.
    pub fn flipped(&self, range: core::ops::Range<isize>) -> core::ops::Range<isize> {
        let count = self.lines() as isize;
        if self.reverses { count - range.end..count - range.start } else { range }
    }

    /// Part of the map, with a line in each row.
    pub fn turned<S: RawData>(&self, grid: ArrayBase<S, Ix2>) -> ArrayBase<S, Ix2> {
        let mut grid = if self.axis == 1 { grid.reversed_axes() } else { grid };
        if self.reverses {
            grid.invert_axis(Axis(0));
        }
        grid
    }

    /// The inverse of [`Self::turned`].
    pub fn upright<S: RawData>(&self, mut grid: ArrayBase<S, Ix2>) -> ArrayBase<S, Ix2> {
        if self.reverses {
            grid.invert_axis(Axis(0));
        }
        if self.axis == 1 { grid.reversed_axes() } else { grid }
    }

    /// A `[line, cell]` pair as `[row, column]`, or the reverse.
    pub fn swapped<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.axis == 1 { [second, first] } else { [first, second] }
    }

    pub fn at(&self, line: f64, cell: f64) -> Local<'_> {
        let along = if self.reverses { self.lines() as f64 - 1.0 - line } else { line };
        let frame = self.ground.frame(self.swapped([along, cell]));
        Local { course: self, frame, away: self.aim.away(&frame) }
    }

    fn forward(&self) -> f64 {
        if self.reverses { -1.0 } else { 1.0 }
    }
}

impl Local<'_> {
    /// The cells that a ray passes in one line. One that does not advance has the steepest drift.
    pub fn drift(&self) -> f64 {
        let [along, aside] = self.course.swapped(self.frame.steps(self.away));
        let lines = along * self.course.forward();
        if aside.abs() < STEEPEST_DRIFT * lines {
            aside / lines
        } else if aside.abs() > 0.0 {
            STEEPEST_DRIFT.copysign(aside)
        } else {
            // Straight back, or a sun in the zenith.
            if lines < 0.0 { STEEPEST_DRIFT } else { 0.0 }
        }
    }

    /// 1, or less under a high sun.
    pub fn weight(&self) -> f64 {
        length(self.away)
    }

    /// Its sine and its cosine.
    pub fn altitude(&self) -> [f64; 2] {
        self.course.aim.altitude(&self.frame)
    }

    /// The ground that is covered in one line, with this drift.
    pub fn step_length(&self, drift: f64) -> f64 {
        length(self.step(drift))
    }

    /// The ground between two cells of a line.
    pub fn cell_width(&self) -> f64 {
        length(self.frame.way(self.course.swapped([0.0, 1.0])))
    }

    /// How far the sun must be moved, in radians, for its rays to have this drift.
    pub fn misfit_rad(&self, drift: f64) -> f64 {
        let step = self.step(drift);
        let level = normalized(moved(step, -dot(step, self.frame.up), self.frame.up));
        length(moved(scaled(level, self.weight()), -1.0, self.away))
    }

    fn step(&self, drift: f64) -> Vector {
        self.frame.way(self.course.swapped([self.course.forward(), drift]))
    }
}
