//! Windows, and heights that are read piece by piece, against the whole map in memory.
#![cfg(test)]

use std::sync::Mutex;

use noise_hash::{Grid, Noise, Settings};
use terminator_march::ndarray::{Array2, ArrayViewMut2, s};
use terminator_march::*;

/// Remembers which cells were asked for.
struct Watched {
    heights: Array2<f32>,
    was_read: Mutex<Array2<bool>>,
    most_relief: f32,
}

impl Watched {
    fn hills((rows, columns): (usize, usize), height: f32) -> Self {
        let noise = Noise::new(1, Settings { octaves: 5, ..Settings::default() }).unwrap();
        let mut heights = noise.grid(&Grid::new([columns, rows], 1.0 / 60.0).unwrap()) * height;
        heights.slice_mut(s![rows / 3..rows / 3 + 9, columns / 4..columns / 2]).fill(f32::NAN);
        let was_read = Mutex::new(Array2::default((rows, columns)));
        Self { heights, was_read, most_relief: 3.0 * height }
    }
}

impl Source for Watched {
    fn shape(&self) -> (usize, usize) {
        self.heights.dim()
    }

    fn read(&self, [row, column]: [usize; 2], mut out: ArrayViewMut2<'_, f32>) {
        let part = s![row..row + out.nrows(), column..column + out.ncols()];
        out.assign(&self.heights.slice(part));
        self.was_read.lock().unwrap().slice_mut(part).fill(true);
    }

    fn range(&self) -> [f32; 2] {
        self.was_read.lock().unwrap().fill(true);
        self.heights.fold([f32::NAN; 2], |[low, high], &h| [low.min(h), high.max(h)])
    }

    fn most_relief(&self) -> f32 {
        self.most_relief
    }
}

fn lamp(azimuth_deg: f64, altitude_deg: f64) -> Sun {
    let altitude = Altitude::from_degrees(altitude_deg).unwrap();
    Sun::disc(Azimuth::from_degrees(azimuth_deg).unwrap(), altitude, 0.53).unwrap()
}

fn assert_windows_equal_the_whole(
    [held, read]: [Terrain<'_>; 2],
    work: impl Fn(Terrain<'_>) -> Array2<f32>,
    what: &str,
) {
    let (rows, columns) = held.shape();
    let whole = work(held.clone());
    let windows = [
        [0..rows / 4, 0..columns],
        [rows / 2..rows / 2 + 1, columns / 2..columns / 2 + 1],
        [rows / 3..rows - 40, columns / 3..columns / 2 + 30],
        [rows - 50..rows, columns - 70..columns],
        [9..9, 0..5],
    ];
    for [rows, columns] in windows {
        for terrain in [&held, &read] {
            let part = work(terrain.clone().with_window(rows.clone(), columns.clone()).unwrap());
            let crop = whole.slice(s![rows.clone(), columns.clone()]);
            assert_eq!(part.dim(), crop.dim());
            let differs = |(a, b): &(&f32, &f32)| a != b && !(a.is_nan() && b.is_nan());
            let differences: Vec<_> = part.iter().zip(&crop).filter(differs).collect();
            assert!(
                differences.is_empty(),
                "{what}, {rows:?} {columns:?}: {} cells, as {:?}",
                differences.len(),
                differences[0]
            );
        }
    }
}

#[test]
fn a_window_equals_the_crop_of_the_whole_on_flat_and_tiling_maps() {
    let source = Watched::hills((330, 610), 400.0);
    let cells = CellSize::new([10.0, 14.0]).unwrap();
    for wrap in [Wrap::None, Wrap::Both] {
        let held = Terrain::new(source.heights.view(), cells.clone()).unwrap();
        let read = Terrain::from_source(&source, cells.clone()).unwrap();
        let both = [held, read].map(|terrain| terrain.with_wrap(wrap));
        let check = |what: &str, work: &dyn Fn(Terrain<'_>) -> Array2<f32>| {
            assert_windows_equal_the_whole(both.clone(), work, &format!("{what}, {wrap:?}"));
        };
        for azimuth in [0.0, 37.0, 90.0, 161.0, 250.0, 315.0] {
            check(&format!("sun at {azimuth}"), &|terrain| terrain.sunlit(lamp(azimuth, 14.0)));
        }
        check("horizon", &|terrain| terrain.horizon_degrees(Azimuth::from_degrees(200.0).unwrap()));
        check("sky", &|terrain| terrain.sky_view(5).unwrap());
        check("openness", &|terrain| terrain.openness_degrees(Openness::Negative, 3).unwrap());
        check("nearby", &|terrain| terrain.with_view_radius(90.0).unwrap().sky_view(7).unwrap());
    }
}

#[test]
fn and_on_a_planet_by_day_and_night() {
    let source = Watched::hills((300, 600), 6000.0);
    let regional = |[row, column]: [f64; 2]| Some([0.01 * column, 62.0 - 0.005 * row]);
    let global = |[row, column]: [f64; 2]| Some([0.6 * column, 90.0 - 0.6 * row]);
    let maps = [
        (Places::new((300, 600), [1_737_400.0; 2], regional).unwrap(), Wrap::None),
        (Places::new((300, 600), [1_737_400.0; 2], global).unwrap(), Wrap::Planet),
    ];
    for (places, wrap) in &maps {
        let held = Terrain::on_planet(source.heights.view(), places).unwrap();
        let read = Terrain::from_source_on_planet(&source, places).unwrap();
        let both = [held, read].map(|terrain| terrain.with_wrap(*wrap));
        let check = |what: &str, work: &dyn Fn(Terrain<'_>) -> Array2<f32>| {
            assert_windows_equal_the_whole(both.clone(), work, &format!("{what}, {wrap:?}"));
        };
        let sun = |longitude| DistantSun::over([longitude, 0.0], 0.53).unwrap();
        for longitude in [-50.0, 0.0, 93.0] {
            check(&format!("sun over {longitude}"), &|t| t.sunlit_by(sun(longitude)).unwrap());
        }
        check("lamp", &|terrain| terrain.sunlit(lamp(300.0, 8.0)));
        check("sky", &|terrain| terrain.sky_view(3).unwrap());
        let moments = [10.0, 94.0].map(|at| Moment { sun: sun(at), start: at, duration: 1.0 });
        check("hours", &|t| {
            t.with_surroundings(Surroundings::Rim).tally(Tally::Sum, moments).unwrap()
        });
    }
}

#[test]
fn only_ground_toward_the_sun_and_within_reach_is_read() {
    let source = Watched::hills((2000, 2000), 400.0);
    let terrain = Terrain::from_source(&source, CellSize::square(10.0).unwrap()).unwrap();
    assert!(terrain.clone().with_window(0..2001, 0..1).is_err());
    terrain.with_window(1000..1100, 1000..1100).unwrap().sunlit(lamp(0.0, 45.0));
    let was_read = source.was_read.lock().unwrap();
    let count = |cells: ndarray::ArrayView2<'_, bool>| cells.iter().filter(|&&read| read).count();
    assert_eq!(count(was_read.slice(s![1000 - 120..1100, 1000..1100])), 220 * 100);
    assert_eq!(count(was_read.slice(s![650..1100, 650..1450])), count(was_read.view()));
}
