use core::array::from_fn;

use crate::error::{Error, require};
use crate::span::{Span, Spans};

/// Evenly spaced points in one, two or three dimensions.
///
/// Sizes, origins and indices are `[x, y]` or `[x, y, z]`, like points. Results are stored with x
/// running fastest, so as an array they are indexed `[row, column]` or `[layer, row, column]`.
///
/// Each point is the centre of its pixel, unless the grid is [`at_corners`](Self::at_corners).
///
/// ```
/// use noise_hash::Grid;
///
/// let whole = Grid::new([512, 512], 0.25)?;
/// let chunk = Grid::new([64, 64], 0.25)?.with_origin([128, 0]);
/// assert_eq!(whole.point([0, 1]), [0.125, 0.375]);
/// assert_eq!(chunk.point([3, 9]), whole.point([131, 9]));
/// # Ok::<(), noise_hash::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid<const D: usize> {
    axes: [Span; D],
}

impl<const D: usize> Grid<D> {
    /// The most points in one grid. A larger picture can be made in chunks.
    pub const MAX_POINTS: usize = 1 << 28;

    /// `size` points that are `spacing` cells apart.
    ///
    /// # Errors
    ///
    /// If there are too many points, or the spacing is outside `1e-12..=1e12`.
    pub fn new(size: [usize; D], spacing: f64) -> Result<Self, Error> {
        Self::with_spacings(size, [spacing; D])
    }

    /// `size` points with a spacing for each axis.
    ///
    /// # Errors
    ///
    /// As [`Self::new`].
    pub fn with_spacings(size: [usize; D], spacing: [f64; D]) -> Result<Self, Error> {
        const { assert!(D >= 1 && D <= 3, "a grid has one, two or three dimensions") };
        for step in spacing {
            require((1e-12..=1e12).contains(&step), "spacing", step, "from 1e-12 to 1e12 cells")?;
        }
        Self { axes: spacing.map(|spacing| Span { spacing, within: 0.5, ..Span::FLAT }) }
            .with_size(size)
    }

    /// `size` points across exactly one `period`. Beyond it the very same points come again, so
    /// noise with that period tiles to the last bit, whatever the size.
    ///
    /// # Errors
    ///
    /// If there are too many points, or a size or a period is 0.
    pub fn tile(size: [usize; D], period: [u32; D]) -> Result<Self, Error> {
        let spacing = from_fn(|axis| f64::from(period[axis]) / size[axis] as f64);
        let grid = Self::with_spacings(size, spacing)?;
        Ok(Self { axes: grid.axes.map(|span| Span { repeat: Some(span.size as i64), ..span }) })
    }

    /// The same lattice of points, starting from another one of them.
    #[must_use]
    pub fn with_origin(self, origin: [i64; D]) -> Self {
        Self { axes: from_fn(|axis| Span { origin: origin[axis], ..self.axes[axis] }) }
    }

    /// Each point at the first corner of its pixel, as a mesh has its vertices. A chunk of 32 pixels
    /// then takes 33 points, of which the last is its neighbour's first.
    ///
    /// ```
    /// use noise_hash::Grid;
    ///
    /// let near = Grid::new([33, 33], 0.1)?.at_corners();
    /// let far = Grid::new([9, 9], 0.1)?.at_corners().with_origin([32, 0]).with_stride(4);
    /// assert_eq!(near.point([32, 12]), far.point([0, 3]));
    /// # Ok::<(), noise_hash::Error>(())
    /// ```
    #[must_use]
    pub fn at_corners(self) -> Self {
        Self { axes: self.axes.map(|span| Span { within: 0.0, ..span }) }
    }

    /// Every `stride`th point of the same lattice, for a coarser level of detail. The origin still
    /// counts single pixels.
    #[must_use]
    pub fn with_stride(self, stride: u32) -> Self {
        Self { axes: self.axes.map(|span| Span { stride: stride.into(), ..span }) }
    }

    /// More or fewer points of the same lattice.
    ///
    /// # Errors
    ///
    /// If there are too many points.
    pub fn with_size(self, size: [usize; D]) -> Result<Self, Error> {
        let points: f64 = size.iter().map(|&side| side.max(1) as f64).product();
        require(
            points <= Self::MAX_POINTS as f64,
            "a grid's point count",
            points,
            "at most 268435456",
        )?;
        Ok(Self { axes: from_fn(|axis| Span { size: size[axis], ..self.axes[axis] }) })
    }

    /// The number of points along each axis.
    pub fn size(&self) -> [usize; D] {
        self.axes.map(|span| span.size)
    }

    /// The number of points.
    pub fn count(&self) -> usize {
        self.size().iter().product()
    }

    /// The coordinates of the point at an index.
    pub fn point(&self, index: [usize; D]) -> [f64; D] {
        from_fn(|axis| self.axes[axis].coordinate(index[axis]))
    }

    /// Every point, in the order of the results.
    pub fn points(&self) -> impl ExactSizeIterator<Item = [f64; D]> + use<D> {
        let grid = *self;
        (0..self.count()).map(move |mut rest| {
            grid.point(grid.size().map(|side| {
                let index = rest % side;
                rest /= side;
                index
            }))
        })
    }

    pub(crate) fn spans(&self) -> Spans {
        let axes = from_fn(|axis| self.axes.get(axis).copied().unwrap_or(Span::FLAT));
        Spans { axes, dimensions: D }
    }
}
