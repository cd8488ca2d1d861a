//! Holds the WGSL of `noise-hash` to its Rust.

use std::array::from_fn;

use anyhow::ensure;
use noise_hash::wgsl::{LATTICE, NOISE, UNIFORM_BYTES};
use noise_hash::{Kind, Noise, Seed, Settings, lattice, lattice_bits, value_noise};

use crate::device::{Gpu, Words};

const TOLERANCE: f32 = 1e-5;
const POINTS: usize = 4096;

const NOISES: &str = "@group(0) @binding(0) var<uniform> noises: array<Noise, 2>;";

const LATTICE_PROBE: &str = "
    fn probe(item: vec4u) -> vec4u {
        _ = noises[0].kind;
        let at = bitcast<vec2i>(item.xy);
        let point = vec2f(at >> vec2u(8u)) / 4096.0;
        let values = vec2f(lattice(at.x, at.y, item.z), value_noise(point.x, point.y, item.z));
        return vec4u(lattice_bits(at.x, at.y, item.z), bitcast<vec2u>(values), 0u);
    }";

/// The second of two noises, so that the size of the first counts too.
const NOISE_PROBE: &str = "
    fn probe(item: vec4u) -> vec4u {
        let point = bitcast<vec3f>(item.xyz);
        let cell = noise_cell(1u, point);
        let values = vec3f(noise_sample(1u, point), cell.nearest, cell.second_nearest);
        return vec4u(bitcast<vec3u>(values), cell.id);
    }";

pub fn check(gpu: &Gpu) -> anyhow::Result<()> {
    check_lattice(gpu)?;
    println!("On {}, the lattice's bits are exact.", gpu.name);

    let pipeline = gpu.compile(&[LATTICE, NOISE, NOISES, NOISE_PROBE]);
    for kind in [Kind::Value, Kind::Gradient, Kind::Simplex, Kind::Cellular, Kind::SecondNearest] {
        let mut worst = 0.0_f32;
        for (seed, settings) in (0..).zip(cases(kind)) {
            let case = Case { gpu, pipeline: &pipeline, seed: Seed::new(seed), settings };
            for origin in [[0.0; 3], [1e9 + 0.3, -7.7e8, 123_456.789]] {
                worst = worst.max(case.check([origin[0]])?);
                worst = worst.max(case.check([origin[0], origin[1]])?);
                worst = worst.max(case.check(origin)?);
            }
        }
        println!("{kind:?} noise is within {worst:.1e}.");
    }
    Ok(())
}

fn check_lattice(gpu: &Gpu) -> anyhow::Result<()> {
    let mut stream = Seed::new(1).stream([0]);
    let mut items: Vec<Words> =
        (0..POINTS).map(|_| from_fn(|_| stream.next_u64() as u32)).collect();
    items.extend([[0; 4], [u32::MAX; 4], [1 << 31; 4]]);
    let results = gpu.run(
        &gpu.compile(&[LATTICE, NOISE, NOISES, LATTICE_PROBE]),
        &[0; 2 * UNIFORM_BYTES],
        &items,
    )?;
    for ([x, y, seed, _], [bits, corner, blend, _]) in items.into_iter().zip(results) {
        let (x, y) = (x as i32, y as i32);
        ensure!(bits == u32::from(lattice_bits(x, y, seed)), "the bits differ at {x}, {y}");
        let [across, down] = [x, y].map(|whole| (whole >> 8) as f32 / 4096.0);
        for (found, expected) in
            [(corner, lattice(x, y, seed)), (blend, value_noise(across, down, seed))]
        {
            ensure!((f32::from_bits(found) - expected).abs() < 1e-6, "a value differs at {x}, {y}");
        }
    }
    Ok(())
}

fn cases(kind: Kind) -> Vec<Settings> {
    let plain = Settings { kind, ..Settings::default() };
    let mut cases = vec![
        plain,
        Settings { octaves: 5, ..plain },
        Settings { octaves: 16, jitter: 0.0, ..plain },
        Settings { octaves: 6, lacunarity: 1.93, gain: 0.55, ridged: true, jitter: 0.6, ..plain },
    ];
    if kind != Kind::Simplex {
        cases.push(Settings { period: [Some(1), Some(2), Some(3)], ..plain });
        cases.push(Settings {
            octaves: 4,
            lacunarity: 2.2,
            period: [Some(7), None, Some(300)],
            ..plain
        });
    }
    cases
}

struct Case<'a> {
    gpu: &'a Gpu,
    pipeline: &'a wgpu::ComputePipeline,
    seed: Seed,
    settings: Settings,
}

impl Case<'_> {
    /// The worst difference, over points from next to the origin to 10,000 cells from it.
    fn check<const D: usize>(&self, origin: [f64; D]) -> anyhow::Result<f32> {
        let noise = Noise::new(self.seed, self.settings)?;
        let mut stream = self.seed.stream([0]);
        let reaches = [1e-3, 3.0, 100.0, 1e4].into_iter().cycle().take(POINTS);
        let points: Vec<[f32; 4]> =
            reaches.map(|reach| from_fn(|_| reach * (2.0 * stream.next_unit() - 1.0))).collect();
        let noises = [[0; UNIFORM_BYTES], noise.uniform(origin)?].concat();
        let results = self.gpu.run(self.pipeline, &noises, bytemuck::cast_slice(&points))?;

        let mut worst = 0.0_f32;
        for (point, [value, nearest, second, id]) in points.into_iter().zip(results) {
            let point: [f64; D] = from_fn(|axis| origin[axis] + f64::from(point[axis]));
            let mut pairs = vec![(value, noise.sample(point))];
            if self.settings.kind != Kind::Simplex {
                let cell = noise.cell(point);
                pairs.extend([(nearest, cell.nearest), (second, cell.second_nearest)]);
                let is_on_border = cell.second_nearest - cell.nearest < TOLERANCE;
                ensure!(id == cell.id || is_on_border, "the id at {point:?}: {:?}", self.settings);
            }
            for (found, expected) in pairs {
                let error = (f32::from_bits(found) - expected).abs();
                ensure!(error <= TOLERANCE, "off by {error} at {point:?}: {:?}", self.settings);
                worst = worst.max(error);
            }
        }
        Ok(worst)
    }
}
