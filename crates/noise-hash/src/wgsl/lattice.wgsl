// The frozen lattice of noise-hash. Nothing here may change.

fn lattice_bits(x: i32, y: i32, seed: u32) -> u32 {
    var bits = bitcast<u32>(x) * 0x9e3779b9u + bitcast<u32>(y) * 0x85ebca6bu + seed;
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return (bits ^ (bits >> 16u)) & 0xffffu;
}

// From 0 to 1. WGSL lets a division be off in its last bits.
fn lattice(x: i32, y: i32, seed: u32) -> f32 {
    return f32(lattice_bits(x, y, seed)) / 65535.0;
}

fn value_noise(x: f32, y: f32, seed: u32) -> f32 {
    let corner = floor(vec2f(x, y));
    let i = i32(corner.x);
    let j = i32(corner.y);
    let t = vec2f(x, y) - corner;
    let share = t * t * (3.0 - 2.0 * t);
    let above = mix(lattice(i, j, seed), lattice(i + 1, j, seed), share.x);
    let below = mix(lattice(i, j + 1, seed), lattice(i + 1, j + 1, seed), share.x);
    return mix(above, below, share.y);
}
