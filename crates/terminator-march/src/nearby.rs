//! Horizons within a radius. A sweep cannot forget ground, so here each cell looks for itself, and a
//! stretch of a row does so in step. The cost grows with the radius.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayViewMut2, Axis, aview1, s};

use crate::angle::Azimuth;
use crate::frame::{Frame, North};
use crate::ground::Ground;
use crate::heights::Heights;
use crate::math::{higher, split};
use crate::parallel;
use crate::sweep::copy_into;
use crate::vector::length;

/// The cells that look together. Their ground is taken to lie as that of the middle one does.
const STRETCH_CELLS: usize = 512;
/// The rows that share one copy of the ground around them.
const PATCH_ROWS: usize = 32;
/// A distance that equals the radius but for rounding is within it.
const ROUNDING: f64 = 1e-6;

pub(crate) struct Nearby<'a> {
    pub heights: Heights<'a>,
    pub ground: Ground<'a>,
    pub curvature: f64,
    pub eye_height: f32,
    pub radius: f64,
    pub level: Level,
}

/// One direction in which a stretch looks.
struct Ray {
    /// The rows and the columns from one crossing to the next. One of the two is ±1.
    way: [f64; 2],
    /// Which of them that is.
    axis: usize,
    step_length: f64,
    /// Those within the radius, and always the first.
    crossings: usize,
}

/// A copy of the ground around some stretches, in reading order.
struct Patch<'a> {
    heights: &'a [f32],
    columns: usize,
}

impl Nearby<'_> {
    /// The mean of `measure` over evenly spaced directions, for each cell of a window. It is given the
    /// tangent of a horizon, or −∞ where there is no ground.
    pub fn mean_into(
        &self,
        [rows, columns]: [Range<usize>; 2],
        directions: u32,
        measure: impl Fn(f32) -> f32 + Sync,
        mut out: ArrayViewMut2<'_, f32>,
    ) {
        let side = (self.ground.even_cells[1] as usize).clamp(1, STRETCH_CELLS);
        let headings: Vec<[f64; 2]> =
            Azimuth::evenly(directions).map(Azimuth::east_south).collect();
        let tasks = out.axis_chunks_iter_mut(Axis(0), PATCH_ROWS).zip(rows.step_by(PATCH_ROWS));
        parallel::for_each(tasks, |(mut out, top)| {
            // Stretches are fixed to the map, so that a window does not move their middles.
            for start in (columns.start / side * side..columns.end).step_by(side) {
                let end = self.ground.counts[1].min(start + side);
                let middle = 0.5 * (start + end - 1) as f64;
                let rays_of = |row: usize| {
                    let frame = self.ground.frame([row as f64, middle]);
                    headings.iter().map(|&heading| self.ray(&frame, heading)).collect()
                };
                let rays: Vec<Vec<Ray>> = (top..top + out.nrows()).map(rays_of).collect();
                let own = start.max(columns.start)..end.min(columns.end);
                let out = out.slice_mut(s![.., own.start - columns.start..own.end - columns.start]);
                self.patch_into([top, own.start], &rays, &measure, out);
            }
        });
    }

    fn ray(&self, frame: &Frame, heading: [f64; 2]) -> Ray {
        let steps = frame.steps(frame.heading(heading, North::Top));
        let axis = usize::from(steps[1].abs() > steps[0].abs());
        let way = steps.map(|step| step / steps[axis].abs());
        let step_length = length(frame.way(way));
        let within = (self.radius / step_length + ROUNDING) as usize;
        Ray { way, axis, step_length, crossings: within.clamp(1, self.ground.counts[axis]) }
    }

    /// For the cells from `corner` on, given the rays of each of their rows.
    fn patch_into(
        &self,
        corner: [usize; 2],
        rays: &[Vec<Ray>],
        measure: impl Fn(f32) -> f32,
        mut out: ArrayViewMut2<'_, f32>,
    ) {
        let reach =
            |ray: &Ray, axis: usize| (ray.way[axis].abs() * ray.crossings as f64) as usize + 2;
        let apron =
            [0, 1].map(|axis| rays.iter().flatten().map(|ray| reach(ray, axis)).max().unwrap_or(0));
        let ranges = [0, 1].map(|axis| {
            let end = corner[axis] + out.len_of(Axis(axis)) + apron[axis];
            corner[axis] as isize - apron[axis] as isize..end as isize
        });
        let mut heights = Array2::zeros((ranges[0].len(), ranges[1].len()));
        copy_into(self.level, &self.heights, &self.ground, ranges, heights.view_mut());
        let columns = heights.ncols();
        let patch = Patch { heights: heights.as_slice().expect("it is new"), columns };

        for (row, (mut out, rays)) in out.rows_mut().into_iter().zip(rays).enumerate() {
            let first = (apron[0] + row) * columns + apron[1];
            let sums = &mut [0.0; STRETCH_CELLS][..out.len()];
            let horizons = &mut [0.0; STRETCH_CELLS][..out.len()];
            dispatch!(self.level, _ => for ray in rays {
                self.look(&patch, first, ray, horizons);
                for (sum, &horizon) in sums.iter_mut().zip(&*horizons) {
                    *sum += measure(horizon);
                }
            });
            for (sum, height) in sums.iter_mut().zip(&patch.heights[first..]) {
                *sum = *sum / rays.len() as f32 + 0.0 * height;
            }
            out.assign(&aview1(sums));
        }
    }

    /// The horizons along one ray of the cells from `first` on in a patch.
    #[inline(always)]
    fn look(&self, patch: &Patch<'_>, first: usize, ray: &Ray, horizons: &mut [f32]) {
        let strides = [patch.columns as isize, 1];
        let [along, aside] = [strides[ray.axis], strides[1 - ray.axis]];
        let from = |offset: isize| &patch.heights[first.wrapping_add_signed(offset)..];
        horizons.fill(f32::NEG_INFINITY);
        for line in 1..=ray.crossings {
            let (cell, share) = split(ray.way[1 - ray.axis] * line as f64 + ROUNDING);
            let is_on_centre = f64::from(share) < 2.0 * ROUNDING;
            let before = line as isize * ray.way[ray.axis] as isize * along + cell * aside;
            let after = if is_on_centre { before } else { before + aside };
            let distance = ray.step_length * line as f64;
            let per_distance = (1.0 / distance) as f32;
            let drop = self.eye_height * per_distance + (0.5 * self.curvature * distance) as f32;
            let crossed = from(before).iter().zip(from(after));
            for ((horizon, own), (before, after)) in horizons.iter_mut().zip(from(0)).zip(crossed) {
                let rise = (before - own) + share * (after - before);
                // Adding 0 times itself turns an infinite rise into NaN.
                *horizon = higher(*horizon, rise * per_distance - drop + 0.0 * rise);
            }
        }
    }
}
