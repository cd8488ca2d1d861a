//! The points of a block along one axis, and where they lie in the lattice.

use core::hint::black_box;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::lanes::Words;
use crate::noise::Noise;
use crate::octave::{Axis, Spot};
use crate::span::Span;

/// The floats in the widest vector.
pub(super) const LANES: usize = 16;

/// [`LANES`], for a loop that would be unrolled before it could be vectorised if its length were known.
#[inline(always)]
fn hidden_lanes() -> usize {
    black_box(LANES).min(LANES)
}

/// What a formula needs of one coordinate, whose value hangs on `N` lattice lines.
#[derive(Clone, Copy)]
pub(super) struct Terms<const N: usize, W: Words = u32> {
    pub keys: [W; N],
    pub factors: [W::Floats; 4],
}

/// Up to `VECTORS` vectors of coordinates, and their terms in the octave at hand.
#[repr(C, align(64))]
pub(super) struct Line<const N: usize, const VECTORS: usize> {
    coordinates: [[f64; LANES]; VECTORS],
    keys: [[[u32; LANES]; VECTORS]; N],
    factors: [[[f32; LANES]; VECTORS]; 4],
    count: usize,
}

impl<const N: usize, const VECTORS: usize> Line<N, VECTORS> {
    pub const MOST: usize = VECTORS * LANES;

    /// One point, which is all that a plane has along z.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            coordinates: [[0.0; LANES]; VECTORS],
            keys: [[[0; LANES]; VECTORS]; N],
            factors: [[[0.0; LANES]; VECTORS]; 4],
            count: 1,
        }
    }

    /// The number of points. The bound spares the callers' loops their checks.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count.min(Self::MOST)
    }

    #[inline(always)]
    pub fn vectors(&self) -> usize {
        if VECTORS == 1 { 1 } else { self.count().div_ceil(LANES) }
    }

    /// Takes as many of a span's points as fit, from the index `first` on.
    #[inline(always)]
    pub fn load(&mut self, noise: &Noise, axis: usize, span: &Span, first: usize) {
        self.count = (span.size - first).min(Self::MOST);
        let whole_vectors = self.vectors() * hidden_lanes();
        let coordinates = &mut self.coordinates.as_flattened_mut()[..whole_vectors];
        span.coordinates(first, coordinates);
        if noise.tiles {
            for x in coordinates {
                *x = noise.wrapped(axis, *x);
            }
        }
    }

    #[inline(always)]
    pub fn place(&mut self, axis: &Axis, terms: impl Fn(Spot) -> Terms<N>) {
        for vector in 0..self.vectors() {
            // In one loop with `f64`, the terms would be compiled for half as many lanes.
            let mut cells = [0; LANES];
            let mut rests = [0.0; LANES];
            for lane in 0..LANES {
                let spot = axis.spot(self.coordinates[vector][lane]);
                cells[lane] = spot.cell;
                rests[lane] = spot.rest;
            }
            for lane in 0..hidden_lanes() {
                let terms = terms(Spot { cell: cells[lane], rest: rests[lane] });
                for (keys, key) in self.keys.iter_mut().zip(terms.keys) {
                    keys[vector][lane] = key;
                }
                for (factors, factor) in self.factors.iter_mut().zip(terms.factors) {
                    factors[vector][lane] = factor;
                }
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Terms<N> {
        let mut terms = Terms { keys: [0; N], factors: [0.0; 4] };
        for (key, keys) in terms.keys.iter_mut().zip(&self.keys) {
            *key = keys.as_flattened()[index];
        }
        for (factor, factors) in terms.factors.iter_mut().zip(&self.factors) {
            *factor = factors.as_flattened()[index];
        }
        terms
    }

    #[inline(always)]
    pub fn vector_at<S: Simd>(&self, simd: S, vector: usize) -> Terms<N, u32x16<S>> {
        let mut terms =
            Terms { keys: [u32x16::splat(simd, 0); N], factors: [f32x16::splat(simd, 0.0); 4] };
        for (key, keys) in terms.keys.iter_mut().zip(&self.keys) {
            *key = u32x16::load_array_ref(simd, &keys[vector]);
        }
        for (factor, factors) in terms.factors.iter_mut().zip(&self.factors) {
            *factor = f32x16::load_array_ref(simd, &factors[vector]);
        }
        terms
    }

    #[inline(always)]
    pub fn runs<S: Simd>(&self, simd: S) -> Runs<VECTORS> {
        const { assert!(Self::MOST <= u64::BITS as usize) };
        let mut ends = 0;
        for (vector, keys) in self.keys[0].iter().enumerate() {
            let keys = u32x16::load_array_ref(simd, keys);
            let following = u32x16::load_array_ref(simd, &self.keys[0][(vector + 1) % VECTORS]);
            ends |= keys.simd_ne(keys.slide::<1>(following)).to_bitmask() << (vector * LANES);
        }
        let last = 1 << (self.count - 1);
        Runs { ends: (ends & (last - 1)) | last, start: 0 }
    }
}

/// The runs of a line's points that lie in one cell of the lattice.
#[derive(Clone)]
pub(super) struct Runs<const VECTORS: usize> {
    /// A bit for the last point of each run that is yet to come.
    ends: u64,
    start: usize,
}

impl<const VECTORS: usize> Iterator for Runs<VECTORS> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.ends == 0 {
            return None;
        }
        let end = self.ends.trailing_zeros() as usize + 1;
        let run = self.start..end.min(VECTORS * LANES);
        self.ends &= self.ends - 1;
        self.start = run.end;
        Some(run)
    }
}
