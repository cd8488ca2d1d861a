#![allow(dead_code, reason = "each test file uses its own share")]

use noise_hash::{Grid, Kind, Noise, Settings};
use proptest::prelude::*;

pub const KINDS: [Kind; 5] =
    [Kind::Value, Kind::Gradient, Kind::Simplex, Kind::Cellular, Kind::SecondNearest];

pub fn noise(seed: u64, kind: Kind, octaves: u32) -> Noise {
    Noise::new(seed, Settings { kind, octaves, ..Settings::default() }).unwrap()
}

pub fn fill<const D: usize>(noise: &Noise, grid: Grid<D>) -> Vec<f32> {
    let mut values = vec![0.0; grid.count()];
    noise.grid_into_slice(&grid, &mut values).unwrap();
    values
}

pub fn settings(most_octaves: u32) -> impl Strategy<Value = Settings> {
    let period = prop::array::uniform3(prop::option::weighted(0.3, 1..9_u32));
    let jitter = prop_oneof![Just(0.0), Just(1.0), 0.0..1.0_f32];
    let kind = prop::sample::select(&KINDS);
    (kind, any::<bool>(), 1..=most_octaves, 1.0..2.3_f32, 0.0..2.0_f32, period, jitter).prop_map(
        |(kind, ridged, octaves, lacunarity, gain, period, jitter)| Settings {
            period: if octaves < 12 && kind != Kind::Simplex { period } else { [None; 3] },
            kind,
            octaves,
            lacunarity,
            gain,
            ridged,
            jitter,
        },
    )
}
