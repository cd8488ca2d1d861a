//! The statistics of fields on the plane.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spectral_relief::ndarray::{Array2, ShapeBuilder};
use spectral_relief::{Error, PlaneSettings, Spectrum, plane, plane_into};

fn gaussian(correlation_cells: f64) -> PlaneSettings {
    PlaneSettings { correlation_cells, ..PlaneSettings::default() }
}

/// The mean product of the cells that lie this far apart, round the edges.
fn correlation(field: &Array2<f64>, down: usize, across: usize) -> f64 {
    let (rows, columns) = field.dim();
    let products = field
        .indexed_iter()
        .map(|((r, c), h)| h * field[[(r + down) % rows, (c + across) % columns]]);
    products.sum::<f64>() / field.len() as f64
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_shape_has_mean_zero_and_the_rms_in_either_type_and_layout(
        seed: u64, shape in (1..90_usize, 8..90_usize), rms in 0.0..1e4, exponent in 0.0..8.0, tiling: bool, is_gaussian: bool,
    ) {
        let spectrum = if is_gaussian { Spectrum::Gaussian } else { Spectrum::PowerLaw { exponent } };
        let settings = PlaneSettings { rms, spectrum, tiling, ..gaussian(4.0) };
        let field = plane::<f64>(seed, settings, shape)?;
        prop_assert!(field.mean().unwrap().abs() <= 1e-12 * rms && (field.std(0.0) - rms).abs() <= 1e-12 * rms);
        let mut narrow = Array2::<f32>::ones(shape.f());
        plane_into(seed, settings, narrow.view_mut())?;
        prop_assert!((narrow.mapv(f64::from) - field).iter().all(|error| error.abs() <= 1e-4 * rms));
    }
}

#[test]
fn an_oblong_plane_is_isotropic_with_the_correlation_asked_for() {
    let fields = [0, 1, 2, 3].map(|seed| plane(seed, gaussian(5.0), (606, 1000)).unwrap());
    for (down, across, lengths) in
        [(0, 5, 1.0), (5, 0, 1.0), (3, 4, 1.0), (602, 3, 1.0), (0, 10, 2.0_f64)]
    {
        let found = fields.iter().map(|field| correlation(field, down, across)).sum::<f64>() / 4.0;
        assert!((found - libm::exp(-lengths * lengths)).abs() < 0.01, "{down}, {across}: {found}");
    }
}

#[test]
fn a_plane_tiles_unless_asked_not_to() {
    let seams = |tiling| {
        let field =
            plane::<f64>(1, PlaneSettings { tiling, ..gaussian(8.0) }, (606, 1000)).unwrap();
        let (down, across) =
            (&field.row(605) - &field.row(0), &field.column(999) - &field.column(0));
        // Neighbours differ by √2 / a.
        [down, across].map(|steps| steps.std(0.0) / (2_f64.sqrt() / 8.0))
    };
    assert!(
        seams(true).iter().all(|&seam| seam < 1.3) && seams(false).iter().all(|&seam| seam > 5.0)
    );
}

#[test]
fn one_seed_is_one_terrain_at_every_size_and_thread_count() {
    let on = |threads, scale: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            plane::<f64>(2, gaussian(6.0 * scale as f64), (50 * scale, 80 * scale)).unwrap()
        })
    };
    let (small, large) = (on(1, 1), on(1, 3));
    assert!(
        small.indexed_iter().all(|((r, c), h)| (h - large[[3 * r + 1, 3 * c + 1]]).abs() < 1e-4)
    );
    assert_eq!(large, on(5, 3));
}

#[test]
fn waves_outside_the_band_are_left_out() {
    let spectrum = Spectrum::PowerLaw { exponent: 3.0 };
    let band = PlaneSettings {
        spectrum,
        longest_wavelength_cells: Some(16.0),
        shortest_wavelength_cells: 8.0,
        ..gaussian(9.0)
    };
    let field = plane::<f64>(3, band, (64, 64)).unwrap();
    let amplitude = |waves: f64| {
        let along = |((_, c), h): ((usize, usize), &f64)| {
            h * libm::sin(std::f64::consts::TAU * waves * c as f64 / 64.0 + 1.0)
        };
        field.indexed_iter().map(along).sum::<f64>().abs()
    };
    assert_eq!(
        [3.0, 4.0, 7.0, 9.0].map(|waves| amplitude(waves) > 1e-6),
        [false, true, true, false]
    );
}

#[test]
fn what_cannot_be_made_is_an_error_and_never_zeros() {
    assert_eq!(plane::<f32>(0, gaussian(500.0), (64, 64)), Err(Error::NoModes { shape: (64, 64) }));
    for (settings, shape) in [
        (gaussian(0.5), (9, 9)),
        (gaussian(f64::NAN), (9, 9)),
        (gaussian(2.0), (0, 9)),
        (gaussian(2.0), (1 << 31, 1 << 31)),
    ] {
        assert!(matches!(plane::<f32>(0, settings, shape), Err(Error::OutOfRange { .. })));
    }
}

#[test]
fn a_grain_has_its_two_lengths_along_its_turned_axes() {
    // At this angle, (4, 3) cells lie along the first axis and (−3, 4) along the second.
    for (angle_deg, steps) in [(0.0, [[5, 0], [0, 5]]), (36.869_9, [[4, 3], [-3, 4]])] {
        let settings = PlaneSettings {
            correlation_cells: 15.0,
            y_correlation_cells: Some(5.0),
            grain_angle_deg: angle_deg,
            ..PlaneSettings::default()
        };
        let field = plane::<f64>(1, settings, (1500, 1500)).unwrap();
        let correlation = |[across, down]: [i32; 2]| {
            let moved = |index: usize, by: i32| (index as i32 + by).rem_euclid(1500) as usize;
            let products = field
                .indexed_iter()
                .map(|((row, column), h)| h * field[[moved(row, down), moved(column, across)]]);
            products.sum::<f64>() / field.len() as f64
        };
        let at_one_length = [steps[0].map(|step| 3 * step), steps[1]].map(correlation);
        assert!(
            at_one_length.iter().all(|found| (found - libm::exp(-1.0)).abs() < 0.015),
            "{at_one_length:?}"
        );
    }
    let needle = PlaneSettings {
        correlation_cells: 900.0,
        y_correlation_cells: Some(1.5),
        grain_angle_deg: 10.0,
        ..PlaneSettings::default()
    };
    assert!(plane::<f32>(1, needle, (4, 4)).is_err());
}

#[test]
fn height_differences_grow_by_the_hurst_exponent() {
    let settings =
        PlaneSettings { spectrum: Spectrum::with_hurst_exponent(0.6), ..PlaneSettings::default() };
    let field = plane::<f64>(1, settings, (2048, 2048)).unwrap();
    let spread = |lag: usize| {
        let pairs = field
            .rows()
            .into_iter()
            .flat_map(|row| (0..2048).map(move |at| row[at] - row[(at + lag) % 2048]));
        pairs.map(|step| step * step).sum::<f64>().sqrt()
    };
    assert!((libm::log2(spread(32) / spread(8)) / 2.0 - 0.6).abs() < 0.04);
}
