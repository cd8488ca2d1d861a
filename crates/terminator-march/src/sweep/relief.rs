//! Cuts a map into blocks, and each block into bands.

use core::ops::Range;

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayView2, ArrayViewMut2, Axis};

use super::aim::Aim;
use super::band::Band;
use super::bundle::{Bundle, Target};
use super::course::Course;
use super::line::Rays;
use super::measure::{Curve, Measure};
use super::memory::GROUP;
use super::plan::{Plan, RunUp};
use crate::ground::Ground;
use crate::math::{higher, lower};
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
/// Enough work to be worth handing to another thread.
const TASK_CELLS: usize = 1 << 17;

/// A map that has cells, ready to be swept any number of times.
pub(crate) struct Relief<'a> {
    heights: ArrayView2<'a, f32>,
    ground: Ground<'a>,
    curvature: f64,
    eye_height: f32,
    level: Level,
    lowest: f32,
    highest: f32,
    /// The level of the ground past the map.
    floor: f32,
}

struct Block<'a> {
    /// Its first row and column.
    corner: [usize; 2],
    out: ArrayViewMut2<'a, f32>,
}

impl<'a> Relief<'a> {
    pub fn new(
        heights: ArrayView2<'a, f32>,
        ground: Ground<'a>,
        curvature: f64,
        eye_height: f32,
        level: Level,
    ) -> Self {
        let [lowest, highest] = extremes(level, heights);
        Self { heights, ground, curvature, eye_height, level, lowest, highest, floor: lowest }
    }

    /// Puts the ground past the map at the mean height of the map's rim, if that has any.
    pub fn with_floor_at_rim(self) -> Self {
        let (rows, columns) = self.heights.dim();
        let sides = [
            self.heights.row(0),
            self.heights.row(rows - 1),
            self.heights.column(0),
            self.heights.column(columns - 1),
        ];
        let rim = || {
            sides
                .iter()
                .flatten()
                .map(|&height| f64::from(height))
                .filter(|height| height.is_finite())
        };
        let mean = rim().sum::<f64>() / rim().count() as f64;
        Self { floor: higher(self.lowest, mean as f32), ..self }
    }

    pub fn sweep(&self, aim: Aim, measure: impl Measure, out: ArrayViewMut2<'_, f32>) {
        self.sweep_block(aim, measure, Block { corner: [0; 2], out });
    }

    fn sweep_block(&self, aim: Aim, measure: impl Measure, block: Block<'_>) {
        let ranges = block.ranges();
        let middle = ranges.clone().map(|range| 0.5 * (range.start + range.end - 1) as f64);
        let course = Course::suiting(&self.ground, aim, middle);
        let [lines, cells] = course.swapped(ranges);
        let lines = course.flipped(lines);
        if block.out.len() > 1 && !has_one_turn(&course, &lines, &cells) {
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
        let target = Target::new(course.turned(block.out), [lines.start, cells.start]);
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
        let spine = band.spine(course);
        if let Some(halves) = band.halves(course, &spine, measure.slack()) {
            parallel::both(halves, |half| self.sweep_band(course, measure, &half, run_up, target));
            return;
        }
        let plan = Plan::new(course, band, &spine, run_up);
        let lamp_turn_rad = match course.aim {
            Aim::Fixed { altitude: [sine, _], .. } => (run_up.reach)([sine; 2]) * self.curvature,
            Aim::Distant(_) => 0.0,
        };
        let curve = Curve { curvature: self.curvature, lamp_turn_rad };
        let rays = Rays::new(
            measure,
            plan.groups(),
            plan.near_lines(),
            curve,
            self.floor,
            self.eye_height,
        );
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
        let affordable = ((2.0 * self.heights.len() as f64).max(RUN_UP_CELLS) / rays) as usize;
        let least = if drift == 0.0 { course.lines() } else { 2 };
        affordable.clamp(least, MOST_REPEATS * course.lines().max(course.cells()).max(2))
    }

    /// The tangent by which the horizon dips from the highest eye.
    pub fn dip(&self) -> f64 {
        libm::sqrt(2.0 * self.relief() * self.curvature)
    }

    fn relief(&self) -> f64 {
        (f64::from(self.highest) - f64::from(self.lowest)).max(0.0) + f64::from(self.eye_height)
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

impl<'a> Block<'a> {
    fn ranges(&self) -> [Range<isize>; 2] {
        [0, 1].map(|axis| {
            self.corner[axis] as isize..(self.corner[axis] + self.out.len_of(Axis(axis))) as isize
        })
    }

    fn halves(self) -> [Self; 2] {
        let axis = usize::from(self.out.ncols() > self.out.nrows());
        let half = self.out.len_of(Axis(axis)) / 2;
        let (first, second) = self.out.split_at(Axis(axis), half);
        let mut corner = self.corner;
        corner[axis] += half;
        [Self { corner: self.corner, out: first }, Self { corner, out: second }]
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

/// The lowest and the highest finite height.
fn extremes(level: Level, heights: ArrayView2<'_, f32>) -> [f32; 2] {
    let wider = |[low, high]: [f32; 2], [other_low, other_high]: [f32; 2]| {
        [lower(low, other_low), higher(high, other_high)]
    };
    let none = [f32::INFINITY, f32::NEG_INFINITY];
    if heights.len() > TASK_CELLS {
        let is_by_rows = heights.stride_of(Axis(0)).abs() > heights.stride_of(Axis(1)).abs();
        let outer = Axis(usize::from(heights.nrows() == 1 || (!is_by_rows && heights.ncols() > 1)));
        let halves = heights.split_at(outer, heights.len_of(outer) / 2).into();
        return parallel::both(halves, |half| extremes(level, half)).into_iter().fold(none, wider);
    }
    // Adding 0 times itself turns an infinite height into NaN, which is never wider.
    let with = |range, &height: &f32| wider(range, [height + 0.0 * height; 2]);
    let Some(heights) = heights.as_slice_memory_order() else { return heights.fold(none, with) };
    let (groups, rest) = heights.as_chunks::<{ 2 * GROUP }>();
    let mut lowest = [none[0]; 2 * GROUP];
    let mut highest = [none[1]; 2 * GROUP];
    dispatch!(level, _ => for group in groups {
        for lane in 0..2 * GROUP {
            [lowest[lane], highest[lane]] = with([lowest[lane], highest[lane]], &group[lane]);
        }
    });
    lowest.into_iter().zip(highest).map(<[f32; 2]>::from).fold(rest.iter().fold(none, with), wider)
}
