//! Terrain in which rivers have had all the time they need.
//!
//! Where uplift and erosion balance, a river's slope falls as a power of the area that it drains
//! (Flint's law). So the heights follow from the drainage, and the drainage from the heights. The
//! two are improved in turn, on grids that double in size, so that valleys come before gullies.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ndarray::Array2;
use noise_hash::Seed;

use super::WIDTH_M;

/// The area at which the slope of a site's stream is its `steepness`.
const REFERENCE_AREA_M2: f32 = 6000.0;
/// Scree slides at about this gradient.
const STEEPEST: f32 = 1.0;

#[derive(Clone, Copy)]
pub enum Site {
    /// Water leaves here, and the height is fixed.
    Outlet {
        height_m: f32,
    },
    Land {
        steepness: f32,
    },
}

/// `site` takes a position in widths from the top left corner. Water also leaves at the border.
pub fn carve(seed: Seed, shape: (usize, usize), site: impl Fn(f32, f32) -> Site) -> Array2<f32> {
    let mut heights = Array2::zeros((2, 2));
    for halvings in (0..=(shape.1.max(shape.0) / 40).max(1).ilog2()).rev() {
        let [rows, columns] = [shape.0, shape.1].map(|side| side.div_ceil(1 << halvings).max(3));
        let sites = Array2::from_shape_fn((rows, columns), |(row, column)| {
            site((column as f32 + 0.5) / columns as f32, (row as f32 + 0.5) / columns as f32)
        });
        let chance = |round: u32, (row, column): (usize, usize)| {
            seed.child((halvings << 8 | round).into()).unit([column as i64, row as i64])
        };
        let cell_m = WIDTH_M as f32 / columns as f32;
        heights = Array2::from_shape_fn((rows, columns), |cell| match sites[cell] {
            Site::Outlet { height_m } => height_m,
            Site::Land { steepness } => {
                let bump = 0.5 * cell_m * steepness * chance(255, cell);
                resampled(&heights, cell, (rows, columns)).max(0.0) + bump
            }
        });
        let rounds = 4 + 5 * halvings;
        for round in 0..rounds {
            let balanced = balanced(&heights, &sites, cell_m, |cell| chance(round, cell));
            heights.zip_mut_with(&balanced, |height, goal| *height += 0.3 * (goal - *height));
            creep(&mut heights, &sites);
        }
    }
    heights
}

fn resampled(grid: &Array2<f32>, cell: (usize, usize), shape: (usize, usize)) -> f32 {
    let locate = |index: usize, fine: usize, coarse: usize| {
        let position = (index as f32 + 0.5) * coarse as f32 / fine as f32 - 0.5;
        let first = (position as usize).min(coarse - 2);
        (first, (position - first as f32).clamp(0.0, 1.0))
    };
    let (row, down) = locate(cell.0, shape.0, grid.nrows());
    let (column, across) = locate(cell.1, shape.1, grid.ncols());
    let along = |row| grid[[row, column]] * (1.0 - across) + grid[[row, column + 1]] * across;
    along(row) * (1.0 - down) + along(row + 1) * down
}

/// The eight cells around an inner cell, each with its distance in cells.
fn neighbours(cell: usize, columns: usize) -> [(usize, f32); 8] {
    let above = cell - columns;
    let below = cell + columns;
    let diagonal = std::f32::consts::SQRT_2;
    [
        (above, 1.0),
        (below, 1.0),
        (cell - 1, 1.0),
        (cell + 1, 1.0),
        (above - 1, diagonal),
        (above + 1, diagonal),
        (below - 1, diagonal),
        (below + 1, diagonal),
    ]
}

struct Drain {
    cell: usize,
    into: usize,
    distance: f32,
}

/// Each inner land cell and where its water goes, from the mouths upstream.
///
/// Flooding from the outlets upward leads the water out of every pit. Choosing among the downhill
/// neighbours by chance keeps rivers from following the grid's eight directions.
fn drainage(
    heights: &Array2<f32>,
    sites: &Array2<Site>,
    chance: impl Fn((usize, usize)) -> f32,
) -> Vec<Drain> {
    let (rows, columns) = heights.dim();
    let heights = heights.as_slice().expect("a new array is in row order");
    let is_outlet = |((row, column), site): ((usize, usize), &Site)| {
        row % (rows - 1) == 0 || column % (columns - 1) == 0 || matches!(site, Site::Outlet { .. })
    };
    let mut flooded: Vec<bool> = sites.indexed_iter().map(is_outlet).collect();
    let mut queued = flooded.clone();
    // Land is never under 0, and the bits of positive floats sort as the floats do.
    let entry = |cell: usize| Reverse(u64::from(heights[cell].to_bits()) << 32 | cell as u64);
    let mut shore = BinaryHeap::new();
    for cell in (0..heights.len()).filter(|&cell| !flooded[cell]) {
        queued[cell] = neighbours(cell, columns).iter().any(|&(other, _)| flooded[other]);
        shore.extend(queued[cell].then(|| entry(cell)));
    }
    let mut drains = Vec::new();
    while let Some(Reverse(lowest)) = shore.pop() {
        let cell = lowest as u32 as usize;
        let around = neighbours(cell, columns);
        let pulls = around.map(|(other, distance)| {
            let slope = (heights[cell] - heights[other]).max(0.0) / distance;
            if flooded[other] { slope * slope + 1e-9 } else { 0.0 }
        });
        let mut left = 0.999 * chance((cell / columns, cell % columns)) * pulls.iter().sum::<f32>();
        let chosen = pulls.iter().position(|pull| {
            left -= pull;
            left < 0.0
        });
        let (into, distance) = around[chosen.expect("a queued cell has a flooded neighbour")];
        drains.push(Drain { cell, into, distance });
        flooded[cell] = true;
        for (other, _) in around {
            if !std::mem::replace(&mut queued[other], true) {
                shore.push(entry(other));
            }
        }
    }
    drains
}

/// The heights at which today's rivers would erode as fast as the land rises.
fn balanced(
    heights: &Array2<f32>,
    sites: &Array2<Site>,
    cell_m: f32,
    chance: impl Fn((usize, usize)) -> f32,
) -> Array2<f32> {
    let drains = drainage(heights, sites, chance);
    let mut areas = vec![cell_m * cell_m; heights.len()];
    for drain in drains.iter().rev() {
        areas[drain.into] += areas[drain.cell];
    }
    let mut balanced = heights.clone();
    let cells = balanced.as_slice_mut().expect("a new array is in row order");
    for &Drain { cell, into, distance } in &drains {
        if let Site::Land { steepness } = sites[[cell / sites.ncols(), cell % sites.ncols()]] {
            // The power −3/8 is within the range measured on real rivers, and needs only roots.
            let eighth_root = (REFERENCE_AREA_M2 / areas[cell]).sqrt().sqrt().sqrt();
            let slope = steepness * eighth_root * eighth_root * eighth_root;
            let slope = slope / (1.0 + slope * slope / (STEEPEST * STEEPEST)).sqrt();
            cells[cell] = cells[into].max(0.0) + slope * distance * cell_m;
        }
    }
    balanced
}

/// Soil creeps downhill, which takes the single-cell steps out of the slopes.
fn creep(heights: &mut Array2<f32>, sites: &Array2<Site>) {
    let before = heights.clone();
    let (rows, columns) = before.dim();
    for ((row, column), height) in heights.indexed_iter_mut() {
        if matches!(sites[[row, column]], Site::Land { .. }) {
            let around = before[[row.saturating_sub(1), column]].max(0.0)
                + before[[(row + 1).min(rows - 1), column]].max(0.0)
                + before[[row, column.saturating_sub(1)]].max(0.0)
                + before[[row, (column + 1).min(columns - 1)]].max(0.0);
            *height += 0.2 * (0.25 * around - *height);
        }
    }
}
