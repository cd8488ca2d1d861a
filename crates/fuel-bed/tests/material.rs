//! What an engine relies on in the maps.
#![cfg(test)]

use fuel_bed::ndarray::{self, Array1, Array2, Axis};
use fuel_bed::{Bed, Error, Material, Moment, Settings};

fn draw(seed: u32, moment: Moment, shape: (usize, usize)) -> Material {
    Bed::new(seed, Settings::default()).unwrap().material(moment, shape).unwrap()
}

fn channels(material: &Material) -> Vec<Array2<f32>> {
    let Material { emissive, albedo, height, normal, roughness, .. } = material;
    let parts = [(emissive, 0), (albedo, 0), (normal, 0), (normal, 1)];
    let parts = parts.map(|(map, part)| map.mapv(|triple| triple[part]));
    parts.into_iter().chain([height.clone(), roughness.clone()]).collect()
}

fn light(material: &Material) -> f32 {
    material.emissive.iter().map(|color| color[0]).sum::<f32>() / material.emissive.len() as f32
}

fn light_over_time(maps: &Material) -> f32 {
    (0..400).map(|step| maps.glow.mean_light(1.37 * f64::from(step)).unwrap()[0]).sum::<f32>()
        / 400.0
}

/// The mean step across the seam, over that between the neighbouring lines on each side of it.
fn seam(map: &Array2<f32>, axis: Axis) -> f32 {
    let last = map.len_of(axis) - 1;
    let step = |a, b| {
        (&map.index_axis(axis, a) - &map.index_axis(axis, b)).fold(0.0, |sum, x| sum + x.abs())
    };
    2.0 * step(last, 0) / (step(0, 1) + step(last - 1, last))
}

#[test]
fn a_tiling_bed_has_no_seam_in_any_map() {
    let seams = |tiling, seed| {
        let bed = Bed::new(seed, Settings { tiling, ..Settings::default() }).unwrap();
        let mut maps = channels(&bed.material(Moment::default(), (1230, 1301)).unwrap());
        // A few bright steps would outweigh all the rest of the light.
        maps[0].mapv_inplace(libm::log1pf);
        maps.push(bed.bake((1230, 1301)).unwrap());
        maps.into_iter()
            .flat_map(|map| [seam(&map, Axis(0)), seam(&map, Axis(1))])
            .collect::<Vec<_>>()
    };
    for seed in 0..3 {
        let (tiling, open) = (seams(true, seed), seams(false, seed));
        // The field's steps are few and large, so their count in one line varies more.
        assert!(
            tiling[..12].iter().all(|&seam| seam < 1.25) && tiling[12].max(tiling[13]) < 2.5,
            "{tiling:?}"
        );
        assert!(open.iter().all(|&seam| seam > 2.0), "{open:?}");
    }
}

#[test]
fn every_map_is_in_range_at_any_shape_and_setting() {
    let crowded =
        Settings { coarse_cells: 1.0, radius: [1.5; 2], fracture: 2.0, ..Settings::default() };
    let bare = Settings { sparseness: 1.0, tiling: true, ..Settings::default() };
    for (settings, shape) in
        [(Settings::default(), (300, 200)), (crowded, (1, 1)), (bare, (2, 33)), (bare, (0, 5))]
    {
        let bed = Bed::new(5, settings).unwrap();
        let maps = bed.material(Moment { time: -1e12, ..Moment::default() }, shape).unwrap();
        let within = |high: f32| move |value: &f32| (0.0..=high).contains(value);
        assert!(maps.emissive.iter().flatten().all(within(2500.0)));
        assert!(maps.albedo.iter().flatten().chain(&maps.roughness).all(within(1.0)));
        assert!(maps.height.iter().all(within(bed.greatest_height())));
        assert!(
            maps.normal
                .iter()
                .all(|[x, y, z]| *z > 0.0 && (x * x + y * y + z * z - 1.0).abs() < 1e-5)
        );
    }
}

#[test]
fn green_is_up_in_the_normals() {
    let Material { height, normal, .. } = draw(1, Moment::default(), (64, 128));
    let [x, y, z] = normal[[30, 40]];
    let rise_right = (height[[30, 41]] - height[[30, 39]]) * 128.0 / 2.0;
    let rise_up = (height[[29, 40]] - height[[31, 40]]) * 64.0 / 2.0;
    assert!((x / z + rise_right).abs() < 1e-4 && (y / z + rise_up).abs() < 1e-4);
}

#[test]
fn one_seed_is_one_bed_at_every_size() {
    let (small, large) =
        (draw(2, Moment::default(), (100, 100)), draw(2, Moment::default(), (1100, 1100)));
    let blocks = large.height.exact_chunks((11, 11)).into_iter();
    let errors: Array1<f32> =
        blocks.zip(&small.height).map(|(block, height)| block.sum() / 121.0 - height).collect();
    // Three samples across a texel place a lump's outline to a sixth of it.
    let spread = small.height.std(0.0);
    assert!(errors.std(0.0) < 0.03 * spread && errors.iter().all(|e| e.abs() < 0.35 * spread));
    assert!((light_over_time(&small) / light_over_time(&large) - 1.0).abs() < 0.01);
}

#[test]
fn over_time_a_small_map_gives_the_light_of_a_large_one() {
    for (seed, burn) in [(7, 0.0), (8, 0.3), (9, 0.7)] {
        let moment = Moment { burn, ..Moment::default() };
        let large = light_over_time(&draw(seed, moment, (1000, 1000)));
        for shape in [(8, 8), (16, 16), (16, 50), (33, 33), (64, 64), (150, 150)] {
            let ratio = light_over_time(&draw(seed, moment, shape)) / large;
            assert!((ratio - 1.0).abs() < 0.04, "{ratio} at {shape:?} and a burn of {burn}");
        }
        // A step of a texel's one byte of heat is up to 8% of its light.
        for shape in [(1, 1), (2, 2), (3, 5), (4, 4), (7, 7), (1, 50)] {
            let ratio = light_over_time(&draw(seed, moment, shape)) / large;
            assert!((ratio - 1.0).abs() < 0.07, "{ratio} at {shape:?} and a burn of {burn}");
        }
    }
}

#[test]
fn the_bed_burns_down_to_dark_ash() {
    let stages = [0.0, 0.3, 0.6, 0.9, 1.0]
        .map(|burn| draw(3, Moment { burn, ..Moment::default() }, (40, 40)));
    assert!(stages.is_sorted_by(|a, b| light(a) > light(b) && channels(a)[1].sum() < channels(b)[1].sum()));
    assert_eq!(light(&stages[4]), 0.0);
}

#[test]
fn most_lumps_are_dark_but_some_glow_through_and_gaps_glow_or_are_choked() {
    for seed in 0..5 {
        let maps = draw(seed, Moment::default(), (200, 200));
        let mut texels: Vec<(f32, f32)> =
            maps.height.iter().zip(&maps.emissive).map(|(h, e)| (*h, e[0])).collect();
        texels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let quantile = |part: &[(f32, f32)], share: f32| {
            let mut lights: Vec<f32> = part.iter().map(|texel| texel.1).collect();
            lights.sort_by(f32::total_cmp);
            lights[(share * lights.len() as f32) as usize]
        };
        let (gaps, tops) = (&texels[..8000], &texels[32_000..]);
        assert!(quantile(gaps, 0.75) > 10.0 * quantile(tops, 0.5), "{seed}");
        assert!(quantile(tops, 0.98) > 50.0, "{seed}");
        let dead_gaps = texels[..8000].iter().filter(|texel| texel.1 < 5.0).count();
        assert!((400..6000).contains(&dead_gaps), "{seed}: {dead_gaps}");
    }
}

#[test]
fn lumps_slump_into_powder() {
    for seed in 0..4 {
        let spread =
            |burn| draw(seed, Moment { burn, ..Moment::default() }, (170, 170)).height.std(0.0);
        let spreads = [0.0, 0.3, 0.6, 0.8, 1.0].map(spread);
        assert!(spreads.is_sorted_by(|a, b| a > b) && spreads[4] < 0.5 * spreads[1], "{spreads:?}");
    }
}

#[test]
fn a_round_bed_is_clear_outside_a_ragged_edge_of_cold_ash() {
    for (seed, coarse_cells) in [(0, 5.6), (1, 1.0), (2, 20.0)] {
        let settings = Settings { round: true, coarse_cells, ..Settings::default() };
        let maps =
            Bed::new(seed, settings).unwrap().material(Moment::default(), (300, 300)).unwrap();
        let ring = |radii: std::ops::Range<f32>| {
            let radius =
                |(row, column)| libm::hypotf(row as f32 - 149.5, column as f32 - 149.5) / 150.0;
            ndarray::indices((300, 300)).into_iter().filter(move |&at| radii.contains(&radius(at)))
        };
        assert!(ring(0.0..0.6).all(|at| maps.alpha[at] == 1.0));
        assert!(ring(1.005..2.0).all(|at| maps.alpha[at] == 0.0 && maps.emissive[at] == [0.0; 3]));
        let edge: Vec<f32> = ring(0.87..0.89).map(|at| maps.alpha[at]).collect();
        assert!(edge.iter().any(|&alpha| alpha < 0.2) && edge.iter().any(|&alpha| alpha > 0.8));
        let mean = |radii, of: &dyn Fn((usize, usize)) -> f32| {
            let values: Vec<f32> = ring(radii).map(of).collect();
            values.iter().sum::<f32>() / values.len() as f32
        };
        let (red, grey) = (|at| maps.emissive[at][0], |at| maps.albedo[at][0]);
        assert!(mean(0.75..0.85, &red) < 0.05 * mean(0.0..0.5, &red));
        assert!(mean(0.75..0.85, &grey) > 1.5 * mean(0.0..0.5, &grey));
    }
    assert!(draw(0, Moment::default(), (50, 50)).alpha.iter().all(|&alpha| alpha == 1.0));
    let both = Settings { round: true, tiling: true, ..Settings::default() };
    assert_eq!(Bed::new(0, both).unwrap_err(), Error::RoundAndTiling);
}

#[test]
fn one_map_alone_is_that_of_the_whole_material() {
    let bed = Bed::new(5, Settings { round: true, ..Settings::default() }).unwrap();
    let moment = Moment { time: 2.5, ..Moment::default() };
    for shape in [(0, 3), (1, 1), (40, 70), (200, 600)] {
        let whole = bed.material(moment, shape).unwrap();
        assert_eq!(bed.map(moment, shape, |tile| Ok(tile.emissive)).unwrap(), whole.emissive);
        assert_eq!(bed.map(moment, shape, |tile| Ok(tile.normal)).unwrap(), whole.normal);
    }
    let misshapen = bed.map(moment, (4, 4), |_| Ok(Array2::<f32>::zeros((1, 4))));
    assert!(matches!(misshapen, Err(Error::ShapeMismatch { .. })));
}

#[test]
fn packed_maps_are_the_maps_to_the_nearest_step() {
    let bed = Bed::new(1, Settings { round: true, ..Settings::default() }).unwrap();
    let mut maps = bed.material(Moment::default(), (170, 180)).unwrap();
    maps.emissive[[0, 0]] = [1e9, 3e-7, 65_504.0];
    let packed = maps.packed().unwrap();
    let is_near = |byte: u8, share: f32, room: f32| (f32::from(byte) - 255.0 * share).abs() < room;
    for (at, &[red, _, _, alpha]) in packed.base_color.indexed_iter() {
        let srgb = 1.055 * libm::powf(maps.albedo[at][0], 1.0 / 2.4) - 0.055;
        assert!(is_near(red, srgb, 0.6) && is_near(alpha, maps.alpha[at], 0.501));
        assert!(is_near(packed.normal[at][1], 0.5 + 0.5 * maps.normal[at][1], 0.501));
        let [occlusion, roughness, metallic, _] = packed.occlusion_roughness_metallic[at];
        assert!(is_near(occlusion, maps.occlusion[at], 0.501) && metallic == 0);
        assert!(is_near(roughness, maps.roughness[at], 0.501));
        let [red, green, blue] = maps.emissive[at];
        for (bits, light) in packed.emissive[at].into_iter().zip([red, green, blue, 1.0]) {
            let nearest = half::f16::from_f32(light.min(65_504.0));
            let error = |half: half::f16| (half.to_f32() - light.min(65_504.0)).abs();
            assert!(error(half::f16::from_bits(bits)) <= error(nearest) + 1e-11, "{light}");
        }
    }
}

#[test]
fn the_thread_count_does_not_matter() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| draw(6, Moment::default(), (90, 70)))
    };
    assert!(on(1) == on(5));
}

#[test]
fn bad_moments_and_maps_are_typed_errors() {
    let (bed, now) = (Bed::new(0, Settings::default()).unwrap(), Moment::default());
    for moment in [
        Moment { burn: 1.1, ..now },
        Moment { time: f64::NAN, ..now },
        Moment { loop_seconds: Some(0.0), ..now },
    ] {
        assert!(matches!(bed.material(moment, (4, 4)), Err(Error::OutOfRange { .. })));
    }
    assert!(bed.material(now, (1 << 30, 1 << 30)).is_err());
    let mut uneven = Material::zeros((4, 4)).unwrap();
    uneven.height = Array2::zeros((3, 4));
    assert!(matches!(bed.material_into(now, &mut uneven), Err(Error::ShapeMismatch { .. })));
}
