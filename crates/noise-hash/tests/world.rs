//! What an endless, chunked world needs.
#![cfg(test)]

mod common;

use std::array::from_fn;

use common::{KINDS, fill, noise};
use noise_hash::{Grid, Kind, Noise, Seed, Settings, Warp};

fn mean_square(values: impl Iterator<Item = f32>) -> f64 {
    let squares: Vec<f64> = values.map(|value| f64::from(value * value)).collect();
    squares.iter().sum::<f64>() / squares.len() as f64
}

#[test]
fn a_grid_is_as_smooth_far_away_as_at_home() {
    for kind in KINDS {
        // Rounded coordinates would make stairs, which second differences show up.
        let bends = |origin: i64| {
            let grid = Grid::new([20_000, 20], 1.0 / 50.0).unwrap().with_stride(3);
            let values = fill(&noise(1, kind, 1), grid.with_origin([origin, -origin]));
            let rows = values.chunks(20_000).flat_map(|row| row.windows(3));
            mean_square(rows.map(|three| three[0] - 2.0 * three[1] + three[2]))
        };
        for origin in [8_400_000, -3_000_000_000, 1_000_000_000_000] {
            assert!((bends(origin) / bends(0) - 1.0).abs() < 0.1, "{kind:?} at {origin}");
        }
    }
}

#[test]
fn far_away_a_point_has_the_bits_of_the_grid_and_differs_from_its_neighbour() {
    for kind in [Kind::Value, Kind::Gradient, Kind::Simplex, Kind::Cellular] {
        let noise = noise(2, kind, 5);
        let grid = Grid::new([64, 64], 1.0 / 32.0).unwrap().with_origin([1_000_000_000_000; 2]);
        let values = fill(&noise, grid);
        assert!(grid.points().map(|point| noise.sample(point)).eq(values.iter().copied()));
        assert!(values.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn a_number_gives_the_same_noise_as_f32_or_f64_and_a_line_lies_in_the_plane() {
    for noise in KINDS.map(|kind| noise(3, kind, 3)) {
        for x in [-1234.567_f32, 0.1, 9e6] {
            assert_eq!(noise.sample([x, 0.25, x]), noise.sample([x.into(), 0.25_f64, x.into()]));
            assert_eq!(noise.sample([x]), noise.sample([x, 0.0]));
        }
    }
}

#[test]
fn levels_of_detail_share_their_vertices() {
    for kind in KINDS {
        let noise = noise(4, kind, 4);
        let corners = |side, spacing| Grid::new([side; 2], spacing).unwrap().at_corners();
        let origin = [-999_999_999_996, 120];
        let fine = fill(&noise, corners(25, 0.013).with_origin(origin));
        let shared = |stride| {
            let rows = fine.chunks(25).step_by(stride);
            rows.flat_map(|row| row.iter().step_by(stride)).copied().collect::<Vec<_>>()
        };
        assert_eq!(fill(&noise, corners(9, 0.013).with_origin(origin).with_stride(3)), shared(3));
        assert_eq!(fill(&noise, corners(13, 0.026).with_origin(origin.map(|x| x / 2))), shared(2));
    }
}

fn scattered<const D: usize>(count: usize) -> Vec<[f64; D]> {
    let mut stream = Seed::new(5).stream([0]);
    (0..count).map(|_| from_fn(|_| stream.next_in(-1e4..1e4).unwrap())).collect()
}

/// The spread, between the axes and diagonals, of the mean square change over a distance.
fn bias<const D: usize>(kind: Kind, cells: f64) -> f64 {
    let (noise, points) = (noise(6, kind, 1), scattered::<D>(300_000));
    let at = |shift: [f64; D]| {
        let moved: Vec<[f64; D]> = points.iter().map(|p| from_fn(|i| p[i] + shift[i])).collect();
        let mut values = vec![0.0; points.len()];
        noise.samples_into(&moved, &mut values).unwrap();
        values
    };
    let here = at([0.0; D]);
    let changes = (0..3_usize.pow(D as u32) / 2).map(|index| {
        let step: [f64; D] = from_fn(|axis| (index / 3_usize.pow(axis as u32) % 3) as f64 - 1.0);
        let length = step.iter().map(|x| x * x).sum::<f64>().sqrt();
        let there = at(step.map(|x| cells * x / length));
        mean_square(there.iter().zip(&here).map(|(a, b)| a - b))
    });
    changes.clone().fold(0.0, f64::max) / changes.fold(f64::MAX, f64::min) - 1.0
}

#[test]
fn simplex_noise_favours_no_axis_or_diagonal() {
    let distances = [0.25, 0.5, 1.0];
    for cells in distances {
        assert!(bias::<2>(Kind::Simplex, cells) < 0.015 && bias::<3>(Kind::Simplex, cells) < 0.015);
    }
    let on_squares = distances.map(|cells| bias::<2>(Kind::Gradient, cells));
    assert!(on_squares.iter().any(|&bias| bias > 0.03), "the measure is blind: {on_squares:?}");

    // Slopes near an axis are as common as slopes near a diagonal.
    let noise = noise(6, Kind::Simplex, 1);
    let tan_22_5 = 2_f32.sqrt() - 1.0;
    let slopes = scattered::<2>(200_000).into_iter().map(|point| noise.derivative(point));
    let near_axis = slopes.filter(|[x, y]| x.abs().min(y.abs()) < tan_22_5 * x.abs().max(y.abs()));
    assert!(near_axis.count().abs_diff(100_000) < 1000);
}

fn assert_warp_agrees<const D: usize>(size: [usize; D]) {
    let settings = Settings { octaves: 3, ..Settings::default() };
    let warp = Warp::new(1, settings, 0.75).unwrap();
    let grid = Grid::new(size, 0.03).unwrap().with_origin([-5_000_000_000; D]);
    let points: Vec<_> = grid.points().collect();
    let mut moved = vec![[0.0; D]; points.len()];
    warp.moved_into(&points, &mut moved).unwrap();
    let push = Noise::new(Seed::new(1).child(D as u64 - 1), settings).unwrap();
    for (&from, to) in points.iter().zip(&moved) {
        assert_eq!(warp.moved(from), *to);
        assert!((to[D - 1] - from[D - 1] - 0.75 * f64::from(push.sample(from))).abs() < 1e-7);
    }
    for noise in KINDS.map(|kind| noise(2, kind, 2)) {
        let mut values = vec![9.0; points.len()];
        noise.warped_grid_into_slice(&warp, &grid, &mut values).unwrap();
        assert!(moved.iter().map(|&point| noise.sample(point)).eq(values));
    }
}

#[test]
fn a_warp_moves_points_batches_and_grids_alike() {
    assert_warp_agrees([5000]);
    assert_warp_agrees([300, 270]);
    assert_warp_agrees([17, 19, 3]);
    assert_warp_agrees([0, 4]);
    assert!(Warp::new(1, Settings::default(), f32::NAN).is_err());
}
