//! Cuts a map into blocks, and each block into bands.

use core::ops::Range;

use fearless_simd::Level;
use ndarray::{ArrayViewMut2, Axis};

use super::aim::Aim;
use super::band::Band;
use super::bundle::{Bundle, Target};
use super::course::Course;
use super::line::Rays;
use super::measure::{Curve, Measure};
use super::memory::GROUP;
use super::plan::{Plan, RunUp};
use crate::ground::Ground;
use crate::heights::{Heights, relief_of};
use crate::parallel;

/// The rays of a block pass at most this many cells in a line. Over 1, so that two turns overlap.
const MOST_DRIFT: f64 = 1.3;
/// A sun within 1° of the zenith casts no shadow to speak of, so its azimuth cuts no block.
const LEAST_WEIGHT: f64 = 0.018;
/// The most lines between two knots of a path.
const LONGEST_STRIDE: usize = 64;
/// Where a flat map repeats without end, the run-up has at most twice its cells, or this many.
const RUN_UP_CELLS: f64 = (1 << 21) as f64;
/// Nor does it cross more copies of the map than these.
const MOST_REPEATS: usize = 32;
/// Greater relief counts as this, which reaches across any map and keeps the sums finite.
const MOST_RELIEF: f64 = 1e39;
/// The rim is read in pieces of this many cells.
const RIM_CELLS: usize = 1 << 12;

/// A map that has cells, ready to be swept any number of times.
pub(crate) struct Relief<'a> {
    heights: Heights<'a>,
    ground: Ground<'a>,
    /// The rows and the columns that get a result.
    window: [Range<usize>; 2],
    curvature: f64,
    eye_height: f32,
    level: Level,
    /// From the lowest ground to the highest, or more.
    relief: f64,
    /// The level of the ground past the map; NaN until it is known.
    floor: f32,
}

struct Block<'a> {
    /// Its rows and columns. The window does not move them, so it does not move a ray either.
    ranges: [Range<usize>; 2],
    /// Those that are in the window.
    wanted: [Range<usize>; 2],
    out: ArrayViewMut2<'a, f32>,
}

impl<'a> Relief<'a> {
    pub fn new(
        heights: Heights<'a>,
        ground: Ground<'a>,
        window: [Range<usize>; 2],
        curvature: f64,
        eye_height: f32,
        level: Level,
    ) -> Self {
        let unknown = Self {
            heights,
            ground,
            window,
            curvature,
            eye_height,
            level,
            relief: 0.0,
            floor: f32::NAN,
        };
        match heights {
            Heights::Held(_) => unknown.surveyed(),
            Heights::Read(_) => Self { relief: heights.most_relief().min(MOST_RELIEF), ..unknown },
        }
    }

    /// With its true relief, and the ground past the map as low as its lowest cell.
    pub fn surveyed(self) -> Self {
        if !self.floor.is_nan() {
            return self;
        }
        let range = self.heights.range();
        Self { relief: relief_of(range), floor: range[0], ..self }
    }

    /// Puts the ground past the map at the mean height of the map's rim, if that has any.
    pub fn with_floor_at_rim(self) -> Self {
        let (rows, columns) = self.heights.dim();
        let pieces = |count: usize| {
            (0..count).step_by(RIM_CELLS).map(move |start| start..count.min(start + RIM_CELLS))
        };
        let along_row = |row: usize| pieces(columns).map(move |columns| [row..row + 1, columns]);
        let along_column = |column: usize| pieces(rows).map(move |rows| [rows, column..column + 1]);
        let top_and_bottom = [0, rows - 1].into_iter().flat_map(along_row);
        let sides = [0, columns - 1].into_iter().flat_map(along_column);
        let mut sum = 0.0;
        let mut count = 0.0;
        for piece in top_and_bottom.chain(sides) {
            for &height in self.heights.part(piece).iter().filter(|height| height.is_finite()) {
                sum += f64::from(height);
                count += 1.0;
            }
        }
        if count == 0.0 { self.surveyed() } else { Self { floor: (sum / count) as f32, ..self } }
    }

    /// `out` has the window's shape.
    pub fn sweep(&self, aim: Aim, measure: impl Measure, out: ArrayViewMut2<'_, f32>) {
        let ranges = self.ground.counts.map(|count| 0..count);
        self.sweep_block(aim, measure, Block { ranges, wanted: self.window.clone(), out });
    }

    /// How far from parallel a lamp's rays are at the two ends of the longest shadow.
    pub fn lamp_turn_rad(&self, altitude_rad: f64, margin_rad: f64) -> f64 {
        self.reach([altitude_rad; 2], margin_rad) * self.curvature
    }

    fn sweep_block(&self, aim: Aim, measure: impl Measure, block: Block<'_>) {
        if block.out.is_empty() {
            return;
        }
        let signed = |range: Range<usize>| range.start as isize..range.end as isize;
        let ranges = block.ranges.clone().map(signed);
        let middle = ranges.clone().map(|range| 0.5 * (range.start + range.end - 1) as f64);
        let course = Course::suiting(&self.ground, aim, middle);
        let [lines, cells] = course.swapped(ranges);
        let lines = course.flipped(lines);
        if lines.len().max(cells.len()) > 1 && !has_one_turn(&course, &lines, &cells) {
            parallel::both(block.halves(), |half| self.sweep_block(aim, measure, half));
            return;
        }
        // A block is small where the rays turn quickly.
        let even_lines = self.ground.even_cells[0].min(self.ground.even_cells[1]);
        let stride =
            (even_lines as usize).min(lines.len().max(cells.len()) / 4).clamp(1, LONGEST_STRIDE);
        let run_up = RunUp {
            reach: &|sines| self.reach(sines.map(libm::asin), measure.margin_rad()),
            most_lines: self.most_run_up(&course, &lines, &cells) as isize,
            stride: stride as isize,
        };
        let [wanted_lines, wanted_cells] = course.swapped(block.wanted.map(signed));
        let wanted = [course.flipped(wanted_lines), wanted_cells];
        let target = Target::new(course.turned(block.out), wanted);
        self.sweep_band(&course, measure, &Band::new(lines, cells, stride), run_up, &target);
    }

    fn sweep_band(
        &self,
        course: &Course<'_>,
        measure: impl Measure,
        band: &Band,
        run_up: RunUp<'_>,
        target: &Target<'_>,
    ) {
        let Some(knots) = band.knots_around(&target.lines, &target.cells) else { return };
        let spine = band.spine(course);
        if let Some(halves) = band.halves(course, &spine, measure.slack()) {
            parallel::both(halves, |half| self.sweep_band(course, measure, &half, run_up, target));
            return;
        }
        let plan = Plan::new(course, band, &spine, knots, run_up);
        let lamp_turn_rad = match course.aim {
            Aim::Fixed { altitude: [sine, _], .. } => {
                self.lamp_turn_rad(libm::asin(sine), measure.margin_rad())
            }
            Aim::Distant(_) => 0.0,
        };
        let curve = Curve { curvature: self.curvature, lamp_turn_rad };
        let rays =
            Rays::new(measure, plan.groups(), plan.near_lines, curve, self.floor, self.eye_height);
        Bundle { level: self.level, heights: self.heights.view(), course, measure, rays }
            .follow(&plan, target);
    }

    /// The most lines before the map that a block's rays may start, where the map repeats.
    fn most_run_up(
        &self,
        course: &Course<'_>,
        lines: &Range<isize>,
        cells: &Range<isize>,
    ) -> usize {
        if self.ground.poles.contains(&true) {
            // No shadow goes more than halfway round a pole.
            return course.lines().div_ceil(2);
        }
        let drift = course.at(lines.start as f64, cells.start as f64).drift();
        let rays = (cells.len() + GROUP) as f64 + drift.abs() * lines.len() as f64;
        let map_cells = course.lines() as f64 * course.cells() as f64;
        let affordable = ((2.0 * map_cells).max(RUN_UP_CELLS) / rays) as usize;
        let least = if drift == 0.0 { course.lines() } else { 2 };
        affordable.clamp(least, MOST_REPEATS * course.lines().max(course.cells()).max(2))
    }

    /// The tangent by which the horizon dips from the highest eye.
    pub fn dip(&self) -> f64 {
        libm::sqrt(2.0 * self.relief() * self.curvature)
    }

    fn relief(&self) -> f64 {
        self.relief + f64::from(self.eye_height)
    }

    /// The longest shadow at a range of altitudes: where `d tan(altitude) + d² / 2R` is the whole relief.
    fn reach(&self, [least_rad, most_rad]: [f64; 2], margin_rad: f64) -> f64 {
        let relief = self.relief();
        let dip = self.dip();
        // A lower sun is hidden from the highest peak by the lowest ground.
        let tangent = libm::tan((least_rad - margin_rad).clamp(-1.5, 1.57)).max(-dip);
        if relief > 0.0 && most_rad + margin_rad >= -dip {
            2.0 * relief / (tangent + libm::hypot(tangent, dip))
        } else {
            0.0
        }
    }
}

impl Block<'_> {
    fn halves(self) -> [Self; 2] {
        let axis = usize::from(self.ranges[1].len() > self.ranges[0].len());
        let cut = |ranges: &[Range<usize>; 2], at: usize| {
            let mut halves = [ranges.clone(), ranges.clone()];
            halves[0][axis].end = at;
            halves[1][axis].start = at;
            halves
        };
        let middle = self.ranges[axis].start + self.ranges[axis].len() / 2;
        let wanted = &self.wanted[axis];
        let wanted_middle = middle.clamp(wanted.start, wanted.end);
        let (first_out, second_out) = self.out.split_at(Axis(axis), wanted_middle - wanted.start);
        let [first, second] = cut(&self.ranges, middle);
        let [first_wanted, second_wanted] = cut(&self.wanted, wanted_middle);
        [
            Self { ranges: first, wanted: first_wanted, out: first_out },
            Self { ranges: second, wanted: second_wanted, out: second_out },
        ]
    }
}

/// Whether the rays cross the lines briskly, at five by five points of a block.
fn has_one_turn(course: &Course<'_>, lines: &Range<isize>, cells: &Range<isize>) -> bool {
    let spread = |range: &Range<isize>| {
        [0.0, 0.25, 0.5, 0.75, 1.0]
            .map(|share| range.start as f64 + share * (range.len() - 1) as f64)
    };
    let points =
        spread(lines).into_iter().flat_map(|line| spread(cells).map(|cell| course.at(line, cell)));
    points
        .filter(|local| local.weight() > LEAST_WEIGHT)
        .all(|local| local.drift().abs() <= MOST_DRIFT)
}
