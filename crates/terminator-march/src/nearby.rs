//! Horizons within a radius. A sweep cannot forget ground, so here each cell looks for itself, and a
//! stretch of a row does so in step. The cost grows with the radius.

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayView1, ArrayView2, ArrayViewMut2};

use crate::angle::Azimuth;
use crate::frame::{Frame, North};
use crate::ground::Ground;
use crate::math::{higher, split};
use crate::parallel;
use crate::vector::length;

/// The cells that look together. Their ground is taken to lie as that of the middle one does.
const STRETCH_CELLS: usize = 512;
/// A distance that equals the radius but for rounding is within it.
const ROUNDING: f64 = 1e-6;

pub(crate) struct Nearby<'a> {
    /// In row order.
    pub heights: ArrayView2<'a, f32>,
    pub ground: Ground<'a>,
    pub curvature: f64,
    pub eye_height: f32,
    pub radius: f64,
    pub level: Level,
}

/// Where a ray crosses a row or a column: between two cells, counted from the one that looks.
struct Crossing {
    offsets: [[isize; 2]; 2],
    share: f32,
    distance: f64,
}

impl Nearby<'_> {
    /// The mean of `measure` over evenly spaced directions. It is given the tangent of a horizon, or
    /// −∞ where there is no ground.
    pub fn mean_into(
        &self,
        directions: u32,
        measure: impl Fn(f32) -> f32 + Sync,
        mut out: ArrayViewMut2<'_, f32>,
    ) {
        let columns = self.heights.ncols();
        let stretch = (self.ground.even_cells[1] as usize).clamp(1, STRETCH_CELLS);
        let headings: alloc::vec::Vec<[f64; 2]> =
            Azimuth::evenly(directions).map(Azimuth::east_south).collect();
        parallel::for_each(out.rows_mut().into_iter().enumerate(), |(row, mut out)| {
            for first in (0..columns).step_by(stretch) {
                let count = stretch.min(columns - first);
                let frame =
                    self.ground.frame([row as f64, first as f64 + 0.5 * (count - 1) as f64]);
                let own = &self.row(row)[first..][..count];
                let sums = &mut [0.0; STRETCH_CELLS][..count];
                let horizons = &mut [0.0; STRETCH_CELLS][..count];
                dispatch!(self.level, _ => for &heading in &headings {
                    horizons.fill(f32::NEG_INFINITY);
                    for crossing in self.crossings(&frame, heading) {
                        self.raise([row, first], &crossing, own, horizons);
                    }
                    for (sum, &horizon) in sums.iter_mut().zip(&*horizons) {
                        *sum += measure(horizon);
                    }
                });
                for (sum, height) in sums.iter_mut().zip(own) {
                    *sum = *sum / directions as f32 + 0.0 * height;
                }
                out.slice_mut(ndarray::s![first..first + count]).assign(&ArrayView1::from(&*sums));
            }
        });
    }

    /// Those within the radius, and always the first.
    #[inline(always)]
    fn crossings(&self, frame: &Frame, heading: [f64; 2]) -> impl Iterator<Item = Crossing> {
        let steps = frame.steps(frame.heading(heading, North::Top));
        let axis = usize::from(steps[1].abs() > steps[0].abs());
        let way = steps.map(|step| step / steps[axis].abs());
        let step_length = length(frame.way(way));
        let within = (self.radius / step_length + ROUNDING) as usize;
        (1..=within.clamp(1, self.ground.counts[axis])).map(move |line| {
            let (before, share) = split(way[1 - axis] * line as f64 + ROUNDING);
            let is_on_centre = f64::from(share) < 2.0 * ROUNDING;
            let along = line as isize * way[axis] as isize;
            let offset = |aside| if axis == 0 { [along, aside] } else { [aside, along] };
            let offsets = [offset(before), offset(before + isize::from(!is_on_centre))];
            Crossing { offsets, share, distance: step_length * line as f64 }
        })
    }

    /// Raises the horizons of the stretch that starts at a cell to what they see at one crossing.
    #[inline(always)]
    fn raise(
        &self,
        [row, first]: [usize; 2],
        crossing: &Crossing,
        own: &[f32],
        horizons: &mut [f32],
    ) {
        let per_distance = (1.0 / crossing.distance) as f32;
        let drop =
            self.eye_height * per_distance + (0.5 * self.curvature * crossing.distance) as f32;
        let mut done = 0;
        while done < own.len() {
            let source = |[down, across]: [isize; 2]| {
                self.run([row as isize + down, (first + done) as isize + across])
            };
            let runs = [source(crossing.offsets[0]), source(crossing.offsets[1])];
            let [Ok(before), Ok(after)] = runs else {
                done = done
                    .saturating_add(runs.into_iter().filter_map(Result::err).max().unwrap_or(1));
                continue;
            };
            let cells = horizons[done..].iter_mut().zip(&own[done..]);
            for ((horizon, own), (before, after)) in cells.zip(before.iter().zip(after)) {
                let rise = (before - own) + crossing.share * (after - before);
                // Adding 0 times itself turns an infinite rise into NaN.
                *horizon = higher(*horizon, rise * per_distance - drop + 0.0 * rise);
            }
            done += before.len().min(after.len());
        }
    }

    /// The heights from a cell to the end of its row, or how many cells from it on have no ground.
    #[inline(always)]
    fn run(&self, [row, column]: [isize; 2]) -> Result<&[f32], usize> {
        match self.ground.cell([row, column]) {
            Some([row, column]) => Ok(&self.row(row)[column..]),
            None if column < 0 && !self.ground.repeats[1] => Err(column.unsigned_abs()),
            None => Err(usize::MAX),
        }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[f32] {
        let columns = self.heights.ncols();
        &self.heights.as_slice().expect("the heights are in row order")[row * columns..][..columns]
    }
}
