//! A pixel is the mean of the light over its area, at any size.

use std::f64::consts::PI;

use gloaming::body::{BodyScene, BodySettings, Hapke, Law, Outline, Sensor};
use gloaming::ndarray::{Array2, Zip, s};
use spectral_relief::{Normalization, Spectrum, SphereSettings};

use crate::{flux, moment, smooth};

fn lambert_flux(phase: f64) -> f64 {
    2.0 / 3.0 * (libm::sin(phase) + (PI - phase) * libm::cos(phase))
}

fn lommel_seeliger_flux(phase: f64) -> f64 {
    PI * (1.0
        + libm::sin(0.5 * phase) * libm::tan(0.5 * phase) * libm::log(libm::tan(0.25 * phase)))
}

/// Over the square of the radius.
fn whole_flux(radius: f64, settings: BodySettings) -> f64 {
    let side = 2 * radius as usize + 8;
    let scene = BodyScene::new(0, BodySettings { semi_axes_px: [radius; 3], ..settings }).unwrap();
    flux(&scene.draw([0.5 * side as f64 + 0.3; 2], (side, side)).unwrap()) / (radius * radius)
}

#[test]
fn small_and_thin_bodies_follow_their_phase_laws() {
    for (radius, phase_deg) in
        [(10.0, 170.0), (2.0, 150.0), (250.0, 175.0), (1.0, 90.0), (40.0, 179.0_f64)]
    {
        let phase = phase_deg.to_radians();
        for (law, expected) in [
            (Law::Lambert, lambert_flux(phase)),
            (Law::LommelSeeliger, lommel_seeliger_flux(phase)),
        ] {
            let found = whole_flux(
                radius,
                BodySettings { law, sun_diameter_deg: 0.0, ..smooth(phase_deg) },
            );
            assert!(
                (found / expected - 1.0).abs() < 0.005,
                "{radius} {phase_deg} {law:?}: {}",
                found / expected
            );
        }
    }
}

#[test]
fn a_wide_sun_gives_the_mean_of_its_points() {
    for phase_deg in [40.0, 150.0, 170.0_f64] {
        let (sin, cos) = libm::sincos(phase_deg.to_radians());
        let phases = (0..10_000).map(|index| {
            let inward =
                1.0 - (f64::from(index / 100) + 0.5) / 100.0 * (1.0 - libm::cos(PI / 12.0));
            let around = libm::cos(PI * (f64::from(index % 100) + 0.5) / 100.0);
            libm::acos(inward * cos + (1.0 - inward * inward).sqrt() * around * sin)
        });
        let laws = [
            (Law::Lambert, lambert_flux as fn(f64) -> f64),
            (Law::LommelSeeliger, lommel_seeliger_flux),
        ];
        for (law, of_point) in laws {
            let expected = phases.clone().map(of_point).sum::<f64>() / 10_000.0;
            let found =
                whole_flux(60.0, BodySettings { law, sun_diameter_deg: 30.0, ..smooth(phase_deg) });
            assert!(
                (found / expected - 1.0).abs() < 0.015,
                "{phase_deg} {law:?}: {}",
                found / expected
            );
        }
    }
}

#[test]
fn a_small_rough_body_moves_smoothly_and_is_the_mean_of_a_large_one() {
    let relief =
        SphereSettings { spectrum: Spectrum::PowerLaw { exponent: 3.0 }, ..Default::default() };
    let scene = |radius: f64| {
        BodyScene::new(
            0,
            BodySettings {
                semi_axes_px: [radius; 3],
                relief,
                phase_deg: 90.0,
                ..Default::default()
            },
        )
        .unwrap()
    };
    let small = scene(10.0);
    let first = small.draw([12.0; 2], (24, 24)).unwrap();
    for shift in [[0.25, 0.1], [0.5, -0.5], [-0.2, 0.8]] {
        let moved = small.draw(shift.map(|x| 12.0 + x), (24, 24)).unwrap();
        assert!((flux(&moved) / flux(&first) - 1.0).abs() < 1e-5);
        for (axis, shift) in shift.into_iter().enumerate() {
            assert!(
                (moment(&moved, |at| at[axis]) - moment(&first, |at| at[axis]) - shift).abs()
                    < 0.01
            );
        }
    }
    // At this size the facets follow the pixels, and are finer than the small body's.
    let large = scene(640.0).draw([768.0; 2], (1536, 1536)).unwrap();
    Zip::from(large.exact_chunks((64, 64))).and(&first).for_each(|block, pixel| {
        assert!((block.mean().unwrap() - pixel).abs() < 0.01);
    });
    assert!((flux(&large) / 4096.0 / flux(&first) - 1.0).abs() < 0.005);
}

#[test]
fn a_window_is_that_part_of_the_whole_picture() {
    let settings = BodySettings {
        semi_axes_px: [300.0, 220.0, 260.0],
        craters: 2000,
        phase_deg: 80.0,
        sun_angle_deg: 50.0,
        ..Default::default()
    };
    let scene = BodyScene::new(2, settings).unwrap();
    let whole = scene.draw([320.0, 240.0], (480, 640)).unwrap();
    for (top, left) in [(200, 280), (20, 250), (150, 560), (330, 420), (400, 0)] {
        let part = scene.draw([320.0 - left as f64, 240.0 - top as f64], (70, 80)).unwrap();
        let errors = (part - whole.slice(s![top..top + 70, left..left + 80])).abs();
        assert!(errors.iter().all(|&error| error < 5e-3), "{top} {left}");
    }
}

#[test]
fn the_default_regolith_has_the_moons_albedo_and_phase_curve() {
    let law = Law::Hapke(Hapke::default());
    let at = |phase_deg| whole_flux(30.0, BodySettings { law, ..smooth(phase_deg) });
    let geometric_albedo = at(0.0) / PI * Hapke::default().radiance_factor(0.0, 0.0, 0.0);
    assert!((0.12..0.14).contains(&geometric_albedo), "{geometric_albedo}");
    // Allen's law of the Moon's magnitude, which leaves out the surge.
    let allen = |phase: f64| 0.026 * phase + 4e-9 * phase * phase * phase * phase;
    for phase_deg in [10.0, 60.0, 90.0, 120.0] {
        let magnitudes = -2.5 * libm::log10(at(phase_deg) / at(30.0));
        assert!(
            (magnitudes - (allen(phase_deg) - allen(30.0))).abs() < 0.2,
            "{phase_deg}: {magnitudes}"
        );
    }
}

#[test]
fn a_psf_keeps_the_flux_and_the_centroid_and_adds_its_variance() {
    let scene = BodyScene::new(0, BodySettings { semi_axes_px: [1.0; 3], ..smooth(0.0) }).unwrap();
    for (sigma, center) in [(0.6, [20.3, 19.9]), (1.0, [20.0, 20.5]), (3.0, [19.2, 20.1])] {
        let picture = scene.draw_blurred(center, (40, 40), sigma).unwrap();
        assert!((flux(&picture) / (2.0 / 3.0 * PI) - 1.0).abs() < 1e-4);
        assert!((moment(&picture, |[x, _]| x) - center[0]).abs() < 0.003);
        // A full Lambert disc has the variance R²/5, and a pixel 1/12.
        let variance = moment(&picture, |[_, y]| (y - center[1]) * (y - center[1]));
        assert!(
            (variance - (0.2 + 1.0 / 12.0 + sigma * sigma)).abs() < 0.005,
            "{sigma}: {variance}"
        );
    }
    let beside = scene.draw_blurred([-2.0, 4.0], (8, 8), 2.0).unwrap();
    assert!(
        (beside - scene.draw_blurred([8.0, 4.0], (8, 18), 2.0).unwrap().slice(s![.., 10..]))
            .abs()
            .sum()
            < 1e-5
    );
}

#[test]
fn noise_has_the_variance_of_its_shots_and_its_reading() {
    let noisy = |seed: u64, level: f32| {
        let mut picture = Array2::from_elem((300, 300), level);
        Sensor::new(400.0, 3.0).unwrap().add_noise(seed, picture.view_mut());
        picture.mapv(|brightness| 400.0 * f64::from(brightness))
    };
    for level in [0.0, 0.01, 0.5] {
        let (electrons, mean) = (noisy(1, level), 400.0 * f64::from(level));
        assert!((electrons.mean().unwrap() - mean).abs() < 0.15);
        assert!((electrons.var(0.0) / (mean + 9.0) - 1.0).abs() < 0.02);
    }
    assert!(noisy(1, 0.5) == noisy(1, 0.5) && noisy(1, 0.5) != noisy(2, 0.5));
}

#[test]
fn only_a_limb_with_the_commanded_rms_is_trimmed_to() {
    let relief = SphereSettings { normalization: Normalization::Surface, ..Default::default() };
    let scene =
        BodyScene::new(0, BodySettings { relief, outline: Outline::Limb, ..Default::default() });
    assert_eq!(scene.unwrap_err(), gloaming::Error::NoExactLimb);
}
