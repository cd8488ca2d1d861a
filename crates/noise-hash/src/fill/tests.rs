use std::{vec, vec::Vec};

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Cell, Grid, Kind, Noise, Settings};

const KINDS: [Kind; 5] =
    [Kind::Value, Kind::Gradient, Kind::Simplex, Kind::Cellular, Kind::SecondNearest];

fn levels(best: Level) -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let between = {
        use fearless_simd::Simd;
        [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)]
    };
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    between.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

fn assert_every_way_agrees<const D: usize>(noise: &Noise, grid: Grid<D>) {
    let points: Vec<_> = grid.points().collect();
    let (values, rises): (Vec<_>, Vec<_>) =
        points.iter().map(|&point| noise.sample_with_derivative(point)).unzip();
    let cells: Vec<_> = points.iter().map(|&point| noise.cell(point)).collect();
    for level in levels(noise.level) {
        let mut noise = noise.clone();
        noise.level = level;
        let singly: Vec<f32> = points.iter().map(|&point| noise.sample(point)).collect();
        let mut batch = vec![9.0; points.len()];
        let mut filled = vec![9.0; points.len()];
        noise.samples_into(&points, &mut batch).unwrap();
        noise.grid_into_slice(&grid, &mut filled).unwrap();
        assert!([singly, batch, filled].iter().all(|way| bits(way) == bits(&values)), "{level:?}");

        let mut filled = vec![[9.0; D]; points.len()];
        noise.derivative_grid_into_slice(&grid, &mut filled).unwrap();
        assert!(bits(filled.as_flattened()) == bits(rises.as_flattened()), "{level:?}");

        let mut filled = vec![Cell::default(); points.len()];
        noise.cell_grid_into_slice(&grid, &mut filled).unwrap();
        assert!(filled == cells, "{level:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn points_batches_and_grids_have_the_same_bits_at_every_level(
        seed: u64, kind in prop::sample::select(&KINDS), ridged: bool, jitter in 0.0..=1.0_f32,
        octaves in prop_oneof![6 => 1..4_u32, 1 => 8..11_u32], lacunarity in 1.0..3.0_f32,
        period in prop::array::uniform3(prop::option::weighted(0.2, 1..9_u32)),
        size in prop_oneof![(0..1100_usize, 0..5_usize), (0..9_usize, 0..600_usize), (0..100_usize, 0..40_usize)],
        origin in prop_oneof![-400..400_i64, any::<i64>()], stride in 1..4_u32,
        spacing in prop_oneof![0.001..3.0, 0.001..0.2, Just(2.0), Just(0.25), Just(1e12)],
    ) {
        let period = if kind == Kind::Simplex { [None; 3] } else { period };
        let noise = Noise::new(seed, Settings { kind, octaves, lacunarity, gain: 0.6, ridged, period, jitter })?;
        let plane = Grid::new([size.0, size.1], spacing)?.with_origin([origin, origin / -2]);
        assert_every_way_agrees(&noise, plane.with_stride(stride));
        assert_every_way_agrees(&noise, Grid::new([size.0, size.1, 2], spacing)?.with_origin([origin; 3]));
        assert_every_way_agrees(&noise, Grid::new([size.0], spacing)?.at_corners());
    }
}

#[test]
fn a_grid_that_is_shared_out_has_the_bits_of_its_points() {
    for kind in [Kind::Gradient, Kind::Simplex, Kind::Cellular] {
        let noise = Noise::new(1, Settings { kind, octaves: 2, ..Settings::default() }).unwrap();
        assert_every_way_agrees(&noise, Grid::new([131, 601], 0.07).unwrap().with_stride(3));
        assert_every_way_agrees(&noise, Grid::tile([90, 270, 3], [2; 3]).unwrap());
    }
}
