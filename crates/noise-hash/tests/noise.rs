//! What users of other noise libraries have been bitten by, and the rest of the contract.
#![cfg(test)]

mod common;

use std::collections::HashSet;

use common::{KINDS, fill, noise, settings};
use noise_hash::{Error, Grid, Kind, Noise, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
            prop_assert_eq!(noise.cell([x, other]).nearest.is_finite(), x.is_finite());
        }
        for x in [2.3e15, -4.6e15, 1e19, 1e300, f64::MAX, f64::MIN] {
            prop_assert!(noise.sample([x, x]).abs() <= 1.0 && noise.sample([x, 0.3, -x]).abs() <= 1.0);
        }
        prop_assert!(noise.sample([f64::INFINITY]).is_nan());
    }

    #[test]
    fn there_is_no_step_anywhere(seed: u64, settings in settings(1), y in -3.0..3.0_f64) {
        let noise = Noise::new(seed, settings)?;
        // No octave is steeper than 16, even ridged. A seam would be a step of tenths.
        let is_smooth = |point: &dyn Fn(f64) -> f32| {
            let values: Vec<f32> = (-30_000..30_000).map(|step| point(f64::from(step) * 1e-4)).collect();
            values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 16e-4)
        };
        prop_assert!(is_smooth(&|t| noise.sample([0.6 * t, y + 0.8 * t])));
        prop_assert!(is_smooth(&|t| noise.sample([y - 0.48 * t, 0.6 * t, 0.64 * t])));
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
        let may_crease = settings.ridged || matches!(settings.kind, Kind::Cellular | Kind::SecondNearest);
        prop_assert!(check(&noise, point, may_crease));
        prop_assert!(check(&noise, [point[0], point[1]], may_crease));
        prop_assert!(check(&noise, [point[0]], may_crease));
    }

    #[test]
    fn a_tile_of_any_size_repeats_exactly_and_has_no_seam(
        settings in settings(3), period in prop::array::uniform2(1..5_u32), width in 150..200_usize,
    ) {
        prop_assume!(settings.kind != Kind::Simplex);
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
    for (seed, kind) in (0..20).flat_map(|seed| KINDS.map(|kind| (seed, kind))) {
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
        Settings { jitter: 1.5, ..plain },
        Settings { lacunarity: -2.0, ..plain },
        Settings { period: [Some(0), None, None], ..plain },
        Settings { period: [None, Some(u32::MAX), None], ..plain },
    ] {
        assert!(matches!(Noise::new(0, settings), Err(Error::OutOfRange { .. })), "{settings:?}");
    }
    let tiling = Settings { kind: Kind::Simplex, period: [None, Some(4), None], ..plain };
    assert_eq!(Noise::new(0, tiling).err(), Some(Error::SimplexPeriod));
    assert!(Grid::new([usize::MAX, 0], 1.0).is_err() && Grid::new([9, 9], f64::NAN).is_err());
    let mismatch = noise(0, Kind::Value, 1).samples_into(&[[0.0; 2]; 3], &mut [0.0; 2]);
    assert_eq!(mismatch, Err(Error::LengthMismatch { expected: 3, found: 2 }));
}

#[test]
fn seeds_share_no_zeros() {
    for kind in [Kind::Gradient, Kind::Simplex] {
        let power_at = |point: [f32; 3]| {
            let values = (0..4000).map(|seed| noise(seed, kind, 1).sample(point));
            values.map(|value| value * value).sum::<f32>()
        };
        for point in [[0.0; 3], [1.0, -2.0, 5.0], [0.5; 3]] {
            assert!((0.9..1.1).contains(&(power_at(point) / power_at([17.3, -5.6, 0.77]))));
        }
    }
    for spacing in [1.0, 2.0] {
        let values = fill(&noise(1, Kind::Gradient, 1), Grid::new([100, 100], spacing).unwrap());
        assert!(values.iter().filter(|value| value.abs() > 0.01).count() > 8000);
    }
}

#[test]
fn many_octaves_at_gain_one_leave_no_star_at_the_origin() {
    let settings = Settings { octaves: 12, gain: 1.0, ..Settings::default() };
    let power_at = |point: [f32; 2]| {
        let values = (0..2000).map(|seed| Noise::new(seed, settings).unwrap().sample(point));
        values.map(|value| value * value).sum::<f32>()
    };
    assert!((0.88..1.12).contains(&(power_at([0.0; 2]) / power_at([17.3, -5.6]))));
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
    for kind in [Kind::Value, Kind::Gradient, Kind::Simplex] {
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
