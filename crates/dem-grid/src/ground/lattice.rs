//! Footprints in bulk, interpolated between a few that are worked out exactly.
//!
//! The grid is cut into patches that are fixed to it. A patch is halved, as in a k-d tree, until
//! bilinear interpolation between its corners predicts its middle and the middles of its sides. A
//! national map needs a few patches; they crowd only around a pole and along a world map's outline.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::footprint::length;
use super::{Footprint, Run};

/// The rows and columns of a patch before it is halved.
const LARGEST_PATCH: [usize; 2] = [512, 2048];
/// On a wide grid, stripes of patches are thinner, so that one never holds more cells than these.
const STRIPE_CELLS: usize = 1 << 24;
/// The relative error of interpolating along one axis.
const TOLERANCE: f64 = 5e-5;
/// A gradient needs a footprint's inverse. If a run changes by this share, interpolating the inverse
/// errs by a quarter of its square.
const MOST_CHANGE: f64 = 0.014;
/// A patch with no side longer than this, and no sample on the planet, is off it.
const OFF_PLANET_SIDE: usize = 16;
/// North need be true no nearer to a pole than this, in radians: 6 m on the Earth.
const NEAREST_POLE_RAD: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct Lattice {
    shape: (usize, usize),
    stripe_rows: usize,
    /// The stripe that was used last, and its index.
    kept: Mutex<Option<(usize, Arc<Vec<Patch>>)>>,
}

#[derive(Debug)]
struct Patch {
    rows: Side,
    columns: Side,
    /// `[top, bottom]`, each `[left, right]`.
    corners: [[Footprint; 2]; 2],
}

/// A patch's extent along one axis.
#[derive(Clone, Debug)]
struct Side {
    cells: Range<usize>,
    /// The cell of the far corners: the next patch's first, so that they can share it.
    far: usize,
}

/// Three footprints along a line; `None` is off the planet.
type Line = [Option<Footprint>; 3];

impl Lattice {
    pub fn new(shape: (usize, usize)) -> Self {
        let stripe_rows = (STRIPE_CELLS / shape.1).clamp(1, LARGEST_PATCH[0]);
        Self { shape, stripe_rows, kept: Mutex::default() }
    }

    /// `exact` must be the same function in every call. `present` is applied to each run's ends.
    pub fn runs(
        &self,
        rows: Range<usize>,
        exact: impl Fn([usize; 2]) -> Option<Footprint> + Sync,
        present: impl Fn(Footprint) -> Footprint,
    ) -> Vec<Vec<Run>> {
        let mut runs = vec![Vec::new(); rows.len()];
        for stripe in rows.start / self.stripe_rows..rows.end.div_ceil(self.stripe_rows) {
            for patch in self.stripe(stripe, &exact).iter() {
                let Range { start, end } = patch.rows.cells;
                for row in start.max(rows.start)..end.min(rows.end) {
                    let Run { columns, first, last } = patch.run(row);
                    runs[row - rows.start].push(Run {
                        columns,
                        first: present(first),
                        last: present(last),
                    });
                }
            }
        }
        runs
    }

    /// Its patches, in an order that runs from left to right along any row.
    fn stripe(
        &self,
        index: usize,
        exact: &(impl Fn([usize; 2]) -> Option<Footprint> + Sync),
    ) -> Arc<Vec<Patch>> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, patches)) = kept().as_ref().filter(|kept| kept.0 == index) {
            return patches.clone();
        }
        let (rows, columns) = self.shape;
        let part =
            |index: usize, side: usize, count: usize| index * side..count.min((index + 1) * side);
        let patches_in = |across: usize| {
            let mut tree =
                Tree { shape: self.shape, exact, known: HashMap::new(), leaves: Vec::new() };
            tree.add(part(index, self.stripe_rows, rows), part(across, LARGEST_PATCH[1], columns));
            tree.leaves
        };
        let largest = (0..columns.div_ceil(LARGEST_PATCH[1])).into_par_iter();
        let patches = Arc::new(largest.flat_map_iter(patches_in).collect::<Vec<_>>());
        *kept() = Some((index, patches.clone()));
        patches
    }
}

impl Patch {
    fn run(&self, row: usize) -> Run {
        let [top, bottom] = self.corners;
        let [left, right] = [0, 1].map(|side| top[side].toward(bottom[side], self.rows.share(row)));
        let columns = self.columns.cells.clone();
        Run { first: left, last: left.toward(right, self.columns.share(columns.end - 1)), columns }
    }
}

impl Side {
    fn new(cells: Range<usize>, count: usize) -> Self {
        let far = if cells.len() == 1 { cells.start } else { cells.end.min(count - 1) };
        Self { cells, far }
    }

    fn middle(&self) -> usize {
        self.cells.start.midpoint(self.cells.end)
    }

    fn samples(&self) -> [usize; 3] {
        [self.cells.start, self.middle(), self.far]
    }

    fn halves(&self) -> [Range<usize>; 2] {
        [self.cells.start..self.middle(), self.middle()..self.cells.end]
    }

    fn share(&self, cell: usize) -> f64 {
        (cell - self.cells.start) as f64 / (self.far - self.cells.start).max(1) as f64
    }

    /// Whether a line's ends predict its middle. `north_length` is the least in the patch.
    fn predicts(&self, line: Line, north_length: f64) -> bool {
        let [Some(first), Some(middle), Some(last)] = line else { return line == [None; 3] };
        let predicted = first.toward(last, self.share(self.middle()));
        is_within(predicted, middle, TOLERANCE)
            && distance(predicted.north, middle.north) <= TOLERANCE * north_length
    }
}

struct Tree<'a, F> {
    shape: (usize, usize),
    exact: &'a F,
    known: HashMap<[usize; 2], Option<Footprint>>,
    leaves: Vec<Patch>,
}

impl<F: Fn([usize; 2]) -> Option<Footprint>> Tree<'_, F> {
    fn add(&mut self, rows: Range<usize>, columns: Range<usize>) {
        let is_taller = rows.len() > columns.len();
        let is_small = rows.len().max(columns.len()) <= OFF_PLANET_SIDE;
        let (rows, columns) = (Side::new(rows, self.shape.0), Side::new(columns, self.shape.1));
        let lines =
            rows.samples().map(|row| columns.samples().map(|column| self.sample([row, column])));
        let north_length = least_north(lines.as_flattened());
        let is_steady = |line: Line| match line {
            [Some(first), _, Some(last)] => is_within(first, last, MOST_CHANGE),
            _ => true,
        };
        let fits_across =
            lines.iter().all(|&line| columns.predicts(line, north_length) && is_steady(line));
        let fits_down =
            (0..3).all(|column| rows.predicts(lines.map(|line| line[column]), north_length));

        let halve_rows = match (fits_across, fits_down, lines) {
            (true, true, [[Some(a), _, Some(b)], _, [Some(c), _, Some(d)]]) => {
                return self.leaves.push(Patch { rows, columns, corners: [[a, b], [c, d]] });
            }
            (true, true, _) if is_small => return,
            (true, false, _) => true,
            (false, true, _) => false,
            _ => is_taller,
        };
        if halve_rows {
            rows.halves().into_iter().for_each(|half| self.add(half, columns.cells.clone()));
        } else {
            columns.halves().into_iter().for_each(|half| self.add(rows.cells.clone(), half));
        }
    }

    fn sample(&mut self, cell: [usize; 2]) -> Option<Footprint> {
        *self.known.entry(cell).or_insert_with(|| (self.exact)(cell))
    }
}

/// A bound on the length of north between some samples, which is a pole's distance in radians.
fn least_north(samples: &[Option<Footprint>]) -> f64 {
    let Some(middle) = samples[samples.len() / 2] else { return NEAREST_POLE_RAD };
    let strays = samples.iter().flatten().map(|sample| distance(sample.north, middle.north));
    (length(middle.north) - strays.fold(0.0, f64::max)).max(NEAREST_POLE_RAD)
}

fn is_within(a: Footprint, b: Footprint, share: f64) -> bool {
    distance(a.across, b.across) <= share * length(b.across)
        && distance(a.down, b.down) <= share * length(b.down)
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    length([a[0] - b[0], a[1] - b[1]])
}
