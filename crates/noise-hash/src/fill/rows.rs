//! A grid, row by row.
//!
//! A column's place in its cell is the same in every row, and many rows lie between the same lattice
//! rows. With both kept, a row of results takes a few operations a vector, and no hash.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, u32x16};

use super::separable::{LANES, LaneTerms, Lanes, Separable, Terms, lanes};
use crate::noise::Noise;
use crate::octave::{Octave, Spot};
use crate::span::{Span, Spans};

/// Up to this width, a grid is filled in strips of one vector, which take next to no setting up.
const NARROW: usize = 48;
/// The vectors' worth of rows in a band of a narrow grid, and of a wide one.
const NARROW_BAND: usize = 2;
const WIDE_BAND: usize = 16;

impl Noise {
    /// A wide grid is filled in strips of `STRIP` vectors.
    pub(super) fn fill_rows<const D: usize, F: Separable<N>, const N: usize, const STRIP: usize>(
        &self,
        spans: &Spans,
        out: &mut [f32],
    ) {
        if spans.size()[0] <= NARROW {
            dispatch!(self.level, simd => self.fill_apart::<D, F, N, 1, NARROW_BAND>(simd, spans, out));
        } else {
            dispatch!(self.level, simd => self.fill_apart::<D, F, N, STRIP, WIDE_BAND>(simd, spans, out));
        }
    }

    /// A function of its own for each size and processor, so that only the one in use takes stack.
    #[inline(never)]
    fn fill_apart<
        const D: usize,
        F: Separable<N>,
        const N: usize,
        const STRIP: usize,
        const BAND: usize,
    >(
        &self,
        simd: impl Simd,
        spans: &Spans,
        out: &mut [f32],
    ) {
        simd.vectorize(
            #[inline(always)]
            || self.fill_strips::<D, F, N, STRIP, BAND>(simd, spans, out),
        );
    }

    #[inline(always)]
    fn fill_strips<
        const D: usize,
        F: Separable<N>,
        const N: usize,
        const STRIP: usize,
        const BAND: usize,
    >(
        &self,
        simd: impl Simd,
        spans: &Spans,
        out: &mut [f32],
    ) {
        let [width, height, depth] = spans.size();
        let mut columns = Line::<N, STRIP>::new();
        let mut rows = Line::<N, BAND>::new();
        let mut kept = [[F::EMPTY; N]; STRIP];
        let is_ridged = self.forced_sign != 0;
        if is_ridged {
            out.fill(self.start);
        }
        for top in (0..height).step_by(BAND * LANES) {
            rows.load(self, 1, &spans.axes[1], top);
            for left in (0..width).step_by(STRIP * LANES) {
                columns.load(self, 0, &spans.axes[0], left);
                for index in 0..self.octaves.count() {
                    let octave = self.octaves.at(index);
                    columns.place::<D, F>(&octave, 0);
                    rows.place::<D, F>(&octave, 1);
                    for layer in 0..if D == 3 { depth } else { 1 } {
                        let z = spans.axes[2].coordinate(layer);
                        let z = if self.tiles { self.wrapped(2, z) } else { z };
                        let z = F::terms::<D>(&octave, 2, octave.axes[2].spot(z));
                        let mut strip = Strip::<F, N, STRIP> {
                            octave: &octave,
                            columns: &columns,
                            kept: &mut kept,
                            z,
                        };
                        let out = &mut out[(layer * height + top) * width + left..];
                        let is_blank = index == 0 && !is_ridged;
                        let band = Band { out, width, is_blank };
                        strip.fill::<D, BAND, _>(simd, self, &rows, band);
                    }
                }
            }
        }
    }
}

/// Up to `VECTORS` vectors of coordinates along one axis, and their terms in the octave at hand.
#[repr(C, align(64))]
struct Line<const N: usize, const VECTORS: usize> {
    coordinates: [Lanes<f64>; VECTORS],
    terms: [LaneTerms<N>; VECTORS],
    count: usize,
}

impl<const N: usize, const VECTORS: usize> Line<N, VECTORS> {
    #[inline(always)]
    fn new() -> Self {
        Self { coordinates: [[0.0; LANES]; VECTORS], terms: [LaneTerms::EMPTY; VECTORS], count: 0 }
    }

    #[inline(always)]
    fn vectors(&self) -> usize {
        if VECTORS == 1 { 1 } else { self.count.div_ceil(LANES).min(VECTORS) }
    }

    #[inline(always)]
    fn at(&self, index: usize) -> Terms<N> {
        self.terms[index / LANES].at(index % LANES)
    }

    #[inline(always)]
    fn load(&mut self, noise: &Noise, axis: usize, span: &Span, first: usize) {
        self.count = (span.size - first).min(VECTORS * LANES);
        for vector in 0..self.vectors() {
            let coordinates = &mut self.coordinates[vector];
            span.coordinates(first + vector * LANES, coordinates);
            if noise.tiles {
                for x in coordinates {
                    *x = noise.wrapped(axis, *x);
                }
            }
        }
    }

    #[inline(always)]
    fn place<const D: usize, F: Separable<N>>(&mut self, octave: &Octave, axis: usize) {
        for vector in 0..self.vectors() {
            // In one loop with `f64`, the terms would be compiled for half as many lanes.
            let (mut cells, mut rests) = ([0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                let spot = octave.axes[axis].spot(self.coordinates[vector][lane]);
                (cells[lane], rests[lane]) = (spot.cell, spot.rest);
            }
            for lane in lanes() {
                let spot = Spot { cell: cells[lane], rest: rests[lane] };
                self.terms[vector].set(lane, F::terms::<D>(octave, axis, spot));
            }
        }
    }
}

/// Some columns of one layer, in one octave.
struct Strip<'a, F: Separable<N>, const N: usize, const VECTORS: usize> {
    octave: &'a Octave,
    columns: &'a Line<N, VECTORS>,
    /// For each vector of columns, the lattice rows around the row at hand.
    kept: &'a mut [[F::Kept; N]; VECTORS],
    z: Terms<N>,
}

impl<F: Separable<N>, const N: usize, const VECTORS: usize> Strip<'_, F, N, VECTORS> {
    #[inline(always)]
    fn fill<const D: usize, const BAND: usize, S: Simd>(
        &mut self,
        simd: S,
        noise: &Noise,
        rows: &Line<N, BAND>,
        Band { out, width, is_blank }: Band<'_>,
    ) {
        let count = rows.count.min(BAND * LANES);
        let columns = self.columns.count.min(VECTORS * LANES);
        let mut next_key = None;
        let mut row = 0;
        while row < count {
            let keys = rows.at(row).keys;
            self.keep::<D>(keys, next_key == Some(keys[0]));
            next_key = Some(keys[1]);
            while row < count && rows.at(row).keys[0] == keys[0] {
                let y = rows.at(row);
                let (whole, rest) = out[row * width..][..columns].as_chunks_mut::<LANES>();
                for (vector, kept) in self.kept.iter().enumerate() {
                    let Some(sums) = whole.get_mut(vector) else { break };
                    let mut values = F::values::<D, S>(simd, self.octave, kept, y);
                    if !is_blank {
                        let signed = values.bitcast::<u32x16<S>>() | noise.forced_sign;
                        values = f32x16::load_array_ref(simd, sums) + signed.bitcast::<f32x16<S>>();
                    }
                    values.store_array(sums);
                }
                if !rest.is_empty() {
                    let last = &self.kept[self.columns.vectors() - 1];
                    let values = F::values::<D, S>(simd, self.octave, last, y).to_array();
                    for (sum, &value) in rest.iter_mut().zip(&values) {
                        *sum = if is_blank { value } else { noise.add(*sum, value) };
                    }
                }
                row += 1;
            }
        }
    }

    /// Keeps the lattice rows of these keys. One step on from those kept, only the last is new.
    #[inline(always)]
    fn keep<const D: usize>(&mut self, keys: [u32; N], is_one_step_on: bool) {
        for vector in 0..self.columns.vectors() {
            let kept = &mut self.kept[vector];
            if is_one_step_on {
                kept.copy_within(1.., 0);
            }
            for slot in if is_one_step_on { N - 1 } else { 0 }..N {
                F::keep::<D>(&mut kept[slot], &self.columns.terms[vector], keys[slot], self.z);
            }
        }
    }
}

/// The results from a strip's first one on.
struct Band<'a> {
    out: &'a mut [f32],
    /// From one row to the next.
    width: usize,
    /// Whether it holds no sum yet.
    is_blank: bool,
}
