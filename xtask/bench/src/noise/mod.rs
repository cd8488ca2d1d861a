//! The libraries' times are for one sample.

mod fastnoise2;
mod points;
mod quick;

use std::hint::black_box;

use noise_hash::{Grid, Kind, Noise, Seed, Settings};

use crate::command::{Bench, cost};
use crate::report::{Target, seconds, times};

const KINDS: [(&str, Kind); 4] = [
    ("value", Kind::Value),
    ("gradient", Kind::Gradient),
    ("simplex", Kind::Simplex),
    ("cellular", Kind::Cellular),
];
/// Few enough to stay cached, and too many for their branches to be learned.
const POINTS: usize = 1 << 16;
/// Small grids are filled over and over until there are this many samples.
const SAMPLES: usize = 1 << 20;
const SPACING: f32 = 1.0 / 32.0;

pub fn run() -> anyhow::Result<()> {
    for (name, kind) in KINDS {
        for octaves in [1, 5] {
            grid(name, kind, octaves, [1024; 2])?;
            grid(name, kind, octaves, [32; 2])?;
            grid(name, kind, octaves, [128, 128, 64])?;
            grid(name, kind, octaves, [16; 3])?;
        }
        scattered::<2>(name, kind)?;
        scattered::<3>(name, kind)?;
    }
    warped_picture()
}

fn warped_picture() -> anyhow::Result<()> {
    let Bench { shell, gloaming, .. } = &Bench::new()?;
    for file in ["a.png", "a.npy"] {
        let plain = cost(shell, gloaming, &format!("noise -q --size 4096 -o {file}"))?;
        let warped = cost(shell, gloaming, &format!("noise -q --size 4096 --warp 2 -o {file}"))?;
        let work = format!("`noise --warp 2 -o {file}`, 4096²");
        times(&work, warped.seconds, "unwarped", plain.seconds, Target::Within(5.0));
    }
    Ok(())
}

fn noise(kind: Kind, octaves: u32) -> anyhow::Result<Noise> {
    Ok(black_box(Noise::new(1, Settings { kind, octaves, ..Settings::default() })?))
}

fn faster_peer(quick_noise: f64, fastnoise2: f64) -> (&'static str, f64) {
    if quick_noise < fastnoise2 { ("quick-noise", quick_noise) } else { ("FastNoise2", fastnoise2) }
}

fn described(work: String, octaves: u32) -> String {
    if octaves == 1 { work } else { format!("{work}, {octaves} octaves") }
}

fn grid<const D: usize>(
    name: &str,
    kind: Kind,
    octaves: u32,
    size: [usize; D],
) -> anyhow::Result<()> {
    let (noise, grid) = (noise(kind, octaves)?, Grid::new(size, SPACING.into())?);
    let out = &mut vec![0.0; grid.count()][..];
    let chunks = SAMPLES / grid.count();
    // Chunk after chunk along x, a trillion samples from the origin for us.
    let mut per_sample = |fill: &dyn Fn(i64, &mut [f32])| {
        let starts = (0..chunks).map(|chunk| (chunk * size[0]) as i64);
        seconds(|| starts.clone().for_each(|x| fill(x, black_box(out)))) / SAMPLES as f64
    };
    let ours = per_sample(&|x, out| {
        let origin = std::array::from_fn(|axis| if axis == 0 { x + 1_000_000_000_000 } else { 0 });
        noise.grid_into_slice(&grid.with_origin(origin), out).unwrap();
    });
    let node = fastnoise2::Node::new(kind, octaves);
    let (peer, theirs) = faster_peer(
        per_sample(&|x, out| quick::grid(kind, octaves as usize, &size, x as f64, out)),
        per_sample(&|x, out| node.grid(&size, x as i32, out)),
    );

    let sides = size.map(|side| side.to_string()).join(" × ");
    let work = described(format!("{name}: grid, {sides}"), octaves);
    let is_blended = matches!(kind, Kind::Value | Kind::Gradient);
    times(&work, ours, peer, theirs, Target::Faster(if is_blended { 2.0 } else { 1.5 }));
    if is_blended && octaves == 1 && chunks == 1 {
        let constant = per_sample(&|_, out| out.fill(0.5));
        times(&work, ours, "storing a constant", constant, Target::Within(1.5));
    }
    Ok(())
}

fn scattered<const D: usize>(name: &str, kind: Kind) -> anyhow::Result<()> {
    let mut stream = Seed::new(1).stream([0]);
    let mut coordinate = |()| 2000.0 * stream.next_unit() - 1000.0;
    let points: Vec<[f32; D]> = (0..POINTS).map(|_| [(); D].map(&mut coordinate)).collect();
    let axes: Vec<Vec<f32>> =
        (0..D).map(|axis| points.iter().map(|point| point[axis]).collect()).collect();
    let out = &mut vec![0.0; POINTS][..];

    let plain = noise(kind, 1)?;
    let ours = seconds(|| plain.samples_into(&points, black_box(out))) / POINTS as f64;
    let node = fastnoise2::Node::new(kind, 1);
    let (peer, theirs) = faster_peer(
        seconds(|| quick::batch(kind, &axes, black_box(out))) / POINTS as f64,
        seconds(|| node.batch(&axes, black_box(out))) / POINTS as f64,
    );
    times(&format!("{name}: batch, {D}-D"), ours, peer, theirs, Target::Faster(1.5));

    for octaves in [1, 5] {
        let noise = noise(kind, octaves)?;
        let ours = points::one_by_one(&points, |point| noise.sample(point));
        let (peer, theirs) = points::faster_peer(kind, octaves, &points);
        let work = described(format!("{name}: point, {D}-D"), octaves);
        times(&work, ours, peer, theirs, Target::Faster(1.0));
    }
    Ok(())
}
