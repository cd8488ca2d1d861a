//! The terrain sweep and the march, against brute force and closed forms.
#![cfg(test)]

mod rays;

use noise_hash::{Grid, Noise, Settings};
use terminator_march::ndarray::{Array2, ShapeBuilder, s};
use terminator_march::*;

const AZIMUTHS: [f64; 12] =
    [0.0, 23.0, 45.0, 61.0, 90.0, 118.0, 135.0, 179.9, 200.0, 262.0, 300.0, 359.9];

fn toward(degrees: f64) -> Azimuth {
    Azimuth::from_degrees(degrees).unwrap()
}

fn sun(azimuth: f64, altitude: f64, diameter: f64) -> Sun {
    Sun::disc(toward(azimuth), Altitude::from_degrees(altitude).unwrap(), diameter).unwrap()
}

fn hills((rows, columns): (usize, usize)) -> Array2<f32> {
    let noise = Noise::new(1, Settings { octaves: 4, ..Settings::default() }).unwrap();
    noise.grid(&Grid::new([columns, rows], 1.0 / 40.0).unwrap()) * 400.0
}

fn ten_metres(heights: &Array2<f32>) -> Terrain<'_> {
    Terrain::new(heights.view(), CellSize::square(10.0).unwrap()).unwrap()
}

fn march_all(
    march: &March<'_>,
    heights: &Array2<f32>,
    incidence_deg: f64,
    radius: f64,
) -> (Vec<bool>, MarchStats) {
    let places: Vec<_> =
        heights.indexed_iter().map(|((r, c), _)| [r as f64 + 0.5, c as f64 + 0.5]).collect();
    let (incidences_deg, radii) = (&vec![incidence_deg; places.len()], &vec![radius; places.len()]);
    march
        .run(Points {
            places: &places,
            heights: heights.as_slice().unwrap(),
            incidences_deg,
            radii,
        })
        .unwrap()
}

#[test]
fn the_sweeps_and_the_march_agree_with_brute_force() {
    let heights = hills((150, 190));
    let narrowing = |row: usize| [14.0 + 0.14 * row as f64, 30.0];
    type SizeOfRow<'a> = &'a dyn Fn(usize) -> [f64; 2];
    let worlds: [(SizeOfRow<'_>, f64); 4] = [
        (&|_| [30.0; 2], f64::INFINITY),
        (&|_| [20.0, 45.0], f64::INFINITY),
        (&|_| [30.0; 2], 5000.0),
        (&narrowing, f64::INFINITY),
    ];
    for (world, (cell, radius)) in worlds.into_iter().enumerate() {
        let sizes = CellSize::per_row((0..150).map(cell)).unwrap();
        let terrain = Terrain::new(heights.view(), sizes.clone())
            .unwrap()
            .with_planet_radius(radius)
            .unwrap();
        for azimuth in AZIMUTHS {
            let tangents = rays::horizon_tangents(heights.view(), cell, azimuth, (radius, 0.17));
            let march = March::new(heights.view(), sizes.clone(), toward(azimuth)).unwrap();
            let results = [
                terrain.sunlit(sun(azimuth, 10.0, 0.0)).iter().map(|&share| share == 1.0).collect(),
                terrain
                    .horizon_degrees(toward(azimuth))
                    .iter()
                    .map(|&angle| angle <= 10.0)
                    .collect(),
                march_all(&march, &heights, 80.0, radius).0,
            ];
            let wrong = results.map(|lit: Vec<bool>| rays::share_wrong(lit, &tangents, 10.0));
            assert!(
                wrong[0].max(wrong[1]) < 0.01 && wrong[2] < 0.02,
                "world {world}, azimuth {azimuth}: {wrong:?}"
            );
        }
    }
}

#[test]
fn horizon_angles_are_exact_along_the_axes_and_close_between() {
    let heights = hills((60, 1300));
    for (azimuth, mean_error_deg) in [(90.0, 1e-4), (180.0, 1e-4), (23.0, 0.3), (250.0, 0.3)] {
        let exact =
            rays::horizon_tangents(heights.view(), |_| [30.0; 2], azimuth, (f64::INFINITY, -9.0));
        let found = Terrain::new(heights.view(), CellSize::square(30.0).unwrap())
            .unwrap()
            .horizon_degrees(toward(azimuth));
        let errors = (found.mapv(f64::from) - exact.mapv(|t| libm::atan(t).to_degrees())).abs();
        let error = errors.slice(s![3..57, 3..1297]).mean().unwrap();
        assert!(error < mean_error_deg, "{azimuth}: {error}");
    }
}

#[test]
fn a_pillar_casts_its_whole_shadow_with_sharp_sides() {
    let mut heights = Array2::zeros((1101, 1101));
    heights.slice_mut(s![546..555, 546..555]).fill(1702.0);
    for azimuth in AZIMUTHS {
        let (sin, cos) = libm::sincos(azimuth.to_radians());
        let half_width = 4.0 * (sin.abs() + cos.abs());
        let mut tip = 0.0_f64;
        for ((row, column), &share) in
            ten_metres(&heights).sunlit(sun(azimuth, 18.8, 0.0)).indexed_iter()
        {
            let (east, south) = (column as f64 - 550.0, row as f64 - 550.0);
            let (behind, aside) = (south * cos - east * sin, (east * cos + south * sin).abs());
            tip = tip.max(if share == 0.0 { behind - half_width } else { 0.0 });
            assert!(share == 1.0 || aside < half_width + 2.0, "{azimuth}: too wide at {behind}");
            assert!(
                share == 0.0 || aside > half_width - 2.0 || !(10.0..490.0).contains(&behind),
                "{azimuth}: too narrow at {behind}"
            );
        }
        assert!((tip - 500.0).abs() < 2.0, "{azimuth}: {tip}");
    }
}

#[test]
fn a_wall_on_a_grid_in_degrees_casts_its_height_at_45_degrees() {
    let sizes = CellSize::per_row((0..99).map(|row| [2.0 + 0.01 * f64::from(row), 4.0])).unwrap();
    let plateau = |is_high: fn(usize, usize) -> bool| {
        Array2::from_shape_fn((99, 99), |(r, c)| 100.0 * f32::from(is_high(r, c)))
    };
    let (west, north) = (plateau(|_, column| column < 9), plateau(|row, _| row < 9));
    let sunlit = |heights: &Array2<f32>, azimuth| {
        Terrain::new(heights.view(), sizes.clone()).unwrap().sunlit(sun(azimuth, 45.0, 0.0))
    };
    for (row, shares) in sunlit(&west, 270.0).outer_iter().enumerate() {
        let cells = f64::from(99.0 - shares.sum());
        assert!((cells + 0.5 - 100.0 / (2.0 + 0.01 * row as f64)).abs() <= 0.51);
    }
    assert!((24.0..=25.0).contains(&(99.0 - sunlit(&north, 0.0).column(50).sum())));
}

#[test]
fn soft_shadows_are_circular_segments_and_the_sky_closes_in_a_pit() {
    let ramp = Array2::from_shape_fn((9, 40), |(_, column)| -10.0 * column as f32);
    // Half a radius of clearance leaves 1 − (π/3 − √3/4) / π of the disc in view.
    for (altitude, share) in
        [(43.9, 0.0), (44.5, 0.195_501), (45.0, 0.5), (45.5, 0.804_499), (46.1, 1.0)]
    {
        assert!(
            (ten_metres(&ramp).sunlit(sun(270.0, altitude, 2.0))[[4, 20]] - share).abs() < 1e-4
        );
    }
    let cone = Array2::from_shape_fn((201, 201), |(r, c)| {
        10.0 * libm::hypotf(r as f32 - 100.0, c as f32 - 100.0)
    });
    assert!(
        (ten_metres(&cone).sky_view(16).unwrap()[[100, 100]] - (1.0 - 0.5_f32.sqrt())).abs() < 0.02
    );
    assert_eq!(ten_metres(&-&cone).sky_view(7).unwrap()[[100, 100]], 1.0);
}

#[test]
fn holes_cast_nothing_get_nothing_and_let_shadows_pass() {
    let mut heights = Array2::zeros((5, 30));
    heights.column_mut(2).fill(f32::INFINITY);
    heights.column_mut(10).fill(100.0);
    heights.slice_mut(s![.., 12..16]).fill(f32::NAN);
    for diameter in [0.0, 0.5] {
        let sunlit = ten_metres(&heights).sunlit(sun(270.0, 46.0, diameter));
        let text: String = sunlit
            .row(2)
            .iter()
            .map(|&s| {
                if s.is_nan() {
                    '?'
                } else if s < 0.5 {
                    '#'
                } else {
                    '.'
                }
            })
            .collect();
        assert_eq!(text, "..?........#????####..........");
    }
}

#[test]
fn level_ground_sees_a_sun_on_the_horizon_in_any_shape() {
    for shape in [(0, 0), (0, 3), (3, 0), (1, 1), (1, 70), (70, 1), (2, 2), (2100, 3)] {
        let heights = Array2::from_elem(shape, 123.4);
        let per_row = CellSize::per_row((0..shape.0).map(|row| [1e-3 + row as f64, 5.0])).unwrap();
        for terrain in [ten_metres(&heights), Terrain::new(heights.view(), per_row).unwrap()] {
            for azimuth in AZIMUTHS {
                assert_eq!(
                    terrain.sunlit(sun(azimuth, 0.0, 0.0)),
                    Array2::ones(shape),
                    "{azimuth}"
                );
            }
            assert_eq!(terrain.sky_view(5).unwrap(), Array2::ones(shape));
        }
    }
}

#[test]
fn layout_and_threads_do_not_matter() {
    let heights = hills((1100, 70));
    let mut by_column = Array2::zeros((1100, 70).f());
    by_column.assign(&heights);
    let mut out = Array2::ones((1100, 70).f());
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool(5).install(|| ten_metres(&by_column).sky_view_into(7, out.view_mut())).unwrap();
    assert!(out == pool(1).install(|| ten_metres(&heights).sky_view(7)).unwrap());
}

#[test]
fn a_polar_bowl_keeps_a_floor_that_no_azimuth_lights() {
    let from_centre = |r: usize, c: usize| libm::hypotf(r as f32 - 60.0, c as f32 - 60.0) / 50.0;
    let bowl = Array2::from_shape_fn((121, 121), |(r, c)| {
        100.0 * (from_centre(r, c) * from_centre(r, c) - 1.0).min(0.0)
    });
    let moon = ten_metres(&bowl).with_planet_radius(1_737_400.0).unwrap();
    let light = (0..72).fold(Array2::<f32>::zeros((121, 121)), |sum, step| {
        sum + moon.sunlit(sun(5.0 * f64::from(step), 1.5, 0.53))
    });
    assert!(light.indexed_iter().all(|((r, c), &sum)| if from_centre(r, c) < 0.8 {
        sum == 0.0
    } else {
        from_centre(r, c) < 1.0 || sum > 0.0
    }));
}

#[test]
fn the_march_is_capped_and_a_peak_shines_past_the_terminator() {
    let (level, radius) = (Array2::zeros((3, 4000)), 1e6);
    let march = March::new(level.view(), CellSize::square(10.0).unwrap(), toward(90.0)).unwrap();
    assert_eq!(march.run(Points::default()), Ok((vec![], MarchStats::default())));
    assert_eq!(
        march_all(&march, &level, 89.0, radius),
        (vec![true; 12_000], MarchStats::default())
    );
    let past = libm::acos(radius / (radius + 200.0)).to_degrees();
    let incidences_deg = &[90.0 + 0.99 * past, 90.0 + 1.01 * past, 180.0];
    let peaks = Points {
        places: &[[1.5, 0.5]; 3],
        heights: &[200.0; 3],
        incidences_deg,
        radii: &[radius; 3],
    };
    assert_eq!(march.run(peaks).unwrap().0, [true, false, false]);

    // At the terminator, ground 200 m higher matters out to √(2 R ΔH) = 20 km.
    let valley = Points {
        places: &[[1.5, 0.5]],
        heights: &[-200.0],
        incidences_deg: &[90.0],
        radii: &[radius],
    };
    let MarchStats { points_started, longest_steps, step_bound, .. } = march.run(valley).unwrap().1;
    assert_eq!([points_started, longest_steps, step_bound], [1, 1, 2000]);
    let nowhere = Array2::from_elem((3, 4000), false);
    assert_eq!(march.clone().with_valid(nowhere.view()).unwrap().run(valley).unwrap().0, [true]);
    assert!(march.run(Points { radii: &[], ..valley }).is_err() && march.with_step(0.0).is_err());
}

#[test]
fn the_march_steps_evenly_over_ground_of_uneven_cells() {
    let mut heights = Array2::zeros((1, 40));
    heights.slice_mut(s![0, 30..]).fill(100.0);
    let lengths =
        Array2::from_shape_fn((1, 40), |(_, column)| if column < 25 { 1.0 } else { 18.0 });
    let march = March::new(heights.view(), CellSize::square(1.0).unwrap(), toward(90.0)).unwrap();
    // The shadow is 93 long. The wall is 90 from column 25, and 99.5 from column 24.
    let march = march.with_cell_lengths(lengths.view()).unwrap().with_step(0.1).unwrap();
    let (lit, _) = march_all(&march, &heights, 43.0, f64::INFINITY);
    assert_eq!(lit[..30].iter().position(|lit| !lit), Some(25));
}

#[test]
fn mistakes_are_typed_errors() {
    let heights = Array2::zeros((3, 4));
    let terrain = ten_metres(&heights);
    assert!(terrain.sky_view(0).is_err() && terrain.clone().with_planet_radius(f64::NAN).is_err());
    assert!(terrain.sunlit_into(sun(0.0, 1.0, 0.0), Array2::zeros((4, 3)).view_mut()).is_err());
    assert!(Sun::disc(Azimuth::default(), Altitude::default(), -1.0).is_err());
    assert!(
        Terrain::new(heights.view(), CellSize::per_row([[1.0; 2]].into_iter()).unwrap()).is_err()
    );
}

#[test]
fn a_few_occluders_give_the_soft_shadows_and_the_sky_of_the_whole_hull() {
    let heights = hills((300, 400));
    let terrain = Terrain::new(heights.view(), CellSize::square(30.0).unwrap()).unwrap();
    let terrain = terrain.with_planet_radius(6.371e6).unwrap();
    // Along the axes and diagonals the rays run over the centres, so only the memory differs.
    let horizons = [0, 1, 2, 3, 4, 5, 6, 7]
        .map(|eighth| terrain.horizon_degrees(toward(45.0 * f64::from(eighth))));
    let open = horizons
        .iter()
        .map(|angles| angles.mapv(|angle| 1.0 - libm::sinf(angle.max(0.0).to_radians())));
    let too_open =
        terrain.sky_view(8).unwrap() - open.reduce(|sum, open| sum + open).unwrap() / 8.0;
    assert!(
        too_open.mean().unwrap() < 7e-4
            && too_open.iter().all(|error| (-1e-5..0.015).contains(error))
    );
    for (altitude, diameter) in [(1.0, 0.53), (5.0, 0.53), (20.0, 30.0)] {
        let share = |horizon: &f32| {
            let x = ((altitude - f64::from(*horizon)) / (0.5 * diameter)).clamp(-1.0, 1.0);
            1.0 - (libm::acos(x) - x * (1.0 - x * x).sqrt()) / std::f64::consts::PI
        };
        let errors =
            terrain.sunlit(sun(135.0, altitude, diameter)).mapv(f64::from) - horizons[3].map(share);
        let off = errors.iter().filter(|error| error.abs() > 0.05).count();
        assert!(off * 2000 < errors.len(), "{altitude}: {off}");
    }
}

#[test]
fn any_shape_sizes_and_wrap_give_each_cell_a_share() {
    let wraps = [Wrap::None, Wrap::EastWest, Wrap::NorthSouth, Wrap::Both, Wrap::Planet];
    for round in 0..250 {
        let mut random = noise_hash::Seed::new(round).stream([0]);
        let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
        let mut side = || [1, 2, 3, 17, 70, 300][below(6)] + below(2);
        let shape = (side(), side());
        let mut scale = || [1e-12, 1e-3, 1.0, 1.0, 30.0, 30.0, 1e12][below(7)];
        let (width, height, relief, radius) = (scale(), scale(), scale(), 1e3 * scale());
        let roughness = if shape.0 < 20 { [0, 1, 1000][below(3)] } else { 0 };
        let widths: Vec<f64> =
            (0..shape.0).map(|_| (width * (1 + below(1 + roughness)) as f64).min(1e12)).collect();
        let sizes = CellSize::per_row(widths.into_iter().map(|width| [width, height])).unwrap();
        let heights = hills(shape)
            .mapv(|height| if below(30) == 0 { f32::NAN } else { height * relief as f32 });
        let terrain = Terrain::new(heights.view(), sizes).unwrap().with_wrap(wraps[below(5)]);
        let terrain = terrain.with_planet_radius([radius, f64::INFINITY][below(2)]).unwrap();
        let sun = sun(
            7.5 * below(48) as f64,
            [-90.0, -1.0, 0.0, 3.0, 90.0][below(5)],
            [0.0, 0.53, 30.0][below(3)],
        );
        for shares in [terrain.sunlit(sun), terrain.sky_view(3).unwrap()] {
            let is_sound =
                |(share, height): (&f32, &f32)| (0.0..=1.0).contains(share) != height.is_nan();
            assert!(shares.iter().zip(&heights).all(is_sound), "round {round}");
        }
    }
}
