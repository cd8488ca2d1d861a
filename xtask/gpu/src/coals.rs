//! Holds the WGSL of `fuel-bed` to its Rust.

use anyhow::ensure;
use fuel_bed::{Bed, Glow, Kelvin, Moment, Settings, Temperatures};

use crate::device::{Gpu, Words};

const SHAPE: (usize, usize) = (200, 300);
/// A share of a texel's brightest channel.
const TOLERANCE: f32 = 0.01;
/// Under this share of the bed's brightest, a texel is black in any picture.
const DARK: f32 = 2e-5;
/// That of a default bed, for which a dying one is exposed too.
const FUEL_RED_CD_M2: f32 = 2400.0;

const PROBE: &str = "
    @group(0) @binding(0) var<uniform> coals: Coals;

    fn probe(item: vec4u) -> vec4u {
        let light = coal_glow(unpack4x8unorm(item.x), bitcast<vec2f>(item.yz));
        return vec4u(bitcast<vec3u>(light), 0u);
    }";

pub fn check(gpu: &Gpu) -> anyhow::Result<()> {
    let pipeline = gpu.compile(&[Glow::WGSL, PROBE]);
    let usual = Settings::default();
    let [char, ember, fuel] = [1100.0, 1400.0, 2200.0].map(Kelvin::new);
    let forge = Settings {
        temperatures: Temperatures { char: char?, ember: ember?, fuel: fuel? },
        ..usual
    };
    let mut worst = 0.0_f32;
    for (settings, moment) in [
        (usual, Moment::default()),
        (Settings { round: true, ..usual }, Moment { time: 3.2e7, burn: 0.0, loop_seconds: None }),
        (
            Settings { tiling: true, ..usual },
            Moment { time: -4.4, burn: 0.9, loop_seconds: Some(7.0) },
        ),
        (forge, Moment { time: 1.5, ..Moment::default() }),
    ] {
        let maps = Bed::new(7, settings)?.material(moment, SHAPE)?;
        let results = gpu.run(&pipeline, &maps.glow.uniform(moment.time)?, &items(&maps.glow))?;
        let dark = DARK * maps.emissive.iter().flatten().copied().fold(FUEL_RED_CD_M2, f32::max);
        for (expected, found) in maps.emissive.iter().zip(results) {
            let brightest = expected.iter().copied().fold(dark, f32::max);
            for (expected, found) in expected.iter().zip(found.map(f32::from_bits)) {
                let error = (found - expected).abs() / brightest;
                ensure!(error <= TOLERANCE, "{found} for {expected} cd/m² at {moment:?}");
                worst = worst.max(error);
            }
        }
    }
    println!("The glow of coals is within {:.2}%.", 100.0 * worst);
    Ok(())
}

fn items(glow: &Glow) -> Vec<Words> {
    let centre = |index: usize, count: usize| ((index as f32 + 0.5) / count as f32).to_bits();
    let item = |((row, column), &texel)| {
        [u32::from_le_bytes(texel), centre(column, SHAPE.1), centre(row, SHAPE.0), 0]
    };
    glow.texture().indexed_iter().map(item).collect()
}
