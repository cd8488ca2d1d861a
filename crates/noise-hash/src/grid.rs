use core::array::from_fn;

use crate::error::{Error, require};

/// Evenly spaced points in two or three dimensions.
///
/// Sizes, origins and indices are `[x, y]` or `[x, y, z]`, like points. Results are stored with x
/// running fastest, so as an array they are indexed `[row, column]` or `[layer, row, column]`.
///
/// Each point is the centre of its pixel, which keeps it off the lattice, where gradient noise is 0.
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
    size: [usize; D],
    origin: [i64; D],
    spacing: [f64; D],
    /// The number of points after which they start again.
    repeat: Option<[i64; D]>,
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
        const { assert!(D == 2 || D == 3, "a grid has two or three dimensions") };
        for step in spacing {
            require((1e-12..=1e12).contains(&step), "spacing", step, "from 1e-12 to 1e12 cells")?;
        }
        Self { size, origin: [0; D], spacing, repeat: None }.with_size(size)
    }

    /// `size` points across exactly one `period`. Beyond it the very same points come again, so
    /// noise with that period tiles to the last bit, whatever the size.
    ///
    /// # Errors
    ///
    /// If there are too many points, or a size or a period is 0.
    pub fn tile(size: [usize; D], period: [u32; D]) -> Result<Self, Error> {
        let spacing = from_fn(|axis| f64::from(period[axis]) / size[axis] as f64);
        Ok(Self {
            repeat: Some(size.map(|side| side as i64)),
            ..Self::with_spacings(size, spacing)?
        })
    }

    /// The same lattice of points, starting from another one of them.
    #[must_use]
    pub fn with_origin(self, origin: [i64; D]) -> Self {
        Self { origin, ..self }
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
        Ok(Self { size, ..self })
    }

    /// The number of points along each axis.
    pub fn size(&self) -> [usize; D] {
        self.size
    }

    /// The number of points.
    pub fn count(&self) -> usize {
        self.size.iter().product()
    }

    /// The coordinates of the point at an index.
    pub fn point(&self, index: [usize; D]) -> [f32; D] {
        let mut point = [0.0; D];
        (0..D).for_each(|axis| self.coordinates(axis, index[axis], &mut point[axis..=axis]));
        point
    }

    /// Every point, in the order of the results. Move them, then pass them to
    /// [`Noise::samples_into`](crate::Noise::samples_into), to warp a noise.
    pub fn points(&self) -> impl ExactSizeIterator<Item = [f32; D]> + use<D> {
        let grid = *self;
        (0..self.count()).map(move |mut rest| {
            grid.point(grid.size.map(|side| {
                let index = rest % side;
                rest /= side;
                index
            }))
        })
    }

    /// The coordinates along one axis, from the index `first` on.
    #[inline(always)]
    pub(crate) fn coordinates(&self, axis: usize, first: usize, out: &mut [f32]) {
        let (start, spacing) = (self.origin[axis].wrapping_add(first as i64), self.spacing[axis]);
        let centre = |index: i64| ((index as f64 + 0.5) * spacing) as f32;
        let indexed =
            out.iter_mut().enumerate().map(|(i, out)| (start.wrapping_add(i as i64), out));
        match self.repeat {
            None => indexed.for_each(|(index, out)| *out = centre(index)),
            Some(repeat) => {
                indexed.for_each(|(index, out)| *out = centre(index.rem_euclid(repeat[axis])))
            }
        }
    }
}
