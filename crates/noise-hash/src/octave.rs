//! From a coordinate to its spot in one octave's lattice, and from there to the keys of hashes.

use crate::math::{ROUNDER, clamp};
use crate::seed::Seed;

pub(crate) const MAX_OCTAVES: usize = 32;
/// What a key grows by from one cell to the next, along x, y and z.
const KEY_STRIDES: [u32; 3] = [0x9e37_79b9, 0x85eb_ca6b, 0xc2b2_ae35];

/// Where a coordinate lies along one axis. Cell and fraction part ways in `f64`, so the fraction is
/// as fine far from the origin as near it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    /// The cell's number, modulo 2³².
    pub cell: u32,
    /// What the rounder left over, which is garbage past its reach.
    pub rest: f32,
}

impl Spot {
    /// The distance from the cell's centre, in `-0.5..=0.5`.
    #[inline(always)]
    pub fn off_centre(self) -> f32 {
        clamp(self.rest, -0.5, 0.5)
    }

    /// The distance from the cell's start, in `0..=1`.
    #[inline(always)]
    pub fn along(self) -> f32 {
        self.off_centre() + 0.5
    }
}

/// One axis of one octave. Its cells are centred on the integers of `x · frequency + offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub frequency: f64,
    /// Part of a cell, so that no two seeds or octaves share a lattice.
    pub offset: f64,
    pub stride: u32,
    pub first_key: u32,
    /// The key that follows a period's last. With no period it is the first, so nothing wraps.
    pub end_key: u32,
}

impl Axis {
    #[inline(always)]
    pub fn spot(&self, x: f64) -> Spot {
        let position = x * self.frequency + self.offset;
        let rounded = position + ROUNDER;
        Spot { cell: rounded.to_bits() as u32, rest: (position - (rounded - ROUNDER)) as f32 }
    }

    /// A cell's part of a hash. With `TILES`, the cell may be the first one past the period.
    #[inline(always)]
    pub fn key<const TILES: bool>(&self, cell: u32) -> u32 {
        self.wrapped::<TILES>(cell.wrapping_mul(self.stride).wrapping_add(self.first_key))
    }

    #[inline(always)]
    pub fn next_key<const TILES: bool>(&self, key: u32) -> u32 {
        self.wrapped::<TILES>(key.wrapping_add(self.stride))
    }

    #[inline(always)]
    pub fn previous_key(&self, key: u32) -> u32 {
        let unwrapped = if key == self.first_key { self.end_key } else { key };
        unwrapped.wrapping_sub(self.stride)
    }

    #[inline(always)]
    fn wrapped<const TILES: bool>(&self, key: u32) -> u32 {
        if TILES && key == self.end_key { self.first_key } else { key }
    }
}

/// The length by which one count of a hash moves a cellular site. Measured in these steps, a site's
/// place is its hash, with no scaling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub in_cells: f32,
    pub per_cell: f32,
}

impl Step {
    fn new(jitter: f32) -> Self {
        /// An `f32` cannot tell this from none, and squares of steps stay finite.
        const LEAST_JITTER: f32 = 1.0 / 16_777_216.0;
        const HASHES: f32 = 4_294_967_296.0;
        let in_cells = jitter.max(LEAST_JITTER) / HASHES;
        Self { in_cells, per_cell: 1.0 / in_cells }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Octave {
    pub axes: [Axis; 3],
    /// What the raw noise is multiplied by, in two and in three dimensions.
    weights: [f32; 2],
    pub step: Step,
}

impl Octave {
    #[inline(always)]
    pub fn weight<const D: usize>(&self) -> f32 {
        self.weights[usize::from(D == 3)]
    }

    #[inline(always)]
    pub fn spots<const D: usize>(&self, [x, y, z]: [f64; 3]) -> [Spot; 3] {
        let z = if D == 3 { self.axes[2].spot(z) } else { Spot::default() };
        [self.axes[0].spot(x), self.axes[1].spot(y), z]
    }
}

/// Every octave, field by field, so that one point's octaves can share a vector.
#[derive(Clone, Debug)]
pub(crate) struct Octaves {
    frequencies: [[f64; MAX_OCTAVES]; 3],
    offsets: [[f64; MAX_OCTAVES]; 3],
    first_keys: [[u32; MAX_OCTAVES]; 3],
    end_keys: [[u32; MAX_OCTAVES]; 3],
    weights: [[f32; MAX_OCTAVES]; 2],
    step: Step,
    count: usize,
}

impl Octaves {
    pub fn new(jitter: f32) -> Self {
        Self {
            frequencies: [[0.0; MAX_OCTAVES]; 3],
            offsets: [[0.0; MAX_OCTAVES]; 3],
            first_keys: [[0; MAX_OCTAVES]; 3],
            end_keys: [[0; MAX_OCTAVES]; 3],
            weights: [[0.0; MAX_OCTAVES]; 2],
            step: Step::new(jitter),
            count: 0,
        }
    }

    /// A tiling axis takes the nearest frequency that fits a whole number of cells in its period.
    pub fn push(
        &mut self,
        seed: Seed,
        frequency: f64,
        period: [Option<u32>; 3],
        weights: [f32; 2],
    ) {
        let index = self.count;
        for (axis, period) in period.into_iter().enumerate() {
            let seed = seed.child(axis as u64);
            let cells = period.map_or(0.0, |period| libm::round(frequency * f64::from(period)));
            let first_key = seed.hash([1]) as u32;
            self.frequencies[axis][index] = period.map_or(frequency, |n| cells / f64::from(n));
            self.offsets[axis][index] = f64::from(seed.unit([0])) - 0.5;
            self.first_keys[axis][index] = first_key;
            self.end_keys[axis][index] =
                (cells as u32).wrapping_mul(KEY_STRIDES[axis]).wrapping_add(first_key);
        }
        [self.weights[0][index], self.weights[1][index]] = weights;
        self.count += 1;
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count.min(MAX_OCTAVES)
    }

    /// Past the last octave, one that weighs nothing.
    #[inline(always)]
    pub fn at(&self, index: usize) -> Octave {
        Octave {
            axes: [self.axis(0, index), self.axis(1, index), self.axis(2, index)],
            weights: [self.weights[0][index], self.weights[1][index]],
            step: self.step,
        }
    }

    #[inline(always)]
    fn axis(&self, axis: usize, index: usize) -> Axis {
        Axis {
            frequency: self.frequencies[axis][index],
            offset: self.offsets[axis][index],
            stride: KEY_STRIDES[axis],
            first_key: self.first_keys[axis][index],
            end_key: self.end_keys[axis][index],
        }
    }
}
