use std::f64::consts::{PI, TAU};

use gloaming::body::{BodyScene, BodySettings, Crater, Law, MOON_RADIUS_KM, Shape, ShapeSettings};
use gloaming::ndarray::{Zip, s};

use crate::{Vector, ball, dot, flux, length, smooth};

fn cratered(craters: u32) -> Shape {
    Shape::new(0, ShapeSettings { craters, ..ball(250.0) }).unwrap()
}

/// The heights in km round a circle, at some of a crater's radii from its centre.
fn ring(shape: &Shape, crater: &Crater, radii: f64) -> Vec<f64> {
    let [x, y, z] = crater.direction;
    let from_axis = libm::hypot(x, y);
    let east = [-y / from_axis, x / from_axis, 0.0];
    let north = [-z * east[1], z * east[0], from_axis];
    let (out, up) = libm::sincos(0.5 * radii * crater.diameter_km / MOON_RADIUS_KM);
    let direction = |step: i32| -> Vector {
        let (sin, cos) = libm::sincos(TAU * f64::from(step) / 24.0);
        [0, 1, 2].map(|i| up * crater.direction[i] + out * (cos * east[i] + sin * north[i]))
    };
    let heights = shape.heights(&(0..24).map(direction).collect::<Vec<_>>());
    heights.into_iter().map(|height| f64::from(height) * MOON_RADIUS_KM).collect()
}

#[test]
fn sizes_follow_neukum_and_more_craters_only_add_smaller_ones() {
    let (few, many) = (cratered(3000), cratered(400_000));
    assert_eq!(few.craters(), &many.craters()[..3000]);
    let wider =
        |km: f64| many.craters().iter().filter(|crater| crater.diameter_km > km).count() as f64;
    // The polynomial's own values of log₁₀ N, less that at 1 km.
    for (km, expected) in [(2.0, -0.974_6), (5.0, -1.858_7), (50.0, -3.363_4)] {
        let found = libm::log10(wider(km) / wider(10.0)) - 2.260_0;
        assert!((found - expected).abs() < 0.01, "{km}: {found}");
    }
    let northern = many.craters().iter().filter(|crater| crater.direction[2] > 0.5).count();
    assert!((northern as f64 / 400_000.0 - 0.25).abs() < 0.003);
}

#[test]
fn a_lone_crater_has_pikes_depth_and_a_complex_one_a_floor_and_a_peak() {
    let shape = cratered(16_000);
    let is_alone = |crater: &&Crater| {
        let clears = |other: &Crater| {
            let apart = length([0, 1, 2].map(|i| other.direction[i] - crater.direction[i]))
                * MOON_RADIUS_KM;
            let is_small = other.diameter_km < 0.25 * crater.diameter_km;
            apart == 0.0 || is_small || apart > other.diameter_km + 0.55 * crater.diameter_km
        };
        shape.craters().iter().all(clears)
    };
    let median = |mut values: Vec<f64>| *values.select_nth_unstable_by(12, f64::total_cmp).1;
    for sizes_km in [7.0..9.5, 14.0..20.0, 45.0..70.0] {
        let of_size =
            shape.craters().iter().filter(|crater| sizes_km.contains(&crater.diameter_km));
        let lone: Vec<&Crater> = of_size.filter(is_alone).take(4).collect();
        assert!(!lone.is_empty());
        for crater in lone {
            let km = crater.diameter_km;
            let pike = if km < 10.6 { 0.2 * km } else { 1.044 * libm::pow(km, 0.301) };
            let rings: Vec<_> =
                (0..=60).map(|step| ring(&shape, crater, f64::from(step) / 50.0)).collect();
            let crest = median(
                (0..24)
                    .map(|at| rings.iter().map(|ring| ring[at]).fold(f64::MIN, f64::max))
                    .collect(),
            );
            let level = |radii: f64| median(ring(&shape, crater, radii));
            let floor = level(if km < 10.6 { 0.0 } else { 0.25 });
            assert!((crater.depth_km / pike - 1.0).abs() < 1e-9);
            assert!(
                ((crest - floor) / pike - 1.0).abs() < 0.05,
                "{km}: {}",
                (crest - floor) / pike
            );
            if km > 40.0 {
                assert!(
                    (level(0.42) - floor).abs() < 0.02 * pike && level(0.0) > floor + 0.15 * pike
                );
            }
        }
    }
}

#[test]
fn craters_leave_the_full_disc_at_1_and_only_young_ones_have_rays() {
    for craters in [30_000, 300_000] {
        let settings = BodySettings {
            semi_axes_px: [120.0; 3],
            craters,
            law: Law::LommelSeeliger,
            ..smooth(0.0)
        };
        let scene = BodyScene::new(0, settings).unwrap();
        let picture = scene.draw([125.0; 2], (250, 250)).unwrap();
        assert!((flux(&picture) / (PI * 120.0 * 120.0) - 1.0).abs() < 0.005);
        assert!(picture.iter().any(|&pixel| pixel > 1.2));
        assert!(
            scene.shape().craters().iter().all(|crater| crater.has_rays == (crater.age < 0.035))
        );
    }
}

#[test]
fn a_close_view_of_craters_is_what_its_normals_and_shadows_say() {
    let settings = BodySettings {
        semi_axes_px: [4000.0; 3],
        craters: 30_000,
        sun_angle_deg: 90.0,
        ..smooth(78.0)
    };
    let scene = BodyScene::new(0, settings).unwrap();
    let (center, shape) = ([-200.0, 159.0], (400, 500));
    let (picture, truth) =
        (scene.draw(center, shape).unwrap(), scene.truth(center, shape).unwrap());
    let at_centres = Zip::from(&truth.normal).and(&truth.sunlit).and(&truth.albedo).map_collect(
        |normal, sunlit, albedo| {
            dot(normal.map(f64::from), settings.toward_sun()).max(0.0) as f32 * sunlit * albedo
        },
    );
    let errors = (&picture - &at_centres).abs();
    let blurred = Zip::from(picture.windows((3, 3))).map_collect(|around| around.sum() / 9.0);
    let if_blurred = (blurred - at_centres.slice(s![1..399, 1..499])).abs();
    assert!(
        at_centres.std(0.0) > 0.08 && errors.sum() < 0.6 * if_blurred.sum(),
        "{}",
        errors.sum() / if_blurred.sum()
    );
    // A crack would be far darker than all the ground around it.
    Zip::from(at_centres.windows((3, 3))).and(picture.slice(s![1..399, 1..499])).for_each(
        |around, &pixel| {
            assert!(pixel > around.fold(f32::MAX, |a, &b| a.min(b)) - 0.1);
        },
    );
}
