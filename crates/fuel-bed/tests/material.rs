//! What an engine relies on in the maps.
#![cfg(test)]

use fuel_bed::ndarray::{Array2, Axis};
use fuel_bed::{Bed, Error, Material, Moment, Settings};

fn draw(seed: u32, moment: Moment, shape: (usize, usize)) -> Material {
    Bed::new(seed, Settings::default()).unwrap().material(moment, shape).unwrap()
}

fn channels(material: &Material) -> Vec<Array2<f32>> {
    let Material { emissive, albedo, height, normal, roughness } = material;
    let parts = [(emissive, 0), (albedo, 0), (normal, 0), (normal, 1)];
    let parts = parts.map(|(map, part)| map.mapv(|triple| triple[part]));
    parts.into_iter().chain([height.clone(), roughness.clone()]).collect()
}

fn light(material: &Material) -> f32 {
    material.emissive.iter().map(|color| color[0]).sum::<f32>() / material.emissive.len() as f32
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
        let mut maps = channels(&bed.material(Moment::default(), (830, 901)).unwrap());
        maps.push(bed.bake((830, 901)).unwrap());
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
    assert!(
        blocks
            .zip(&small.height)
            .all(|(block, height)| (block.sum() / 121.0 - height).abs() < 2e-3)
    );
    assert!((light(&small) / light(&large) - 1.0).abs() < 0.01);
}

#[test]
fn the_bed_burns_down_to_dark_ash() {
    let stages = [0.0, 0.3, 0.6, 0.9, 1.0]
        .map(|burn| draw(3, Moment { burn, ..Moment::default() }, (40, 40)));
    assert!(stages.is_sorted_by(|a, b| light(a) > light(b) && channels(a)[1].sum() < channels(b)[1].sum()));
    assert_eq!(light(&stages[4]), 0.0);
}

#[test]
fn lumps_are_dark_and_the_gaps_between_them_glow() {
    for seed in 0..5 {
        let maps = draw(seed, Moment::default(), (200, 200));
        let mut texels: Vec<(f32, f32)> =
            maps.height.iter().zip(&maps.emissive).map(|(h, e)| (*h, e[0])).collect();
        texels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let glow = |part: &[(f32, f32)]| part.iter().map(|texel| texel.1).sum::<f32>();
        assert!(glow(&texels[..8000]) > 4.0 * glow(&texels[32_000..]), "{seed}");
        let dead_gaps = texels[..8000].iter().filter(|texel| texel.1 < 5.0).count();
        assert!((400..6000).contains(&dead_gaps), "{seed}: {dead_gaps}");
    }
}

#[test]
fn time_breathes_slowly_and_can_loop() {
    let at = |time, loop_seconds| {
        channels(&draw(4, Moment { time, loop_seconds, burn: 0.3 }, (40, 40))).remove(0)
    };
    let change =
        |a: Array2<f32>, b: Array2<f32>| (&a - &b).fold(0.0, |sum, x| sum + x.abs()) / a.sum();
    assert!(change(at(0.0, None), at(2.0, None)) > 0.1);
    assert!(change(at(3.2e7, None), at(3.2e7 + 0.02, None)) < 0.02);
    assert_eq!(at(1.0, Some(8.0)), at(25.0, Some(8.0)));
    assert!(change(at(7.99, Some(8.0)), at(0.01, Some(8.0))) < 0.02);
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
    let mut uneven = Material { height: Array2::zeros((3, 4)), ..Material::zeros((4, 4)).unwrap() };
    assert!(matches!(bed.material_into(now, &mut uneven), Err(Error::ShapeMismatch { .. })));
}
