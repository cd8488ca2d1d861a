//! The values and the gradients at the corners of square cells.

use core::array::from_fn;

use super::diamond;
use crate::lanes::{Floats, Words};

/// The largest value of a corner, and the largest component of its gradient. Corners stay unscaled
/// integers; an octave's weight scales their blend.
pub(crate) const CORNER_SIZE: f32 = 1_073_741_824.0;

/// How many of a hash's upper bits choose a gradient, in the plane and in space.
const PLANE_BITS: u32 = 6;
const SPACE_BITS: u32 = 8;

#[inline(always)]
pub(super) fn corner_value<W: Words>(hash: W) -> W::Floats {
    hash.signed(1)
}

/// One of 64 points on a diamond, or of 256 on an octahedron. In the plane, the third component
/// means nothing.
#[inline(always)]
pub(super) fn corner_gradient<const D: usize, W: Words>(hash: W) -> [W::Floats; 3] {
    if D < 3 {
        let [x, y] = diamond(quantised(hash, PLANE_BITS));
        return [x, y, y];
    }
    let bits_per_axis = SPACE_BITS / 2;
    let x = corner_value(quantised(hash, bits_per_axis));
    let y = corner_value(quantised(hash << bits_per_axis, bits_per_axis));
    // The corners of the square fold down, to make the octahedron's lower half.
    let z = -x.magnitude() + CORNER_SIZE - y.magnitude();
    let fold = z.negative_part();
    [x - fold.with_sign_of(x), y - fold.with_sign_of(y), z]
}

/// The middle of the range of hashes that share their upper `bits`, so that none leans to a side.
#[inline(always)]
fn quantised<W: Words>(hash: W, bits: u32) -> W {
    (hash & !(u32::MAX >> bits)) ^ (1 << (31 - bits))
}

/// Every gradient. A vector of points works its gradients out, but one point is faster with a table.
#[derive(Clone, Debug)]
pub(crate) struct GradientTable {
    plane: [[f32; 2]; 1 << PLANE_BITS],
    space: [[f32; 3]; 1 << SPACE_BITS],
}

impl GradientTable {
    pub fn new() -> Self {
        Self {
            plane: from_fn(|index| {
                let [x, y, _] = corner_gradient::<2, _>((index as u32) << (32 - PLANE_BITS));
                [x, y]
            }),
            space: from_fn(|index| corner_gradient::<3, _>((index as u32) << (32 - SPACE_BITS))),
        }
    }

    #[inline(always)]
    pub(super) fn get<const D: usize>(&self, hash: u32) -> [f32; 3] {
        if D == 3 {
            return self.space[(hash >> (32 - SPACE_BITS)) as usize];
        }
        let [x, y] = self.plane[(hash >> (32 - PLANE_BITS)) as usize];
        [x, y, y]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradients_favour_no_side_and_no_axis() {
        fn check<const D: usize>(gradients: &[[f32; D]]) {
            let mean = |of: &dyn Fn([f32; D]) -> f32| {
                let units = gradients.iter().map(|gradient| gradient.map(|x| x / CORNER_SIZE));
                units.map(of).sum::<f32>() / gradients.len() as f32
            };
            assert_eq!(mean(&|g| (g.iter().map(|x| x.abs()).sum::<f32>() - 1.0).abs()), 0.0);
            for axis in 0..D {
                assert_eq!(mean(&|g| g[axis]), 0.0);
                assert_eq!(mean(&|g| g[axis] * g[(axis + 1) % D]), 0.0);
                assert!((mean(&|g| g[axis] * g[axis]) / mean(&|g| g[0] * g[0]) - 1.0).abs() < 0.03);
            }
        }
        let table = GradientTable::new();
        check(&table.plane);
        check(&table.space);
    }
}
