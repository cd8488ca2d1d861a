//! One sector's facets as they lie in the picture.

use std::ops::Range;

use ndarray::Array2;

use super::coverage::{Coverage, MOST_EDGES, Patch, Points, max, min};
use super::plan::WEDGES;

/// The steps of a sector whose pixels are found together.
const TILE_STEPS: usize = MOST_EDGES - 1;

pub(super) struct Mesh {
    /// The corners' x and y in pixels, indexed `[meridian, step]`.
    pub corners: [Array2<f64>; 2],
    /// Indexed `[wedge, step]`.
    pub brightness: Array2<f32>,
}

impl Mesh {
    pub fn new(steps: usize) -> Self {
        let corners = [(); 2].map(|()| Array2::zeros((WEDGES + 1, steps)));
        Self { corners, brightness: Array2::zeros((WEDGES, steps - 1)) }
    }

    /// Puts a meridian's corners at their reaches along its spoke, and then enlarges them.
    #[inline(always)]
    pub fn place_spoke(
        &mut self,
        meridian: usize,
        centre: [f64; 2],
        [right, up]: [f64; 2],
        reaches: &[f64],
        scale: f64,
    ) {
        for (axis, rate) in [right, -up].into_iter().enumerate() {
            let corners =
                self.corners[axis].row_mut(meridian).into_slice().expect("it is in row order");
            for (corner, reach) in corners.iter_mut().zip(reaches) {
                *corner = scale * (centre[axis] + rate * reach);
            }
        }
    }

    /// For a picture of this width and height.
    #[inline(always)]
    pub fn patches(&self, size: [f64; 2]) -> Vec<Patch> {
        let count = self.brightness.ncols();
        let mut patches = Vec::new();
        for first in (0..count).step_by(TILE_STEPS) {
            let steps = first..count.min(first + TILE_STEPS);
            let [least, greatest] = self.bounds(&steps);
            let is_in_view = (0..2).all(|axis| greatest[axis] > 0.0 && least[axis] < size[axis]);
            let is_lit = |wedge| self.facets(wedge, &steps).iter().any(|&light| light > 0.0);
            if is_in_view && (0..WEDGES).any(is_lit) {
                let mut coverage = Coverage::new(least, greatest);
                self.cover(&steps, &mut coverage);
                patches.push(coverage.into_patch());
            }
        }
        patches
    }

    #[inline(always)]
    fn points(&self, meridian: usize, from: usize) -> Points<'_> {
        self.corners
            .each_ref()
            .map(|axis| &axis.row(meridian).to_slice().expect("it is in row order")[from..])
    }

    #[inline(always)]
    fn facets(&self, wedge: usize, steps: &Range<usize>) -> &[f32] {
        &self.brightness.row(wedge).to_slice().expect("it is in row order")[steps.clone()]
    }

    /// The corners lie in order along each spoke, so its ends bound them.
    #[inline(always)]
    fn bounds(&self, steps: &Range<usize>) -> [[f64; 2]; 2] {
        let [mut least, mut greatest] = [[f64::MAX; 2], [f64::MIN; 2]];
        for (axis, corners) in self.corners.iter().enumerate() {
            for spoke in corners.rows() {
                least[axis] = min(least[axis], min(spoke[steps.start], spoke[steps.end]));
                greatest[axis] = max(greatest[axis], max(spoke[steps.start], spoke[steps.end]));
            }
        }
        [least, greatest]
    }

    /// Each edge weighs the difference of the facets that it parts. Beyond the tile, all is dark.
    #[inline(always)]
    fn cover(&self, steps: &Range<usize>, coverage: &mut Coverage) {
        let count = steps.len();
        // A wedge's facets, with a dark one at each end.
        let mut previous = [0.0; MOST_EDGES + 1];
        let mut weights = [0.0; MOST_EDGES];
        for meridian in 0..=WEDGES {
            let mut own = [0.0; MOST_EDGES + 1];
            if meridian < WEDGES {
                own[1..]
                    .iter_mut()
                    .zip(self.facets(meridian, steps))
                    .for_each(|(own, &light)| *own = light.into());
            }
            let spoke = self.points(meridian, steps.start);
            for (index, weight) in weights.iter_mut().enumerate() {
                *weight = own[index + 1] - previous[index + 1];
            }
            coverage.add_edges(spoke, self.points(meridian, steps.start + 1), &weights[..count]);
            if meridian < WEDGES {
                for (index, weight) in weights.iter_mut().enumerate() {
                    *weight = own[index] - own[index + 1];
                }
                coverage.add_edges(
                    spoke,
                    self.points(meridian + 1, steps.start),
                    &weights[..=count],
                );
            }
            previous = own;
        }
    }
}
