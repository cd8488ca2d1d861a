//! The plainest shapes, from every side: a plane, a wall, a mast, and level ground.
#![cfg(test)]

use terminator_march::ndarray::{Array2, concatenate, s};
use terminator_march::*;

/// Every 7°, and each axis and diagonal with its near neighbours.
fn azimuths() -> impl Iterator<Item = f64> {
    let special =
        (0..8).flat_map(|eighth| [-0.1, 0.0, 0.4].map(|off| 45.0 * f64::from(eighth) + off));
    (0..360).step_by(7).map(f64::from).chain(special).chain([26.565, 160.0])
}

fn sun(azimuth: f64, altitude: f64, diameter: f64) -> Sun {
    let azimuth = Azimuth::from_degrees(azimuth).unwrap();
    Sun::disc(azimuth, Altitude::from_degrees(altitude).unwrap(), diameter).unwrap()
}

fn terrain(heights: &Array2<f32>, size: [f64; 2]) -> Terrain<'_> {
    Terrain::new(heights.view(), CellSize::new(size).unwrap()).unwrap()
}

/// How far a cell lies from the middle of a map of this side, toward a bearing and to its right.
fn from_middle((row, column): (usize, usize), side: usize, bearing_deg: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(bearing_deg.to_radians());
    let (east, north) = (column as f64 - (side / 2) as f64, (side / 2) as f64 - row as f64);
    [east * sin + north * cos, east * cos - north * sin]
}

#[test]
fn a_plane_is_lit_from_just_over_its_horizon_and_dark_from_just_under() {
    for (slope_deg, uphill_deg, size) in
        [(30.0, 90.0, [10.0; 2]), (5.0, 200.0, [7.0, 12.0]), (60.0, 317.0, [10.0; 2])]
    {
        let rise = libm::tan(f64::to_radians(slope_deg));
        let (east, north) = libm::sincos(f64::to_radians(uphill_deg));
        let mut heights = Array2::from_shape_fn((70, 300), |(row, column)| {
            (rise * (east * size[0] * column as f64 - north * size[1] * row as f64)) as f32
        });
        heights.slice_mut(s![30..33, 50..54]).fill(f32::NAN);
        let plane = terrain(&heights, size);
        let horizon_rad = |azimuth: f64| {
            libm::atan(rise * libm::cos((azimuth - uphill_deg).to_radians())).max(0.0)
        };
        for (azimuth, diameter) in azimuths().flat_map(|azimuth| [(azimuth, 0.0), (azimuth, 0.53)])
        {
            let horizon_deg = horizon_rad(azimuth).to_degrees();
            let lit = plane.sunlit(sun(azimuth, horizon_deg + 0.5, diameter));
            assert_eq!(
                lit.iter().filter(|&&share| share != 1.0).count(),
                12,
                "{uphill_deg}, {azimuth}"
            );
            let dark = plane.sunlit(sun(azimuth, horizon_deg - 0.5, diameter));
            assert!(
                dark.slice(s![2..68, 60..298]).iter().all(|&share| share == 0.0),
                "{uphill_deg}, {azimuth}"
            );
        }
        let open =
            (0..16).map(|index| 1.0 - libm::sin(horizon_rad(22.5 * f64::from(index)))).sum::<f64>()
                / 16.0;
        let sky = plane.sky_view(16).unwrap();
        assert!(
            sky.slice(s![2..68, 60..298])
                .iter()
                .all(|&share| (f64::from(share) - open).abs() < 1e-4)
        );
    }
}

#[test]
fn a_wall_one_cell_thick_lets_no_light_through() {
    const SIDE: usize = 201;
    const LENGTH: f64 = 30.0;
    for facing_deg in [0.0, 3.0, 20.0, 45.0, 52.0, 71.0, 90.0, 118.0, 135.0, 161.0] {
        // The thinnest line of cells that touch, at least at their corners.
        let (sin, cos) = libm::sincos(f64::to_radians(facing_deg));
        let half = 0.5 * sin.abs().max(cos.abs());
        let is_wall =
            |cell| (-half..half).contains(&(from_middle(cell, SIDE, facing_deg)[0] + 1e-6));
        let heights =
            Array2::from_shape_fn((SIDE, SIDE), |cell| if is_wall(cell) { 100.0 } else { 0.0 });
        let altitude = libm::atan(10.0 / LENGTH).to_degrees();
        for azimuth in azimuths() {
            let facing = libm::cos((azimuth - facing_deg).to_radians());
            if facing.abs() < 0.3 {
                continue;
            }
            let sunlit = terrain(&heights, [10.0; 2]).sunlit(sun(azimuth, altitude, 0.53));
            let behind = sunlit.indexed_iter().filter(|&(cell, _)| {
                let [ahead, aside] = from_middle(cell, SIDE, facing_deg);
                !is_wall(cell)
                    && aside.abs() < 60.0
                    && (0.0..0.85 * LENGTH).contains(&(-ahead / facing))
            });
            let shares: Vec<f32> = behind.map(|(_, &share)| share).collect();
            let light = shares.iter().sum::<f32>() / shares.len() as f32;
            assert!(light < 0.01, "facing {facing_deg}, sun {azimuth}: {light}");
        }
    }
}

#[test]
fn a_mast_casts_its_whole_length_and_no_more_wherever_it_stands() {
    let altitude = libm::atan(10.0 / 40.0).to_degrees();
    for (azimuth, start) in azimuths().zip((0..7).cycle()) {
        let mut heights = Array2::zeros((101 + 13 * start, 101 + 31 * start));
        heights[[50, 50]] = 100.0;
        let sunlit = terrain(&heights, [10.0; 2]).sunlit(sun(azimuth, altitude, 0.53));
        let dark = sunlit.indexed_iter().filter(|&(_, &share)| share < 0.5);
        let dark: Vec<[f64; 2]> =
            dark.map(|(cell, _)| from_middle(cell, 101, azimuth + 180.0)).collect();
        let length = dark.iter().map(|[behind, _]| *behind).fold(0.0, f64::max);
        assert!((38.0..41.0).contains(&length) && dark.len() >= 27, "{azimuth}: {length}");
        assert!(dark.iter().all(|[_, aside]| aside.abs() <= 1.0), "{azimuth}");
    }
}

#[test]
fn a_sun_that_has_set_lights_only_peaks_on_a_round_world() {
    let mut heights = Array2::zeros((40, 50));
    // From this peak, the Moon's horizon dips by 2.13°.
    heights[[20, 25]] = 1200.0;
    let moon = terrain(&heights, [500.0; 2]).with_planet_radius(1_737_400.0).unwrap();
    for azimuth in azimuths() {
        assert_eq!(terrain(&heights, [500.0; 2]).sunlit(sun(azimuth, -0.3, 0.53)).sum(), 0.0);
        assert_eq!(moon.sunlit(sun(azimuth, -2.0, 0.0)), heights.mapv(|height| height / 1200.0));
        assert_eq!(moon.sunlit(sun(azimuth, -2.2, 0.0)).sum(), 0.0);
    }
}

#[test]
fn a_tile_that_wraps_is_the_middle_of_its_copies() {
    let tile = Array2::from_shape_fn((40, 50), |(row, column)| {
        if (3..12).contains(&row) && (42..49).contains(&column) { 150.0 } else { 0.0 }
    });
    let repeat = |grid: &Array2<f32>, axis, count| {
        concatenate(ndarray::Axis(axis), &vec![grid.view(); count]).unwrap()
    };
    for (wrap, [down, across]) in
        [(Wrap::Both, [9, 9]), (Wrap::EastWest, [1, 9]), (Wrap::NorthSouth, [9, 1])]
    {
        let copies = repeat(&repeat(&tile, 0, down), 1, across);
        let middle = s![down / 2 * 40..(down / 2 + 1) * 40, across / 2 * 50..(across / 2 + 1) * 50];
        let (one, all) = (terrain(&tile, [10.0; 2]).with_wrap(wrap), terrain(&copies, [10.0; 2]));
        for azimuth in azimuths() {
            // The shadow is longer than the tile. Off the axes and diagonals, rays pass elsewhere.
            let errors = (one.sunlit(sun(azimuth, 10.0, 0.0))
                - all.sunlit(sun(azimuth, 10.0, 0.0)).slice(middle))
            .abs();
            let most = if azimuth % 45.0 == 0.0 { 0.0 } else { 0.06 };
            assert!(errors.mean().unwrap() <= most, "{wrap:?}, {azimuth}: {:?}", errors.mean());
        }
        let errors = (one.sky_view(8).unwrap() - all.sky_view(8).unwrap().slice(middle)).abs();
        assert!(errors.mean().unwrap() < 0.003, "{wrap:?}: {:?}", errors.mean());
    }
}
