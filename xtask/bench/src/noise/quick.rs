//! `quick-noise`, which picks its vectors at run time, as we do.

use noise_hash::Kind;
use quick_noise::simd::{SimdSliceIterExt, dispatch_simd};
use quick_noise::{
    BatchGenerator, BatchNoise, Cellular, Fbm, Grid, GridGenerator, Perlin, Simplex, Value,
};

use super::SPACING;

/// Where it has no grids of a kind, a batch over the grid's points stands in, as its manual advises.
pub fn grid(kind: Kind, octaves: usize, size: &[usize], x: f64, out: &mut [f32]) {
    let fill = match (kind, size.len()) {
        (Kind::Value, 2) => plane::<Value>,
        (Kind::Value, _) => solid::<Value>,
        (Kind::Gradient, 2) => plane::<Perlin>,
        (Kind::Gradient, _) => solid::<Perlin>,
        (Kind::Simplex, 2) => plane_by_points::<Simplex>,
        (Kind::Simplex, _) => solid_by_points::<Simplex>,
        (_, 2) => plane::<Cellular>,
        _ => solid_by_points::<Cellular>,
    };
    fill(octaves, size, x, out);
}

pub fn batch(kind: Kind, axes: &[Vec<f32>], out: &mut [f32]) {
    let fill = match kind {
        Kind::Value => batch_of::<Value>,
        Kind::Gradient => batch_of::<Perlin>,
        Kind::Simplex => batch_of::<Simplex>,
        _ => batch_of::<Cellular>,
    };
    fill(axes, out);
}

#[dispatch_simd(A)]
fn plane<G: GridGenerator<2>>(octaves: usize, size: &[usize], x: f64, out: &mut [f32]) {
    let grid = Grid::<2, A>::new(size[0], size[1]).sample_position(x, 0.0);
    grid.builder::<Fbm, G>().octaves(octaves).frequency(SPACING).fill(out);
}

#[dispatch_simd(A)]
fn solid<G: GridGenerator<3>>(octaves: usize, size: &[usize], x: f64, out: &mut [f32]) {
    let grid = Grid::<3, A>::new(size[0], size[1], size[2]).sample_position(x, 0.0, 0.0);
    grid.builder::<Fbm, G>().octaves(octaves).frequency(SPACING).fill(out);
}

#[dispatch_simd(A)]
fn plane_by_points<G: BatchGenerator<2>>(octaves: usize, size: &[usize], x: f64, out: &mut [f32]) {
    let grid = Grid::<2, A>::new(size[0], size[1]).sample_position(x, 0.0);
    let batch = BatchNoise::<2, Fbm, G>::builder(grid.x_iter(), grid.y_iter());
    batch.octaves(octaves).frequency(SPACING).fill(out);
}

#[dispatch_simd(A)]
fn solid_by_points<G: BatchGenerator<3>>(octaves: usize, size: &[usize], x: f64, out: &mut [f32]) {
    let grid = Grid::<3, A>::new(size[0], size[1], size[2]).sample_position(x, 0.0, 0.0);
    let batch = BatchNoise::<3, Fbm, G>::builder(grid.x_iter(), grid.y_iter(), grid.z_iter());
    batch.octaves(octaves).frequency(SPACING).fill(out);
}

#[dispatch_simd(A)]
fn batch_of<G: BatchGenerator<2> + BatchGenerator<3>>(axes: &[Vec<f32>], out: &mut [f32]) {
    let axis = |axis: usize| axes[axis].simd_iter::<A>();
    if axes.len() == 2 {
        BatchNoise::<2, Fbm, G>::builder(axis(0), axis(1)).octaves(1).frequency(1.0).fill(out);
    } else {
        let batch = BatchNoise::<3, Fbm, G>::builder(axis(0), axis(1), axis(2));
        batch.octaves(1).frequency(1.0).fill(out);
    }
}
