//! Whole pictures, against the ramp and the tint applied cell by cell.
#![cfg(test)]

use horn_hillshade::ndarray::{Array2, s};
use horn_hillshade::{Ramp, Shading, Stop, Tint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn exact_level(linear: f32) -> f32 {
    let x = linear.min(1.0);
    255.0 * if x <= 0.003_130_8 { 12.92 * x } else { 1.055 * libm::powf(x, 1.0 / 2.4) - 0.055 }
}

fn painted(
    tint: Tint,
    ramp: &Ramp,
    heights: &Array2<f64>,
    shades: &Array2<f32>,
) -> Array2<[u8; 4]> {
    let mut out = Array2::default(heights.dim());
    tint.paint_into(ramp, heights.view(), shades.view(), out.view_mut()).unwrap();
    out
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_byte_is_near_the_exact_one_even_beside_steps(
        stops in prop::collection::vec((-20..20, any::<[u8; 4]>()), 1..30),
        unit in prop::sample::select(vec![1e-9, 0.37, 400.0, 1e305]),
        datum in prop::sample::select(vec![0.0, 1_737_400.0]),
    ) {
        let stops: Vec<Stop> = stops.into_iter().map(|(step, [r, g, b, a])| {
            Stop { opacity: f32::from(a) / 255.0, ..Stop::from_srgb(datum + unit * f64::from(step), [r, g, b]) }
        }).collect();
        let ramp = Ramp::new(stops.clone()).unwrap();
        let heights = Array2::from_shape_fn((4, 3001), |(row, column)| {
            let stop = stops[column % stops.len()].height;
            [datum + unit * (column as f64 / 60.0 - 25.0), stop.next_down(), stop, stop.next_up()][row]
        });
        let shades = Array2::from_shape_fn(heights.dim(), |(_, column)| (column * 37 % 101) as f32 / 100.0);
        let tint = Tint::new(Shading::default(), 1.0).unwrap();
        for (cell, pixel) in painted(tint, &ramp, &heights, &shades).indexed_iter() {
            let [r, g, b] = tint.apply(ramp.color(heights[cell]), shades[cell]).map(exact_level);
            for (byte, exact) in pixel.iter().zip([r, g, b, 255.0 * ramp.opacity(heights[cell])]) {
                prop_assert!((f32::from(*byte) - exact).abs() < 0.8, "{byte} for {exact} at {cell:?}");
            }
        }
    }
}

#[test]
fn flat_ground_has_exactly_the_bytes_of_its_stop() {
    let color = |level: usize| [level as u8, 255 - level as u8, (level * 7) as u8];
    let ramp =
        Ramp::new((0..256).map(|level| Stop::from_srgb(level as f64, color(level)))).unwrap();
    let heights = Array2::from_shape_fn((1, 256), |(_, level)| level as f64);
    let flat = Array2::from_elem((1, 256), Shading::default().neutral());
    let picture = painted(Tint::new(Shading::default(), 0.9).unwrap(), &ramp, &heights, &flat);
    for (level, pixel) in picture.iter().enumerate() {
        assert_eq!((&pixel[..3], pixel[3]), (&color(level)[..], 255));
    }
}

#[test]
fn missing_cells_are_clear_in_any_layout() {
    let ramp = Ramp::atlas(-5.0, 0.0, 9.0).unwrap();
    let tint = Tint::new(Shading::default(), 0.9).unwrap();
    let mut heights = Array2::from_shape_fn((3, 4), |(row, column)| (row * column) as f64);
    let mut shades = Array2::from_elem((3, 4), 0.5);
    heights[[0, 1]] = f64::NAN;
    heights[[0, 2]] = f64::INFINITY;
    shades[[0, 3]] = f32::NAN;
    let picture = painted(tint, &ramp, &heights, &shades);
    assert!(picture.slice(s![0, 1..]).iter().all(|pixel| *pixel == [0; 4]));
    assert_eq!(picture.iter().filter(|pixel| pixel[3] == 255).count(), 9);

    let mut turned = Array2::default((3, 4));
    tint.paint_into(&ramp, heights.t(), shades.t(), turned.view_mut().reversed_axes()).unwrap();
    assert_eq!(turned, picture);
}

#[test]
fn a_ramp_between_heights_that_are_not_finite_is_refused() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(Ramp::atlas(bad, 0.0, 900.0).is_err());
        assert!(Ramp::atlas(-200.0, bad, 900.0).is_err());
        assert!(Ramp::atlas(-200.0, 0.0, bad).is_err());
        for ramp in [Ramp::grey, Ramp::lunar] {
            assert!(ramp(bad, 900.0).is_err());
            assert!(ramp(0.0, bad).is_err());
        }
    }
}
