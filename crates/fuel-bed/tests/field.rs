//! The char field and its colours.
#![cfg(test)]

mod plain;

use fuel_bed::ndarray::{Array2, ShapeBuilder};
use fuel_bed::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn settings() -> impl Strategy<Value = Settings> {
    let ranges =
        (1.0..12.0_f32, 1.0..20.0_f32, 0.0..2.0_f32, 0.05..1.0_f32, 0.0..2.0_f32, any::<bool>());
    let varied = ranges.prop_map(|(coarse_cells, fine_cells, jitter, least, fracture, tiling)| {
        let radius = [least, 1.5 * least];
        Settings {
            coarse_cells,
            fine_cells,
            jitter,
            radius,
            fracture,
            tiling,
            ..Settings::default()
        }
    });
    prop_oneof![Just(Settings::default()), varied]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_field_is_the_plain_one(seed: u32, u in -1.0..2.0_f32) {
        for v in (0..100).map(|step| step as f32 / 99.0) {
            prop_assert!((char_field(u, v, seed) - plain::field(u, v, seed, 4)).abs() < 1e-5);
        }
    }

    #[test]
    fn the_bake_has_the_bits_of_the_point_function(
        seed: u32, settings in settings(), (rows, columns) in prop_oneof![(0..70_usize, 0..70_usize), (1..4_usize, 900..1100_usize)],
    ) {
        let bed = Bed::new(seed, settings)?;
        let centre = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        let points = Array2::from_shape_fn((rows, columns), |(r, c)| bed.field(centre(c, columns), centre(r, rows)));
        let mut by_column = Array2::ones((rows, columns).f());
        bed.bake_into(by_column.view_mut())?;
        prop_assert!(bed.bake((rows, columns))? == points && by_column == points);
    }

    #[test]
    fn any_coordinates_give_a_value_in_range(settings in settings(), u in prop::num::f32::ANY, v in -1001.0..1001.0_f32) {
        let bed = Bed::new(1, settings)?;
        prop_assert!((0.0..=1.0).contains(&bed.field(u, v)) && (0.0..=1.0).contains(&bed.field(v, v)));
        prop_assert_eq!([f32::NAN, f32::INFINITY, 3e10].map(|far| bed.field(v, far)), [0.0; 3]);
    }
}

#[test]
fn a_thousand_seeds_keep_the_stated_mean_and_some_ash() {
    let (mut total, mut unusual) = (0.0, Vec::new());
    for seed in 0..1000 {
        let field = Bed::new(seed, Settings::default()).unwrap().bake((96, 96)).unwrap();
        let (mean, ash) = (field.sum() / 9216.0, field.iter().filter(|&&x| x == 0.0).count());
        assert!(FIELD_MEAN.contains(&mean), "{seed}: {mean}");
        total += mean;
        if !(0.11..=0.35).contains(&(ash as f32 / 9216.0)) {
            unusual.push((seed, ash));
        }
    }
    // The field's formulas, in NumPy and double precision, count the same texels for these seeds.
    assert_eq!(unusual, [(51, 1002), (837, 933), (895, 847)]);
    assert!((total / 1000.0 - 0.42).abs() < 0.005);
}

/// The share of the ash that lies in its largest connected piece.
fn largest_gap(field: &Array2<f32>) -> f32 {
    let mut unseen = field.mapv(|value| value == 0.0);
    let mut sizes = Vec::new();
    for (start, _) in field.indexed_iter() {
        let (mut frontier, mut size) = (vec![start], 0);
        while let Some((r, c)) = frontier.pop() {
            if unseen.get_mut((r, c)).is_some_and(std::mem::take) {
                size += 1;
                frontier.extend([
                    (r + 1, c),
                    (r, c + 1),
                    (r.wrapping_sub(1), c),
                    (r, c.wrapping_sub(1)),
                ]);
            }
        }
        sizes.push(size);
    }
    *sizes.iter().max().unwrap() as f32 / sizes.iter().sum::<u32>() as f32
}

#[test]
fn coals_have_separate_gaps_where_a_honeycomb_of_the_same_mean_has_a_net() {
    for seed in 0..20 {
        let coals = Bed::new(seed, Settings::default()).unwrap().bake((200, 200)).unwrap();
        let cells = Array2::from_shape_fn((200, 200), |(r, c)| {
            let mut distances: Vec<f32> = (0..40)
                .map(|site| [0, 1].map(|axis| 200.0 * noise_hash::lattice(site, axis, seed)))
                .map(|[x, y]| libm::hypotf(x - c as f32, y - r as f32))
                .collect();
            distances.sort_by(f32::total_cmp);
            f32::from(distances[1] - distances[0] > 3.0)
        });
        let honeycomb = &cells * (coals.sum() / cells.sum());
        assert!(largest_gap(&coals) < 0.7 && largest_gap(&honeycomb) > 0.8, "{seed}");
    }
}

#[test]
fn the_ramp_hits_its_stops_and_brightens_all_the_way() {
    let [char, ember, fuel] = Temperatures::default().colors();
    assert_eq!(
        [-3.0, 0.0, EMBER_AT, f32::NAN, 1.0, 3.0].map(coal_radiance),
        [char, char, ember, ember, fuel, fuel]
    );
    assert_eq!(char[1..], [0.5, 0.45]);
    let reds: Vec<f32> = (0..=100).map(|step| coal_radiance(step as f32 / 100.0)[0]).collect();
    assert!(reds.is_sorted());
}

#[test]
fn the_blackbody_meets_illuminant_a_and_keeps_its_luminance() {
    let at = |kelvin| blackbody(Kelvin::new(kelvin).unwrap());
    let [x, y] = at(2856.0).chromaticity;
    assert!((x - 0.44754).abs() < 2e-5 && (y - 0.40743).abs() < 2e-5);
    for Blackbody { luminance, color: [r, g, b], .. } in
        [0.0, 300.0, 800.0, 1300.0, 6500.0, 1e6].map(at)
    {
        assert!(r.min(g).min(b) >= 0.0);
        assert!((0.2126 * r + 0.7152 * g + 0.0722 * b - luminance).abs() <= 1e-3 * luminance);
    }
    assert!(Kelvin::new(-1.0).is_err() && Kelvin::new(f32::NAN).is_err());
}

#[test]
fn bad_settings_are_typed_errors() {
    let usual = Settings::default();
    let upside_down = Temperatures { fuel: Kelvin::new(900.0).unwrap(), ..usual.temperatures };
    for settings in [
        Settings { coarse_cells: 0.0, ..usual },
        Settings { fine_cells: 1e9, ..usual },
        Settings { jitter: f32::NAN, ..usual },
        Settings { radius: [0.6, 0.3], ..usual },
        Settings { temperatures: upside_down, ..usual },
    ] {
        assert!(matches!(Bed::new(0, settings), Err(Error::OutOfRange { .. })), "{settings:?}");
    }
    assert!(Bed::new(0, usual).unwrap().bake((usize::MAX, 2)).is_err());
}
