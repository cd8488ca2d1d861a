//! The path of one ray, as straight pieces between knots.

use alloc::collections::VecDeque;

use super::course::Course;

/// Where a ray crosses a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub line: isize,
    pub cell: f64,
    pub drift: f64,
}

impl Knot {
    pub fn new(course: &Course<'_>, line: isize, cell: f64) -> Self {
        Self { line, cell, drift: course.at(line as f64, cell).drift() }
    }

    /// The same ray at another line, by Heun's method.
    pub fn followed_to(self, course: &Course<'_>, line: isize) -> Self {
        let lines = (line - self.line) as f64;
        let drift = Self::new(course, line, self.cell + lines * self.drift).drift;
        Self { line, cell: self.cell + lines * 0.5 * (self.drift + drift), drift }
    }
}

/// The ray through `cell` of `lines[seed]`, at each of the lines.
pub(super) fn trace(
    course: &Course<'_>,
    lines: &[isize],
    seed: usize,
    cell: f64,
) -> VecDeque<Knot> {
    let mut path = VecDeque::from([Knot::new(course, lines[seed], cell)]);
    for &line in lines[..seed].iter().rev() {
        path.push_front(path[0].followed_to(course, line));
    }
    for &line in &lines[seed + 1..] {
        path.push_back(path[path.len() - 1].followed_to(course, line));
    }
    path
}

/// `share` of the way. It never falls as either end rises, so edges that do not cross at the knots
/// do not cross between them.
pub(super) fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from * (1.0 - share) + to * share
}
