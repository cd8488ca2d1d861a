//! Shadings against their definitions in angles; tint, ramps and exaggeration.
#![cfg(test)]

use std::f64::consts::{FRAC_PI_2, PI};

use horn_hillshade::ndarray::Array2;
use horn_hillshade::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn light(azimuth: f64, altitude: f64) -> Shading {
    Shading::new(Azimuth::from_degrees(azimuth).unwrap(), Altitude::from_degrees(altitude).unwrap())
}

/// The plain reference: spherical trigonometry in `f64`, all in radians.
fn by_angles(variant: Variant, slope: f64, aspect: f64, azimuth: f64, altitude: f64) -> f64 {
    use libm::{acos, cos, sin};
    let c = |az: f64| sin(altitude) * cos(slope) + cos(altitude) * sin(slope) * cos(aspect - az);
    match variant {
        Variant::Regular => c(azimuth).max(0.0),
        Variant::Combined => (1.0 - acos(c(azimuth)) * slope / (FRAC_PI_2 * FRAC_PI_2)).max(0.0),
        Variant::Igor => 1.0 - slope / FRAC_PI_2 * (1.0 - acos(cos(aspect - azimuth - PI)) / PI),
        Variant::Multidirectional => [225.0, 270.0, 315.0, 360.0_f64]
            .map(f64::to_radians)
            .map(|az| 0.5 * cos(aspect - az) * cos(aspect - az) * c(az).max(0.0))
            .iter()
            .sum(),
        other => panic!("{other:?} has no reference"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_variant_follows_its_definition(
        slope in 0.001..1.55_f64, aspect in 0.001..6.2_f64, azimuth in -400.0..400.0_f64, altitude in 0.0..90.0_f64,
    ) {
        let steepness = libm::tan(slope);
        let gradient = Gradient {
            east: (-steepness * libm::sin(aspect)) as f32,
            north: (-steepness * libm::cos(aspect)) as f32,
        };
        prop_assert!((f64::from(gradient.slope_degrees()) - slope.to_degrees()).abs() < 1e-4);
        prop_assert!((f64::from(gradient.aspect_degrees()) - aspect.to_degrees()).abs() < 1e-4);
        let shading = light(azimuth, altitude);
        for variant in [Variant::Regular, Variant::Combined, Variant::Multidirectional, Variant::Igor] {
            let expected = by_angles(variant, slope, aspect, azimuth.to_radians(), altitude.to_radians());
            let found = shading.with_variant(variant).shade(gradient);
            prop_assert!((f64::from(found) - expected).abs() < 2e-5, "{variant:?}");
        }
        let dot: f32 = gradient.normal().iter().zip(shading.toward_light()).map(|(n, l)| n * l).sum();
        prop_assert!((dot.max(0.0) - shading.shade(gradient)).abs() < 1e-6);
    }
}

#[test]
fn a_hill_is_bright_on_the_side_of_the_light() {
    let hill = Array2::from_shape_fn((9, 9), |(r, c)| -((r.abs_diff(4) + c.abs_diff(4)) as i32));
    let terrain = Terrain::new(hill.view(), CellSize::square(1.0).unwrap()).unwrap();
    for (azimuth, [r, c]) in [(0.0, [1, 4]), (90.0, [4, 7]), (180.0, [7, 4]), (270.0, [4, 1])] {
        let grey = terrain.shade_bytes(light(azimuth, 45.0));
        assert_eq!((grey[[r, c]], grey[[8 - r, 8 - c]]), (255, 1), "azimuth {azimuth}");
    }
}

#[test]
fn bytes_are_gdals() {
    let shades = [f32::NAN, -1.0, 0.0, Shading::default().neutral(), 1.0, 9.0];
    assert_eq!(shades.map(shade_to_byte), [0, 1, 1, 181, 255, 255]);
}

#[test]
fn flat_ground_keeps_its_tint_under_any_light() {
    for variant in [Variant::Regular, Variant::Combined, Variant::Multidirectional, Variant::Igor] {
        for altitude in [0.0, 1.0, 45.0, 90.0] {
            let shading = light(10.0, altitude).with_variant(variant);
            let flat = shading.shade(Gradient::default());
            assert_eq!(Tint::new(shading, 0.7).unwrap().apply([0.3; 3], flat), [0.3; 3]);
        }
    }
}

#[test]
fn a_sun_on_the_horizon_is_raised_to_a_twentieth() {
    let [lit, ..] = Tint::new(light(0.0, 0.0), 0.5).unwrap().apply([1.0; 3], 0.1);
    assert!((lit - (1.0 + 0.5 * (0.15 / 0.05 - 1.0))).abs() < 1e-6);
}

#[test]
fn a_ramp_meets_its_stops_and_steps_at_the_shore() {
    let stops = [Stop::from_srgb(9.0, [250, 128, 3]), Stop::from_srgb(-2.0, [0, 40, 255])];
    let ramp = Ramp::new(stops).unwrap();
    for (height, stop) in [(9.0, 0), (1e9, 0), (-2.0, 1), (f64::NEG_INFINITY, 1)] {
        let mut pairs = ramp.color(height).into_iter().zip(stops[stop].color);
        assert!(pairs.all(|(found, given)| (found - given).abs() < 2e-6));
    }
    assert!(ramp.color(f64::NAN)[0].is_nan());
    let atlas = Ramp::atlas(-100.0, 5.0, 900.0).unwrap();
    let ([_, _, sea_blue], [_, _, land_blue]) = (atlas.color(5.0), atlas.color(5.001));
    assert!(sea_blue > 0.5 && land_blue < 0.2);
    assert_eq!(Ramp::new([]), Err(Error::EmptyRamp));
    assert!(Ramp::grey(0.0, f64::NAN).is_err());
}

#[test]
fn the_survey_agrees_with_sorting_and_hits_its_median() {
    let heights = Array2::from_shape_fn((60, 90), |(r, c)| match r {
        0..10 => 7.0,
        10 => f64::NAN,
        _ => libm::sin(0.002 * (r * r + c * c) as f64),
    });
    let terrain = Terrain::new(heights.view(), CellSize::square(9.0).unwrap()).unwrap();
    let sorted_land = |terrain: &Terrain<'_, f64>| {
        let cells = terrain.slope_degrees().into_iter().zip(&heights);
        let land = cells.filter(|&(slope, &height)| slope > 0.0 && height > -0.5);
        let mut slopes: Vec<f64> = land.map(|(slope, _)| slope.into()).collect();
        slopes.sort_by(f64::total_cmp);
        move |percent: usize| slopes[(slopes.len() * percent).div_ceil(100) - 1]
    };
    let mut survey = SlopeSurvey::default();
    assert_eq!((survey.stats(), survey.exaggeration_for(16.0)), (None, Ok(1.0)));
    survey.add(&terrain, Some(-0.5));
    let (stats, exact) = (survey.stats().unwrap(), sorted_land(&terrain));
    for (found, percent) in [(stats.median_deg, 50), (stats.p90_deg, 90), (stats.p99_deg, 99)] {
        assert!((found / exact(percent) - 1.0).abs() < 0.002);
    }
    let steeper = terrain.with_exaggeration(survey.exaggeration_for(25.0).unwrap()).unwrap();
    assert!((sorted_land(&steeper)(50) - 25.0).abs() < 0.05);
}
