//! A map's heights, whether they are held in memory or read piece by piece.

use core::ops::Range;

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, CowArray, Ix2, s};

use crate::math::{best_level, higher, lower};
use crate::parallel;

/// Enough work to be worth handing to another thread.
const TASK_CELLS: usize = 1 << 17;
/// Two of the widest vectors.
const LANES: usize = 32;

/// The heights of a map that is too large to hold, or of which only a part is wanted.
///
/// A [`Terrain`](crate::Terrain) asks for small rectangles along its rays, often more than once and
/// from several threads, so a slow source should keep the recent ones.
pub trait Source: Sync {
    /// The map's rows and columns.
    fn shape(&self) -> (usize, usize);

    /// Fills `out` with the heights from this `[row, column]` on, all of which are in the map.
    fn read(&self, corner: [usize; 2], out: ArrayViewMut2<'_, f32>);

    /// The lowest and the highest height. It is asked for only where a result depends on it, as
    /// under a sun that has set.
    fn range(&self) -> [f32; 2];

    /// No two heights differ by more. The less it is, the less ground is read.
    fn most_relief(&self) -> f32 {
        f32::INFINITY
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Heights<'a> {
    Held(ArrayView2<'a, f32>),
    Read(&'a dyn Source),
}

/// The ground as seen from under it.
pub(crate) struct UpsideDown<'a>(pub Heights<'a>);

impl Heights<'_> {
    pub fn view(&self) -> Heights<'_> {
        match self {
            Self::Held(grid) => Heights::Held(grid.view()),
            Self::Read(source) => Heights::Read(*source),
        }
    }

    pub fn dim(&self) -> (usize, usize) {
        match self {
            Self::Held(grid) => grid.dim(),
            Self::Read(source) => source.shape(),
        }
    }

    pub fn part(&self, [rows, columns]: [Range<usize>; 2]) -> CowArray<'_, f32, Ix2> {
        match self {
            Self::Held(grid) => grid.slice(s![rows, columns]).into(),
            Self::Read(source) => {
                let mut part = Array2::zeros((rows.len(), columns.len()));
                source.read([rows.start, columns.start], part.view_mut());
                part.into()
            }
        }
    }

    pub fn at(&self, [row, column]: [usize; 2]) -> f32 {
        match self {
            Self::Held(grid) => grid[[row, column]],
            Self::Read(_) => self.part([row..row + 1, column..column + 1])[[0, 0]],
        }
    }

    /// The lowest and the highest finite height.
    pub fn range(&self) -> [f32; 2] {
        match self {
            Self::Held(grid) => extremes(best_level(), grid.view()),
            Self::Read(source) => source.range(),
        }
    }

    pub fn most_relief(&self) -> f64 {
        match self {
            Self::Held(_) => relief_of(self.range()),
            Self::Read(source) => source.most_relief().into(),
        }
    }
}

impl core::fmt::Debug for Heights<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Heights").field(&self.dim()).finish()
    }
}

impl Source for UpsideDown<'_> {
    fn shape(&self) -> (usize, usize) {
        self.0.dim()
    }

    fn read(&self, [row, column]: [usize; 2], mut out: ArrayViewMut2<'_, f32>) {
        let part = self.0.part([row..row + out.nrows(), column..column + out.ncols()]);
        out.zip_mut_with(&part, |out, height| *out = -height);
    }

    fn range(&self) -> [f32; 2] {
        let [lowest, highest] = self.0.range();
        [-highest, -lowest]
    }

    fn most_relief(&self) -> f32 {
        self.0.most_relief() as f32
    }
}

pub(crate) fn relief_of([lowest, highest]: [f32; 2]) -> f64 {
    (f64::from(highest) - f64::from(lowest)).max(0.0)
}

fn extremes(level: Level, heights: ArrayView2<'_, f32>) -> [f32; 2] {
    let wider = |[low, high]: [f32; 2], [other_low, other_high]: [f32; 2]| {
        [lower(low, other_low), higher(high, other_high)]
    };
    let none = [f32::INFINITY, f32::NEG_INFINITY];
    if heights.len() > TASK_CELLS {
        let is_by_rows = heights.stride_of(Axis(0)).abs() > heights.stride_of(Axis(1)).abs();
        let outer = Axis(usize::from(heights.nrows() == 1 || (!is_by_rows && heights.ncols() > 1)));
        let halves = heights.split_at(outer, heights.len_of(outer) / 2).into();
        return parallel::both(halves, |half| extremes(level, half)).into_iter().fold(none, wider);
    }
    // Adding 0 times itself turns an infinite height into NaN, which is never wider.
    let with = |range, &height: &f32| wider(range, [height + 0.0 * height; 2]);
    let Some(heights) = heights.as_slice_memory_order() else { return heights.fold(none, with) };
    let (groups, rest) = heights.as_chunks::<LANES>();
    let mut lowest = [none[0]; LANES];
    let mut highest = [none[1]; LANES];
    dispatch!(level, _ => for group in groups {
        for lane in 0..LANES {
            [lowest[lane], highest[lane]] = with([lowest[lane], highest[lane]], &group[lane]);
        }
    });
    lowest.into_iter().zip(highest).map(<[f32; 2]>::from).fold(rest.iter().fold(none, with), wider)
}
