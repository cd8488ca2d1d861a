//! Times are for one sample. `quick-noise` picks its vectors at run time, as we do.

use std::hint::black_box;

use fastnoise_lite::{FastNoiseLite, NoiseType};
use noise::NoiseFn;
use noise_functions::Noise as _;
use noise_hash::{Grid, Kind, Noise, Seed, Settings};
use quick_noise::simd::{SimdSliceIterExt, dispatch_simd};
use quick_noise::{BatchGenerator, BatchNoise, Fbm, Perlin, Value};

use crate::report::{Target, seconds, times};

const SIDE: usize = 1024;
const COUNT: usize = SIDE * SIDE;

#[dispatch_simd(A)]
fn quick_grid(kind: Kind, spacing: f32, octaves: usize, out: &mut [f32]) {
    let grid = quick_noise::Grid::<2, A>::new(SIDE, SIDE);
    match kind {
        Kind::Value => grid.builder::<Fbm, Value>().octaves(octaves).frequency(spacing).fill(out),
        Kind::Gradient => {
            grid.builder::<Fbm, Perlin>().octaves(octaves).frequency(spacing).fill(out)
        }
    }
}

#[dispatch_simd(A)]
fn quick_batch<G: BatchGenerator<2>>(xs: &[f32], ys: &[f32], out: &mut [f32]) {
    let batch = BatchNoise::<2, Fbm, G>::builder(xs.simd_iter::<A>(), ys.simd_iter::<A>());
    batch.octaves(1).frequency(1.0).fill(out);
}

fn per_sample<T>(work: impl FnMut() -> T) -> f64 {
    seconds(work) / COUNT as f64
}

/// Each point is hidden from the compiler, so that no library's loop is vectorised.
fn one_by_one(points: &[[f32; 2]], out: &mut [f32], sample: impl Fn(f32, f32) -> f32) -> f64 {
    per_sample(|| {
        for (point, out) in points.iter().zip(black_box(&mut *out)) {
            let [x, y] = *black_box(point);
            *out = sample(x, y);
        }
    })
}

pub fn run() -> anyhow::Result<()> {
    let mut stream = Seed::new(1).stream([0]);
    let mut coordinate = |()| 2000.0 * stream.next_unit() - 1000.0;
    let points: Vec<[f32; 2]> = (0..COUNT).map(|_| [(); 2].map(&mut coordinate)).collect();
    let (xs, ys): (Vec<f32>, Vec<f32>) = points.iter().map(|&[x, y]| (x, y)).unzip();
    let out = &mut vec![0.0; COUNT][..];
    let constant = per_sample(|| black_box(&mut *out).fill(0.5));
    for (name, kind) in [("value", Kind::Value), ("gradient", Kind::Gradient)] {
        for (work, spacing, octaves) in [
            ("grid, 32 samples a cell", 1.0 / 32.0, 1),
            ("grid, 2 samples a cell", 0.47, 1),
            ("grid, 5 octaves", 1.0 / 32.0, 5),
        ] {
            let noise = Noise::new(1, Settings { kind, octaves, ..Settings::default() })?;
            let grid = Grid::new([SIDE; 2], spacing)?;
            let ours = per_sample(|| noise.grid_into_slice(&grid, black_box(out)));
            let theirs =
                per_sample(|| quick_grid(kind, spacing as f32, octaves as usize, black_box(out)));
            times(&format!("{name}: {work}"), ours, "quick-noise", theirs, Target::Faster(1.2));
            if (kind, octaves) == (Kind::Value, 1) && spacing < 0.1 {
                times(
                    &format!("{name}: {work}"),
                    ours,
                    "storing a constant",
                    constant,
                    Target::None,
                );
            }
        }
        let noise = black_box(Noise::new(1, Settings { kind, ..Settings::default() })?);
        let ours = per_sample(|| noise.samples_into(&points, black_box(out)));
        let quick_batch =
            if kind == Kind::Value { quick_batch::<Value> } else { quick_batch::<Perlin> };
        let theirs = per_sample(|| quick_batch(&xs, &ys, black_box(out)));
        times(&format!("{name}: batch"), ours, "quick-noise", theirs, Target::Faster(1.0));

        let ours = one_by_one(&points, out, |x, y| noise.sample([x, y]));
        let mut lite = FastNoiseLite::new();
        lite.set_frequency(Some(1.0));
        lite.set_noise_type(Some(if kind == Kind::Value {
            NoiseType::Value
        } else {
            NoiseType::Perlin
        }));
        let (value, perlin) = (noise::Value::new(1), noise::Perlin::new(1));
        let [functions, noise_rs] = match kind {
            Kind::Value => [
                one_by_one(&points, out, |x, y| noise_functions::Value.sample2([x, y])),
                one_by_one(&points, out, |x, y| value.get([f64::from(x), y.into()]) as f32),
            ],
            Kind::Gradient => [
                one_by_one(&points, out, |x, y| noise_functions::Perlin.sample2([x, y])),
                one_by_one(&points, out, |x, y| perlin.get([f64::from(x), y.into()]) as f32),
            ],
        };
        let (work, lite) =
            (format!("{name}: point"), one_by_one(&points, out, |x, y| lite.get_noise_2d(x, y)));
        times(&work, ours, "noise-functions", functions, Target::Within(1.2));
        times(&work, ours, "fastnoise-lite", lite, Target::None);
        times(&work, ours, "noise", noise_rs, Target::None);
    }
    Ok(())
}
