//! Fields on the sphere against direct sums, and their statistics.
#![cfg(test)]

use std::f64::consts::{PI, TAU};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spectral_relief::{Error, Harmonics, Normalization, Spectrum, Sphere, SphereSettings};

fn gaussian(correlation_deg: f64) -> SphereSettings {
    SphereSettings { rms: 1.0, correlation_deg, ..SphereSettings::default() }
}

fn power_law(exponent: f64, max_degree: usize) -> SphereSettings {
    SphereSettings { spectrum: Spectrum::PowerLaw { exponent }, max_degree, ..gaussian(15.0) }
}

/// The textbook recurrence, with each value's logarithm carried beside it against underflow.
fn direct_sum(harmonics: Harmonics<'_>, latitude_deg: f64, longitude_deg: f64) -> f64 {
    let (x, cos) = libm::sincos(latitude_deg.to_radians());
    let (mut sum, mut log_sectoral) = (0.0, -0.5 * libm::log(4.0 * PI));
    for order in 0..=harmonics.max_degree() {
        let m = order as f64;
        if order > 0 {
            log_sectoral +=
                libm::log(cos * ((2.0 * m + 1.0) / if order == 1 { 1.0 } else { 2.0 * m }).sqrt());
        }
        let (sin_m, cos_m) = libm::sincos(m * longitude_deg.to_radians());
        let factor = |l: f64| ((4.0 * l * l - 1.0) / (l * l - m * m)).sqrt();
        let (mut before, mut value, mut log, mut size) =
            (0.0, 1.0_f64, log_sectoral, libm::exp(log_sectoral));
        for degree in order..=harmonics.max_degree() {
            let ([a, b], l) = (harmonics.get(degree, order), degree as f64);
            sum += (a * cos_m + b * sin_m) * value * size;
            let pull = if degree > order { before / factor(l) } else { 0.0 };
            (before, value) = (value, factor(l + 1.0) * (x * value - pull));
            if value.abs() > 1e10 {
                (before, value, log) = (before * 1e-10, value * 1e-10, log + libm::log(1e10));
                size = libm::exp(log);
            }
        }
    }
    sum
}

fn unit(latitude_deg: f64, longitude_deg: f64) -> [f64; 3] {
    let ((z, r), (y, x)) =
        (libm::sincos(latitude_deg.to_radians()), libm::sincos(longitude_deg.to_radians()));
    [r * x, r * y, z]
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Evenly spread latitudes and longitudes.
fn spiral(count: usize) -> impl Iterator<Item = [f64; 2]> + Clone {
    (0..count).map(move |i| {
        [libm::asin((2 * i + 1) as f64 / count as f64 - 1.0).to_degrees(), i as f64 * 137.507_764]
    })
}

fn any_settings() -> impl Strategy<Value = SphereSettings> {
    let spectrum = prop_oneof![
        Just(Spectrum::Gaussian),
        (0.0..8.0).prop_map(|exponent| Spectrum::PowerLaw { exponent }),
        (0.0..4.0).prop_map(|smoothness| Spectrum::VonKarman { smoothness }),
    ];
    (1e-4..0.1, prop_oneof![3.0..30.0, 30.0..180.0], spectrum, 3..150_usize).prop_map(
        |(rms, length, spectrum, max_degree)| SphereSettings {
            rms,
            spectrum,
            max_degree,
            ..gaussian(length)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_limb_has_the_rms_and_no_low_harmonics(seed: u64, settings in any_settings()) {
        let sphere = Sphere::relief(seed, settings)?;
        let limb = sphere.limb_table(720)?;
        prop_assert_eq!(limb[0], limb[720]);
        prop_assert!((mean(limb[..720].iter().map(|h| h * h)).sqrt() / settings.rms - 1.0).abs() < 1e-12);
        for (order, phase) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (2.0, 0.0), (2.0, 1.0)] {
            let along = |i: usize| limb[i] * libm::cos(order * TAU * i as f64 / 720.0 + phase);
            prop_assert!(mean((0..720).map(along)).abs() < 1e-9 * settings.rms);
        }
        for found in [sphere.limb_delta(-323.0), sphere.limb_table(360)?[37], direct_sum(sphere.harmonics(), 0.0, 37.0)] {
            prop_assert!((found - limb[74]).abs() < 1e-9 * settings.rms);
        }
    }

    #[test]
    fn samples_follow_the_direct_sum(seed: u64, length in prop_oneof![3.0..30.0, 30.0..180.0]) {
        let sphere = Sphere::relief(seed, gaussian(length))?;
        for [latitude, longitude] in spiral(20).chain([[90.0, 0.0], [-89.9, 359.99], [0.0, 0.0]]) {
            let exact = direct_sum(sphere.harmonics(), latitude, longitude);
            let wrapped = sphere.sample(540.0 - latitude, longitude - 900.0);
            for found in [sphere.sample(latitude, longitude), wrapped, sphere.sample_toward(unit(latitude, longitude).map(|x| 7.0 * x))] {
                prop_assert!((f64::from(found) - exact).abs() < 1e-3, "{} {}", found, exact);
            }
        }
    }

    #[test]
    fn any_place_is_within_the_bounds_singly_and_in_bulk(
        settings in any_settings(), wild in prop::collection::vec(prop::array::uniform2(prop::num::f64::ANY), 40),
    ) {
        let (sphere, places) = (Sphere::albedo(1, settings)?, spiral(3000).chain(wild).collect::<Vec<_>>());
        let ([lowest, highest], mut values) = (sphere.bounds(), vec![0.0; places.len()]);
        sphere.samples_into(&places, &mut values)?;
        for ([latitude, longitude], value) in places.into_iter().zip(values) {
            let (single, toward) = (sphere.sample(latitude, longitude), sphere.sample_toward([latitude, longitude, 1.0]));
            prop_assert!(toward.is_nan() || (lowest..=highest).contains(&toward));
            if latitude.is_finite() && longitude.is_finite() {
                prop_assert!((lowest..=highest).contains(&value) && value == single);
            } else {
                prop_assert!(value.is_nan() && sphere.slope(latitude, longitude)[0].is_nan());
            }
        }
    }
}

#[test]
fn the_lowest_degrees_have_their_closed_forms() {
    let sphere = Sphere::albedo(4, SphereSettings { max_degree: 3, ..power_law(0.0, 3) }).unwrap();
    for [latitude, longitude] in spiral(50) {
        let ([x, y, z], get) = (unit(latitude, longitude), |l, m| sphere.harmonics().get(l, m));
        let terms = [
            (1, 0, 3.0_f64, [z, 0.0]),
            (1, 1, 3.0, [x, y]),
            (2, 0, 1.25, [3.0 * z * z - 1.0, 0.0]),
            (2, 1, 15.0, [x * z, y * z]),
            (2, 2, 3.75, [x * x - y * y, 2.0 * x * y]),
            (3, 0, 1.75, [z * (5.0 * z * z - 3.0), 0.0]),
            (3, 1, 2.625, [x, y].map(|part| part * (5.0 * z * z - 1.0))),
            (3, 2, 26.25, [z * (x * x - y * y), 2.0 * x * y * z]),
            (3, 3, 4.375, [x * (x * x - 3.0 * y * y), y * (3.0 * x * x - y * y)]),
        ];
        let term = |(l, m, norm, [cos, sin]): (usize, usize, f64, [f64; 2])| {
            (norm / (4.0 * PI)).sqrt() * (get(l, m)[0] * cos + get(l, m)[1] * sin)
        };
        assert!(
            (f64::from(sphere.sample(latitude, longitude)) - terms.map(term).iter().sum::<f64>())
                .abs()
                < 1e-5
        );
    }
}

#[test]
fn degree_2048_does_not_underflow() {
    let sphere = Sphere::relief(1, gaussian(0.2238)).unwrap();
    assert_eq!(sphere.harmonics().max_degree(), 2049);
    // Order 750 starts near 1e-326 at 68°, and still matters by the last degrees.
    let white = Sphere::relief(1, power_law(0.0, 2048)).unwrap();
    for latitude in [89.7, 68.4, 65.0, 31.0, -70.0] {
        let error = |sphere: &Sphere| {
            (f64::from(sphere.sample(latitude, 10.0))
                - direct_sum(sphere.harmonics(), latitude, 10.0))
            .abs()
        };
        assert!(error(&sphere) < 1e-3 && error(&white) < 0.02, "{latitude}");
    }
}

#[test]
fn slopes_match_differences_at_the_poles_too() {
    let sphere = Sphere::relief(2, gaussian(20.0)).unwrap();
    for [latitude, longitude] in spiral(100).chain([[90.0, 0.0], [-90.0, 40.0], [89.999, 200.0]]) {
        let direction = if latitude == 90.0 { [0.0, 0.0, 1.0] } else { unit(latitude, longitude) };
        for (axis, rise) in sphere.slope_toward(direction).into_iter().enumerate() {
            let moved = |by: f64| {
                f64::from(sphere.sample_toward(
                    [0, 1, 2].map(|i| direction[i] + if i == axis { by } else { 0.0 }),
                ))
            };
            assert!(((moved(2e-3) - moved(-2e-3)) / 4e-3 - rise).abs() < 0.03, "{latitude}");
        }
    }
    let [east, north] = sphere.slope(0.0, 0.0);
    assert_eq!(
        sphere.slope_toward([1.0, 0.0, 0.0])[1..].iter().map(|x| *x as f32).collect::<Vec<_>>(),
        [east as f32, north as f32]
    );
}

#[test]
fn the_correlation_is_one_over_e_at_its_length_and_the_poles_are_as_rough_as_the_equator() {
    let spheres: Vec<Sphere> =
        (0..40).map(|seed| Sphere::relief(seed, gaussian(3.0)).unwrap()).collect();
    let over = |places: &[[f64; 2]], measure: &dyn Fn(&Sphere, f64, f64) -> f64| {
        mean(
            spheres
                .iter()
                .flat_map(|sphere| places.iter().map(|&[lat, lon]| measure(sphere, lat, lon))),
        )
    };
    let product = |lag: f64| {
        move |s: &Sphere, lat: f64, lon: f64| {
            f64::from(s.sample(lat, lon) * s.sample(lat + lag, lon))
        }
    };
    let everywhere: Vec<_> = spiral(20_000).collect();
    let correlation = over(&everywhere, &product(3.0)) / over(&everywhere, &product(0.0));
    assert!((correlation - libm::exp(-1.0)).abs() < 0.01, "{correlation}");

    let band = |range: std::ops::Range<f64>| {
        everywhere.iter().copied().filter(|p| range.contains(&p[0].abs())).collect::<Vec<_>>()
    };
    let (poles, equator) = (band(78.0..90.0), band(0.0..4.0));
    for part in [0, 1] {
        let steepness = |s: &Sphere, lat, lon| s.slope(lat, lon)[part].abs();
        assert!((over(&poles, &steepness) / over(&equator, &steepness) - 1.0).abs() < 0.04);
    }
    assert!((over(&poles, &product(0.0)) / over(&equator, &product(0.0)) - 1.0).abs() < 0.08);
}

#[test]
fn the_surface_has_the_rms_and_each_degree_its_share() {
    let von_karman = SphereSettings {
        spectrum: Spectrum::VonKarman { smoothness: 0.5 },
        max_degree: 60,
        ..gaussian(10.0)
    };
    let a = 10_f64.to_radians();
    let laws: [(_, &dyn Fn(f64) -> f64); 3] = [
        (gaussian(10.0), &|k2| libm::exp(-k2 * a * a / 4.0)),
        (power_law(3.0, 60), &|k2| libm::pow(k2, -1.5)),
        (von_karman, &|k2| libm::pow(1.0 + k2 * a * a, -1.5)),
    ];
    for (settings, law) in laws {
        let whole = |seed| {
            Sphere::relief(
                seed,
                SphereSettings { normalization: Normalization::Surface, ..settings },
            )
            .unwrap()
        };
        let spheres: Vec<Sphere> = (0..200).map(whole).collect();
        let variance = mean(
            spiral(40_000).map(|[lat, lon]| f64::from(spheres[0].sample(lat, lon))).map(|h| h * h),
        );
        assert!((variance - 1.0).abs() < 1e-3);
        let power = |l: usize| {
            let of = |s: &Sphere| {
                (0..=l).flat_map(|m| s.harmonics().get(l, m)).map(|x| x * x).sum::<f64>()
            };
            mean(spheres.iter().map(of)) / (2 * l + 1) as f64 / law((l * (l + 1)) as f64)
        };
        assert!(
            [8, 15, 40].iter().all(|&l| (power(l) / power(25) - 1.0).abs() < 0.08)
                && power(2) == 0.0
        );
    }
}

#[test]
fn one_seed_is_one_terrain_and_its_albedo_is_another() {
    let correlation = |a: Sphere, b: Sphere| {
        let dot = |a: &Sphere, b: &Sphere| {
            mean(spiral(9000).map(|[lat, lon]| f64::from(a.sample(lat, lon) * b.sample(lat, lon))))
        };
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
    };
    let relief = |settings| Sphere::relief(9, settings).unwrap();
    assert!(correlation(relief(power_law(3.0, 100)), relief(power_law(3.0, 400))) > 0.98);
    assert!(correlation(relief(gaussian(5.0)), relief(gaussian(5.2))) > 0.995);
    assert!(
        correlation(relief(gaussian(5.0)), Sphere::albedo(9, gaussian(5.0)).unwrap()).abs() < 0.08
    );
}

#[test]
fn maps_rescaling_and_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            Sphere::relief(3, gaussian(2.0)).unwrap().equirectangular((45, 100)).unwrap()
        })
    };
    let flat = Sphere::relief(3, SphereSettings { rms: 0.0, ..gaussian(2.0) }).unwrap();
    assert!(on(1) == on(5) && flat.sample(1.0, 2.0) == 0.0 && flat.bounds() == [0.0; 2]);
    assert_eq!(on(1)[[2, 7]], flat.with_rms(1.0).unwrap().sample(80.0, 27.0));
    assert!(flat.equirectangular((1 << 40, 2)).is_err() && flat.with_rms(-1.0).is_err());
}

#[test]
fn impossible_settings_are_refused_with_their_range() {
    let with_rms = |rms| SphereSettings { rms, ..gaussian(15.0) };
    for settings in [
        with_rms(-1.0),
        with_rms(f64::NAN),
        gaussian(0.0001),
        gaussian(300.0),
        power_law(3.0, 4097),
        power_law(f64::NAN, 9),
    ] {
        let error = Sphere::relief(0, settings).unwrap_err();
        assert!(
            matches!(error, Error::OutOfRange { .. }) && error.to_string().contains("must be from")
        );
    }
}
