//! Each promise, over random seeds, sizes and times.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sea_rays::ndarray::{Array2, ShapeBuilder};
use sea_rays::*;

const DESKTOP: [f32; 2] = [1920.0, 1080.0];

fn scene(seed: u64, size_px: [f32; 2]) -> Rays {
    Rays::new(seed, Settings::default(), size_px).unwrap()
}

fn at(mut rays: Rays, time: f64) -> Vec<Shaft> {
    rays.seek(time);
    rays.shafts().collect()
}

/// The largest change of place, in pixels, and of glow.
fn change(a: &[Shaft], b: &[Shaft]) -> (f32, f32) {
    let pairs = a.iter().zip(b);
    pairs.fold((0.0, 0.0), |(x, glow), (a, b)| {
        (x.max((a.x - b.x).abs()), glow.max((a.glow - b.glow).abs()))
    })
}

fn size() -> impl Strategy<Value = [f32; 2]> {
    prop_oneof![Just([390.0, 844.0]), Just(DESKTOP), prop::array::uniform2(-5.0..5000.0_f32)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_shaft_is_in_range_with_its_top_in_the_box(seed: u64, size in size(), time in prop::num::f64::ANY) {
        let (mut rays, [width, height]) = (scene(seed, size), size.map(|side| side.max(1.0)));
        rays.set_count(200)?;
        for Shaft { x, span, reach, tilt, glow } in [time, 3.0, 7.0, 11.0].into_iter().flat_map(|time| at(rays, time)) {
            prop_assert!((0.017_99..0.073_01).contains(&(span / width)) && (0.339_99..0.620_01).contains(&(reach / height)));
            prop_assert!((tilt - 0.16).abs() < 0.035_01 && (0.25..=1.0).contains(&glow));
            prop_assert!(x - 0.5 * span >= 0.0 && x + 0.5 * span <= width);
        }
    }

    #[test]
    fn five_and_240_frames_a_second_show_one_scene(seed: u64) {
        // At five frames a second, time passes in two steps, since one step is at most 0.1 s.
        let after = |steps: u32, seconds: f64| (0..steps).fold(scene(seed, DESKTOP), |mut rays, _| { rays.step(seconds); rays });
        let sought = at(scene(seed, DESKTOP), 10.0);
        for rays in [after(100, 0.1), after(2400, 1.0 / 240.0)] {
            prop_assert!(change(&at(rays, rays.time()), &sought) < (1e-3, 1e-6));
        }
        let mut slow = scene(seed, DESKTOP);
        (1..=50).for_each(|frame| slow.seek(f64::from(frame) / 5.0));
        prop_assert_eq!(slow.shafts().collect::<Vec<_>>(), sought);
    }

    #[test]
    fn it_moves_gently_after_a_year_too(seed: u64, time in prop_oneof![0.0..100.0, 3.2e7..3.3e7]) {
        let (moved, glowed) = change(&at(scene(seed, DESKTOP), time), &at(scene(seed, DESKTOP), time + 0.01));
        prop_assert!((0.05..0.262).contains(&moved) && glowed > 0.0 && glowed < 0.0026);
    }

    #[test]
    fn resizing_scales_and_comes_back(seed: u64, size in size()) {
        let (first, mut rays) = (scene(seed, DESKTOP), scene(seed, DESKTOP));
        rays.resize([960.0, 2160.0])?;
        let scaled = |s: Shaft| Shaft { x: 0.5 * s.x, span: 0.5 * s.span, reach: 2.0 * s.reach, ..s };
        prop_assert!(rays.shafts().eq(first.shafts().map(scaled)));
        rays.resize(size)?;
        rays.resize(DESKTOP)?;
        prop_assert_eq!(rays, first);
    }

    #[test]
    fn the_count_leaves_shafts_alone_and_they_are_well_spread(seed: u64, count in 0..100_usize) {
        let (twelve, mut rays) = (at(scene(seed, DESKTOP), 0.0), scene(seed, DESKTOP));
        rays.set_count(count)?;
        prop_assert!(rays.shafts().len() == count && rays.shafts().zip(&twelve).all(|(a, b)| a == *b));
        let still = Rays::new(seed, Settings { wander: 0.0, ..Settings::default() }, [1.0; 2])?;
        let mut homes: Vec<f32> = still.shafts().map(|shaft| shaft.x).chain([0.0, 1.0]).collect();
        homes.sort_by(f32::total_cmp);
        // Twelve independent draws leave a wider gap than this four times in five.
        prop_assert!(homes.windows(2).all(|pair| pair[1] - pair[0] < 0.19));
    }

    #[test]
    fn a_loop_closes_and_wanders_no_faster(seed: u64, length in 0.5..90.0, time in 0.0..90.0) {
        let rays = Rays::new(seed, Settings { loop_seconds: Some(length), ..Settings::default() }, DESKTOP)?;
        let (moved, glowed) = change(&at(rays, time), &at(rays, time + 1000.0 * length));
        prop_assert!(moved < 1e-3 && glowed < 1e-5);
        prop_assert!(change(&at(rays, length - 0.005), &at(rays, 0.005)).0 < 0.262);
        prop_assert!(change(&at(rays, 0.0), &at(rays, 0.37 * length)).1 > 0.05);
    }

    #[test]
    fn the_rasteriser_draws_the_shafts_and_half_the_size_is_the_same_picture(seed: u64) {
        let rays = scene(seed, [400.0, 200.0]);
        let (full, half) = (rays.draw((200, 400))?, rays.draw((100, 200))?);
        let blocks = full.exact_chunks((2, 2)).into_iter();
        prop_assert!(blocks.zip(&half).all(|(block, small)| (block.sum() / 4.0 - small).abs() < 0.003));
        let shafts = at(rays, 0.0);
        for ((row, column), pixel) in full.indexed_iter().step_by(97) {
            let plain = |i: u8| shafts.iter().map(|s| s.light_at(column as f32 + (f32::from(i) + 0.5) / 16.0, row as f32 + 0.5)).sum::<f32>();
            prop_assert!(((0..16).map(plain).sum::<f32>() / 16.0 - pixel).abs() < 5e-4);
        }
        let mut by_column = Array2::ones((200, 400).f());
        rays.draw_into(by_column.view_mut());
        prop_assert!(by_column == full && full.iter().all(|&pixel| pixel >= 0.0));
    }

    #[test]
    fn the_mesh_shows_the_same_shafts(seed: u64) {
        let (rays, mesh) = (scene(seed, DESKTOP), scene(seed, DESKTOP).mesh());
        let mut light = 0.0;
        for (shaft, triangles) in rays.shafts().zip(mesh.triangles.chunks(mesh.triangles.len() / 12)) {
            for [a, b, c] in triangles.iter().map(|corners| corners.map(|index| mesh.vertices[index as usize])) {
                let [x, y] = [0, 1].map(|axis| (a.position[axis] + b.position[axis] + c.position[axis]) / 3.0);
                let (alpha, side) = ((a.alpha + b.alpha + c.alpha) / 3.0, |v: Vertex, i: usize| v.position[i] - a.position[i]);
                prop_assert!((alpha - shaft.light_at(x, y)).abs() < 0.03);
                light += alpha * 0.5 * (side(c, 0) * side(b, 1) - side(b, 0) * side(c, 1));
            }
        }
        let exact: f32 = rays.shafts().map(|s| s.glow * s.span * s.reach * 8.0 / 15.0 * (8.0 / 15.0 + (SPREAD - 1.0) / 6.0)).sum();
        prop_assert!((light / exact - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_wild_step_does_no_harm() {
    let mut rays = scene(1, DESKTOP);
    [f64::NAN, -1.0, 60.0, f64::INFINITY].into_iter().for_each(|seconds| rays.step(seconds));
    rays.seek(f64::NAN);
    assert_eq!(rays.time(), 0.2);
}

#[test]
fn neighbouring_seeds_are_unrelated() {
    let first = |seed| scene(seed, [1.0; 2]).shafts().next().unwrap().x - 0.5;
    assert!(
        (0..4000).map(|seed| first(seed) * first(seed + 1)).sum::<f32>().abs() / 4000.0 < 0.004
    );
}

#[test]
fn absurd_counts_and_sizes_are_refused() {
    let mut rays = scene(1, DESKTOP);
    assert!(
        rays.set_count(usize::MAX).is_err()
            && rays.resize([f32::NAN, 1.0]).is_err()
            && rays.draw((1 << 30, 9)).is_err()
    );
    assert_eq!(rays, scene(1, DESKTOP));
    assert!(Rays::new(1, Settings { span: [0.2, 0.1], ..Settings::default() }, DESKTOP).is_err());
    assert_eq!(rays.draw((0, 3)).unwrap().len() + rays.draw((3, 0)).unwrap().len(), 0);
}

#[test]
fn red_dies_first_in_the_ocean_and_blue_near_the_coast() {
    let colors = |kind| {
        let settings = Settings {
            water: Some(Water { kind, depth_m: 20.0 }),
            tilt_rad: 0.0,
            ..Settings::default()
        };
        Rays::new(1, settings, DESKTOP).unwrap().color_at(540.0)
    };
    let ([red, green, blue], [coast_red, coast_green, coast_blue]) =
        (colors(WaterType::OceanI), colors(WaterType::Coast7));
    assert!((red - libm::expf(-3.6)).abs() < 1e-7 && red < green && green < blue);
    assert!(coast_blue < coast_red && coast_red < coast_green);
    assert_eq!([-1.0, 0.0, 0.5, 1.0, 2.0].map(fade), [1.0, 1.0, 0.5625, 0.0, 0.0]);
}
