use std::ops::Range;

use super::Transform;

/// Which way directions are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum North {
    /// Along each cell's meridian, toward the planet's north pole.
    True,
    /// Toward the top of the map, which is along its y axis.
    Grid,
}

/// The parallelogram of ground that a cell covers, and where north is.
///
/// Each member is `[right, up]` on the ground as seen from above, with up toward the map's top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// From this cell to the one in the next column.
    pub across: [f64; 2],
    /// From this cell to the one in the next row.
    pub down: [f64; 2],
    /// Toward north. It shrinks to nothing at a pole, and so can be interpolated across one.
    pub north: [f64; 2],
}

/// Cells of one row whose footprints change evenly from the first to the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The cells.
    pub columns: Range<usize>,
    /// Of the first cell.
    pub first: Footprint,
    /// Of the last cell.
    pub last: Footprint,
}

impl Footprint {
    pub(super) const UP: [f64; 2] = [0.0, 1.0];

    /// The cell's width and height: the lengths of its two steps.
    pub fn size(self) -> [f64; 2] {
        [self.across, self.down].map(length)
    }

    /// The direction of north, clockwise from the map's top, in `-180..=180`.
    pub fn north_deg(self) -> f64 {
        libm::atan2(self.north[0], self.north[1]).to_degrees()
    }

    pub(super) fn upright([width, height]: [f64; 2]) -> Self {
        Self { across: [width, 0.0], down: [0.0, -height], north: Self::UP }
    }

    pub(super) fn divided_by(self, unit: f64) -> Self {
        Self { across: self.across.map(|x| x / unit), down: self.down.map(|x| x / unit), ..self }
    }

    /// `share` of the way to `other`.
    pub(super) fn toward(self, other: Self, share: f64) -> Self {
        let blend =
            |from: [f64; 2], to: [f64; 2]| [0, 1].map(|i| from[i] + (to[i] - from[i]) * share);
        Self {
            across: blend(self.across, other.across),
            down: blend(self.down, other.down),
            north: blend(self.north, other.north),
        }
    }

    /// As directions from this north need it. A few maps, such as Krovak's, show the ground
    /// mirrored, and directions on them are mirrored too.
    pub(super) fn facing(self, north: North, map: Transform) -> Self {
        match north {
            North::True => self,
            North::Grid => Self { north: Self::UP, ..self.with_sign(map.determinant()) },
        }
    }

    pub(super) fn handed_like(self, other: Self) -> Self {
        self.with_sign(other.determinant())
    }

    pub(super) fn determinant(self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    /// With right and left swapped, if the determinant would otherwise have another sign.
    fn with_sign(self, determinant: f64) -> Self {
        let sign = if (self.determinant() < 0.0) == (determinant < 0.0) { 1.0 } else { -1.0 };
        let [across, down] = [self.across, self.down].map(|[right, up]| [sign * right, up]);
        Self { across, down, ..self }
    }
}

pub(super) fn length([right, up]: [f64; 2]) -> f64 {
    (right * right + up * up).sqrt()
}
