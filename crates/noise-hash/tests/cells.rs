//! Cellular noise against a plain search of its sites.
#![cfg(test)]

use std::array::from_fn;
use std::collections::BTreeMap;

use noise_hash::{Cell, Grid, Kind, Noise, Settings};

fn cells<const D: usize>(noise: &Noise, grid: Grid<D>) -> Vec<Cell<D>> {
    let mut cells = vec![Cell::default(); grid.count()];
    noise.cell_grid_into_slice(&grid, &mut cells).unwrap();
    cells
}

fn distance<const D: usize>(a: [f64; D], b: [f64; D]) -> f32 {
    (0..D).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f64>().sqrt() as f32
}

fn assert_a_plain_search_agrees<const D: usize>(settings: Settings, side: usize, origin: i64) {
    let [nearest, second] = [Kind::Cellular, Kind::SecondNearest]
        .map(|kind| Noise::new(8, Settings { kind, ..settings }).unwrap());
    let grid = Grid::new([8 * side; D], 0.125).unwrap().with_origin([8 * origin; D]);
    // Every site that owns a point, once: its centre has the same bits all over its region.
    let by_centre = |cell: Cell<D>| (cell.centre.map(f64::to_bits), cell);
    let sites: BTreeMap<_, _> = cells(&nearest, grid).into_iter().map(by_centre).collect();
    assert!((side.pow(D as u32)..=(side + 2).pow(D as u32)).contains(&sites.len()));

    let inner = Grid::new([(side - 4) * 5; D], 0.2).unwrap().with_origin([5 * (origin + 2); D]);
    for point in inner.points() {
        let mut ranked: Vec<_> =
            sites.values().map(|site| (distance(point, site.centre), site)).collect();
        ranked.select_nth_unstable_by(1, |a, b| a.0.total_cmp(&b.0));
        let cell = nearest.cell(point);
        assert_eq!((cell.id, cell.centre), (ranked[0].1.id, ranked[0].1.centre));
        for (found, expected) in [
            (cell.nearest, ranked[0].0),
            (cell.second_nearest, ranked[1].0),
            (nearest.sample(point), 2.0 * ranked[0].0.min(1.0) - 1.0),
            (second.sample(point), ranked[1].0 / 0.75 - 1.0),
        ] {
            assert!((found - expected).abs() < 3e-5, "{found}, {expected} at {point:?}");
        }
    }
}

#[test]
fn distances_ids_and_centres_are_those_of_the_nearest_sites() {
    for jitter in [0.0, 0.5, 1.0] {
        for (period, origin) in
            [([None; 3], -3), ([Some(3), None, Some(1)], -5), ([None; 3], 5_000_000_000)]
        {
            let settings = Settings { jitter, period, ..Settings::default() };
            assert_a_plain_search_agrees::<2>(settings, 24, origin);
            assert_a_plain_search_agrees::<3>(settings, 8, origin);
        }
    }
}

#[test]
fn regions_repeat_with_the_period() {
    let noise = Noise::new(1, Settings { period: [Some(4), Some(2), None], ..Settings::default() })
        .unwrap();
    for [x, y] in Grid::new([64, 32], 0.125).unwrap().points() {
        let (here, there) = (noise.cell([x, y]), noise.cell([x - 12.0, y + 2.0]));
        assert_eq!((here.id, here.nearest), (there.id, there.nearest));
        assert!(distance(here.centre, [there.centre[0] + 12.0, there.centre[1] - 2.0]) < 1e-9);
    }
}

#[test]
fn sites_spread_evenly_over_the_share_of_the_cell_that_the_jitter_allows() {
    let noise = |jitter| Noise::new(2, Settings { jitter, ..Settings::default() }).unwrap();
    let (still, shaken) = (noise(0.0), noise(0.4));
    let mut counts = [0_u32; 64];
    for point in Grid::new([40; 3], 1.0).unwrap().points() {
        let centre = still.cell(point).centre;
        let site = shaken.cell(centre).centre;
        let quarters: [f64; 3] = from_fn(|axis| ((site[axis] - centre[axis]) / 0.1 + 2.0).floor());
        assert!(quarters.iter().all(|quarter| (0.0..4.0).contains(quarter)));
        counts[quarters.iter().fold(0, |index, &quarter| 4 * index + quarter as usize)] += 1;
    }
    assert!(counts.iter().all(|count| count.abs_diff(1000) < 130), "{counts:?}");
}
