//! How the ground lies at one point of a map, and how directions on it are told.

use crate::vector::{Vector, cross, dot, length, moved, normalized, scaled};

const POLE: Vector = [0.0, 0.0, 1.0];

/// What azimuths are measured from, on a terrain that has [`Places`](crate::Places).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum North {
    /// The way to row 0, turning toward higher columns. It is the only north of other terrains.
    #[default]
    Top,
    /// The way along each cell's meridian to the north pole.
    True,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// The vertical, of length 1.
    pub up: Vector,
    /// The step to the next column.
    pub across: Vector,
    /// The step to the next row.
    pub down: Vector,
}

impl Frame {
    pub fn upright([width, height]: [f64; 2]) -> Self {
        Self { up: [0.0, 0.0, 1.0], across: [width, 0.0, 0.0], down: [0.0, -height, 0.0] }
    }

    /// `share` of the way to `other`. The vertical is left a little short.
    pub fn toward(&self, other: &Self, share: f64) -> Self {
        let blend = |from: Vector, to: Vector| moved(from, share, moved(to, -1.0, from));
        Self {
            up: blend(self.up, other.up),
            across: blend(self.across, other.across),
            down: blend(self.down, other.down),
        }
    }

    /// The level direction, of length 1, that has these parts toward the east and the south.
    pub fn heading(&self, [east, south]: [f64; 2], north: North) -> Vector {
        let eastward = cross(POLE, self.up);
        // A pole has no north but the map's.
        let (right, below) = if north == North::True && length(eastward) > 1e-12 {
            (normalized(eastward), normalized(cross(eastward, self.up)))
        } else {
            let below = normalized(self.down);
            (scaled(cross(below, self.up), self.handedness()), below)
        };
        moved(scaled(right, east), south, below)
    }

    /// The rows and the columns that lead in a level direction, times a cell's area.
    pub fn steps(&self, level: Vector) -> [f64; 2] {
        let steps = [cross(self.across, level), cross(level, self.down)];
        steps.map(|normal| dot(normal, self.up) * self.handedness())
    }

    /// The way over the ground of this many rows and columns.
    pub fn way(&self, [rows, columns]: [f64; 2]) -> Vector {
        moved(scaled(self.down, rows), columns, self.across)
    }

    /// −1 if the map shows the ground as it is seen from above, and 1 if mirrored.
    fn handedness(&self) -> f64 {
        dot(cross(self.across, self.down), self.up).signum()
    }
}
