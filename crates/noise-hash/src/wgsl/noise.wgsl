// The `Noise` of noise-hash. Declare `noises`, an array of `Noise` in a uniform or storage buffer,
// and call `noise_sample` or `noise_cell`.
//
// Positions are in fixed point, a vec2u of the whole part and 32 bits of fraction. An f32 has too few
// digits for the fine octaves, and a shader compiler may reorder sums of floats.

struct NoiseOctave {
    // For each axis, the frequency and the position of point 0.
    lines: array<vec4u, 3>,
    first_keys: vec3u,
    weight: f32,
    // In cells of this octave; 0 where there is none.
    periods: vec3i,
}

struct Noise {
    kind: u32,
    dimensions: u32,
    count: u32,
    forced_sign: u32,
    periods: vec3i,
    start: f32,
    skew_x: vec3f,
    skew_y: vec3f,
    skew_z: vec3f,
    // The cells by which one count of a hash moves a cellular site.
    site_step: f32,
    octaves: array<NoiseOctave, 32>,
}

struct NoiseCell {
    id: u32,
    nearest: f32,
    second_nearest: f32,
}

// Where a point lies in one octave's lattice.
struct NoiseSpot {
    cell: vec3i,
    along: vec3f,
    first_keys: vec3u,
    periods: vec3i,
    is_solid: bool,
}

alias NoisePoint = array<vec2u, 3>;

const NOISE_VALUE = 0u;
const NOISE_GRADIENT = 1u;
const NOISE_SIMPLEX = 2u;
const NOISE_CELLULAR = 3u;
const NOISE_KEY_STRIDES = vec3u(0x9e3779b9u, 0x85ebca6bu, 0xc2b2ae35u);
const NOISE_QUARTER_TURN = 0x40000000u;
const NOISE_CORNER_SIZE = 1073741824.0;

fn noise_sample(which: u32, point: vec3f) -> f32 {
    let kind = noises[which].kind;
    var on_lattice = noise_wrapped(which, point);
    if kind == NOISE_SIMPLEX {
        on_lattice = noise_skewed(which, on_lattice);
    }
    let site_step = noises[which].site_step;
    var sum = noises[which].start;
    for (var octave = 0u; octave < noises[which].count; octave++) {
        let spot = noise_spot(which, octave, on_lattice);
        var raw: f32;
        switch kind {
            case NOISE_VALUE, NOISE_GRADIENT: { raw = noise_blended(spot, kind == NOISE_GRADIENT); }
            case NOISE_SIMPLEX: { raw = noise_simplex(spot); }
            case NOISE_CELLULAR: { raw = noise_search(spot, 3, site_step).nearest * 2.0 - 1.0; }
            default: { raw = noise_search(spot, 4, site_step).second_nearest / 0.75 - 1.0; }
        }
        let value = raw * noises[which].octaves[octave].weight;
        sum += bitcast<f32>(bitcast<u32>(value) | noises[which].forced_sign);
    }
    return sum;
}

// The noise must not be simplex, whose uniform holds a skewed origin.
fn noise_cell(which: u32, point: vec3f) -> NoiseCell {
    let spot = noise_spot(which, 0u, noise_wrapped(which, point));
    var cell = noise_search(spot, 4, noises[which].site_step);
    let mixed = noise_hash(cell.id ^ (cell.id >> 16u));
    cell.id = mixed ^ (mixed >> 16u);
    return cell;
}

fn noise_fixed(x: f32) -> vec2u {
    let whole = round(x);
    let rest = i32((x - whole) * 2147483648.0);
    return vec2u(bitcast<u32>(i32(whole) + (rest >> 31u)), bitcast<u32>(rest) << 1u);
}

fn noise_sum(a: vec2u, b: vec2u) -> vec2u {
    let fraction = a.y + b.y;
    return vec2u(a.x + b.x + u32(fraction < a.y), fraction);
}

// The upper half of a 64-bit product.
fn noise_carry(a: u32, b: u32) -> u32 {
    let low = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let middle = (a & 0xffffu) * (b >> 16u) + (low & 0xffffu);
    return (a >> 16u) * (b >> 16u) + (low >> 16u) + (middle >> 16u);
}

// A signed whole part times a fraction.
fn noise_scaled(whole: u32, fraction: u32) -> vec2u {
    return vec2u(noise_carry(whole, fraction) - (whole >> 31u) * fraction, whole * fraction);
}

fn noise_product(a: vec2u, b: vec2u) -> vec2u {
    let crossed = noise_sum(noise_scaled(a.x, b.y), noise_scaled(b.x, a.y));
    return noise_sum(crossed, vec2u(a.x * b.x, noise_carry(a.y, b.y)));
}

// A cell moved into its period, if there is one. Drivers differ on the remainder of a negative.
fn noise_modulo(cell: i32, period: i32) -> i32 {
    if period == 0 {
        return cell;
    }
    let rest = i32(u32(select(cell, -1 - cell, cell < 0)) % u32(period));
    return select(rest, period - 1 - rest, cell < 0);
}

fn noise_wrapped(which: u32, point: vec3f) -> NoisePoint {
    var wrapped: NoisePoint;
    for (var axis = 0u; axis < noises[which].dimensions; axis++) {
        let x = noise_fixed(point[axis]);
        let whole = noise_modulo(bitcast<i32>(x.x), noises[which].periods[axis]);
        wrapped[axis] = vec2u(bitcast<u32>(whole), x.y);
    }
    return wrapped;
}

fn noise_dot(row: vec3f, point: NoisePoint) -> vec2u {
    let x = noise_product(noise_fixed(row.x), point[0]);
    let y = noise_product(noise_fixed(row.y), point[1]);
    return noise_sum(noise_sum(x, y), noise_product(noise_fixed(row.z), point[2]));
}

fn noise_skewed(which: u32, point: NoisePoint) -> NoisePoint {
    let x = noise_dot(noises[which].skew_x, point);
    let y = noise_dot(noises[which].skew_y, point);
    return NoisePoint(x, y, noise_dot(noises[which].skew_z, point));
}

fn noise_spot(which: u32, octave: u32, point: NoisePoint) -> NoiseSpot {
    var spot: NoiseSpot;
    spot.first_keys = noises[which].octaves[octave].first_keys;
    spot.periods = noises[which].octaves[octave].periods;
    spot.is_solid = noises[which].dimensions == 3u;
    for (var axis = 0u; axis < 2u + u32(spot.is_solid); axis++) {
        let line = noises[which].octaves[octave].lines[axis];
        let position = noise_sum(noise_product(point[axis], line.xy), line.zw);
        spot.cell[axis] = bitcast<i32>(position.x);
        spot.along[axis] = f32(position.y) / 4294967296.0;
    }
    return spot;
}

fn noise_hash(keys: u32) -> u32 {
    let bits = keys * 0x7feb352du;
    return (bits ^ (bits >> 15u)) * 0x846ca68bu;
}

// The hash of the corner or the cell that lies some steps from the spot's own.
fn noise_corner(spot: NoiseSpot, steps: vec3i) -> u32 {
    let cell = spot.cell + steps;
    let x = noise_modulo(cell.x, spot.periods.x);
    let y = noise_modulo(cell.y, spot.periods.y);
    let z = noise_modulo(cell.z, spot.periods.z);
    let keys = bitcast<vec3u>(vec3i(x, y, z)) * NOISE_KEY_STRIDES + spot.first_keys;
    return noise_hash(keys.x ^ keys.y ^ select(0u, keys.z, spot.is_solid));
}

fn noise_diamond(angle: u32) -> vec2f {
    let angles = bitcast<vec2i>(vec2u(angle, angle + NOISE_QUARTER_TURN));
    return abs(vec2f(angles)) - NOISE_CORNER_SIZE;
}

fn noise_quantised(hash: u32, bits: u32) -> u32 {
    return (hash & ~(0xffffffffu >> bits)) ^ (1u << (31u - bits));
}

fn noise_octahedron(hash: u32) -> vec3f {
    let steps = vec2u(noise_quantised(hash, 4u), noise_quantised(hash << 4u, 4u));
    let xy = vec2f(bitcast<vec2i>(steps) >> vec2u(1u));
    let z = NOISE_CORNER_SIZE - abs(xy.x) - abs(xy.y);
    let fold = vec2f(max(-z, 0.0));
    return vec3f(xy - select(fold, -fold, xy < vec2f(0.0)), z);
}

fn noise_blended(spot: NoiseSpot, is_gradient: bool) -> f32 {
    let t = spot.along;
    let after = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    var sum = 0.0;
    for (var corner = 0; corner < select(4, 8, spot.is_solid); corner++) {
        let steps = vec3i(corner, corner >> 1u, corner >> 2u) & vec3i(1);
        let hash = noise_corner(spot, steps);
        var level = f32(bitcast<i32>(hash) >> 1u);
        if is_gradient {
            let flat = vec3f(noise_diamond(noise_quantised(hash, 6u)), 0.0);
            level = dot(select(flat, noise_octahedron(hash), spot.is_solid), t - vec3f(steps));
        }
        let shares = select(1.0 - after, after, steps == vec3i(1));
        sum += level * shares.x * shares.y * shares.z;
    }
    return sum;
}

fn noise_direction(hash: u32, is_solid: bool) -> vec3f {
    let t = noise_diamond(select(hash, hash << 12u, is_solid)) / NOISE_CORNER_SIZE;
    let around = t * (1.5523 - 0.5523 * t * t);
    let z = select(0.0, f32((bitcast<i32>(hash) >> 19u) | 1) / 4096.0, is_solid);
    return vec3f(around * sqrt(1.0 - z * z), z);
}

fn noise_simplex(spot: NoiseSpot) -> f32 {
    let t = spot.along;
    let axes = select(2, 3, spot.is_solid);
    let unskew = select(vec3f(0.21132487, 0.21132487, 0.0), vec3f(1.0 / 6.0), spot.is_solid);
    // How many of the other coordinates are larger. The path steps along the largest first.
    let y_first = i32(t.y >= t.x);
    let z_first = vec2i(vec2f(t.z) >= t.xy) * i32(spot.is_solid);
    let x_rank = y_first + z_first.x;
    let y_rank = 1 - y_first + z_first.y;
    let ranks = vec3i(x_rank, y_rank, 3 - x_rank - y_rank);
    var sum = 0.0;
    for (var corner = 0; corner <= axes; corner++) {
        let steps = vec3i(ranks < vec3i(corner));
        let skewed = t - vec3f(steps);
        let from_corner = skewed - (skewed.x + skewed.y + skewed.z) * unskew;
        let room = max(0.5 - dot(from_corner, from_corner), 0.0);
        let ramp = dot(noise_direction(noise_corner(spot, steps), spot.is_solid), from_corner);
        sum += room * room * room * room * ramp;
    }
    return sum;
}

// The nearest two sites in a window this many cells wide. The id is still the bare hash.
fn noise_search(spot: NoiseSpot, width: i32, site_step: f32) -> NoiseCell {
    let reach = f32(width - 1) / 2.0;
    let first = vec3i(-1) - vec3i(spot.along < vec3f(0.5)) * i32(width == 4);
    let shifts = select(vec3u(0u, 16u, 0u), vec3u(0u, 10u, 20u), spot.is_solid);
    let counted = vec3f(1.0, 1.0, f32(spot.is_solid));
    var id = 0u;
    var nearest = reach * reach;
    var second = nearest;
    for (var k = 0; k < select(1, width, spot.is_solid); k++) {
        for (var j = 0; j < width; j++) {
            for (var i = 0; i < width; i++) {
                let steps = first + vec3i(i, j, k);
                let hash = noise_corner(spot, steps);
                let displacement = vec3f(bitcast<vec3i>(vec3u(hash) << shifts)) * site_step;
                let to_site = (vec3f(steps) + 0.5 - spot.along + displacement) * counted;
                let squared = dot(to_site, to_site);
                id = select(id, hash, squared < nearest);
                second = min(second, max(nearest, squared));
                nearest = min(nearest, squared);
            }
        }
    }
    return NoiseCell(id, sqrt(nearest), sqrt(second));
}
