//! What lies past a map's edges.

use core::f64::consts::TAU;

use crate::cell_size::CellSize;
use crate::frame::Frame;
use crate::places::Places;
use crate::vector::{length, scaled};

/// Which edges of a map join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// None.
    #[default]
    None,
    /// The left and the right.
    EastWest,
    /// The top and the bottom.
    NorthSouth,
    /// Both pairs, as in terrain that tiles.
    Both,
    /// The map goes round a planet from left to right, and on over each pole that it reaches.
    Planet,
}

/// How large the cells are, or where.
#[derive(Clone, Debug)]
pub(crate) enum Cells<'a> {
    Sized(CellSize),
    Placed(&'a Places),
}

/// A map's ground, carried on past its edges.
pub(crate) struct Ground<'a> {
    cells: &'a Cells<'a>,
    /// The rows and the columns.
    pub counts: [usize; 2],
    pub repeats: [bool; 2],
    /// Whether the top edge, and the bottom one, is a pole.
    pub poles: [bool; 2],
    /// The rows and the columns over which it may be taken to change evenly.
    pub even_cells: [f64; 2],
}

impl<'a> Ground<'a> {
    /// The map must have cells.
    pub fn new(cells: &'a Cells<'a>, (rows, columns): (usize, usize), wrap: Wrap) -> Self {
        let repeats = [
            matches!(wrap, Wrap::NorthSouth | Wrap::Both),
            matches!(wrap, Wrap::EastWest | Wrap::Both | Wrap::Planet),
        ];
        let even_cells = match cells {
            Cells::Sized(sizes) => [sizes.even_rows(), f64::INFINITY],
            Cells::Placed(places) => places.even_cells(),
        };
        let ground =
            Self { cells, counts: [rows, columns], repeats, poles: [false; 2], even_cells };
        let is_at_pole = |row: usize| {
            let frame = ground.frame([row as f64, 0.0]);
            let circle_radius = length(frame.across) * columns as f64 / TAU;
            wrap == Wrap::Planet && circle_radius < length(frame.down)
        };
        Self { poles: [0, rows - 1].map(is_at_pole), ..ground }
    }

    /// About the longest way across the map.
    pub fn span(&self) -> f64 {
        let [rows, columns] = self.counts.map(|count| count as f64);
        let frame = self.frame([0.5 * rows, 0.5 * columns]);
        libm::hypot(rows * length(frame.down), columns * length(frame.across))
    }

    /// Whether there is ground before the first and after the last of the rows (0) or columns (1).
    pub fn goes_on(&self, axis: usize) -> [bool; 2] {
        self.poles.map(|is_pole| self.repeats[axis] || (axis == 0 && is_pole))
    }

    /// The cell of the map that stands at a `[row, column]`, which may be off it.
    #[inline(always)]
    pub fn cell(&self, [row, column]: [isize; 2]) -> Option<[usize; 2]> {
        let [rows, columns] = self.counts.map(|count| count as isize);
        let cell = match self.poles {
            [true, _] if row < 0 => [-1 - row, column + columns / 2],
            [_, true] if row >= rows => [2 * rows - 1 - row, column + columns / 2],
            _ => [row, column],
        };
        let on_map = |axis: usize, count: isize| match cell[axis] {
            index if (0..count).contains(&index) => Some(index as usize),
            index => self.repeats[axis].then(|| index.rem_euclid(count) as usize),
        };
        Some([on_map(0, rows)?, on_map(1, columns)?])
    }

    /// At a point counted from the first cell's centre, which may be off the map.
    pub fn frame(&self, [row, column]: [f64; 2]) -> Frame {
        let [rows, columns] = self.counts.map(|count| count as f64);
        let mirrored = match self.poles {
            [true, _] if row < -0.5 => -1.0 - row,
            [_, true] if row > rows - 0.5 => 2.0 * rows - 1.0 - row,
            _ => return self.frame_on_map([row, column]),
        };
        let frame = self.frame_on_map([mirrored, column + 0.5 * columns]);
        Frame { down: scaled(frame.down, -1.0), ..frame }
    }

    fn frame_on_map(&self, mut point: [f64; 2]) -> Frame {
        for axis in [0, 1].into_iter().filter(|&axis| self.repeats[axis]) {
            let count = self.counts[axis] as f64;
            point[axis] -= count * libm::floor((point[axis] + 0.5) / count);
        }
        match self.cells {
            Cells::Sized(sizes) => Frame::upright(sizes.between_rows(point[0])),
            Cells::Placed(places) => places.frame(point),
        }
    }
}
