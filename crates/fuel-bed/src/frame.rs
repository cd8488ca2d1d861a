//! Where the texels of a map lie on the bed.

use core::ops::Range;

/// The texels of a map along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ruler {
    /// The texels that span the bed.
    pub per_width: usize,
    /// The number of the map's first texel, counted from the bed's edge.
    pub first: i64,
    pub count: usize,
}

impl Ruler {
    /// `count` texels across the middle of the bed.
    pub fn centred(count: usize, per_width: usize) -> Self {
        Self { per_width: per_width.max(1), first: (per_width as i64 - count as i64) / 2, count }
    }

    /// The `u` or `v` of a texel's centre.
    #[inline(always)]
    pub fn centre(self, index: usize) -> f32 {
        ((self.first as i32 + index as i32) as f32 + 0.5) * (1.0 / self.per_width as f32)
    }

    /// From the first texel's centre to the last one's.
    pub fn ends(self) -> [f32; 2] {
        [self.centre(0), self.centre(self.count.saturating_sub(1))]
    }

    pub fn part(self, indices: Range<usize>) -> Self {
        Self { first: self.first + indices.start as i64, count: indices.len(), ..self }
    }

    /// With this many more texels at each end.
    pub fn grown(self, margin: usize) -> Self {
        Self { first: self.first - margin as i64, count: self.count + 2 * margin, ..self }
    }

    /// With each texel cut into this many.
    pub fn divided(self, parts: usize) -> Self {
        let first = self.first * parts as i64;
        Self { per_width: self.per_width * parts, first, count: self.count * parts }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub rows: Ruler,
    pub columns: Ruler,
}

impl Frame {
    /// The whole bed, stretched to a shape.
    pub fn whole((rows, columns): (usize, usize)) -> Self {
        Self { rows: Ruler::centred(rows, rows), columns: Ruler::centred(columns, columns) }
    }

    /// The middle of a square bed that is `side` texels across.
    pub fn centred((rows, columns): (usize, usize), side: usize) -> Self {
        Self { rows: Ruler::centred(rows, side), columns: Ruler::centred(columns, side) }
    }

    pub fn shape(self) -> (usize, usize) {
        (self.rows.count, self.columns.count)
    }
}
