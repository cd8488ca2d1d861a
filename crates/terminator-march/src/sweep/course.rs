//! Where the rays of one direction run.
//!
//! A place along a line is given in *lanes*: ray `k` is at the lane `k + shift` in each line. Lanes
//! are cells, except where the rays cross rows that differ in shape; there lanes are spaced so that
//! rays are still straight in them, as they are on Mercator's map.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::Level;
use ndarray::{ArrayBase, ArrayView2, Axis, Ix2, RawData};

use crate::math::split;
use crate::terrain::Terrain;

/// Next to a pole a ray would cross any number of cells in one step; this bounds the work.
const STEEPEST: f64 = 64.0;

pub(crate) struct Course<'a> {
    /// Turned, so that the sun is before line 0.
    pub heights: ArrayView2<'a, f32>,
    pub level: Level,
    transposes: bool,
    reverses: bool,
    shifts: Vec<f64>,
    /// The ground distance from the line before; for each line, or if warped for each cell.
    lengths: Vec<f64>,
    warp: Option<Warp>,
}

struct Warp {
    lane_of_cell: Vec<f64>,
    /// For each whole lane, the last cell at or before it.
    cell_before_lane: Vec<usize>,
}

impl<'a> Course<'a> {
    pub fn new(terrain: &Terrain<'a>, [east, south]: [f64; 2]) -> Self {
        let (mut heights, sizes) = (terrain.heights, &terrain.cell_size);
        let (rows, columns) = if heights.is_empty() { (0, 0) } else { heights.dim() };
        let [width, height] = if rows > 0 { sizes.of_row(rows / 2) } else { [1.0; 2] };
        let transposes = east.abs() / width > south.abs() / height;
        let reverses = if transposes { east > 0.0 } else { south > 0.0 };
        let (mut lengths, mut drifts, mut warp) = (Vec::new(), Vec::new(), None);
        if !transposes {
            for line in 0..rows {
                let row = |line: usize| sizes.of_row(if reverses { rows - 1 - line } else { line });
                let [width, height] =
                    [0, 1].map(|axis| 0.5 * (row(line)[axis] + row(line.saturating_sub(1))[axis]));
                lengths.push(height / south.abs());
                drifts.push(-east / south.abs() * (height / width));
            }
        } else {
            let tallness = |row: usize| sizes.of_row(row)[1] / sizes.of_row(row)[0];
            let lane = (0..rows).map(tallness).fold(f64::INFINITY, f64::min);
            drifts.resize(columns, -south / east.abs() / lane);
            let count = if sizes.varies() { rows } else { columns };
            lengths.extend((0..count).map(|row| sizes.of_row(row)[0] / east.abs()));
            let gap = |row: usize| (0.5 * (tallness(row - 1) + tallness(row)) / lane).min(STEEPEST);
            warp = (sizes.varies() && rows > 0).then(|| Warp::new((1..rows).map(gap)));
        }
        let mut shift = 0.0;
        let shifts = drifts.into_iter().map(|drift| {
            shift += drift.clamp(-STEEPEST, STEEPEST);
            shift
        });
        heights = turn(heights, transposes, reverses);
        Self {
            heights,
            level: terrain.level,
            transposes,
            reverses,
            shifts: shifts.collect(),
            lengths,
            warp,
        }
    }

    pub fn turned<S: RawData>(&self, grid: ArrayBase<S, Ix2>) -> ArrayBase<S, Ix2> {
        turn(grid, self.transposes, self.reverses)
    }

    /// Whether lanes are cells.
    #[inline(always)]
    pub fn is_straight(&self) -> bool {
        self.warp.is_none()
    }

    #[inline(always)]
    pub fn shift(&self, line: usize) -> f64 {
        self.shifts[line]
    }

    /// The ground distance that a ray covers to reach a line, near a cell of it.
    #[inline(always)]
    pub fn length(&self, line: usize, cell: usize) -> f64 {
        self.lengths[if self.is_straight() { line } else { cell.min(self.lengths.len() - 1) }]
    }

    /// The ground distance that one ray covers to reach a line.
    #[inline(always)]
    pub fn length_of_ray(&self, line: usize, ray: isize) -> f64 {
        if self.is_straight() {
            return self.lengths[line];
        }
        let (cell, share) = self.cell_at(ray as f64 + self.shifts[line]);
        let [before, after] = [cell, cell + 1].map(|cell| self.length(line, cell.max(0) as usize));
        before + (after - before) * f64::from(share)
    }

    #[inline(always)]
    pub fn lane_of(&self, cell: usize) -> f64 {
        self.warp.as_ref().map_or(cell as f64, |warp| warp.lane_of_cell[cell])
    }

    /// The cell at or before a lane, which may be off the map, and the share of the way to the next.
    #[inline(always)]
    pub fn cell_at(&self, lane: f64) -> (isize, f32) {
        let Some(Warp { lane_of_cell: lanes, cell_before_lane }) =
            self.warp.as_ref().filter(|_| lane > 0.0)
        else {
            return split(lane);
        };
        let last = lanes.len() - 1;
        if lane >= lanes[last] {
            return split(last as f64 + (lane - lanes[last]));
        }
        let cell = cell_before_lane[lane as usize];
        let cell = cell + usize::from(lanes[cell + 1] <= lane);
        (cell as isize, ((lane - lanes[cell]) / (lanes[cell + 1] - lanes[cell])) as f32)
    }

    /// The ray at or before a cell, and the share of the way to the next.
    #[inline(always)]
    pub fn ray_before(&self, line: usize, cell: usize) -> (isize, f32) {
        if self.is_straight() {
            let (ray, share) = split(-self.shifts[line]);
            return (ray + cell as isize, share);
        }
        split(self.lane_of(cell) - self.shifts[line])
    }

    /// Every ray that is before some cell.
    pub fn rays(&self) -> Range<isize> {
        let Some(last_line) = self.shifts.len().checked_sub(1) else { return 0..0 };
        let at_ends = |cell| [0, last_line].map(|line| self.ray_before(line, cell).0);
        let ([a, b], [c, d]) = (at_ends(0), at_ends(self.heights.ncols() - 1));
        a.min(b)..c.max(d) + 1
    }

    /// The cells of a line that have one of these rays before them.
    pub fn cells_between(&self, line: usize, rays: &Range<isize>) -> Range<usize> {
        let count = self.heights.ncols();
        let first_after = |ray: isize| match &self.warp {
            None => (ray - self.ray_before(line, 0).0).clamp(0, count as isize) as usize,
            Some(warp) => {
                warp.lane_of_cell.partition_point(|lane| split(lane - self.shifts[line]).0 < ray)
            }
        };
        first_after(rays.start)..first_after(rays.end)
    }
}

impl Warp {
    /// Every gap is at least one lane.
    fn new(gaps: impl Iterator<Item = f64>) -> Self {
        let (mut lane_of_cell, mut cell_before_lane) = (alloc::vec![0.0], Vec::new());
        for (cell, gap) in gaps.enumerate() {
            let next = lane_of_cell[cell] + gap;
            cell_before_lane.resize(libm::ceil(next) as usize, cell);
            lane_of_cell.push(next);
        }
        Self { lane_of_cell, cell_before_lane }
    }
}

fn turn<S: RawData>(
    grid: ArrayBase<S, Ix2>,
    transposes: bool,
    reverses: bool,
) -> ArrayBase<S, Ix2> {
    let mut grid = if transposes { grid.reversed_axes() } else { grid };
    if reverses {
        grid.invert_axis(Axis(0));
    }
    grid
}
