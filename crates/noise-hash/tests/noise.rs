//! What users of other noise libraries have been bitten by, and the rest of the contract.
#![cfg(test)]

use std::collections::HashSet;

use noise_hash::{Error, Grid, Kind, Noise, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn noise(seed: u64, kind: Kind, octaves: u32) -> Noise {
    Noise::new(seed, Settings { kind, octaves, ..Settings::default() }).unwrap()
}

fn fill<const D: usize>(noise: &Noise, grid: Grid<D>) -> Vec<f32> {
    let mut values = vec![0.0; grid.count()];
    noise.grid_into_slice(&grid, &mut values).unwrap();
    values
}

fn settings(most_octaves: u32) -> impl Strategy<Value = Settings> {
    let period = prop::array::uniform3(prop::option::weighted(0.3, 1..9_u32));
    (any::<[bool; 2]>(), 1..=most_octaves, 1.0..2.3_f32, 0.0..2.0_f32, period).prop_map(
        |([is_value, ridged], octaves, lacunarity, gain, period)| Settings {
            kind: if is_value { Kind::Value } else { Kind::Gradient },
            period: if octaves < 12 { period } else { [None; 3] },
            octaves,
            lacunarity,
            gain,
            ridged,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_octaves_and_gain_stay_in_range(seed: u64, settings in settings(32)) {
        let noise = Noise::new(seed, settings)?;
        let values = [fill(&noise, Grid::new([60, 60], 0.37)?), fill(&noise, Grid::new([15; 3], 0.37)?)];
        prop_assert!(values.concat().iter().all(|value| value.abs() <= 1.0));
    }

    #[test]
    fn any_finite_coordinate_is_in_range_and_the_others_are_nan(
        settings in settings(32), other in -1e7..1e7_f32,
    ) {
        let noise = Noise::new(1, settings)?;
        let huge = [1.79e12, 3e10, 4_194_304.5, 8_388_609.0, -12_582_912.0, f32::MAX, f32::MIN, 1e-45];
        for x in huge.into_iter().chain([f32::NAN, f32::INFINITY, f32::NEG_INFINITY]) {
            let mut batch = [0.0; 40];
            noise.samples_into(&[[other, x]; 40], &mut batch)?;
            for value in [noise.sample([x, other]), noise.sample([other, other, x]), batch[0]] {
                prop_assert!(if x.is_finite() { value.abs() <= 1.0 } else { value.is_nan() }, "{}", x);
            }
            prop_assert_eq!(noise.derivative([x, other])[0].is_finite(), x.is_finite());
        }
    }

    #[test]
    fn there_is_no_step_at_any_lattice_line(seed: u64, settings in settings(1), y in -3.0..3.0_f32) {
        let noise = Noise::new(seed, settings)?;
        for line in (-10..=10).map(|line| line as f32) {
            for x in [line.next_down(), line.next_up(), line - 1e-5, line + 1e-5] {
                prop_assert!((noise.sample([x, y]) - noise.sample([line, y])).abs() < 2e-4);
                prop_assert!((noise.sample([y, x, x]) - noise.sample([y, line, line])).abs() < 2e-4);
            }
        }
    }

    #[test]
    fn derivatives_match_finite_differences(
        seed: u64, settings in settings(3), point in prop::array::uniform3(-4.0..4.0_f32),
    ) {
        fn check<const D: usize>(noise: &Noise, point: [f32; D], may_crease: bool) -> bool {
            (0..D).all(|axis| {
                let (mut before, mut after) = (point, point);
                (before[axis], after[axis]) = (point[axis] - 1e-3, point[axis] + 1e-3);
                let measured = (noise.sample(after) - noise.sample(before)) / (after[axis] - before[axis]);
                let [low, rise, high] = [before, point, after].map(|at| noise.derivative(at)[axis]);
                (measured - rise).abs() < 0.01 + if may_crease { (high - low).abs() } else { 0.0 }
            })
        }
        let noise = Noise::new(seed, settings)?;
        prop_assert!(check(&noise, point, settings.ridged));
        prop_assert!(check(&noise, [point[0], point[1]], settings.ridged));
    }

    #[test]
    fn a_tile_of_any_size_repeats_exactly_and_has_no_seam(
        settings in settings(3), period in prop::array::uniform2(1..5_u32), width in 150..200_usize,
    ) {
        let noise = Noise::new(3, Settings { period: [Some(period[0]), Some(period[1]), None], ..settings })?;
        let tile = Grid::tile([width, 7], period)?;
        prop_assert_eq!(fill(&noise, tile), fill(&noise, tile.with_origin([-3 * width as i64, 700])));
        let [across, down] = period.map(|cells| cells as f32);
        for y in [0.375, 1.0, 2.625] {
            prop_assert_eq!(noise.sample([0.125, y]), noise.sample([0.125 - 5.0 * across, y + down]));
            prop_assert!((noise.sample([1e-5, y]) - noise.sample([across - 1e-5, y])).abs() < 1e-3);
            prop_assert!((noise.sample([y, 1e-5]) - noise.sample([y, down - 1e-5])).abs() < 1e-3);
        }
    }

    #[test]
    fn chunks_equal_the_whole(settings in settings(4), origin in -999..999_i64, cut in 0..50_usize) {
        let noise = Noise::new(5, settings)?;
        let whole = Grid::new([50, 50], 0.13)?.with_origin([origin; 2]);
        let chunk = whole.with_origin([origin + cut as i64; 2]).with_size([50 - cut; 2])?;
        let whole = fill(&noise, whole);
        let part: Vec<f32> = whole.chunks(50).skip(cut).flat_map(|row| &row[cut..]).copied().collect();
        prop_assert_eq!(fill(&noise, chunk), part);
    }
}

#[test]
fn a_batch_has_the_bits_of_its_points_at_signed_zeros_and_beside_far_points() {
    let near = [0.0, -0.0, 1.0, -1.0, 0.3, 4_194_303.5, -4_194_303.8];
    for (seed, kind) in (0..20).flat_map(|seed| [(seed, Kind::Value), (seed, Kind::Gradient)]) {
        let noise = noise(seed, kind, 1);
        for last in [0.5, 4_194_304.0, -5e6, 3e10] {
            let mut points: Vec<_> = near.iter().flat_map(|&x| near.map(|y| [x, y])).collect();
            points.push([0.25, last]);
            let mut batch = vec![9.0; points.len()];
            noise.samples_into(&points, &mut batch).unwrap();
            for (point, value) in points.into_iter().zip(batch) {
                assert_eq!(value.to_bits(), noise.sample(point).to_bits(), "{point:?}");
            }
        }
    }
}

#[test]
fn the_thread_count_does_not_matter() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fill(&noise(1, Kind::Gradient, 3), Grid::new([90, 700, 3], 0.1).unwrap()))
    };
    assert!(on(1) == on(2) && on(1) == on(7));
}

#[test]
fn absurd_settings_are_refused_when_built() {
    let plain = Settings::default();
    for settings in [
        Settings { octaves: 0, ..plain },
        Settings { octaves: u32::MAX, ..plain },
        Settings { octaves: 32, lacunarity: 16.0, ..plain },
        Settings { gain: f32::NAN, ..plain },
        Settings { lacunarity: -2.0, ..plain },
        Settings { period: [Some(0), None, None], ..plain },
        Settings { period: [None, Some(u32::MAX), None], ..plain },
    ] {
        assert!(matches!(Noise::new(0, settings), Err(Error::OutOfRange { .. })), "{settings:?}");
    }
    assert!(Grid::new([usize::MAX, 0], 1.0).is_err() && Grid::new([9, 9], f64::NAN).is_err());
    let mismatch = noise(0, Kind::Value, 1).samples_into(&[[0.0; 2]; 3], &mut [0.0; 2]);
    assert_eq!(mismatch, Err(Error::LengthMismatch { expected: 3, found: 2 }));
}

#[test]
fn gradient_noise_is_zero_on_the_lattice_and_a_grid_stays_off_it() {
    let noise = noise(1, Kind::Gradient, 1);
    assert!(
        (-9..9).all(|i| noise.sample([i as f32, 3.0]) == 0.0 && noise.sample([i as f32; 3]) == 0.0)
    );
    let values = fill(&noise, Grid::new([100, 100], 1.0).unwrap());
    assert!(values.iter().filter(|value| value.abs() > 0.01).count() > 8000);
}

#[test]
fn many_octaves_at_gain_one_leave_no_star_at_the_origin() {
    let settings = Settings { octaves: 12, gain: 1.0, ..Settings::default() };
    let power_at = |point: [f32; 2]| {
        let values = (0..2000).map(|seed| Noise::new(seed, settings).unwrap().sample(point));
        values.map(|value| value * value).sum::<f32>()
    };
    // Only the first of the twelve octaves is 0 at the origin.
    assert!((0.8..1.05).contains(&(power_at([0.0; 2]) / power_at([17.3, -5.6]))));
}

#[test]
fn a_thousand_seeds_give_a_thousand_pictures() {
    for kind in [Kind::Value, Kind::Gradient] {
        let picture = |seed| fill(&noise(seed, kind, 1), Grid::new([8, 8], 0.9).unwrap());
        let signs = |seed| picture(seed).iter().map(|value| *value > 0.0).collect::<Vec<_>>();
        assert_eq!((0..1000).map(signs).collect::<HashSet<_>>().len(), 1000);
    }
}

#[test]
fn noise_fills_its_range_and_favours_no_axis() {
    for kind in [Kind::Value, Kind::Gradient] {
        let (noise, grid) = (noise(9, kind, 1), Grid::new([70; 3], 0.731).unwrap());
        let values = fill(&noise, grid);
        assert!(
            values.iter().any(|&value| value > 0.75) && values.iter().any(|&value| value < -0.75)
        );
        assert!((values.iter().sum::<f32>() / values.len() as f32).abs() < 0.01);
        let roughness =
            |axis: usize| grid.points().map(|p| noise.derivative(p)[axis].abs()).sum::<f32>();
        assert!([1, 2].iter().all(|&axis| (roughness(axis) / roughness(0) - 1.0).abs() < 0.02));
    }
}
