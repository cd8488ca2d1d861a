//! A baked bed's light over time.
#![cfg(test)]

use fuel_bed::ndarray::{Array2, ShapeBuilder};
use fuel_bed::{Bed, Error, Glow, Kelvin, Material, Moment, Settings, blackbody};

fn bake(seed: u32, time: f64, loop_seconds: Option<f64>, shape: (usize, usize)) -> Material {
    let moment = Moment { time, loop_seconds, ..Moment::default() };
    Bed::new(seed, Settings::default()).unwrap().material(moment, shape).unwrap()
}

fn red(glow: &Glow, time: f64) -> Array2<f32> {
    let mut light = Array2::default(glow.texture().dim());
    glow.emissive_into(time, light.view_mut()).unwrap();
    light.mapv(|[red, _, _]| red)
}

#[test]
fn only_the_light_changes_and_a_frame_is_that_of_a_new_bake() {
    let (mut first, later) = (bake(1, 0.0, None, (90, 300)), bake(1, 7.3, None, (90, 300)));
    assert!(first != later);
    first.glow.emissive_into(7.3, first.emissive.view_mut()).unwrap();
    assert!(first == later);

    let mut by_column = Array2::default((90, 300).f());
    first.glow.half_emissive_into(7.3, by_column.view_mut()).unwrap();
    assert!(by_column == later.packed().unwrap().emissive);
}

#[test]
fn every_texel_is_a_black_body_no_hotter_than_the_fuel() {
    let bodies: Vec<[f32; 3]> = (8000..=13_000)
        .map(|tenths| blackbody(Kelvin::new(tenths as f32 / 10.0).unwrap()).color)
        .collect();
    let maps = bake(2, 1.0, None, (200, 200));
    for [red, green, _] in maps.emissive.into_iter().filter(|light| light[0] > 1.0) {
        let body = bodies[bodies.partition_point(|body| body[0] < 0.9999 * red)];
        assert!((green / red - body[1] / body[0]).abs() < 5e-4, "{red} {green} {body:?}");
    }
}

#[test]
fn time_shimmers_smoothly_and_can_loop() {
    let change =
        |a: Array2<f32>, b: Array2<f32>| (&a - &b).fold(0.0, |sum, x| sum + x.abs()) / a.sum();
    let correlation = |a: Array2<f32>, b: Array2<f32>| {
        let covariance = (&a * &b).mean().unwrap() - a.mean().unwrap() * b.mean().unwrap();
        covariance / (a.std(0.0) * b.std(0.0))
    };
    for seed in 0..3 {
        let glow = bake(seed, 0.0, None, (170, 170)).glow;
        assert!(correlation(red(&glow, 0.0), red(&glow, 0.35)) < 0.92);
        assert!(change(red(&glow, 3.2e7), red(&glow, 3.2e7 + 0.002)) < 0.02);
    }
    let glow = bake(4, 0.0, Some(8.0), (40, 40)).glow;
    assert_eq!(red(&glow, 1.0), red(&glow, 25.0));
    assert!(change(red(&glow, 7.999), red(&glow, 0.001)) < 0.02);
}

/// By WCAG 2.3.1, a flash is a pair of opposite changes. Here even those of 2% count.
#[test]
fn no_texel_flashes_more_than_three_times_in_a_second() {
    const RATE: usize = 120;
    for loop_seconds in [None, Some(0.01), Some(0.3), Some(0.48), Some(0.96), Some(1.9), Some(6.0)]
    {
        let glow = bake(5, 0.0, loop_seconds, (24, 24)).glow;
        let frames: Vec<_> =
            (0..20 * RATE).map(|frame| red(&glow, frame as f64 / RATE as f64)).collect();
        for (at, &first) in frames[0].indexed_iter() {
            let (mut extreme, mut direction, mut turns) = (first, 1.0, Vec::new());
            for (frame, light) in frames.iter().map(|frame| frame[at]).enumerate() {
                if direction * (light - extreme) > 0.0 {
                    extreme = light;
                } else if (light - extreme).abs() > 0.02 * extreme + 1e-3 {
                    (extreme, direction) = (light, -direction);
                    turns.push(frame);
                }
            }
            assert!(turns.windows(7).all(|seven| seven[6] - seven[0] > RATE), "{loop_seconds:?}");
            assert!(loop_seconds.is_some() || first < 20.0 || turns.len() > 20);
        }
    }
}

#[test]
fn the_mean_light_is_the_mean_of_the_map() {
    for (shape, tolerance) in [((200, 170), 1e-5), ((1100, 900), 0.01)] {
        let glow = bake(3, 0.0, None, shape).glow;
        for time in [0.0, 1.7, 100.0] {
            let mean = red(&glow, time).mapv(f64::from).mean().unwrap() as f32;
            assert!((glow.mean_light(time).unwrap()[0] / mean - 1.0).abs() < tolerance);
        }
    }
}

#[test]
fn bad_times_and_maps_are_typed_errors() {
    let glow = bake(0, 0.0, None, (4, 5)).glow;
    let fill = |time, shape| glow.emissive_into(time, Array2::default(shape).view_mut());
    assert!(matches!(fill(f64::NAN, (4, 5)), Err(Error::OutOfRange { .. })));
    assert!(matches!(fill(0.0, (5, 4)), Err(Error::ShapeMismatch { .. })));
    assert!(glow.uniform(1e13).is_err() && glow.mean_light(f64::INFINITY).is_err());
    assert_eq!(bake(0, 0.0, None, (0, 3)).glow.mean_light(0.0), Ok([0.0; 3]));
}
