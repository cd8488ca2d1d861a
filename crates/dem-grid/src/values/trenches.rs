//! Tells ground that really lies at −9999 from holes that are marked so.
//!
//! One pass labels the connected patches of that value, run by run with a union-find, and measures
//! each patch's rim. A patch is ground if its rim comes down to meet it.

use std::ops::Range;

use ndarray::{Array2, ArrayView1, ArrayViewMut2, s};

use super::{BEYOND_ANY_HEIGHT, HOLE, VOID};
use crate::error::Result;
use crate::formats::Reader;
use crate::height::Height;
use crate::window::{Window, band_rows};

/// A step that ordinary steep ground takes from one cell to the next, in stored units.
const NEAR: f32 = 600.0;
/// One of a lone cell's eight neighbours. A collar that a trench merely touches has far less.
const NEAR_SHARE: f64 = 1.0 / 8.0;
/// On coarse cells a pit can lie this far under its rim, if the rim is as rough as that.
const DEEPEST_PIT: f32 = 3000.0;
/// Rough ground repeats one value in no more neighbouring cells than these.
const LARGEST_PIT: u64 = 4;

/// The runs of cells that are ground, in reading order.
pub(super) struct Trenches(Vec<Run>);

struct Run {
    row: usize,
    columns: Range<usize>,
}

#[derive(Clone, Copy)]
struct Patch {
    /// Another run of the same patch, or this one if it stands for the patch.
    parent: usize,
    cells: u64,
    rim_cells: u64,
    near_cells: u64,
    /// The least and the greatest step from the patch to its rim.
    steps: [f32; 2],
}

#[derive(Default)]
struct Labels {
    runs: Vec<Run>,
    /// One for each run.
    patches: Vec<Patch>,
    /// The runs of the row before.
    above: Range<usize>,
}

impl Trenches {
    pub fn find(reader: &Reader) -> Result<Self> {
        let (rows, columns) = reader.shape();
        let mut labels = Labels::default();
        let mut above = ndarray::Array1::from_elem(columns, f32::NAN);
        for window in Window::whole((rows, columns)).strips(band_rows(columns)) {
            let mut band = Array2::zeros(window.shape());
            reader.read(&window, band.view_mut(), &|_| ())?;
            for (row, values) in window.rows.zip(band.rows()) {
                labels.add_row(row, above.view(), values);
                above.assign(&values);
            }
        }
        let is_ground: Vec<bool> =
            (0..labels.runs.len()).map(|run| labels.is_ground(run)).collect();
        let runs = labels.runs.into_iter().zip(is_ground);
        Ok(Self(runs.filter_map(|(run, is_ground)| is_ground.then_some(run)).collect()))
    }

    /// Gives the cells that are ground their height back.
    pub fn restore<H: Height>(&self, window: &Window, mut out: ArrayViewMut2<'_, H>, height: H) {
        let Window { rows, columns } = window;
        let first = self.0.partition_point(|run| run.row < rows.start);
        for run in self.0[first..].iter().take_while(|run| run.row < rows.end) {
            let [start, end] = [run.columns.start, run.columns.end]
                .map(|column| column.clamp(columns.start, columns.end) - columns.start);
            out.slice_mut(s![run.row - rows.start, start..end]).fill(height);
        }
    }
}

impl Labels {
    fn add_row(&mut self, row: usize, above: ArrayView1<'_, f32>, values: ArrayView1<'_, f32>) {
        for run in self.above.clone() {
            self.measure_rim(run, values);
        }
        let first = self.runs.len();
        let mut start = 0;
        let cells = values.as_slice().expect("a row's cells are adjacent");
        for alike in cells.chunk_by(|left, right| (*left == HOLE) == (*right == HOLE)) {
            if alike[0] == HOLE {
                let run = self.add_run(Run { row, columns: start..start + alike.len() });
                self.measure_rim(run, above);
                self.measure_rim(run, values);
            }
            start += alike.len();
        }
        self.above = first..self.runs.len();
    }

    fn add_run(&mut self, run: Run) -> usize {
        let index = self.runs.len();
        let cells = run.columns.len() as u64;
        let steps = [f32::INFINITY, 0.0];
        self.patches.push(Patch { parent: index, cells, rim_cells: 0, near_cells: 0, steps });
        let above = &self.runs[self.above.clone()];
        let touching = above.partition_point(|other| other.columns.end < run.columns.start)
            ..above.partition_point(|other| other.columns.start <= run.columns.end);
        for other in touching {
            self.join(self.above.start + other, index);
        }
        self.runs.push(run);
        index
    }

    /// Counts the cells of a row that lie beside a run, or diagonally from it.
    fn measure_rim(&mut self, run: usize, values: ArrayView1<'_, f32>) {
        let Range { start, end } = self.runs[run].columns;
        let root = self.root(run);
        let patch = &mut self.patches[root];
        for &value in values.slice(s![start.saturating_sub(1)..values.len().min(end + 1)]) {
            if value != HOLE && value != VOID && value.abs() < BEYOND_ANY_HEIGHT {
                let step = (value - HOLE).abs();
                patch.rim_cells += 1;
                patch.near_cells += u64::from(step <= NEAR);
                patch.steps = [patch.steps[0].min(step), patch.steps[1].max(step)];
            }
        }
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.patches[run].parent != run {
            let grandparent = self.patches[self.patches[run].parent].parent;
            self.patches[run].parent = grandparent;
            run = grandparent;
        }
        run
    }

    fn join(&mut self, first: usize, second: usize) {
        let kept = self.root(first);
        let joined = self.root(second);
        if kept == joined {
            return;
        }
        self.patches[joined].parent = kept;
        let joined = self.patches[joined];
        let kept = &mut self.patches[kept];
        kept.cells += joined.cells;
        kept.rim_cells += joined.rim_cells;
        kept.near_cells += joined.near_cells;
        kept.steps = [kept.steps[0].min(joined.steps[0]), kept.steps[1].max(joined.steps[1])];
    }

    fn is_ground(&mut self, run: usize) -> bool {
        let root = self.root(run);
        let Patch { cells, rim_cells, near_cells, steps: [least, greatest], .. } =
            self.patches[root];
        let is_met = near_cells > 0 && near_cells as f64 >= NEAR_SHARE * rim_cells as f64;
        let is_pit = cells <= LARGEST_PIT && least <= (greatest - least).min(DEEPEST_PIT);
        is_met || is_pit
    }
}
