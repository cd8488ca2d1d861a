//! Sweeping a height map with parallel rays, from the sun's side to the far one.
//!
//! The map is turned so that the rays cross every *line* of cells, in order. They are one cell apart
//! and exactly straight, and each remembers only the ground under itself. A cell asks the two rays
//! beside it, once, so nothing blurs with distance as it would if each line handed its shadows to
//! the next. The nearest line matters most, so for that one the cell samples its own ray.

mod block;
mod course;
mod hulls;
mod shadow_heights;
mod tile;

use alloc::{vec, vec::Vec};
use core::ops::Range;

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayViewMut2, s};

pub(crate) use self::course::Course;
pub(crate) use self::hulls::Hulls;
pub(crate) use self::shadow_heights::ShadowHeights;
use self::tile::Tile;
use crate::parallel;

/// The rays that are followed together. Bundles share nothing, so each may have its own thread.
const BUNDLE_RAYS: isize = 1024;
/// The lines that are copied together, so that a turned map is still read in whole cache lines.
const TILE_LINES: usize = 128;

/// A bundle's cells form a slanted band in its tile. This, which no result can be, marks the rest.
const NOT_OURS: f32 = f32::MAX;

/// One line, as one bundle of rays meets it.
pub(crate) struct Step<'a, 'map> {
    pub course: &'a Course<'map>,
    pub line: usize,
    pub first_ray: isize,
    /// The ground under each ray, two lines back.
    pub behind: &'a [f32],
    /// The cells that lie between this bundle's rays, and their heights.
    pub cells: Range<usize>,
    pub heights: &'a [f32],
    /// The ground one line back from each of them.
    pub near: &'a [f32],
}

/// What the rays remember, and what cells make of it.
pub(crate) trait Caster: Clone + Sync {
    fn start(&mut self, rays: usize);
    fn step(&mut self, step: &Step<'_, '_>, out: &mut [f32]);
}

impl Course<'_> {
    /// Replaces each cell of `out` by what `merge` makes of it and the caster's result.
    pub fn sweep(
        &self,
        out: ArrayViewMut2<'_, f32>,
        caster: impl Caster,
        merge: impl Fn(f32, f32) -> f32 + Sync,
    ) {
        let Range { start, end } = self.rays();
        let bundles = (start..end)
            .step_by(BUNDLE_RAYS as usize)
            .map(|first| first..end.min(first + BUNDLE_RAYS));
        parallel::for_each_sharing(bundles, self.turned(out), |rays, with_out| {
            let mut bundle = Bundle::new(rays, caster.clone());
            for first in (0..self.heights.nrows()).step_by(TILE_LINES) {
                let lines = first..self.heights.nrows().min(first + TILE_LINES);
                if bundle.tile.load(self, lines.clone(), &bundle.rays) {
                    dispatch!(self.level, _ => bundle.cross(self, lines.clone()));
                    with_out(&|out| {
                        bundle.store(self.level, out.slice_mut(s![lines.clone(), ..]), &merge)
                    });
                }
            }
        });
    }
}

struct Bundle<C> {
    /// A cell belongs to the bundle if the ray just before it does. The next ray is followed too.
    rays: Range<isize>,
    caster: C,
    tile: Tile,
    behind: Vec<f32>,
    near: Vec<f32>,
    /// In the tile's own columns.
    results: Array2<f32>,
}

impl<C: Caster> Bundle<C> {
    fn new(rays: Range<isize>, mut caster: C) -> Self {
        let (behind, results) = (vec![f32::NAN; rays.len() + 1], Array2::zeros((0, 0)));
        caster.start(behind.len());
        Self { rays, caster, tile: Tile::default(), behind, near: Vec::new(), results }
    }

    #[inline(always)]
    fn cross(&mut self, course: &Course<'_>, lines: Range<usize>) {
        if self.results.ncols() < self.tile.width() {
            self.results = Array2::zeros((TILE_LINES, self.tile.width() + TILE_LINES));
        }

        for (line, results) in lines.zip(self.results.outer_iter_mut()) {
            let cells = course.cells_between(line, &self.rays);
            self.near.resize(cells.len(), f32::NAN);
            self.tile.sample_rays(course, line.checked_sub(2), self.rays.start, &mut self.behind);
            self.tile.sample_before(course, line, cells.start, &mut self.near);
            let (heights, columns) = self.tile.cells(line, &cells);
            let (behind, near, first_ray) = (&self.behind[..], &self.near[..], self.rays.start);
            let step = Step { course, line, first_ray, behind, cells, heights, near };
            let results = results.into_slice().expect("it is in row order");
            results[..columns.start].fill(NOT_OURS);
            results[columns.end..].fill(NOT_OURS);
            self.caster.step(&step, &mut results[columns]);
        }
    }

    fn store(
        &self,
        level: Level,
        mut out: ArrayViewMut2<'_, f32>,
        merge: impl Fn(f32, f32) -> f32,
    ) {
        let cells = self.tile.on_map();
        let results = self.results.slice(s![..out.nrows(), self.tile.columns(&cells)]);
        let merge_own = |old, new| if new == NOT_OURS { old } else { merge(old, new) };
        block::merge_block(level, out.slice_mut(s![.., cells]), results, merge_own);
    }
}
