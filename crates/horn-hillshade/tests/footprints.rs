//! Cells of any shape, against planes whose gradients are known.
#![cfg(test)]

use horn_hillshade::ndarray::{Array2, s};
use horn_hillshade::{CellSize, Error, Footprint, Run, Shading, Terrain};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SQUARE: Footprint = Footprint { across: [1.0, 0.0], down: [0.0, -1.0], north: [0.0, 1.0] };

fn pointing(bearing_deg: f64, length: f64) -> [f64; 2] {
    let (right, up) = libm::sincos(bearing_deg.to_radians());
    [length * right, length * up]
}

fn alike(rows: usize, columns: usize, first: Footprint, last: Footprint) -> CellSize {
    CellSize::from_runs(vec![vec![Run { columns: 0..columns, first, last }]; rows]).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_plane_is_exact_on_turned_sheared_and_mirrored_cells(
        across_deg in prop_oneof![Just(90.0), 0.0..360.0_f64],
        corner_deg in prop_oneof![Just(90.0), 30.0..150.0_f64, 210.0..330.0_f64],
        north_deg in prop_oneof![Just(0.0), 0.0..360.0_f64],
        uphill_deg in 0.0..360.0_f64,
    ) {
        let cell = Footprint {
            across: pointing(across_deg, 10.0),
            down: pointing(across_deg + corner_deg, 17.0),
            north: pointing(north_deg, 0.3),
        };
        let uphill = pointing(north_deg + uphill_deg, 0.5);
        let rise = |step: [f64; 2]| step[0] * uphill[0] + step[1] * uphill[1];
        let mut heights = Array2::from_shape_fn((5, 70), |(r, c)| rise(cell.across) * c as f64 + rise(cell.down) * r as f64);
        heights[[2, 30]] = f64::NAN;
        let terrain = Terrain::new(heights.view(), alike(5, 70, cell, cell)).unwrap();
        let aspects = terrain.aspect_degrees();
        for (at, slope) in terrain.slope_percent().indexed_iter().filter(|(at, _)| *at != (2, 30)) {
            let turn = libm::remainder(f64::from(aspects[at]) - uphill_deg - 180.0, 360.0);
            prop_assert!((slope - 50.0).abs() < 1e-3 && turn.abs() < 1e-3, "{at:?}: {slope}, {turn}");
        }
    }
}

#[test]
fn cells_grow_evenly_along_a_run() {
    // Cell c is 1 + c/100000 wide, so the distance from the first is that summed.
    let heights = Array2::from_shape_fn((3, 2001), |(_, c)| c as f64 + (c * c) as f64 / 200_000.0);
    let last = Footprint { across: [1.02, 0.0], ..SQUARE };
    let slopes =
        Terrain::new(heights.view(), alike(3, 2001, SQUARE, last)).unwrap().slope_percent();
    assert!(slopes.iter().all(|slope| (slope - 100.0).abs() < 0.011));
}

#[test]
fn north_swings_round_as_a_run_passes_over_the_pole() {
    let heights = Array2::from_shape_fn((3, 41), |(_, column)| column as f32);
    let [first, last] = [1.0, -1.0].map(|right| Footprint { north: [right, 0.0], ..SQUARE });
    let aspects = Terrain::new(heights.view(), alike(3, 41, first, last)).unwrap().aspect_degrees();
    assert!(aspects.slice(s![.., ..20]).iter().all(|&aspect| aspect == 180.0));
    assert!(aspects.slice(s![.., 21..]).iter().all(|&aspect| aspect == 0.0));
    assert!(aspects[[1, 20]].is_finite());
}

#[test]
fn a_cell_in_no_run_is_missing_but_still_a_neighbour() {
    let heights =
        Array2::from_shape_fn((3, 9), |(row, column)| (row * column * column) as f32 / 16.0);
    let runs = [1..3, 5..8].map(|columns| Run { columns, first: SQUARE, last: SQUARE }).to_vec();
    let shade = |size| Terrain::new(heights.view(), size).unwrap().shade(Shading::default());
    let whole = shade(CellSize::square(1.0).unwrap());
    for (at, &found) in shade(CellSize::from_runs(vec![runs; 3]).unwrap()).indexed_iter() {
        assert!(
            if [0, 3, 4, 8].contains(&at.1) { found.is_nan() } else { found == whole[at] },
            "{at:?}"
        );
    }
}

#[test]
fn runs_out_of_place_and_cells_without_area_are_refused() {
    let run = |columns| Run { columns, first: SQUARE, last: SQUARE };
    let overlapping = CellSize::from_runs(vec![vec![run(0..4), run(3..5)]]);
    assert_eq!(overlapping, Err(Error::MisplacedRun { start: 3, end: 5 }));
    let too_long =
        Terrain::new(Array2::<f32>::zeros((1, 4)).view(), alike(1, 5, SQUARE, SQUARE)).err();
    assert_eq!(too_long, Some(Error::MisplacedRun { start: 0, end: 5 }));
    for down in [[2.0, 0.0], [0.0; 2], [f64::NAN, 1.0]] {
        assert!(
            CellSize::from_runs(vec![vec![Run {
                last: Footprint { down, ..SQUARE },
                ..run(0..1)
            }]])
            .is_err()
        );
    }
}

#[test]
fn a_rectangle_cut_from_changing_cells_has_the_bits_of_the_whole() {
    let last = Footprint { across: [1.01, 0.1], north: [0.3, 1.0], ..SQUARE };
    let run = |columns| Run { columns, first: SQUARE, last };
    let cells = CellSize::from_runs(vec![vec![run(2..30), run(33..80)]; 4]).unwrap();
    let heights = Array2::from_shape_fn((4, 80), |(r, c)| libm::sinf((r * 80 + c * c) as f32));
    let bits = |terrain: Terrain<'_, f32>| {
        terrain.aspect_degrees().mapv(|x| (!x.is_nan()).then_some(x.to_bits()))
    };
    let whole = bits(Terrain::new(heights.view(), cells.clone()).unwrap());
    for own in [0_usize..1, 0..40, 7..31, 31..32, 50..80] {
        let read = own.start.saturating_sub(1)..(own.end + 1).min(80);
        let cells = cells.clone().starting_at_column(read.start);
        let part = Terrain::new(heights.slice(s![.., read.clone()]), cells).unwrap();
        assert!(part.clone().with_columns(0..read.len() + 1).is_err());
        let part = part.with_columns(own.start - read.start..own.end - read.start).unwrap();
        assert_eq!(bits(part), whole.slice(s![.., own]));
    }
}
