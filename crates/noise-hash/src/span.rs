//! A grid's points along each axis, and the parts in which a grid is worked.

use core::ops::Range;

/// Fewer points than this are not worth another thread.
const SHARED_POINTS: usize = 1 << 16;
/// Enough rows to repay placing the columns.
const SHARED_ROWS: usize = 256;

/// The size of a piece along x and y: its results fit on the stack.
const PIECE: [usize; 2] = [256, 16];
pub(crate) const PIECE_POINTS: usize = PIECE[0] * PIECE[1];

/// Every `stride`th sample of a line that is cut into samples of one `spacing`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub size: usize,
    pub origin: i64,
    pub stride: i64,
    pub spacing: f64,
    /// Where in its sample a point lies: 0.5 is the centre.
    pub within: f64,
    /// The number of samples after which they start again.
    pub repeat: Option<i64>,
}

impl Span {
    /// The one coordinate, 0, along an axis that a grid lacks.
    pub const FLAT: Self =
        Self { size: 1, origin: 0, stride: 1, spacing: 1.0, within: 0.0, repeat: None };

    #[inline(always)]
    fn sample(&self, index: usize) -> i64 {
        self.origin.wrapping_add((index as i64).wrapping_mul(self.stride))
    }

    #[inline(always)]
    pub fn coordinate(&self, index: usize) -> f64 {
        let sample = self.sample(index);
        let sample = self.repeat.map_or(sample, |repeat| sample.rem_euclid(repeat));
        (sample as f64 + self.within) * self.spacing
    }

    /// The coordinates from the index `first` on.
    #[inline(always)]
    pub fn coordinates(&self, first: usize, out: &mut [f64]) {
        let span = *self;
        for (index, out) in out.iter_mut().enumerate() {
            *out = span.coordinate(first.wrapping_add(index));
        }
    }
}

/// A grid of any dimensions, so that what fills it is compiled once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spans {
    pub axes: [Span; 3],
    pub dimensions: usize,
}

impl Spans {
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.dimensions == 3
    }

    #[inline(always)]
    pub fn size(&self) -> [usize; 3] {
        [self.axes[0].size, self.axes[1].size, self.axes[2].size]
    }

    fn part(mut self, axis: usize, indices: Range<usize>) -> Self {
        self.axes[axis].origin = self.axes[axis].sample(indices.start);
        self.axes[axis].size = indices.len();
        self
    }

    /// Fills `out` in runs of whole layers or rows, on all threads if there is `rayon`.
    pub fn share<T: Send>(&self, out: &mut [T], fill: &(impl Fn(&Self, &mut [T]) + Sync)) {
        let size = self.size();
        let is_narrow_band = size[2] == 1 && size[1] <= SHARED_ROWS;
        if out.len() <= SHARED_POINTS || is_narrow_band {
            if !out.is_empty() {
                fill(self, out);
            }
            return;
        }
        let axis = if size[2] > 1 { 2 } else { 1 };
        let half = size[axis] / 2;
        let (first, second) = out.split_at_mut(out.len() / size[axis] * half);
        let mut first = || self.part(axis, 0..half).share(first, fill);
        let mut second = || self.part(axis, half..size[axis]).share(second, fill);
        #[cfg(feature = "rayon")]
        rayon::join(&mut first, &mut second);
        #[cfg(not(feature = "rayon"))]
        {
            first();
            second();
        }
    }

    /// Flat pieces of at most [`PIECE_POINTS`], each with the index of its first point.
    pub fn pieces(&self) -> impl Iterator<Item = ([usize; 3], Self)> {
        let [width, height, depth] = self.size();
        let (across, down) = (width.div_ceil(PIECE[0]), height.div_ceil(PIECE[1]));
        (0..across * down * depth).map(move |index| {
            let x = index % across * PIECE[0];
            let y = index / across % down * PIECE[1];
            let z = index / across / down;
            let columns = self.part(0, x..width.min(x + PIECE[0]));
            ([x, y, z], columns.part(1, y..height.min(y + PIECE[1])).part(2, z..z + 1))
        })
    }
}
