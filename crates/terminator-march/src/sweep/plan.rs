//! What a band's rays do in each line, from as far sunward as a shadow can come.

use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use super::band::{Band, Spine};
use super::course::{Course, Local, STEEPEST_DRIFT};
use super::memory::{Across, GROUP, Step};
use super::path::{Knot, lerp};
use crate::math::split;

/// Keeps the tangent of a sun in the zenith finite.
const LEAST_COSINE: f64 = 1e-3;
/// Rays with less drift run along the side of the map, and keep its ground in view.
const GRAZING_DRIFT: f64 = 0.05;
/// The most lines that a cell's own ray meets.
pub(super) const MOST_NEAR_LINES: usize = 32;
/// A ray is followed over a pole if it passes within this share of a turn of it: 3°.
const BESIDE_POLE_TURNS: f64 = 1.0 / 120.0;

/// How far sunward a band must start.
#[derive(Clone, Copy)]
pub(super) struct RunUp<'a> {
    /// The longest shadow that matters where the sine of the altitude lies between these.
    pub reach: &'a (dyn Fn([f64; 2]) -> f64 + Sync),
    /// The lines before the map, where it wraps.
    pub most_lines: isize,
    /// The lines from one knot to the next.
    pub stride: isize,
}

pub(super) struct Plan<'a> {
    course: &'a Course<'a>,
    band: &'a Band,
    /// The first are those of the run-up, and the rest those of the band's knots.
    stations: Vec<Station>,
    run_up_stations: usize,
    /// The band's knot at the first station after the run-up.
    first_knot: usize,
    /// The lines that a cell's own ray meets.
    pub near_lines: usize,
    /// The rays, as whole offsets from the spine.
    rays: Range<isize>,
}

/// The rays at a knot. Each pair is the value for the first ray, and the change to each next one.
struct Station {
    line: isize,
    cell: f64,
    cell_width: f64,
    length: [f64; 2],
    sine: [f64; 2],
    cosine: [f64; 2],
    tangent: [f64; 2],
}

/// One line, as a band's rays meet it.
#[derive(Clone)]
pub(super) struct Crossing {
    pub line: isize,
    /// The cell nearest to the first ray.
    pub first_cell: isize,
    /// How far each ray passes after its nearest cell, from −0.5 to 0.5.
    pub offset: f32,
    /// The cells that the rays passed since the line before.
    pub drift: f32,
    /// The same, between their nearest cells.
    pub shift: isize,
    /// The ground from one ray to the next, along the line.
    pub cell_width: f32,
    /// The cell at the side of the map through which the rays come in. No ground lies beyond its centre.
    pub entry: Option<isize>,
    /// The cells that are the band's own; none in the run-up.
    pub cells: Range<isize>,
    /// The sine and the cosine of the aim's altitude.
    pub altitude: [Across; 2],
    pub step: Step,
}

impl Crossing {
    /// A cell lies as far before its ray as that ray lies after it.
    #[inline(always)]
    pub fn ray_of_first_own_cell(&self) -> f32 {
        (self.cells.start - self.first_cell) as f32 - self.offset
    }
}

impl<'a> Plan<'a> {
    /// Only the cells between `knots` get a result.
    pub fn new(
        course: &'a Course<'a>,
        band: &'a Band,
        spine: &Spine,
        knots: RangeInclusive<usize>,
        run_up: RunUp<'_>,
    ) -> Self {
        // Each cell needs its nearest ray, and one on each side of that.
        let [left, right] = spine.offsets.map(|offset| split(offset).0);
        let rays = left - 2..right + 4;
        let station = |index: usize| {
            let knot = &spine.path[index];
            let [left, right] = band.cells_near(index);
            let ends = spine.ends(course, knot).map(|end| end.max(left).min(right));
            Station::new(course, knot, ends, rays.start)
        };
        let near_lines = station(spine.path.len() / 2).near_lines(&rays);
        let first_knot = *knots.start();
        let own: Vec<Station> = knots.map(station).collect();
        // A shadow from before the band must also cover the way to the cell that it falls on.
        let mut rest = 0.0_f64;
        let mut way = 0.0;
        for (index, at) in own.iter().enumerate() {
            let sines = [0, rays.len()].map(|ray| value(at.sine, ray as f64).clamp(-1.0, 1.0));
            rest = rest.max((run_up.reach)([sines[0].min(sines[1]), sines[0].max(sines[1])]) - way);
            way += at.shortest_step(&rays) * (at.line - own[index.saturating_sub(1)].line) as f64;
        }

        let first_line = if course.goes_on_sunward() { -run_up.most_lines } else { 0 };
        let mut stations = Vec::new();
        let mut knot = spine.path[first_knot];
        let mut earlier_knots = (0..first_knot).rev();
        while rest >= 0.0 && knot.line > first_line && is_over_ground(course, &rays, &knot) {
            let (before, at) = if let Some(index) = earlier_knots.next() {
                (spine.path[index], station(index))
            } else {
                let before = knot.followed_to(course, first_line.max(knot.line - run_up.stride));
                if before.drift.abs() >= STEEPEST_DRIFT && !is_beside_pole(course, before.line) {
                    break;
                }
                (before, Station::new(course, &before, spine.ends(course, &before), rays.start))
            };
            // A cell's own neighbours always count, so the first stride is not deducted.
            rest -= if stations.is_empty() {
                0.0
            } else {
                at.shortest_step(&rays) * (knot.line - before.line) as f64
            };
            stations.push(at);
            knot = before;
        }
        stations.reverse();
        let run_up_stations = stations.len();
        stations.extend(own);
        Self { course, band, stations, run_up_stations, first_knot, near_lines, rays }
    }

    /// The rays, in whole groups.
    pub fn groups(&self) -> usize {
        self.rays.len().div_ceil(GROUP)
    }

    pub fn crossings(&self) -> impl Iterator<Item = Crossing> + '_ {
        let lines = |index: usize| self.stations[index].line..self.stations[index + 1].line;
        let all = (0..self.stations.len() - 1)
            .flat_map(move |index| lines(index).map(move |line| (index, line)));
        let mut last_first_cell = None;
        all.map(move |(index, line)| {
            let crossing = self.crossing(index, line, last_first_cell);
            last_first_cell = Some(crossing.first_cell);
            crossing
        })
    }

    fn crossing(&self, index: usize, line: isize, last_first_cell: Option<isize>) -> Crossing {
        let [from, to] = [&self.stations[index], &self.stations[index + 1]];
        let lines = (to.line - from.line) as f64;
        let share = |back: f64| ((line - from.line) as f64 - back) / lines;
        let between = |from: [f64; 2], to: [f64; 2], back: f64| Across {
            first: (from[0] + (to[0] - from[0]) * share(back)) as f32,
            per_ray: (from[1] + (to[1] - from[1]) * share(back)) as f32,
        };
        let (nearest, rest) = split(lerp(from.cell, to.cell, share(0.0)) + 0.5);
        let first_cell = nearest + self.rays.start;
        let drift = (to.cell - from.cell) / lines;
        let own = index.checked_sub(self.run_up_stations);
        Crossing {
            line,
            first_cell,
            offset: rest - 0.5,
            drift: drift as f32,
            entry: self.entry(drift),
            shift: first_cell - last_first_cell.unwrap_or(first_cell),
            cell_width: from.cell_width as f32,
            cells: own.map_or(0..0, |knot| self.band.cells(self.first_knot + knot, line)),
            altitude: [between(from.sine, to.sine, 0.0), between(from.cosine, to.cosine, 0.0)],
            step: Step {
                groups: self.groups_over_ground(first_cell),
                length: between(from.length, to.length, if line > from.line { 0.5 } else { 0.0 }),
                tangent: between(from.tangent, to.tangent, 0.0),
            },
        }
    }

    fn entry(&self, drift: f64) -> Option<isize> {
        let side = usize::from(drift < 0.0);
        let is_open = !self.course.goes_on_sideways()[side] && drift.abs() > GRAZING_DRIFT;
        is_open.then(|| [0, self.course.cells() as isize - 1][side])
    }

    fn groups_over_ground(&self, first_cell: isize) -> Range<usize> {
        let [before, after] = self.course.goes_on_sideways();
        let group = |ray: isize| (ray.max(0) as usize / GROUP).min(self.groups());
        let start = if before { 0 } else { group(-first_cell) };
        let past_last = self.course.cells() as isize - first_cell + GROUP as isize - 1;
        start..if after { self.groups() } else { group(past_last) }
    }
}

impl Station {
    /// Where steps are short beside the spacing of the rays, as near a pole, the rays' ground is too
    /// far aside to stand for the first few lines.
    fn near_lines(&self, rays: &Range<isize>) -> usize {
        let steps = self.cell_width / value(self.length, -rays.start as f64);
        (steps as usize).clamp(1, MOST_NEAR_LINES)
    }

    /// The outermost rays may be off the map, where the ground's sizes mean nothing.
    fn shortest_step(&self, rays: &Range<isize>) -> f64 {
        let outer = self.length[0].min(value(self.length, rays.len() as f64));
        outer.max(0.5 * value(self.length, -rays.start as f64))
    }

    /// Each value is right at two `ends` in the knot's line.
    fn new(course: &Course<'_>, knot: &Knot, ends: [f64; 2], first_ray: isize) -> Self {
        let at = |ends: [f64; 2]| ends.map(|cell| course.at(knot.line as f64, cell));
        let through = |ends: [f64; 2], [left, right]: [f64; 2]| {
            let width = ends[1] - ends[0];
            let per_ray = if width > 0.5 { (right - left) / width } else { 0.0 };
            [left + per_ray * (knot.cell + first_ray as f64 - ends[0]), per_ray]
        };
        let locals = at(ends);
        // The altitude changes across even the narrowest band, whose rays are in it only briefly.
        let is_narrow = ends[1] - ends[0] < 1.0;
        let middle = 0.5 * (ends[0] + ends[1]);
        let wide_ends = if is_narrow { [middle - 0.5, middle + 0.5] } else { ends };
        let altitudes_at = |locals: &[Local<'_>; 2]| locals.each_ref().map(Local::altitude);
        let altitudes =
            if is_narrow { altitudes_at(&at(wide_ends)) } else { altitudes_at(&locals) };
        let across = |values| through(wide_ends, values);
        Self {
            line: knot.line,
            cell: knot.cell,
            cell_width: locals[0].cell_width().max(locals[1].cell_width()),
            length: through(ends, locals.each_ref().map(|local| local.step_length(knot.drift))),
            sine: across(altitudes.map(|[sine, _]| sine)),
            cosine: across(altitudes.map(|[_, cosine]| cosine)),
            tangent: across(altitudes.map(|[sine, cosine]| sine / cosine.max(LEAST_COSINE))),
        }
    }
}

fn value([first, per_ray]: [f64; 2], ray: f64) -> f64 {
    first + per_ray * ray
}

fn is_over_ground(course: &Course<'_>, rays: &Range<isize>, knot: &Knot) -> bool {
    let [before, after] = course.goes_on_sideways();
    (before || knot.cell + rays.end as f64 > 0.0)
        && (after || knot.cell + (rays.start as f64) < course.cells() as f64)
}

fn is_beside_pole(course: &Course<'_>, line: isize) -> bool {
    let has_pole = course.axis == 0 && course.ground.poles[usize::from(course.reverses)];
    has_pole && (line.abs() as f64) < 2.0 + BESIDE_POLE_TURNS * course.cells() as f64
}
