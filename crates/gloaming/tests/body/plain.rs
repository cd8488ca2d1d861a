//! Bodies seen from far along z.

use std::f64::consts::PI;

use gloaming::body::{BodyScene, BodySettings, Law, Outline, Surge};
use gloaming::ndarray::Array2;
use spectral_relief::Sphere;

use crate::{length, smooth, with_relief};

fn draw(settings: BodySettings, center: [f64; 2]) -> Array2<f64> {
    BodyScene::new(1, settings).unwrap().draw(center, (540, 540)).unwrap().mapv(f64::from)
}

#[test]
fn a_smooth_lambert_sphere_follows_its_phase_law() {
    for phase_deg in [0.0, 45.0, 90.0, 130.0, 160.0_f64] {
        let phase = phase_deg.to_radians();
        let law = (libm::sin(phase) + (PI - phase) * libm::cos(phase)) / PI;
        let found =
            draw(smooth(phase_deg), [270.2, 269.6]).sum() / (2.0 / 3.0 * PI * 250.0 * 250.0);
        assert!((found / law - 1.0).abs() < 0.005, "{phase_deg}: {}", found / law);
    }
}

#[test]
fn the_centroid_follows_the_centre() {
    for (law, center) in [(Law::Lambert, [270.3, 268.9]), (Law::LommelSeeliger, [265.05, 270.71])] {
        let picture = draw(BodySettings { law, ..smooth(0.0) }, center);
        let mean = |axis: usize| {
            picture
                .indexed_iter()
                .map(|((y, x), light)| light * ([x, y][axis] as f64 + 0.5))
                .sum::<f64>()
                / picture.sum()
        };
        assert!((mean(0) - center[0]).abs().max((mean(1) - center[1]).abs()) < 0.002);
    }
}

#[test]
fn each_law_has_its_full_disc() {
    let surge = Some(Surge { amplitude: 0.5, width_deg: 3.0 });
    // The mean of μⁿ over a disc is 2 / (n + 2).
    for (law, mean) in [
        (Law::LommelSeeliger, 1.0),
        (Law::Minnaert { exponent: 0.75 }, 0.8),
        (Law::LunarLambert { weight: 0.25 }, 0.75),
    ] {
        let settings =
            BodySettings { law, surge, semi_axes_px: [260.0, 120.0, 120.0], ..smooth(0.0) };
        let sphere = BodySettings { semi_axes_px: [250.0; 3], ..settings };
        assert!(
            (draw(sphere, [270.0; 2]).sum() / (1.5 * mean * PI * 62_500.0) - 1.0).abs() < 1e-3,
            "{law:?}"
        );
        if law == Law::LommelSeeliger {
            assert!(
                (draw(settings, [270.0; 2]).sum() / (1.5 * PI * 260.0 * 120.0) - 1.0).abs() < 1e-3
            );
        }
    }
}

#[test]
fn the_sun_angle_runs_clockwise_from_up() {
    for (sun_angle_deg, [row, column]) in
        [(0.0, [70, 270]), (90.0, [270, 470]), (180.0, [470, 270]), (-90.0, [270, 70])]
    {
        let picture = draw(BodySettings { sun_angle_deg, ..smooth(90.0) }, [270.0; 2]);
        assert!(picture[[row, column]] > 0.79 && picture[[540 - row, 540 - column]] == 0.0);
    }
}

#[test]
fn the_truth_is_the_first_point_of_the_relief_and_its_own_shadow() {
    let semi_axes_px = [260.0, 220.0, 240.0];
    let settings = BodySettings {
        semi_axes_px,
        phase_deg: 70.0,
        sun_diameter_deg: 0.0,
        ..with_relief(0.01, 5.0)
    };
    let (relief, sun) = (Sphere::relief(1, settings.relief).unwrap(), settings.toward_sun());
    let truth = BodyScene::new(1, settings).unwrap().truth([280.0, 250.0], (500, 560)).unwrap();
    let altitude_px = |point: [f64; 3]| {
        let divided = [0, 1, 2].map(|i| point[i] / semi_axes_px[i]);
        240.0 * (length(divided) - 1.0 - f64::from(relief.sample_toward(divided)))
    };
    let (mut band, mut wrong) = (0, 0);
    for ((row, column), point) in
        truth.point.indexed_iter().step_by(3).filter(|(_, point)| !point[2].is_nan())
    {
        let point = point.map(f64::from);
        assert!(
            (point[0] - (column as f64 - 279.5)).abs() < 1e-4
                && (point[1] - (249.5 - row as f64)).abs() < 1e-4
        );
        assert!(
            altitude_px(point).abs() < 0.05
                && (1..60).all(|up| altitude_px([
                    point[0],
                    point[1],
                    point[2] + f64::from(2 * up)
                ]) > -0.05)
        );
        if (0..3).map(|i| point[i] * sun[i]).sum::<f64>().abs() < 0.259 * length(point) {
            let along = |step: i32| {
                altitude_px([0, 1, 2].map(|i| point[i] + sun[i] * f64::from(step) / 8.0))
                    - altitude_px(point)
            };
            let is_lit = (1..24).chain((24..1200).step_by(3)).all(|step| along(step) > 0.0);
            (band, wrong) =
                (band + 1, wrong + i32::from(is_lit != (truth.sunlit[[row, column]] == 1.0)));
        }
    }
    assert!(band > 10_000 && f64::from(wrong) < 0.003 * f64::from(band), "{wrong} of {band}");
}

#[test]
fn the_limb_outline_is_as_commanded_and_the_true_one_lies_outside_it() {
    let settings =
        BodySettings { law: Law::LommelSeeliger, phase_deg: 0.0, ..with_relief(0.01, 5.0) };
    let limb = BodyScene::new(1, BodySettings { outline: Outline::Limb, ..settings }).unwrap();
    let (trimmed, whole) = (limb.outline(), BodyScene::new(1, settings).unwrap().outline());
    assert!(trimmed.offset_px.iter().all(|x| x.abs() < 1e-9) && (trimmed.rms - 0.01).abs() < 1e-12);
    assert!((0..2).all(|i| (trimmed.radii_px[i] - 250.0).abs() < 1e-9
        && (251.0..253.0).contains(&whole.radii_px[i])));
    let area = f64::from(limb.draw([270.0; 2], (540, 540)).unwrap().sum());
    assert!((area / (PI * 62_500.0 * 1.0001) - 1.0).abs() < 1e-3);
}

#[test]
fn impossible_bodies_are_refused() {
    for settings in [
        with_relief(0.5, 15.0),
        smooth(181.0),
        BodySettings { semi_axes_px: [100.0, 100.0, f64::NAN], ..smooth(0.0) },
    ] {
        assert!(BodyScene::new(0, settings).is_err());
    }
}
