//! The finished scene.
#![cfg(test)]

use sea_rays::ndarray::{Array1, Array2, Axis, s};
use sea_rays::*;

fn green(seed: u64, settings: Settings, time: f64, (rows, columns): (usize, usize)) -> Array2<f32> {
    let mut rays = Rays::new(seed, settings, [columns as f32, rows as f32]).unwrap();
    rays.seek(time);
    rays.scene((rows, columns)).unwrap().mapv(|[_, green, _, _]| green.into())
}

/// What the shafts add to the same scene without them.
fn beams(seed: u64, settings: Settings, shape: (usize, usize)) -> Array2<f32> {
    green(seed, settings, 0.0, shape) - green(seed, Settings { count: 0, ..settings }, 0.0, shape)
}

#[test]
fn both_sides_are_lit_at_any_tilt_and_shape() {
    for zenith in [-90.0, 0.0, 30.0, 60.0] {
        for (rows, columns) in [(420, 196), (108, 192), (600, 40), (40, 600)] {
            let settings =
                Settings { tilt_rad: tilt_for_sun(zenith).unwrap(), ..Settings::default() };
            let quarters = |picture: Array2<f32>| {
                let under_the_surface = picture.slice(s![rows / 5.., ..]);
                under_the_surface
                    .axis_chunks_iter(Axis(1), columns / 4)
                    .map(|part| part.sum())
                    .collect()
            };
            let evenness = |sums: Array1<f32>| {
                sums.fold(f32::MAX, |a, &b| a.min(b)) / sums.fold(0.0, |a: f32, &b| a.max(b))
            };
            let mut of_beams = Array1::zeros(4);
            for seed in 0..24 {
                assert!(evenness(quarters(green(seed, settings, 0.0, (rows, columns)))) > 0.8);
                of_beams += &quarters(beams(seed, settings, (rows, columns)));
            }
            assert!(evenness(of_beams) > 0.7, "{zenith} {rows}");
        }
    }
}

#[test]
fn a_beam_starts_from_a_bright_place_in_the_surface() {
    let settings = Settings { count: 1, span: [0.05; 2], glow: [1.0; 2], ..Settings::default() };
    for seed in 0..20 {
        let beam = Rays::new(seed, settings, [960.0, 540.0]).unwrap().beams().next().unwrap();
        let added = beams(seed, settings, (540, 960));
        let light_at = |y: f32, spans_aside: f32| {
            let x = beam.shaft.x + y * libm::tanf(beam.shaft.tilt) + spans_aside * beam.shaft.span;
            let (row, column) = (y as usize, x as usize);
            added.slice(s![row - 4..row + 5, column - 2..column + 3]).mean().unwrap()
        };
        // The place is wider than the beam, and the beam does not run on above it.
        let inward = if beam.shaft.x < 480.0 { 0.8 } else { -0.8 };
        assert!(light_at(beam.root, 0.0) > 20.0 && light_at(beam.root, inward) > 4.0, "{seed}");
        assert!(light_at(beam.root + 40.0, inward) < 0.3 * light_at(beam.root, inward), "{seed}");
        assert!(beam.root < 35.0 || light_at(4.0, 0.0) < 0.1 * light_at(beam.root, 0.0), "{seed}");
    }
}

#[test]
fn murk_shortens_and_blurs_the_beams() {
    let extents = [WaterType::OceanI, WaterType::OceanIII, WaterType::Coast7].map(|kind| {
        let water = Some(Water { kind, depth_m: 30.0 });
        let settings = Settings { count: 1, glow: [1.0; 2], water, ..Settings::default() };
        let added = beams(2, settings, (400, 800));
        let depth = added.outer_iter().filter(|row| row.sum() > 8.0).count();
        let row = added.row(70);
        (depth, row.sum() / row.fold(0.0, |a: f32, &b| a.max(b)))
    });
    assert!(extents.is_sorted_by(|a, b| a.0 > b.0 + 25 && 1.2 * a.1 < b.1), "{extents:?}");
}

#[test]
fn sixty_shafts_keep_dark_lanes_between_them() {
    for seed in 0..8 {
        let added = beams(seed, Settings { count: 60, ..Settings::default() }, (360, 1280));
        let row = added.row(100);
        assert!(row.std(0.0) > 0.5 * row.mean().unwrap(), "{seed}");
    }
}

#[test]
fn it_moves_smoothly_and_loops() {
    for loop_seconds in [None, Some(3.0), Some(200.0)] {
        let at = |time| green(1, Settings { loop_seconds, ..Settings::default() }, time, (90, 160));
        let change = |a: f64, b: f64| (at(a) - at(b)).abs().mean().unwrap();
        let seam = loop_seconds.unwrap_or(64.0);
        assert!(change(0.0, 1.3) > 1.0);
        assert!(change(seam - 0.01, seam + 0.01) < 0.3 && change(3.2e7, 3.2e7 + 0.02) < 0.3);
        assert!(loop_seconds.is_none() || change(0.5, 0.5 + 7.0 * seam) < 1e-3);
    }
}

#[test]
fn the_mesh_has_the_waters_colour_and_its_bytes() {
    let water = Some(Water { kind: WaterType::OceanI, depth_m: 10.0 });
    let settings = Settings { water, tilt_rad: 0.0, ..Settings::default() };
    let mesh = Rays::new(1, settings, [100.0; 2]).unwrap().mesh();
    let floats =
        mesh.vertex_bytes().as_chunks::<4>().0.iter().map(|&bytes| f32::from_ne_bytes(bytes));
    for (vertex, floats) in mesh.vertices.iter().zip(floats.collect::<Vec<_>>().chunks(6)) {
        assert!((vertex.color[0] - libm::expf(-0.036 * vertex.position[1])).abs() < 1e-6);
        assert_eq!(floats, [&vertex.position[..], &[vertex.alpha], &vertex.color].concat());
    }
    assert_eq!(mesh.index_bytes().len(), 12 * mesh.triangles.len());
}

#[test]
fn any_box_and_shape_draws_over_whatever_was_there() {
    let wild = Settings {
        span: [0.5; 2],
        wander: 0.25,
        tilt_rad: 1.0,
        reach: [4.0; 2],
        ..Settings::default()
    };
    let tiny = Settings { span: [1e-4; 2], reach: [1e-3; 2], count: 1000, ..Settings::default() };
    for settings in [Settings::default(), wild, tiny] {
        for size in [[1.0, 1e6], [1e6, 1.0], [300.0, 200.0]] {
            let rays = Rays::new(1, settings, size).unwrap();
            for shape in [(0, 4), (1, 1), (3, 1441), (700, 2)] {
                let mut rgba = vec![0xff; 4 * shape.0 * shape.1];
                rays.scene_into(&mut rgba, shape).unwrap();
                assert!(rays.scene(shape).unwrap().iter().flatten().eq(&rgba));
                assert!(rgba.chunks(4).all(|pixel| pixel[2] > 20 && pixel[3] == 255));
            }
        }
    }
    let rays = Rays::new(1, Settings::default(), [9.0; 2]).unwrap();
    assert_eq!(
        rays.scene_into(&mut [0; 9], (1, 2)),
        Err(Error::LengthMismatch { expected: 8, found: 9 })
    );
    assert!(rays.scene((1 << 40, 1 << 40)).is_err());
}
