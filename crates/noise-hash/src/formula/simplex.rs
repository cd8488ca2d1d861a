//! Simplex noise (Perlin 2001): each corner of the triangle or tetrahedron around a point adds a
//! gradient under a round kernel.
//!
//! The gradients point every way alike, so the noise correlates alike in every direction.

use super::{Formula, QUARTER_TURN, corner_hash, diamond};
use crate::coordinate::lattice_axes;
use crate::math::{sqrt, unrolled};
use crate::octave::{Octave, Spot};

/// The most that the kernels add up to in two and in three dimensions, rounded up.
pub(crate) const REACH: [f32; 2] = [0.010_16, 0.009_37];
/// A kernel ends where it meets the far side of a simplex, so that none is cut off.
const RADIUS_SQUARED: f32 = 0.5;

/// The skew of the simplex lattice, after a turn. In the plane the turn is 7.5°, from which the axes
/// and the diagonals all meet the triangles at the same angle. In space it keeps each axis and
/// diagonal at least 13° from the lattice's dense rows.
pub(crate) const fn skew(dimensions: usize) -> [[f32; 3]; 3] {
    match dimensions {
        3 => [
            [0.758_498_5, 1.147_428, 0.328_767_1],
            [1.181_513, -0.129_106_8, 0.766_392_9],
            [1.261_222, 0.210_863_7, -0.604_032_8],
        ],
        _ => [[1.402_115, 0.184_591_9, 0.0], [0.541_196_1, 1.306_563, 0.0], [0.0; 3]],
    }
}

/// The share of the coordinates' sum that, taken from each, undoes the skew: `(3 − √3) / 6`, or ⅙.
const fn unskew(dimensions: usize) -> f32 {
    if dimensions == 3 { 1.0 / 6.0 } else { 0.211_324_87 }
}

#[inline(always)]
pub(crate) fn skewed<const D: usize>([x, y, z]: [f64; 3]) -> [f64; 3] {
    let product = |[a, b, c]: [f32; 3]| {
        let in_plane = x * f64::from(a) + y * f64::from(b);
        if D == 3 { in_plane + z * f64::from(c) } else { in_plane }
    };
    let [first, second, third] = skew(D);
    [product(first), product(second), product(third)]
}

/// A derivative along the lattice's axes, as one along the caller's.
#[inline(always)]
pub(crate) fn rises_before_skew<const D: usize>(rises: [f32; 3]) -> [f32; 3] {
    let [first, second, third] = skew(D);
    let column = |axis: usize| dot::<D>(rises, [first[axis], second[axis], third[axis]]);
    [column(0), column(1), column(2)]
}

pub(crate) struct Simplex;

impl Formula for Simplex {
    const SKEWED: bool = true;
    const TILES: bool = false;

    #[inline(always)]
    fn value<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> f32 {
        Self::sloped::<D>(octave, spots).0
    }

    #[inline(always)]
    fn sloped<const D: usize>(octave: &Octave, spots: [Spot; 3]) -> (f32, [f32; 3]) {
        let axes = lattice_axes(D);
        let along = [spots[0].along(), spots[1].along(), spots[2].along()];
        let from_first = unskewed::<D>(along);
        let path = path::<D>(along);
        let mut value = -0.0;
        let mut rises = [0.0; 3];
        unrolled(
            axes + 1,
            #[inline(always)]
            |corner| {
                let back = corner as f32 * unskew(D);
                let mut from_corner = from_first;
                let mut keys = 0;
                unrolled(
                    axes,
                    #[inline(always)]
                    |axis| {
                        let has_stepped = path[corner][axis];
                        let key = octave.axes[axis].key::<false>(spots[axis].cell);
                        keys ^= if has_stepped {
                            octave.axes[axis].next_key::<false>(key)
                        } else {
                            key
                        };
                        if corner > 0 {
                            from_corner[axis] += if has_stepped { back - 1.0 } else { back };
                        }
                    },
                );

                // The corner adds `room⁴ · ramp`.
                let gradient = direction::<D>(corner_hash(keys));
                let ramp = dot::<D>(gradient, from_corner);
                let room = RADIUS_SQUARED - dot::<D>(from_corner, from_corner);
                let room = if room < 0.0 { 0.0 } else { room };
                let squared = room * room;
                value += squared * squared * ramp;
                unrolled(
                    axes,
                    #[inline(always)]
                    |axis| {
                        let rise = room * gradient[axis] - 8.0 * ramp * from_corner[axis];
                        rises[axis] += squared * room * rise;
                    },
                );
            },
        );
        // The unskew is symmetric, so it carries derivatives back too.
        let [x, y, z] = unskewed::<D>(rises);
        let weight = octave.weight::<D>();
        (value * weight, [x * weight, y * weight, z * weight])
    }
}

#[inline(always)]
fn unskewed<const D: usize>([x, y, z]: [f32; 3]) -> [f32; 3] {
    let back = dot::<D>([x, y, z], [1.0; 3]) * unskew(D);
    [x - back, y - back, z - back]
}

/// The axes along which each corner has stepped from the cell's first: the largest coordinate first.
#[inline(always)]
fn path<const D: usize>([x, y, z]: [f32; 3]) -> [[bool; 3]; 4] {
    let x_over_y = x > y;
    if D < 3 {
        return [[false; 3], [x_over_y, !x_over_y, false], [true; 3], [true; 3]];
    }
    let (x_over_z, y_over_z) = (x > z, y > z);
    let largest = [x_over_y & x_over_z, !x_over_y & y_over_z, !x_over_z & !y_over_z];
    let larger = [x_over_y | x_over_z, !x_over_y | y_over_z, !x_over_z | !y_over_z];
    [[false; 3], largest, larger, [true; 3]]
}

/// An even draw from the circle or the sphere. Its length is from 1 to 1.0072.
#[inline(always)]
fn direction<const D: usize>(hash: u32) -> [f32; 3] {
    // This cubic is a sine at 0°, 45° and 90°, so it rounds the diamond.
    let sine = |wave: f32| {
        let t = wave * (1.0 / QUARTER_TURN as f32);
        t * (1.5523 - 0.5523 * (t * t))
    };
    let [x, y] = diamond(if D == 3 { hash << 12 } else { hash });
    if D < 3 {
        return [sine(x), sine(y), 0.0];
    }
    // Heights are even on a sphere (Archimedes). The odd 4096ths have exact squares.
    let z = ((hash as i32 >> 19) | 1) as f32 * (1.0 / 4096.0);
    let radius = sqrt(1.0 - z * z);
    [radius * sine(x), radius * sine(y), z]
}

#[inline(always)]
fn dot<const D: usize>(a: [f32; 3], b: [f32; 3]) -> f32 {
    let in_plane = a[0] * b[0] + a[1] * b[1];
    if D == 3 { in_plane + a[2] * b[2] } else { in_plane }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_reach<const D: usize>(steps: usize) {
        let length = |vector| sqrt(dot::<D>(vector, vector));
        let lengths = (0..1 << 16).map(|index: u32| length(direction::<D>(index * 65_537)));
        assert!(lengths.clone().all(|length| length > 0.9999));
        let sums = (0..steps.pow(D as u32)).map(|index| {
            let at = |axis: u32| (index / steps.pow(axis) % steps) as f32 / steps as f32;
            let kernel = |corner: u32| {
                let offset = [0, 1, 2].map(|axis| at(axis) - (corner >> axis & 1) as f32);
                let distance = length(unskewed::<D>(offset));
                let room = (RADIUS_SQUARED - distance * distance).max(0.0);
                room * room * room * room * distance
            };
            (0..1 << D).map(kernel).sum::<f32>()
        });
        let most = sums.fold(0.0, f32::max) * lengths.fold(0.0, f32::max);
        assert!((1.0005..1.003).contains(&(REACH[D - 2] / most)), "{most}");
    }

    #[test]
    fn no_choice_of_gradients_passes_the_stated_reach() {
        assert_reach::<2>(1000);
        assert_reach::<3>(180);
    }

    #[test]
    fn a_skew_undone_keeps_lengths_and_angles() {
        fn check<const D: usize>() {
            let turned = |axis: usize| unskewed::<D>(skew(D).map(|row| row[axis]));
            for (a, b) in (0..D * D).map(|index| (index / D, index % D)) {
                assert!((dot::<D>(turned(a), turned(b)) - f32::from(a == b)).abs() < 2e-6);
            }
        }
        check::<2>();
        check::<3>();
    }
}
