//! Where each cell's water goes, by Priority-Flood (Barnes, Lehman and Mulla 2014).
//!
//! Flooding from the outlets upward leads the water out of every pit. Choosing among the downhill
//! neighbours by chance keeps rivers from following the grid's eight directions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

use ndarray::Array2;

/// To each of the [`neighbours`], in cells.
const DISTANCES: [f32; 8] = [1.0, 1.0, 1.0, 1.0, SQRT_2, SQRT_2, SQRT_2, SQRT_2];
/// The pull of a flooded neighbour that is no lower, so that a pit drains too.
const LEAST_PULL: f32 = 1e-9;
/// Keeps a draw under the sum of the pulls, whatever the rounding.
const ALMOST_ALL: f32 = 0.999;

pub(super) struct Drain {
    pub cell: u32,
    pub into: u32,
    pub distance: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Dry,
    /// Beside a flooded cell.
    Shore,
    Flooded,
}

struct Flood<'a, F> {
    heights: &'a [f32],
    columns: usize,
    states: Vec<State>,
    chance: F,
    drains: Vec<Drain>,
}

/// Each inner cell that is no outlet, from the mouths upstream. Their heights must not be negative.
///
/// The lowest cell of the shore is always flooded next. Outside pits, that is the next in order of
/// height, so one sort does the work of the queue, and only the cells of pits need one.
pub(super) fn drains(
    heights: &Array2<f32>,
    is_outlet: impl Fn((usize, usize)) -> bool,
    chance: impl Fn((usize, usize)) -> f32,
) -> Vec<Drain> {
    let (rows, columns) = heights.dim();
    let state = |(row, column): (usize, usize)| {
        let is_border = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
        if is_border || is_outlet((row, column)) { State::Flooded } else { State::Dry }
    };
    let mut flood = Flood {
        heights: heights.as_slice().expect("a new array is in row order"),
        columns,
        states: Array2::from_shape_fn((rows, columns), state).into_raw_vec_and_offset().0,
        chance,
        drains: Vec::with_capacity(rows * columns),
    };
    let land = (0..rows * columns).filter(|&cell| flood.states[cell] == State::Dry);
    let mut ranks: Vec<u64> = land.map(|cell| flood.rank(cell)).collect();
    for &rank in &ranks {
        let cell = cell_of(rank);
        if neighbours(cell, columns).iter().any(|&other| flood.states[other] == State::Flooded) {
            flood.states[cell] = State::Shore;
        }
    }
    ranks.sort_unstable();

    let mut pit = BinaryHeap::new();
    for level in ranks {
        if flood.states[cell_of(level)] == State::Shore {
            flood.cover(cell_of(level), level, &mut pit);
            while let Some(Reverse(lowest)) = pit.pop() {
                flood.cover(cell_of(lowest), level, &mut pit);
            }
        }
    }
    flood.drains
}

impl<F: Fn((usize, usize)) -> f32> Flood<'_, F> {
    /// Orders cells by height, since the bits of positive floats sort as the floats do.
    fn rank(&self, cell: usize) -> u64 {
        u64::from(self.heights[cell].to_bits()) << 32 | cell as u64
    }

    /// Floods a cell. New shore that lies under the water's `level` joins the `pit`.
    #[inline(always)]
    fn cover(&mut self, cell: usize, level: u64, pit: &mut BinaryHeap<Reverse<u64>>) {
        let around = neighbours(cell, self.columns);
        self.drains.push(self.drain(cell, around));
        self.states[cell] = State::Flooded;
        for other in around {
            let is_dry = self.states[other] == State::Dry;
            if is_dry & (self.rank(other) < level) {
                pit.push(Reverse(self.rank(other)));
            }
            self.states[other] = if is_dry { State::Shore } else { self.states[other] };
        }
    }

    /// Each flooded neighbour pulls as the square of the slope down to it.
    #[inline(always)]
    fn drain(&self, cell: usize, around: [usize; 8]) -> Drain {
        let mut pulls = [0.0; 8];
        for (side, other) in around.into_iter().enumerate() {
            let slope = (self.heights[cell] - self.heights[other]).max(0.0) / DISTANCES[side];
            let is_flooded = self.states[other] == State::Flooded;
            pulls[side] = f32::from(u8::from(is_flooded)) * (slope * slope + LEAST_PULL);
        }
        let draw = (self.chance)((cell / self.columns, cell % self.columns));
        let mut left = ALMOST_ALL * draw * pulls.iter().sum::<f32>();
        let mut side = 0;
        for pull in pulls {
            left -= pull;
            side += usize::from(left >= 0.0);
        }
        Drain { cell: cell as u32, into: around[side] as u32, distance: DISTANCES[side] }
    }
}

fn cell_of(rank: u64) -> usize {
    rank as u32 as usize
}

/// The eight cells around an inner cell, the nearest first.
fn neighbours(cell: usize, columns: usize) -> [usize; 8] {
    let above = cell - columns;
    let below = cell + columns;
    [above, below, cell - 1, cell + 1, above - 1, above + 1, below - 1, below + 1]
}

#[cfg(test)]
mod tests {
    use noise_hash::Seed;

    use super::*;

    #[test]
    fn the_lowest_shore_is_always_flooded_next_and_drains_into_the_flood() {
        let draw = |(row, column): (usize, usize)| Seed::new(1).unit([row as i64, column as i64]);
        let heights = Array2::from_shape_fn((17, 23), draw);
        let is_lake = |cell| cell == (8, 9);
        let mut dry: Vec<usize> = (1..16)
            .flat_map(|row| (1..22).map(move |column| (row, column)))
            .filter(|&cell| !is_lake(cell))
            .map(|(row, column)| row * 23 + column)
            .collect();
        for Drain { cell, into, .. } in drains(&heights, is_lake, draw) {
            let is_shore = |cell: &&usize| neighbours(**cell, 23).iter().any(|n| !dry.contains(n));
            let height = |cell: &&usize| heights[[**cell / 23, **cell % 23]].to_bits();
            let lowest = *dry.iter().filter(is_shore).min_by_key(height).unwrap();
            assert_eq!(cell as usize, lowest);
            assert!(neighbours(lowest, 23).contains(&(into as usize)));
            assert!(!dry.contains(&(into as usize)));
            dry.retain(|&other| other != lowest);
        }
        assert!(dry.is_empty());
    }
}
