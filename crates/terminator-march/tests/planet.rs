//! One distant sun over maps of a planet, against closed forms and rays cast in three dimensions.
#![cfg(test)]

#[path = "rays/space.rs"]
mod space;

use noise_hash::{Noise, Settings};
use terminator_march::ndarray::Array2;
use terminator_march::*;

const MOON: f64 = 1_737_400.0;

fn in_degrees((rows, columns): (usize, usize)) -> impl Fn([f64; 2]) -> [f64; 2] + Copy {
    move |[row, column]| [360.0 * column / columns as f64 - 180.0, 90.0 - 180.0 * row / rows as f64]
}

/// The south polar stereographic map of this side, with cells of this size at the pole.
fn around_pole(side: usize, cell: f64) -> impl Fn([f64; 2]) -> [f64; 2] + Copy {
    move |point| {
        let [down, right] = point.map(|at| (at - 0.5 * side as f64) * cell);
        let from_pole = 2.0 * libm::atan(libm::hypot(down, right) / (2.0 * MOON));
        [libm::atan2(right, -down).to_degrees(), from_pole.to_degrees() - 90.0]
    }
}

fn centre((row, column): (usize, usize)) -> [f64; 2] {
    [row as f64 + 0.5, column as f64 + 0.5]
}

fn places(shape: (usize, usize), place: impl Fn([f64; 2]) -> [f64; 2]) -> Places {
    Places::new(shape, [MOON; 2], |point| Some(place(point))).unwrap()
}

#[test]
fn a_smooth_square_of_the_moon_is_lit_up_to_its_terminator() {
    // The terminator is 1.5°, or 45.5 km, past the middle of the 600 km.
    let (heights, places) =
        (Array2::zeros((600, 600)), places((600, 600), around_pole(600, 1000.0)));
    let moon = Terrain::on_planet(heights.view(), &places).unwrap();
    let sun =
        Sun::disc(Azimuth::from_degrees(90.0).unwrap(), Altitude::from_degrees(1.5).unwrap(), 0.53)
            .unwrap();
    let distant = moon.distant(sun).unwrap();
    assert!((moon.sunlit_by(distant).unwrap().mean().unwrap() - 0.5762).abs() < 0.001);
    assert!(
        distant
            .sub_solar_deg()
            .iter()
            .zip([90.0, -1.5])
            .all(|(found, true_)| (found - true_).abs() < 1e-9)
    );
    assert_eq!(moon.sunlit(sun).mean(), Some(1.0));
}

#[test]
fn on_a_smooth_globe_every_cell_is_measured_once_and_day_ends_at_the_terminator() {
    for shape in [(1, 3), (2, 4), (9, 17), (90, 180), (333, 700)] {
        let (heights, places) = (Array2::zeros(shape), places(shape, in_degrees(shape)));
        let moon = Terrain::on_planet(heights.view(), &places).unwrap().with_wrap(Wrap::Planet);
        assert_eq!(moon.sky_view(7).unwrap(), Array2::ones(shape));
        for sub_solar in [[0.0, 0.0], [171.0, 1.5], [-40.0, -23.0], [10.0, 90.0], [77.0, 60.0]] {
            let mut sunlit = Array2::from_elem(shape, f32::NAN);
            moon.sunlit_by_into(DistantSun::over(sub_solar, 0.0).unwrap(), sunlit.view_mut())
                .unwrap();
            for (cell, &share) in sunlit.indexed_iter() {
                let sine = space::dot(
                    space::toward(in_degrees(shape)(centre(cell))),
                    space::toward(sub_solar),
                );
                // A tenth of a cell; but cells of 20° or more are held only to half of one.
                let most = if shape.0 > 9 { 0.3 } else { 1.6 } / shape.0 as f64;
                let is_on_terminator = sine.abs() < most && !share.is_nan();
                assert!(
                    share == f32::from(sine > 0.0) || is_on_terminator,
                    "{shape:?} {sub_solar:?} {cell:?}"
                );
            }
        }
    }
}

#[test]
fn mountains_near_the_terminator_agree_with_rays_in_space_on_either_map() {
    let noise = Noise::new(4, Settings { octaves: 3, ..Settings::default() }).unwrap();
    let globe = Array2::from_shape_fn((512, 1024), |cell| {
        7000.0
            * noise.sample(
                space::toward(in_degrees((512, 1024))(centre(cell))).map(|part| 7.0 * part as f32),
            )
    });
    let height = |place| space::bilinear(&globe, place);
    let sphere =
        space::Sphere { radius: MOON, height, highest: 7000.0, start: 1000.0, step: 2000.0 };
    type Place<'a> = &'a dyn Fn([f64; 2]) -> [f64; 2];
    let maps: [(_, Place<'_>, _); 2] = [
        ((512, 1024), &in_degrees((512, 1024)), Wrap::Planet),
        ((400, 400), &around_pole(400, 8000.0), Wrap::None),
    ];
    for (shape, place, wrap) in maps {
        let heights = Array2::from_shape_fn(shape, |cell| height(place(centre(cell))) as f32);
        let places = places(shape, place);
        let moon = Terrain::on_planet(heights.view(), &places).unwrap().with_wrap(wrap);
        for sub_solar in [[90.0, 0.0], [-95.0, 1.5], [33.0, -20.0]] {
            let sunlit = moon.sunlit_by(DistantSun::over(sub_solar, 0.0).unwrap()).unwrap();
            let (mut clear, mut wrong) = (0, 0);
            for (cell, &share) in sunlit.indexed_iter().step_by(7) {
                let place = place(centre(cell));
                let is_near =
                    space::dot(space::toward(place), space::toward(sub_solar)).abs() < 0.1;
                // The polar map lacks the ground that shadows its rim.
                if is_near && (wrap == Wrap::Planet || place[1] < -50.0) {
                    let truth = sphere.is_clearly_lit(place, sub_solar, 0.1);
                    clear += usize::from(truth.is_some());
                    wrong += usize::from(truth == Some(share == 0.0));
                }
            }
            assert!(
                clear > 1000 && wrong * 100 < clear,
                "{shape:?} {sub_solar:?}: {wrong} of {clear}"
            );
        }
    }
}

#[test]
fn a_shadow_crosses_the_date_line_and_the_pole() {
    let shape = (360, 720);
    let places = places(shape, in_degrees(shape));
    let with_tower = |tower: [f64; 2], sub_solar, cell: [usize; 2], wrap| {
        let is_tower = |cell| {
            space::dot(space::toward(in_degrees(shape)(centre(cell))), space::toward(tower))
                > 0.9999
        };
        let heights =
            Array2::from_shape_fn(shape, |cell| if is_tower(cell) { 30_000.0 } else { 0.0 });
        let moon = Terrain::on_planet(heights.view(), &places).unwrap().with_wrap(wrap);
        moon.sunlit_by(DistantSun::over(sub_solar, 0.0).unwrap()).unwrap()[cell]
    };
    for (wrap, share) in [(Wrap::Planet, 0.0), (Wrap::None, 1.0)] {
        assert_eq!(with_tower([178.0, 0.0], [100.0, 0.0], [180, 4], wrap), share);
        assert_eq!(with_tower([0.0, 88.0], [0.0, 12.0], [6, 0], wrap), share);
        assert_eq!(with_tower([180.0, -88.0], [180.0, -12.0], [353, 360], wrap), share);
    }
}

#[test]
fn a_sun_by_its_place_needs_places_that_fit() {
    let (heights, sun) = (Array2::zeros((3, 4)), DistantSun::over([0.0; 2], 0.0).unwrap());
    let flat = Terrain::new(heights.view(), CellSize::square(1.0).unwrap()).unwrap();
    assert_eq!(flat.sunlit_by(sun), Err(Error::NoPlaces));
    assert_eq!(Places::new((3, 4), [MOON; 2], |_| None).err(), Some(Error::OffPlanet));
    assert!(Terrain::on_planet(heights.view(), &places((4, 3), in_degrees((4, 3)))).is_err());
    assert!(DistantSun::over([0.0, 91.0], 0.0).is_err());
}
