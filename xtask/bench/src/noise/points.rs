//! The peers that take one point at a time.

use std::hint::black_box;

use fastnoise_lite::{CellularDistanceFunction, FastNoiseLite, FractalType, NoiseType};
use noise_functions::{CellDistance, Perlin, Sample, Simplex, Value};
use noise_hash::Kind;

use crate::report::seconds;

/// Each point is hidden from the compiler, so that no library's loop is vectorised.
pub fn one_by_one<const D: usize>(points: &[[f32; D]], sample: impl Fn([f32; D]) -> f32) -> f64 {
    let mut out = vec![0.0; points.len()];
    let all = seconds(|| {
        for (point, out) in points.iter().zip(black_box(&mut out)) {
            *out = sample(*black_box(point));
        }
    });
    all / points.len() as f64
}

pub fn faster_peer<const D: usize>(
    kind: Kind,
    octaves: u32,
    points: &[[f32; D]],
) -> (&'static str, f64) {
    let (noise_type, functions) = match kind {
        Kind::Value => (NoiseType::Value, functions(Value, octaves, points)),
        Kind::Gradient => (NoiseType::Perlin, functions(Perlin, octaves, points)),
        Kind::Simplex => (NoiseType::OpenSimplex2, functions(Simplex, octaves, points)),
        _ => (NoiseType::Cellular, functions(CellDistance::default(), octaves, points)),
    };
    let lite = lite(noise_type, octaves, points);
    if lite < functions { ("fastnoise-lite", lite) } else { ("noise-functions", functions) }
}

fn functions<const D: usize>(
    noise: impl Sample<2> + Sample<3>,
    octaves: u32,
    points: &[[f32; D]],
) -> f64 {
    fn time<const D: usize>(noise: impl Sample<2> + Sample<3>, points: &[[f32; D]]) -> f64 {
        one_by_one(points, |point| match point[..] {
            [x, y, z] => noise.sample3([x, y, z]),
            _ => noise.sample2([point[0], point[1]]),
        })
    }
    if octaves == 1 { time(noise, points) } else { time(noise.fbm(octaves, 0.5, 2.0), points) }
}

fn lite<const D: usize>(noise_type: NoiseType, octaves: u32, points: &[[f32; D]]) -> f64 {
    let mut noise = FastNoiseLite::new();
    noise.set_frequency(Some(1.0));
    noise.set_noise_type(Some(noise_type));
    noise.set_cellular_distance_function(Some(CellularDistanceFunction::Euclidean));
    noise.set_fractal_type((octaves > 1).then_some(FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves as i32));
    one_by_one(points, |point| match point[..] {
        [x, y, z] => noise.get_noise_3d(x, y, z),
        _ => noise.get_noise_2d(point[0], point[1]),
    })
}
