//! Terrain in which rivers have had all the time they need.
//!
//! Where uplift and erosion balance, a river's slope falls as a power of the area that it drains
//! (Flint's law). So the heights follow from the drainage, and the drainage from the heights. The
//! two are improved in turn, on grids that double in size, so that valleys come before gullies.

use ndarray::Array2;
use noise_hash::Seed;

use super::WIDTH_M;
use super::drainage::{self, Drain};

/// The area at which the slope of a site's stream is its `steepness`.
const REFERENCE_AREA_M2: f32 = 6000.0;
/// Scree slides at about this gradient.
const STEEPEST: f32 = 1.0;
/// The first grid has at least this many cells along its longer side.
const COARSEST_CELLS: usize = 40;
/// The rounds on the finest grid, and how many more each coarser one gets.
const FINEST_ROUNDS: u32 = 4;
const ROUNDS_PER_HALVING: u32 = 5;
/// The shares of the way that a round moves a cell: toward balance, and toward its neighbours.
const RELAXATION: f32 = 0.3;
const CREEP: f32 = 0.2;
/// Stands for a round in the seed of the bumps that each grid starts with.
const BUMPS: u32 = 255;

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
    for halvings in (0..=(shape.1.max(shape.0) / COARSEST_CELLS).max(1).ilog2()).rev() {
        let [rows, columns] = [shape.0, shape.1].map(|side| side.div_ceil(1 << halvings).max(3));
        let sites = Array2::from_shape_fn((rows, columns), |(row, column)| {
            site((column as f32 + 0.5) / columns as f32, (row as f32 + 0.5) / columns as f32)
        });
        let chance = |round: u32| {
            let seed = seed.child((halvings << 8 | round).into());
            move |(row, column): (usize, usize)| seed.unit([column as i64, row as i64])
        };
        let bumps = chance(BUMPS);
        let cell_m = WIDTH_M as f32 / columns as f32;
        heights = Array2::from_shape_fn((rows, columns), |cell| match sites[cell] {
            Site::Outlet { height_m } => height_m,
            Site::Land { steepness } => {
                let bump = 0.5 * cell_m * steepness * bumps(cell);
                resampled(&heights, cell, (rows, columns)).max(0.0) + bump
            }
        });
        let rounds = FINEST_ROUNDS + ROUNDS_PER_HALVING * halvings;
        for round in 0..rounds {
            let balanced = balanced(&heights, &sites, cell_m, chance(round));
            heights
                .zip_mut_with(&balanced, |height, goal| *height += RELAXATION * (goal - *height));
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

/// The heights at which today's rivers would erode as fast as the land rises.
fn balanced(
    heights: &Array2<f32>,
    sites: &Array2<Site>,
    cell_m: f32,
    chance: impl Fn((usize, usize)) -> f32,
) -> Array2<f32> {
    let is_outlet = |cell| matches!(sites[cell], Site::Outlet { .. });
    let drains = drainage::drains(heights, is_outlet, chance);
    let sites = sites.as_slice().expect("a new array is in row order");
    let mut areas = vec![cell_m * cell_m; heights.len()];
    for drain in drains.iter().rev() {
        areas[drain.into as usize] += areas[drain.cell as usize];
    }
    let mut balanced = heights.clone();
    let cells = balanced.as_slice_mut().expect("a new array is in row order");
    for &Drain { cell, into, distance } in &drains {
        let cell = cell as usize;
        if let Site::Land { steepness } = sites[cell] {
            // The power −3/8 is within the range measured on real rivers, and needs only roots.
            let eighth_root = (REFERENCE_AREA_M2 / areas[cell]).sqrt().sqrt().sqrt();
            let slope = steepness * eighth_root * eighth_root * eighth_root;
            let slope = slope / (1.0 + slope * slope / (STEEPEST * STEEPEST)).sqrt();
            cells[cell] = cells[into as usize].max(0.0) + slope * distance * cell_m;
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
            *height += CREEP * (0.25 * around - *height);
        }
    }
}
