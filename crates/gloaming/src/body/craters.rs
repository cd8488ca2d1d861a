//! Craters, which a Gaussian field cannot have. Their shapes and numbers are artistic.
//!
//! They are stamped once onto the six faces of a cube, so a sample costs the same however many
//! there are.

use ndarray::Array2;
use noise_hash::{Noise, Seed, Settings};

use super::{Vector, dot, normalized};
use crate::rows::for_each_row;

/// Radii, in radians of arc. Between them the count of larger craters falls as a power.
const SMALLEST: f64 = 0.0045;
const LARGEST: f64 = 0.15;
const SIZE_LAW: f64 = 1.65;
/// How far the thrown-out rock lies, in radii.
const BLANKET: f64 = 2.6;

pub(super) struct Craters {
    /// Height and added brightness. Each face reaches half a texel past its edges.
    faces: [Array2<[f32; 2]>; 6],
    pub highest: f64,
}

impl std::fmt::Debug for Craters {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Craters").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
struct Crater {
    centre: Vector,
    radius: f64,
    /// 1 when new, and toward 0 as it wears down.
    youth: f64,
}

/// A face's own coordinates of a vector: across, down, and outward.
fn to_face(face: usize, vector: Vector) -> Vector {
    let axis = face / 2;
    [
        vector[(axis + 1) % 3],
        vector[(axis + 2) % 3],
        if face.is_multiple_of(2) { vector[axis] } else { -vector[axis] },
    ]
}

fn from_face(face: usize, [across, down, out]: Vector) -> Vector {
    let mut vector = [if face.is_multiple_of(2) { out } else { -out }, across, down];
    vector.rotate_right(face / 2);
    vector
}

impl Craters {
    pub fn new(seed: Seed, count: u32, radius_px: f64) -> Self {
        let draw = |index: u32| {
            let mut stream = seed.stream([index.into()]);
            let mut next = || f64::from(stream.next_unit());
            let (z, (sin, cos)) =
                (2.0 * next() - 1.0, libm::sincos(std::f64::consts::TAU * next()));
            let radius = SMALLEST
                * libm::pow(next() + libm::pow(SMALLEST / LARGEST, SIZE_LAW), -1.0 / SIZE_LAW);
            // The later a crater comes, the younger it is.
            let order = f64::from(index + 1) / f64::from(count);
            Crater {
                centre: [cos * (1.0 - z * z).sqrt(), sin * (1.0 - z * z).sqrt(), z],
                radius,
                youth: 0.2 + 0.8 * order * order,
            }
        };
        let craters: Vec<Crater> = (0..count).map(draw).collect();
        let wobble = Noise::new(seed, Settings { octaves: 3, ..Settings::default() })
            .expect("three octaves are allowed");
        let side = (2.4 * radius_px).clamp(128.0, 2048.0) as usize;
        let faces: [_; 6] = std::array::from_fn(|face| stamp_face(face, side, &craters, &wobble));
        let highest = faces.iter().flatten().fold(0.0, |highest, texel| texel[0].max(highest));
        Self { faces, highest: highest.into() }
    }

    pub fn height(&self, direction: Vector) -> f32 {
        self.sample(direction, 0)
    }

    pub fn freshness(&self, direction: Vector) -> f32 {
        self.sample(direction, 1)
    }

    /// Along the surface, at a unit direction.
    pub fn slope(&self, up: Vector) -> Vector {
        let step = 0.8 / self.faces[0].nrows() as f64;
        [0, 1, 2].map(|axis| {
            let moved =
                |by: f64| self.height([0, 1, 2].map(|i| up[i] + if i == axis { by } else { 0.0 }));
            f64::from(moved(step) - moved(-step)) / (2.0 * step)
        })
    }

    fn sample(&self, direction: Vector, channel: usize) -> f32 {
        let [x, y, z] = direction.map(f64::abs);
        let axis = if x >= y.max(z) { 0 } else { 1 + usize::from(z > y) };
        let face = 2 * axis + usize::from(direction[axis] < 0.0);
        let ([across, down, out], texels) = (to_face(face, direction), &self.faces[face]);
        let half = 0.5 * (texels.nrows() - 2) as f64;
        let [x, y] = [across, down].map(|part| (part * (half / out) + half + 0.5) as f32);
        let (column, row) = (x as usize, y as usize);
        let along = |row: usize| {
            let (left, right) =
                (texels[[row, column]][channel], texels[[row, column + 1]][channel]);
            left + (right - left) * (x - column as f32)
        };
        along(row) + (along(row + 1) - along(row)) * (y - row as f32)
    }
}

fn stamp_face(face: usize, side: usize, craters: &[Crater], wobble: &Noise) -> Array2<[f32; 2]> {
    let half = 0.5 * (side - 2) as f64;
    let (coordinate, index) =
        (|index: usize| (index as f64 - 0.5) / half - 1.0, |at: f64| (at + 1.0) * half + 0.5);
    // A cone about the centre, between the two planes through each edge of the face that touch it.
    let span = |along: f64, out: f64, reach: f64| {
        let (middle, aside) =
            (libm::atan2(along, out), libm::asin((reach / libm::hypot(along, out)).min(1.0)));
        let [from, to] =
            [middle - aside, middle + aside].map(|angle| index(libm::tan(angle.clamp(-1.0, 1.0))));
        from.ceil() as usize..side.min((to + 1.0) as usize)
    };
    let mut by_row = vec![Vec::new(); side];
    for crater in craters {
        let ([across, down, out], reach) = (to_face(face, crater.centre), BLANKET * crater.radius);
        let columns = span(across, out, reach);
        for row in span(down, out, reach).filter(|_| !columns.is_empty()) {
            by_row[row].push((crater, columns.clone()));
        }
    }
    let mut texels = Array2::from_elem((side, side), [0.0; 2]);
    for_each_row(texels.view_mut(), |row, mut texels| {
        let directions: Vec<Vector> = (0..side)
            .map(|column| normalized(from_face(face, [coordinate(column), coordinate(row), 1.0])))
            .collect();
        for (crater, columns) in &by_row[row] {
            columns
                .clone()
                .for_each(|column| crater.stamp(directions[column], wobble, &mut texels[column]));
        }
    });
    texels
}

impl Crater {
    fn stamp(&self, direction: Vector, wobble: &Noise, [height, brightness]: &mut [f32; 2]) {
        let offset = [0, 1, 2].map(|i| (direction[i] - self.centre[i]) / self.radius);
        let distance = dot(offset, offset).sqrt();
        if distance >= BLANKET {
            return;
        }
        let is_large = self.radius > 4.0 * SMALLEST;
        let rough = if is_large {
            wobble.sample([0, 1, 2].map(|i| (2.2 * offset[i] + 99.0 * self.centre[i]) as f32))
        } else {
            0.0
        };
        let r = distance * (1.0 + 0.13 * f64::from(rough));
        let ease = |from: f64, to: f64| {
            let t = ((r - from) / (to - from)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        };
        // Small craters are bowls. Large ones are shallow for their size, with a flat floor and a peak.
        let largeness = self.radius / (self.radius + 0.025);
        let depth = 0.36 * self.radius * (1.0 - 0.8 * largeness) * self.youth;
        let fade = (1.0 - distance / BLANKET) / (1.0 - 1.0 / BLANKET);
        let rim = 0.3 * if r < 1.0 { ease(0.6, 1.02) } else { fade * fade / (r * r) };
        let peak = 0.45
            * ease(0.22, 0.0)
            * (2.0 * largeness - 1.0).max(0.0)
            * (1.0 + 2.0 * f64::from(rough));
        // An impact wipes out much of what was there.
        *height *= (1.0 - 0.75 * largeness * ease(1.25, 0.8)) as f32;
        *height += (depth * (rim + peak - 0.8 * ease(1.03, 0.75 * largeness - 0.2))) as f32;
        let newness = ((self.youth - 0.8) * 5.0).max(0.0);
        *brightness += (0.45
            * newness
            * newness
            * fade.min(1.0)
            * (1.0 - largeness)
            * (1.0 + f64::from(rough))) as f32;
    }
}
