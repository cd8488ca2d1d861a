//! The default char field, computed from scratch at one point, with nothing tuned or shared.

use noise_hash::{lattice, value_noise};

fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn shard(i: i32, j: i32, x: f32, y: f32, seed: u32) -> f32 {
    let draw = |salt: u32| lattice(i, j, seed ^ salt);
    if draw(0xabcd) < 0.3 {
        return 0.0;
    }
    let dx = x - (i as f32 + 0.5 + (2.0 * draw(0) - 1.0) * 0.85);
    let dy = y - (j as f32 + 0.5 + (2.0 * draw(0x9e37) - 1.0) * 0.85);
    let (sin, cos) = libm::sincosf(draw(0x77a1) * std::f32::consts::PI);
    let (p, q) = (dx * cos + dy * sin, dy * cos - dx * sin);
    let stretch = 0.62 + 0.62 * draw(0x33d1);
    let mut distance = (p * stretch).abs().max((q * (2.0 - stretch)).abs());
    for (depth, f, k, salt) in [(0.30, 2.2, 9.0, 0x1f1f), (0.14, 5.5, 31.0, 0x2b2b)] {
        let n = value_noise(p * f + i as f32 * k, q * f + j as f32 * k, seed ^ salt);
        distance *= 1.0 + depth * (2.0 * n - 1.0);
    }
    let reach = distance / (0.36 + 0.26 * draw(0x1b3f));
    if reach < 1.0 { (0.58 + 0.42 * draw(0x51ed)) * (1.0 - 0.25 * smoothstep(reach)) } else { 0.0 }
}

/// Searches `search` cells to each side.
pub fn field(u: f32, v: f32, seed: u32, search: i32) -> f32 {
    let heap = |cells: f32, seed: u32| {
        let (x, y) = (u * cells, v * cells);
        let around = |t: f32| t.floor() as i32 - search..=t.floor() as i32 + search;
        around(y).flat_map(|j| around(x).map(move |i| shard(i, j, x, y, seed))).fold(0.0, f32::max)
    };
    let from_centre = (2.0 * ((u - 0.5) * (u - 0.5) + (v - 0.5) * (v - 0.5))).sqrt();
    let rim = 1.0 - 0.38 * smoothstep(libm::powf(from_centre, 1.4));
    heap(5.6, seed).max(0.74 * heap(9.4, seed ^ 0x2545)) * rim
}
