//! The heights that a sweep asks for, read in blocks, of which the last used are kept.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dem_grid::{Error, Window};
use lru::LruCache;
use ndarray::{Array2, ArrayViewMut2};
use terminator_march::Source;

use super::swept::Swept;

/// The side of a block, unless the file's own are larger.
const SIDE_CELLS: usize = 256;
/// A block has no more rows, however tall the file's own are.
const MOST_ROWS: usize = 512;
/// The whole grid is surveyed in strips of this many cells.
const STRIP_CELLS: usize = 1 << 19;
/// Fewer blocks would not hold what the threads read at one time.
const LEAST_BLOCKS: usize = 4;

pub(super) struct Cache<'a> {
    swept: Swept<'a>,
    block_shape: (usize, usize),
    /// What is known of the relief before it has been surveyed.
    most_relief: f32,
    state: Mutex<State>,
}

struct State {
    /// By each one's first row and column.
    blocks: LruCache<[usize; 2], Arc<Array2<f32>>>,
    range: Option<[f32; 2]>,
    /// A sweep cannot stop, so after a failure it gets missing heights, and this is reported later.
    failure: Option<Error>,
}

impl<'a> Cache<'a> {
    pub fn new(swept: Swept<'a>, most_relief: f32, bytes: usize) -> Self {
        let (stored_rows, stored_columns) = swept.dem.block_shape();
        let columns = stored_columns.max(SIDE_CELLS);
        let rows = (SIDE_CELLS * SIDE_CELLS / columns).max(stored_rows).min(MOST_ROWS);
        let most_blocks = (bytes / (rows * columns * size_of::<f32>())).max(LEAST_BLOCKS);
        let blocks =
            LruCache::sparse(NonZeroUsize::new(most_blocks).expect("some blocks always fit"));
        let state = Mutex::new(State { blocks, range: None, failure: None });
        Self { swept, block_shape: (rows, columns), most_relief, state }
    }

    /// Whether all that was asked for since the last call was read.
    pub fn check(&self) -> Result<(), Error> {
        self.state().failure.take().map_or(Ok(()), Err)
    }

    /// The blocks that a window touches.
    fn blocks_over(&self, window: &Window) -> impl Iterator<Item = Window> + use<> {
        let (rows, columns) = self.swept.dem.shape();
        let cut = |range: &std::ops::Range<usize>, side: usize, count: usize| {
            (range.start / side * side..range.end)
                .step_by(side)
                .map(move |start| start..count.min(start + side))
        };
        let across = cut(&window.columns, self.block_shape.1, columns);
        cut(&window.rows, self.block_shape.0, rows).flat_map(move |rows| {
            across.clone().map(move |columns| Window { rows: rows.clone(), columns })
        })
    }

    fn heights(&self, block: &Window) -> Option<Arc<Array2<f32>>> {
        let corner = [block.rows.start, block.columns.start];
        if let Some(kept) = self.state().blocks.get(&corner) {
            return Some(kept.clone());
        }
        // Read outside the lock: a thread that waits for its reads may take up another sweep.
        let heights = Arc::new(self.unless_failed(block)?);
        self.state().blocks.put(corner, heights.clone());
        Some(heights)
    }

    fn unless_failed(&self, window: &Window) -> Option<Array2<f32>> {
        if self.state().failure.is_some() {
            return None;
        }
        self.swept.window(window).map_err(|error| self.state().failure = Some(error)).ok()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Cache<'_> {
    fn shape(&self) -> (usize, usize) {
        self.swept.dem.shape()
    }

    fn read(&self, [row, column]: [usize; 2], mut out: ArrayViewMut2<'_, f32>) {
        let wanted = Window { rows: row..row + out.nrows(), columns: column..column + out.ncols() };
        for block in self.blocks_over(&wanted) {
            let Some(part) = block.overlap(&wanted) else { continue };
            let mut out = out.slice_mut(part.slice_of(&wanted));
            match self.heights(&block) {
                Some(heights) => out.assign(&heights.slice(part.slice_of(&block))),
                None => out.fill(f32::NAN),
            }
        }
    }

    fn range(&self) -> [f32; 2] {
        if let Some(known) = self.state().range {
            return known;
        }
        let whole = Window::whole(self.shape());
        let strips = whole.strips(STRIP_CELLS / whole.columns.len());
        let ranges =
            strips.map_while(|strip| Some(crate::range::of(self.unless_failed(&strip)?.view())));
        let range = ranges.fold([f32::NAN; 2], |all, one| [all[0].min(one[0]), all[1].max(one[1])]);
        *self.state().range.insert(range)
    }

    fn most_relief(&self) -> f32 {
        self.state().range.map_or(self.most_relief, |[lowest, highest]| (highest - lowest).max(0.0))
    }
}
