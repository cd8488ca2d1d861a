//! The heart of the sweep: one band's rays cross one line, and its cells ask them.
//!
//! A ray passes up to half a cell from a centre, and finds the horizon from its own ground there. A
//! cell then follows the lines of sight of the rays around it, out to where its nearest ray's horizon
//! stands, and takes their height as its own horizon's. Each step is exact on a plane.
//!
//! Each step is a short loop of its own, since a processor overlaps the turns of a long one poorly.

use alloc::collections::VecDeque;
use alloc::{vec, vec::Vec};

use fearless_simd::Simd;

use super::measure::{Curve, Measure, Views};
use super::memory::{Arrival, GROUP, Memory, Step};
use super::plan::Crossing;
use super::stencil::{REACH, Stencil, keeping_steps, linear};
use super::tile::Tile;
use crate::math::{higher, lower, split};

/// A step in the ground keeps its height if its shadow is this many cells long. Lesser ones are
/// roughness, which is better smoothed.
const LEAST_STEP_CELLS: f32 = 3.0;
/// For that, a lower sun counts as this high: 2°.
const LEAST_TANGENT: f32 = 0.035;

/// Lines of sight are followed at least this many rays' spacings. Nearer ground rises and falls with
/// the cell's own, so what the rays miss of the cell's height, they miss of its horizon's too.
const LEAST_SIGHT_CELLS: f32 = 2.0;

/// A ray this near a centre is on it, but for rounding.
const ON_CENTRE_CELLS: f32 = 1e-3;

/// The rays of one band. Each vector has a spare group, which the last cells may read.
pub(super) struct Rays<M: Measure> {
    measure: M,
    memory: M::Memory,
    curvature: f32,
    floor: f32,
    eye_height: f32,
    /// The ground under each ray in the last line.
    ground: Vec<f32>,
    /// That in the line before.
    behind: Vec<f32>,
    /// The last few lines, oldest first, which the rays have yet to remember.
    pending: VecDeque<Pending>,
    /// The tangent of each ray's horizon in the last line.
    horizons: Vec<f32>,
    /// How far away that stands.
    distances: Vec<f32>,
    walls: Vec<f32>,
    /// The ray that passed outside the outermost centre of the last line.
    outside: Option<usize>,
    /// The step to the last line.
    step: Step,
    /// For each cell, the ground that its own ray met last.
    nearer: Vec<f32>,
}

/// A line that the cells' own rays still meet.
struct Pending {
    /// The ground under each ray, raised by any wall between it and the next line.
    raised: Vec<f32>,
    /// The step to it.
    step: Step,
}

impl<M: Measure> Rays<M> {
    /// Each cell's own ray meets `near_lines` lines, and these rays remember the rest.
    pub fn new(
        measure: M,
        groups: usize,
        near_lines: usize,
        curve: Curve,
        floor: f32,
        eye_height: f32,
    ) -> Self {
        let nothing = || vec![f32::NAN; (groups + 1) * GROUP];
        Self {
            measure,
            memory: measure.memory(groups, curve),
            curvature: curve.curvature as f32,
            floor,
            eye_height,
            ground: nothing(),
            behind: nothing(),
            pending: (0..near_lines)
                .map(|_| Pending { raised: nothing(), step: Step::default() })
                .collect(),
            nearer: nothing(),
            horizons: nothing(),
            distances: nothing(),
            walls: nothing(),
            outside: None,
            step: Step::default(),
        }
    }

    /// Moves the rays on to a line.
    #[inline(always)]
    pub fn cross<S: Simd>(&mut self, simd: S, tile: &Tile, crossing: &Crossing) {
        let Crossing { line, offset, shift, ref step, .. } = *crossing;
        let last = core::mem::replace(&mut self.step, step.clone());
        if step.groups != last.groups {
            for group in last.groups.clone().chain(step.groups.clone()) {
                if !(last.groups.contains(&group) && step.groups.contains(&group)) {
                    self.forget(group);
                }
            }
        }
        let rays = step.groups.start * GROUP..step.groups.end * GROUP;
        let count = rays.len();
        let first_cell = crossing.first_cell + rays.start as isize;

        core::mem::swap(&mut self.ground, &mut self.behind);
        let heights = Stencil::new(tile.from(line, first_cell - REACH), offset, count);
        let ground = &mut self.ground[rays.start..][..count];
        let least_step = least_step(crossing);
        for (ray, ground) in (0..count).zip(ground) {
            *ground = keeping_steps(heights.around(ray), offset.abs(), least_step);
        }

        let mut oldest = self.pending.pop_front().expect("there is always a near line");
        let lead = self
            .pending
            .iter()
            .fold(step.length + last.length, |lead, line| lead + line.step.length);
        let arrival = Arrival {
            groups: step.groups.clone(),
            ground: &oldest.raised,
            step: oldest.step.length,
            tangent: oldest.step.tangent,
            lead,
            eye: &self.ground,
            eye_height: self.eye_height,
        };
        self.memory.arrive(simd, &arrival, &mut self.horizons, &mut self.distances);

        let raised = &mut oldest.raised[rays.start..][..count];
        find_walls(tile, line, first_cell, shift, raised);
        let ends = self.behind[rays.clone()].iter().zip(&self.ground[rays]);
        for (wall, (&start, &end)) in raised.iter_mut().zip(ends) {
            *wall = raise(start, end, *wall);
        }
        if let Some(raised) = self.outside.and_then(|ray| oldest.raised.get_mut(ray)) {
            *raised = f32::NAN;
        }
        self.pending.push_back(Pending { step: last, ..oldest });
        let entry = crossing.entry.filter(|_| offset * crossing.drift.signum() < -ON_CENTRE_CELLS);
        self.outside = entry.and_then(|cell| usize::try_from(cell - crossing.first_cell).ok());
    }

    /// Measures the band's cells in the line that was crossed last, and more to fill a last group.
    #[inline(always)]
    pub fn measure_cells(&mut self, tile: &Tile, crossing: &Crossing, out: &mut [f32]) {
        let heights = &tile.from(crossing.line, crossing.cells.start)[..out.len()];
        self.far_horizons(crossing, heights, out);
        let entry = crossing.entry.filter(|cell| crossing.cells.contains(cell));
        let entry = entry.map(|cell| (cell - crossing.cells.start) as usize);
        let kept = entry.map(|index| (index, higher(f32::NEG_INFINITY, out[index])));
        self.near_horizons(tile, crossing, heights, out);
        if let Some((index, far)) = kept {
            out[index] = far;
        }
        let views = Views {
            heights,
            floor: self.floor - self.eye_height,
            curvature: self.curvature,
            altitude: crossing.altitude.map(|part| part.from(crossing.ray_of_first_own_cell())),
        };
        self.measure.replace_horizons(&views, out);
    }

    /// Each cell's horizon among the ground that the rays remember; not finite if there is none.
    #[inline(always)]
    fn far_horizons(&self, crossing: &Crossing, heights: &[f32], out: &mut [f32]) {
        let count = out.len();
        let first_ray = (crossing.cells.start - crossing.first_cell) as usize;
        let start = first_ray - REACH as usize;
        let eyes = Stencil::new(&self.ground[start..], -crossing.offset, count);
        let tangents = Stencil::new(&self.horizons[start..], -crossing.offset, count);
        let distances = &self.distances[first_ray..][..count];
        let heights = &heights[..count];
        let share = crossing.offset.abs();
        let least_distance = LEAST_SIGHT_CELLS * crossing.cell_width;
        let least_step = least_step(crossing);
        for cell in 0..count {
            let eye = eyes.around(cell);
            let tangent = tangents.around(cell);
            let distance = higher(least_distance, distances[cell]);
            let sight = |ray: usize| (eye[ray] - heights[cell]) + tangent[ray] * distance;
            let sights = [sight(0), sight(1), sight(2), sight(3)];
            out[cell] = keeping_steps(sights, share, least_step) / distance;
        }
    }

    /// Raises each horizon to the near lines. They matter most, so the cell's own ray meets them.
    #[inline(always)]
    fn near_horizons(
        &mut self,
        tile: &Tile,
        crossing: &Crossing,
        heights: &[f32],
        out: &mut [f32],
    ) {
        let Crossing { line, drift, ref cells, .. } = *crossing;
        let count = out.len();
        let heights = &heights[..count];
        let walls = &mut self.walls[..count];
        let nearer = &mut self.nearer[..count];
        nearer.copy_from_slice(heights);
        let step = crossing.step.length.from(crossing.ray_of_first_own_cell());
        let half_curvature = 0.5 * self.curvature;
        let eye_height = self.eye_height;
        let mut last_shift = 0;
        for back in 1..=self.pending.len() as isize {
            let shift = split(f64::from(drift) * back as f64 + 0.5).0;
            let aside = shift as f32 - drift * back as f32;
            let before =
                Stencil::new(tile.from(line - back, cells.start - shift - REACH), aside, count);
            // From a centre, a ray that drifts at all passes between two neighbours.
            let diagonal = isize::from(drift > 0.0) - isize::from(drift < 0.0);
            let passed = if back == 1 { diagonal } else { shift - last_shift };
            find_walls(tile, line - back + 1, cells.start - last_shift, passed, walls);
            last_shift = shift;
            let mut index = 0;
            for cell in 0..count {
                let ground = linear(before.around(cell), aside.abs());
                let rise = raise(ground, nearer[cell], walls[cell]) - heights[cell] - eye_height;
                nearer[cell] = ground;
                let run = step.of(index as f32) * back as f32;
                index = i32::wrapping_add(index, 1);
                out[cell] =
                    higher(higher(f32::NEG_INFINITY, out[cell]), rise / run - half_curvature * run);
            }
        }
    }

    /// For a group that comes over the map, or leaves it.
    fn forget(&mut self, group: usize) {
        self.memory.forget(group);
        let pending = self.pending.iter_mut().map(|line| &mut line.raised);
        for rays in pending.chain([&mut self.ground, &mut self.behind]) {
            rays[group * GROUP..][..GROUP].fill(f32::NAN);
        }
    }
}

#[inline(always)]
fn least_step(crossing: &Crossing) -> f32 {
    let cell = crossing.step.length.first.max(crossing.cell_width);
    LEAST_STEP_CELLS * cell * crossing.step.tangent.first.abs().max(LEAST_TANGENT)
}

/// The highest wall that rays pass through as they come to the cells from `first_cell` on, from
/// `shift` cells before them in the line before; −∞ if there is none.
///
/// A thin wall's cells may touch only at their corners, and a ray slip between them. So any two
/// neighbours that it passes between, one in each line, are a wall as high as the lower.
#[inline(always)]
fn find_walls(tile: &Tile, line: isize, first_cell: isize, shift: isize, out: &mut [f32]) {
    out.fill(f32::NEG_INFINITY);
    let start = first_cell - shift;
    for pair in 1..2 * shift.abs() {
        let behind = tile.from(line - 1, start + shift.signum() * ((pair + 1) / 2));
        let ahead = tile.from(line, start + shift.signum() * (pair / 2));
        for ((out, &behind), &ahead) in out.iter_mut().zip(behind).zip(ahead) {
            // Adding 0 times a missing height makes the wall missing too.
            *out = higher(*out, lower(behind, ahead) + 0.0 * ahead);
        }
    }
}

/// The ground at the start of a step, raised by as much as a wall stands over both of its ends.
#[inline(always)]
fn raise(start: f32, end: f32, wall: f32) -> f32 {
    start + higher(0.0, wall - higher(start, end))
}
