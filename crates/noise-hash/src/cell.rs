//! One octave within one cell. Points, batches and grids all go through these few formulas, in the
//! same order, which is why they have the same bits. None has a branch, so loops over them vectorise.

pub(crate) const QUARTER_TURN: u32 = 1 << 30;

/// The largest value of a corner, and the largest component of its gradient. Corners stay unscaled
/// integers; an octave's weight scales their blend.
pub(crate) const CORNER_SIZE: f32 = 1_073_741_824.0;

/// The most that gradient noise reaches in two and in three dimensions, rounded up. No gradient's
/// components add up to more than 1, so a corner gives at most its largest distance along an axis.
pub(crate) const GRADIENT_REACH: [f32; 2] = [0.5354, 0.5631];

/// Where a coordinate lies along one axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    /// The part of a corner's hash that comes from the lattice line before, and the one after.
    pub keys: [u32; 2],
    /// The distance from the line before, in `0..=1`.
    pub along: f32,
    /// The share of the line after.
    pub fade: f32,
}

/// A lattice row already blended along x and z: at a distance `dy` from it, the noise is
/// `level + slope · dy`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub level: f32,
    pub slope: f32,
}

#[inline(always)]
pub(crate) fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// `6t⁵ − 15t⁴ + 10t³`. Its second derivative is continuous too, so shading shows no creases.
#[inline(always)]
pub(crate) fn fade(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// Mixes the keys of a corner's axes. Only the upper bits are well mixed, and only they count.
#[inline(always)]
pub(crate) fn corner_hash(keys: u32) -> u32 {
    let bits = keys.wrapping_mul(0x7feb_352d);
    (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b)
}

#[inline(always)]
pub(crate) fn corner_value(hash: u32) -> f32 {
    (hash as i32 >> 1) as f32
}

/// A point on a diamond, or on an octahedron: every direction occurs, and no table is needed.
#[inline(always)]
pub(crate) fn corner_gradient<const D: usize>(hash: u32) -> [f32; 3] {
    if D == 2 {
        // With the hash as an angle, two triangle waves a quarter turn apart trace the diamond.
        let wave = |angle: u32| (angle as i32 as f32).abs() - CORNER_SIZE;
        return [wave(hash), wave(hash.wrapping_add(QUARTER_TURN)), 0.0];
    }
    let (x, y) = (corner_value(hash), corner_value(hash << 10));
    let z = CORNER_SIZE - x.abs() - y.abs();
    let fold = if z < 0.0 { z } else { 0.0 };
    [x - fold.copysign(x), y - fold.copysign(y), z]
}

#[inline(always)]
pub(crate) fn row<const D: usize, const GRADIENT: bool>(x: Place, y_key: u32, z: Place) -> Row {
    let near = edge::<D, GRADIENT>(x, y_key ^ z.keys[0], z.along);
    if D == 2 {
        return near;
    }
    let far = edge::<D, GRADIENT>(x, y_key ^ z.keys[1], z.along - 1.0);
    Row { level: lerp(near.level, far.level, z.fade), slope: lerp(near.slope, far.slope, z.fade) }
}

/// The two corners of an edge along x, blended, as seen from a distance `dz`.
#[inline(always)]
fn edge<const D: usize, const GRADIENT: bool>(x: Place, key: u32, dz: f32) -> Row {
    let (left, right) = (corner_hash(x.keys[0] ^ key), corner_hash(x.keys[1] ^ key));
    let [from, to] = shares(x, 1.0);
    if !GRADIENT {
        return Row {
            level: corner_value(left) * from.level + corner_value(right) * to.level,
            slope: 0.0,
        };
    }
    let (left, right) = (corner_gradient::<D>(left), corner_gradient::<D>(right));
    let mut level = left[0] * from.slope + right[0] * to.slope;
    if D == 3 {
        level += (left[2] * from.level + right[2] * to.level) * dz;
    }
    Row { level, slope: left[1] * from.level + right[1] * to.level }
}

/// What the level and the slope are multiplied by, on the lattice lines before and after a place.
#[inline(always)]
pub(crate) fn shares(Place { along, fade, .. }: Place, weight: f32) -> [Row; 2] {
    let after = weight * fade;
    let before = weight - after;
    [
        Row { level: before, slope: before * along },
        Row { level: after, slope: after * (along - 1.0) },
    ]
}

#[inline(always)]
pub(crate) fn between<const GRADIENT: bool>([above, below]: [Row; 2], shares: [Row; 2]) -> f32 {
    let levels = above.level * shares[0].level + below.level * shares[1].level;
    if GRADIENT {
        levels + (above.slope * shares[0].slope + below.slope * shares[1].slope)
    } else {
        levels
    }
}

#[inline(always)]
pub(crate) fn value<const D: usize, const GRADIENT: bool>(
    [x, y, z]: [Place; 3],
    weight: f32,
) -> f32 {
    let rows = [row::<D, GRADIENT>(x, y.keys[0], z), row::<D, GRADIENT>(x, y.keys[1], z)];
    between::<GRADIENT>(rows, shares(y, weight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_choice_of_gradients_passes_the_stated_reach() {
        for (dimensions, reach) in [2, 3].into_iter().zip(GRADIENT_REACH) {
            let steps: usize = if dimensions == 2 { 1000 } else { 160 };
            let most = (0..steps.pow(dimensions)).map(|index| {
                // The cell is symmetric, so the half up to its centre stands for all of it.
                let at = |axis| 0.5 * (index / steps.pow(axis) % steps + 1) as f32 / steps as f32;
                let corner = |corner: u32| {
                    (0..dimensions).fold((1.0, 0.0), |(weight, far): (f32, f32), axis| {
                        let distance = (at(axis) - (corner >> axis & 1) as f32).abs();
                        (weight * (1.0 - fade(distance)), far.max(distance))
                    })
                };
                (0..1 << dimensions).map(corner).map(|(weight, far)| weight * far).sum::<f32>()
            });
            let most = most.fold(0.0, f32::max);
            assert!(most + 2e-5 < reach && reach < most + 1e-3, "{most}");
        }
    }
}
