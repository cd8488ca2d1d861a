//! Many suns, lifted eyes, skylines, and views within a radius.
#![cfg(test)]

use std::f64::consts::{PI, TAU};

use noise_hash::{Grid, Noise, Settings};
use terminator_march::ndarray::{Array2, s};
use terminator_march::*;

fn hills((rows, columns): (usize, usize)) -> Array2<f32> {
    let noise = Noise::new(1, Settings { octaves: 3, ..Settings::default() }).unwrap();
    noise.grid(&Grid::new([columns, rows], 1.0 / 30.0).unwrap()) * 200.0
}

fn terrain(heights: &Array2<f32>, size: [f64; 2]) -> Terrain<'_> {
    Terrain::new(heights.view(), CellSize::new(size).unwrap()).unwrap()
}

/// Cells of 1 m around the north pole of a planet so large that it is flat.
fn around_pole(side: usize) -> Places {
    Places::new((side, side), [1e8; 2], |point| {
        let [down, right] = point.map(|at| at - 0.5 * side as f64);
        Some([
            libm::atan2(right, down).to_degrees(),
            90.0 - (libm::hypot(down, right) / 1e8).to_degrees(),
        ])
    })
    .unwrap()
}

/// Once round the horizon at this altitude, in 360 moments.
fn circling(altitude_deg: f64) -> impl Iterator<Item = Moment> {
    (0..360).map(f64::from).map(move |start| Moment {
        sun: DistantSun::over([start + 0.5, altitude_deg], 0.0).unwrap(),
        start,
        duration: 1.0,
    })
}

#[test]
fn a_bowl_crater_is_shadowed_as_its_closed_form_says() {
    // In a paraboloid of radius 1 and depth d, a sun at the altitude e lights the circle that is the
    // rim's, moved tan e / d away from it. The shadow is what the two circles have in common.
    let (side, radius, depth) = (241, 100.0, 0.3);
    let from_middle =
        |(row, column)| libm::hypot(row as f64 - 120.0, column as f64 - 120.0) / radius;
    let bowl = Array2::from_shape_fn((side, side), |cell| {
        (depth * radius * (from_middle(cell) * from_middle(cell) - 1.0).min(0.0)) as f32
    });
    let places = around_pole(side);
    let crater = Terrain::on_planet(bowl.view(), &places).unwrap();
    for altitude_deg in [5.0_f64, 12.0, 25.0] {
        let half_shift = 0.5 * libm::tan(altitude_deg.to_radians()) / depth;
        let shadowed = 2.0 / PI
            * (libm::acos(half_shift) - half_shift * (1.0 - half_shift * half_shift).sqrt());
        let never_lit = (1.0 - 2.0 * half_shift).max(0.0);
        let lit = crater.tally(Tally::Sum, circling(altitude_deg)).unwrap() / 360.0;
        let inside: Vec<f32> = lit
            .indexed_iter()
            .filter(|(cell, _)| from_middle(*cell) < 1.0)
            .map(|(_, &lit)| lit)
            .collect();
        let count = inside.len() as f64;
        let found = 1.0 - f64::from(inside.iter().sum::<f32>()) / count;
        assert!((found - shadowed).abs() < 0.01, "{altitude_deg}: {found}, not {shadowed}");
        let found = inside.iter().filter(|&&lit| lit == 0.0).count() as f64 / count;
        assert!((found - never_lit * never_lit).abs() < 0.02, "{altitude_deg}: {found}");
    }
}

#[test]
fn the_first_and_the_last_sun_pass_the_ends_of_a_wall() {
    // The wall is 20 away and 40 long, toward longitude 0, and so hides 45° to each side of that.
    let mut heights = Array2::zeros((101, 101));
    heights.slice_mut(s![70, 30..71]).fill(100.0);
    heights[[0, 0]] = f32::NAN;
    let places = around_pole(101);
    let walled = Terrain::on_planet(heights.view(), &places).unwrap();
    let tally = |terrain: &Terrain<'_>, tally| terrain.tally(tally, circling(10.0)).unwrap();
    for (kind, expected) in [(Tally::Sum, 270.0), (Tally::First, 45.0), (Tally::Last, 315.0)] {
        let found = tally(&walled, kind);
        assert!(
            (found[[50, 50]] - expected).abs() <= 3.0 && found[[0, 0]].is_nan(),
            "{kind:?}: {}",
            found[[50, 50]]
        );
    }
    // The sun clears the wall's 100 from 3.5 under it.
    let lifted =
        |height| tally(&walled.clone().with_eye_height(height).unwrap(), Tally::Sum)[[50, 50]];
    assert!(lifted(97.0) == 360.0 && lifted(96.0) < 310.0);
    assert!(walled.tally(Tally::First, circling(-30.0)).unwrap().iter().all(|hour| hour.is_nan()));
}

#[test]
fn a_skyline_is_a_planes_own_and_close_to_the_sweeps() {
    let plane = Array2::from_shape_fn((40, 60), |(_, column)| 5.0 * column as f32);
    let skyline = terrain(&plane, [10.0, 25.0]).skyline_degrees([20.2, 31.7], 360).unwrap();
    for (azimuth, angle) in (0..).map(f64::from).zip(skyline) {
        // In its last half cell the ground is level.
        let expected = libm::atan(0.5 * libm::sin(azimuth.to_radians())).to_degrees();
        assert!(
            (f64::from(angle) - expected).abs() < if azimuth < 180.0 { 1e-3 } else { 0.5 },
            "{azimuth}"
        );
    }
    let heights = hills((90, 90));
    let lifted = terrain(&heights, [30.0; 2]).with_eye_height(20.0).unwrap();
    for (quarter, angle) in
        (0..).map(f64::from).zip(lifted.skyline_degrees([40.5, 50.5], 4).unwrap())
    {
        let swept = lifted.horizon_degrees(Azimuth::from_degrees(90.0 * quarter).unwrap());
        assert!((angle - swept[[40, 50]]).abs() < 0.1, "{quarter}");
    }
    assert!(lifted.skyline_degrees([-3.0, 5.0], 4).unwrap()[0].is_nan());
}

/// The tangents of a cell's 16 horizons, by steps of a tenth of a cell over bilinear ground.
fn brute_force(
    heights: &Array2<f32>,
    [row, column]: [usize; 2],
    size: [f64; 2],
    radius: f64,
) -> [f64; 16] {
    std::array::from_fn(|index| {
        let (east, north) = libm::sincos(TAU * index as f64 / 16.0);
        let one_cell = 1.0 / (east.abs() / size[0]).max(north.abs() / size[1]);
        let distances = (10..)
            .map(|tenths| one_cell * f64::from(tenths) / 10.0)
            .take_while(|&distance| distance <= radius);
        let tangents = distances.map(|distance| {
            let (y, x) = (
                row as f64 - distance * north / size[1],
                column as f64 + distance * east / size[0],
            );
            let at = |down: usize, across: usize| {
                f64::from(heights[[y as usize + down, x as usize + across]])
            };
            let along = |down| at(down, 0) + x.fract() * (at(down, 1) - at(down, 0));
            (along(0) + y.fract() * (along(1) - along(0)) - f64::from(heights[[row, column]]))
                / distance
        });
        tangents.fold(f64::NEG_INFINITY, f64::max)
    })
}

#[test]
fn views_within_a_radius_agree_with_brute_force() {
    let heights = hills((60, 700));
    for (size, radius) in [([10.0; 2], 100.0), ([8.0, 13.0], 150.0)] {
        let near = terrain(&heights, size).with_view_radius(radius).unwrap();
        let sky = near.sky_view(16).unwrap();
        let openness = [Openness::Positive, Openness::Negative]
            .map(|kind| near.openness_degrees(kind, 16).unwrap());
        let cells: Vec<[usize; 2]> = (20..40)
            .step_by(3)
            .flat_map(|row| (20..680).step_by(7).map(move |column| [row, column]))
            .collect();
        let mean_error = |found: &Array2<f32>, heights: &Array2<f32>, measure: fn(f64) -> f64| {
            let expected = |cell| {
                brute_force(heights, cell, size, radius).map(measure).iter().sum::<f64>() / 16.0
            };
            cells.iter().map(|&cell| (f64::from(found[cell]) - expected(cell)).abs()).sum::<f64>()
                / cells.len() as f64
        };
        let from_zenith = |tangent| 90.0 - libm::atan(tangent).to_degrees();
        let errors = [
            mean_error(&sky, &heights, |tangent| 1.0 - libm::sin(libm::atan(tangent.max(0.0)))),
            mean_error(&openness[0], &heights, from_zenith),
            mean_error(&openness[1], &-&heights, from_zenith),
        ];
        assert!(errors[0] < 0.003 && errors[1].max(errors[2]) < 0.3, "{errors:?}");
    }
}

#[test]
fn a_radius_hides_the_far_hills_and_a_plane_is_open_by_90_degrees() {
    let mut heights =
        Array2::from_shape_fn((41, 41), |(row, column)| 3.0 * row as f32 + 4.0 * column as f32);
    for radius in [1.0, 50.0, 1e9] {
        let plane = terrain(&heights, [10.0; 2]).with_view_radius(radius).unwrap();
        for kind in [Openness::Positive, Openness::Negative] {
            let angles = plane.openness_degrees(kind, 16).unwrap();
            assert!(
                angles.slice(s![2..39, 2..39]).iter().all(|angle| (angle - 90.0).abs() < 1e-3),
                "{radius}"
            );
        }
    }
    heights.fill(0.0);
    heights.column_mut(38).fill(100.0);
    (heights[[3, 3]], heights[[20, 29]]) = (f32::NAN, f32::INFINITY);
    let sky = |radius, wrap| {
        terrain(&heights, [10.0; 2])
            .with_wrap(wrap)
            .with_view_radius(radius)
            .unwrap()
            .sky_view(4)
            .unwrap()
    };
    let beside_wall = 1.0 - 0.5_f32.sqrt() / 4.0;
    assert_eq!([sky(99.0, Wrap::None)[[20, 28]], sky(100.0, Wrap::None)[[20, 7]]], [1.0; 2]);
    assert!((sky(100.0, Wrap::None)[[20, 28]] - beside_wall).abs() < 1e-6);
    assert!((sky(100.0, Wrap::Both)[[20, 7]] - beside_wall).abs() < 1e-6);
    assert_eq!(sky(100.0, Wrap::Both).iter().filter(|share| share.is_nan()).count(), 2);
}
