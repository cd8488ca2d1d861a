//! The cells of a block that lie between two rays.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use super::course::Course;
use super::path::{self, Knot, lerp};

/// The limits on a band's width. Wider ones copy less twice, but leave fewer for the threads.
const WIDEST_CELLS: [usize; 2] = [264, 520];
/// Within those limits, a map has this many bands side by side.
const BANDS: usize = 7;
/// How far off in direction the rays at a band's edges may be: 0.75°. Only maps of much of a planet
/// come near it.
const MOST_MISFIT_RAD: f64 = 0.013;
/// How far the sine of the altitude may be from changing evenly across a band.
const MOST_SINE_BEND: f64 = 2e-4;
/// The same for the length of a step, as a share of it.
const MOST_LENGTH_BEND: f64 = 5e-3;
/// A band narrower than this may err more, in proportion. Its map is then coarse, so shadows are few
/// cells long and still fall within a cell of their place.
const STRICT_CELLS: f64 = 64.0;
const MOST_LENIENCY: f64 = 6.0;
/// A smaller map than this can afford narrower bands, and errs less in proportion.
const SMALL_MAP_CELLS: f64 = 5e5;
const LEAST_TOLERANCE: f64 = 0.1;
/// A narrower band has one cell in most lines, and is not cut along its rays.
const NARROWEST_CELLS: f64 = 1.6;
/// A band's narrow end becomes a band of its own if it has this many lines.
const LEAST_TAIL_LINES: isize = 32;
/// How many of a band's knots are tried for those errors.
const TRIED_KNOTS: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Band {
    /// Of its knots. The last is the first line past the band.
    lines: Vec<isize>,
    /// Its two edges at each knot.
    edges: Vec<[f64; 2]>,
}

/// A path through a band, and how far the band reaches to each side of it.
pub(super) struct Spine {
    pub path: VecDeque<Knot>,
    pub offsets: [f64; 2],
}

impl Band {
    /// A whole block, with a knot every `stride` lines.
    pub fn new(lines: Range<isize>, cells: Range<isize>, stride: usize) -> Self {
        let lines: Vec<isize> = lines.clone().step_by(stride).chain([lines.end]).collect();
        let edges = [cells.start, cells.end].map(|cell| cell as f64 - 0.5);
        Self { edges: alloc::vec![edges; lines.len()], lines }
    }

    /// Its cells in a line, which lies between the knot of this index and the next.
    pub fn cells(&self, knot: usize, line: isize) -> Range<isize> {
        let share =
            (line - self.lines[knot]) as f64 / (self.lines[knot + 1] - self.lines[knot]) as f64;
        let edge = |side: usize| lerp(self.edges[knot][side], self.edges[knot + 1][side], share);
        crate::math::ceil(edge(0))..crate::math::ceil(edge(1))
    }

    /// The knots between which it has any of these cells in any of these lines.
    pub fn knots_around(
        &self,
        lines: &Range<isize>,
        cells: &Range<isize>,
    ) -> Option<RangeInclusive<usize>> {
        let meets = |&knot: &usize| {
            let [here, next] = [self.edges[knot], self.edges[knot + 1]];
            self.lines[knot] < lines.end
                && self.lines[knot + 1] > lines.start
                && here[0].min(next[0]) < cells.end as f64
                && here[1].max(next[1]) > (cells.start - 1) as f64
        };
        let mut met = (0..self.lines.len() - 1).filter(meets);
        let first = met.next()?;
        Some(first..=met.next_back().unwrap_or(first) + 1)
    }

    /// The centres of its outermost cells between the knots on each side of this one.
    pub fn cells_near(&self, knot: usize) -> [f64; 2] {
        let near = &self.edges[knot.saturating_sub(1)..self.edges.len().min(knot + 2)];
        let left = near.iter().map(|edges| edges[0]).fold(f64::INFINITY, f64::min);
        let right = near.iter().map(|edges| edges[1]).fold(left, f64::max);
        inset([left, right])
    }

    /// The ray through the middle of its widest part. It meets a cell's centre there, so that along
    /// the axes and diagonals every ray runs over centres.
    pub fn spine(&self, course: &Course<'_>) -> Spine {
        let widest = self.widest();
        let wide: Vec<usize> =
            (0..self.lines.len()).filter(|&knot| self.width(knot) >= 0.9 * widest).collect();
        let seed = wide[(wide.len() - 1) / 2];
        let [left, right] = self.edges[seed];
        let path = path::trace(course, &self.lines, seed, libm::round(0.5 * (left + right)));
        let mut offsets = [f64::INFINITY, f64::NEG_INFINITY];
        for (knot, [left, right]) in path.iter().zip(&self.edges) {
            offsets = [offsets[0].min(left - knot.cell), offsets[1].max(right - knot.cell)];
        }
        Spine { path, offsets }
    }

    /// Its two parts, if copies of the spine would serve the whole badly. `slack` is a factor on how
    /// far off in direction the rays may be.
    pub fn halves(&self, course: &Course<'_>, spine: &Spine, slack: f64) -> Option<[Self; 2]> {
        let widest = self.widest();
        let most = (course.cells() / BANDS).clamp(WIDEST_CELLS[0], WIDEST_CELLS[1]) as f64;
        // A thin block that the rays cross aslant is narrow in each line, but has many rays.
        let is_long = spine.offsets[1] - spine.offsets[0] > 2.0 * most && self.lines.len() > 8;
        if widest > most || (is_long && widest >= 1.0) {
            return self.beside(spine);
        }
        let map_cells = course.lines() as f64 * course.cells() as f64;
        let for_size = (map_cells / SMALL_MAP_CELLS).clamp(LEAST_TOLERANCE, 1.0);
        let leniency = for_size * (STRICT_CELLS / widest).clamp(1.0, MOST_LENIENCY);
        if spine.fits(course, leniency, slack) {
            return None;
        } else if widest < NARROWEST_CELLS {
            // Beside a pole, even one ray's copies fit for only a short way.
            return self.cut_at(self.lines.len() / 2).filter(|_| self.lines.len() > 4);
        }
        self.without_tail().or_else(|| self.beside(spine))
    }

    /// Where rays crowd together, cutting along them would leave slivers that each cost a whole band.
    fn without_tail(&self) -> Option<[Self; 2]> {
        let widest = self.widest();
        let is_wide = |knot: &usize| self.width(*knot) >= 0.5 * widest;
        let last = self.lines.len() - 1;
        let head = (0..=last).find(is_wide)?.saturating_sub(1);
        let tail = ((0..=last).rfind(is_wide)? + 1).min(last);
        let head_lines = self.lines[head] - self.lines[0];
        let tail_lines = self.lines[last] - self.lines[tail];
        let cut = if head_lines > tail_lines { head } else { tail };
        (head_lines.max(tail_lines) >= LEAST_TAIL_LINES).then(|| self.cut_at(cut))?
    }

    /// The parts before and after a knot.
    fn cut_at(&self, cut: usize) -> Option<[Self; 2]> {
        let part = |knots: Range<usize>| {
            Self::trimmed(&self.lines[knots.clone()], self.edges[knots].to_vec())
        };
        Some([part(0..cut + 1)?, part(cut..self.lines.len())?])
    }

    /// The parts on each side of the spine.
    fn beside(&self, spine: &Spine) -> Option<[Self; 2]> {
        // The cut passes between the spine's cells and the ones before.
        let mut lefts = self.edges.clone();
        let mut rights = self.edges.clone();
        for (index, (knot, &[left, right])) in spine.path.iter().zip(&self.edges).enumerate() {
            let cut = (knot.cell - 0.5).clamp(left, right);
            lefts[index][1] = cut;
            rights[index][0] = cut;
        }
        let left = Self::trimmed(&self.lines, lefts)?;
        let right = Self::trimmed(&self.lines, rights)?;
        Some([left, right])
    }

    /// Without the empty lines at its ends.
    fn trimmed(lines: &[isize], edges: Vec<[f64; 2]>) -> Option<Self> {
        let is_open = |[left, right]: &[f64; 2]| right > left;
        let first = edges.iter().position(is_open)?.saturating_sub(1);
        let last = (edges.iter().rposition(is_open)? + 1).min(edges.len() - 1);
        Some(Self { lines: lines[first..=last].to_vec(), edges: edges[first..=last].to_vec() })
    }

    fn width(&self, knot: usize) -> f64 {
        self.edges[knot][1] - self.edges[knot][0]
    }

    fn widest(&self) -> f64 {
        (0..self.lines.len()).map(|knot| self.width(knot)).fold(0.0, f64::max)
    }
}

impl Spine {
    /// Where the outermost rays that are over ground cross a knot's line.
    pub fn ends(&self, course: &Course<'_>, knot: &Knot) -> [f64; 2] {
        let first = if course.goes_on_sideways()[0] { f64::NEG_INFINITY } else { 0.0 };
        let last =
            if course.goes_on_sideways()[1] { f64::INFINITY } else { course.cells() as f64 - 1.0 };
        inset(self.offsets).map(|offset| (knot.cell + offset).clamp(first, last))
    }

    fn fits(&self, course: &Course<'_>, leniency: f64, slack: f64) -> bool {
        let bend =
            |[left, middle, right]: [f64; 3]| (0.5 * (left + right) - middle).abs() / leniency;
        let stride = self.path.len().div_ceil(TRIED_KNOTS);
        self.path.iter().step_by(stride).chain(self.path.back()).all(|knot| {
            let [left, right] = self.ends(course, knot);
            let locals =
                [left, 0.5 * (left + right), right].map(|cell| course.at(knot.line as f64, cell));
            let lengths = locals.each_ref().map(|local| local.step_length(knot.drift));
            let sines = locals.each_ref().map(|local| local.altitude()[0]);
            locals
                .iter()
                .all(|local| local.misfit_rad(knot.drift) <= MOST_MISFIT_RAD * leniency * slack)
                && bend(sines) <= MOST_SINE_BEND
                && bend(lengths) <= MOST_LENGTH_BEND * lengths[1]
        })
    }
}

/// Cells have their centres half a cell inside the edges.
fn inset([left, right]: [f64; 2]) -> [f64; 2] {
    let inset = (0.5 * (right - left)).min(0.5);
    [left + inset, right - inset]
}
