//! The lit picture.
#![cfg(test)]

use fuel_bed::ndarray::{Array2, Axis, Zip, s};
use fuel_bed::{Bed, Error, Moment, Preview, Settings, tone_map};

fn preview(settings: Settings, shape: (usize, usize)) -> Preview {
    Bed::new(3, settings).unwrap().preview(Moment::default(), shape).unwrap()
}

fn red(preview: &Preview) -> Array2<f32> {
    preview.light().mapv(|[red, _, _]| red)
}

#[test]
fn it_shows_the_materials_light_and_a_little_more() {
    let maps = Bed::new(3, Settings::default()).unwrap().material(Moment::default(), (300, 300));
    let own = maps.unwrap().emissive.mapv(|[red, _, _]| red);
    let reflected = red(&preview(Settings::default(), (300, 300))) - &own;
    assert!(reflected.iter().all(|&light| light > 0.0));
    assert!((0.05..0.5).contains(&(reflected.sum() / own.sum())));
}

#[test]
fn a_strip_is_the_middle_of_the_square() {
    let square = red(&preview(Settings::default(), (700, 700)));
    for (shape, middle) in [((40, 700), s![330..370, ..]), ((700, 2), s![.., 349..351])] {
        Zip::from(&red(&preview(Settings::default(), shape))).and(square.slice(middle)).for_each(
            |strip, square| assert!((strip / square - 1.0).abs() < 0.05, "{strip} {square}"),
        );
    }
}

#[test]
fn a_tiling_picture_has_no_seam() {
    let light = red(&preview(Settings { tiling: true, ..Settings::default() }, (830, 901)))
        .mapv(libm::logf);
    for axis in [Axis(0), Axis(1)] {
        let last = light.len_of(axis) - 1;
        let step = |a, b| (&light.index_axis(axis, a) - &light.index_axis(axis, b)).abs().sum();
        assert!(2.0 * step(last, 0) < 1.25 * (step(0, 1) + step(last - 1, last)));
    }
}

#[test]
fn bytes_are_the_tone_mapped_light_in_srgb() {
    let preview = preview(Settings::default(), (60, 300));
    for exposure in [-3.0, 0.0, 2.5] {
        Zip::from(&preview.draw(exposure).unwrap()).and(&preview.light()).for_each(
            |bytes, &light| {
                for (&byte, x) in bytes.iter().zip(tone_map(light, exposure)) {
                    let srgb = if x < 0.003_130_8 {
                        12.92 * x
                    } else {
                        1.055 * libm::powf(x, 1.0 / 2.4) - 0.055
                    };
                    assert!((f32::from(byte) - 255.0 * srgb).abs() < 0.8);
                }
                assert_eq!(bytes[3], 255);
            },
        );
    }
}

#[test]
fn a_later_frame_is_that_of_a_new_bake_on_any_threads() {
    let bed = Bed::new(1, Settings { round: true, ..Settings::default() }).unwrap();
    let baked = |threads, time| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bed.preview(Moment { time, ..Moment::default() }, (200, 700)).unwrap())
    };
    let mut live = baked(1, 0.0);
    let first = live.draw(0.0).unwrap();
    live.seek(4.5).unwrap();
    assert!(live.draw(0.0) == baked(3, 4.5).draw(0.0) && live.draw(0.0) != Ok(first.clone()));
    // A round bed fits inside a wide picture.
    assert_eq!([0, 249, 350, 451].map(|column| first[[100, column]][3]), [0, 0, 255, 0]);
}

#[test]
fn any_shape_draws_and_bad_buffers_are_refused() {
    let usual = Settings::default();
    let kinds = [usual, Settings { round: true, ..usual }, Settings { tiling: true, ..usual }];
    for (kind, coarse_cells) in kinds.into_iter().flat_map(|kind| [(kind, 1.0), (kind, 9.0)]) {
        for shape in [(0, 0), (0, 5), (1, 1), (2, 16384), (3000, 1), (7, 5)] {
            let preview = preview(Settings { coarse_cells, ..kind }, shape);
            assert_eq!(preview.draw(0.0).unwrap().dim(), shape);
            assert!(preview.light().iter().flatten().all(|light| (0.0..4000.0).contains(light)));
        }
    }
    let preview = preview(usual, (2, 2));
    assert_eq!(
        preview.draw_into(0.0, &mut [0; 12]),
        Err(Error::LengthMismatch { expected: 16, found: 12 })
    );
    assert!(preview.draw(f32::NAN).is_err());
    assert!(Bed::new(0, usual).unwrap().preview(Moment::default(), (1, 1 << 20)).is_err());
}
