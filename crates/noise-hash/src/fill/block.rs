//! A grid, block by block, and each block cell by cell of the lattice.
//!
//! A column's place in its cell is the same in every row and layer, and many rows and layers lie in
//! one cell. So a cell's corners are hashed once, and a row of results takes a few operations a
//! vector.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, u32x16};

use super::line::{LANES, Line, Terms};
use super::separable::Separable;
use crate::formula::layer_key;
use crate::noise::Noise;
use crate::octave::Octave;
use crate::span::Spans;

/// Up to this width, a block is one vector wide, and what it keeps stays in registers. Wider grids
/// gain more from storing long rows in order.
const NARROW: usize = 80;
/// The vectors' worth of rows in a block, and of layers.
const DOWN: usize = 4;
const DEEP: usize = 1;

/// A wide grid is filled in blocks that are `WIDE` vectors across.
pub(super) fn fill<const D: usize, const N: usize, const WIDE: usize, F: Separable<D, N>>(
    noise: &Noise,
    spans: &Spans,
    out: &mut [f32],
) {
    if spans.size()[0] <= NARROW {
        dispatch!(noise.level, simd => Block::<D, N, 1, F, _>::fill_all(simd, noise, spans, out));
    } else {
        dispatch!(noise.level, simd => Block::<D, N, WIDE, F, _>::fill_all(simd, noise, spans, out));
    }
}

/// Some columns, rows and layers of a grid, placed in one octave.
struct Block<'a, const D: usize, const N: usize, const ACROSS: usize, F: Separable<D, N>, S: Simd> {
    simd: S,
    noise: &'a Noise,
    columns: &'a mut Line<N, ACROSS>,
    rows: &'a mut Line<N, DOWN>,
    layers: &'a mut Line<N, DEEP>,
    /// For each vector of columns, the lattice rows around the cell at hand.
    edges: &'a mut [[F::Edges<S>; N]; ACROSS],
    /// The same, seen from the layer at hand.
    lattice_rows: &'a mut [[F::Row<S>; N]; ACROSS],
    /// Of the whole grid.
    width: usize,
    height: usize,
}

impl<const D: usize, const N: usize, const ACROSS: usize, F: Separable<D, N>, S: Simd>
    Block<'_, D, N, ACROSS, F, S>
{
    /// A function of its own for each size and processor, so that only the one in use takes stack.
    #[inline(never)]
    fn fill_all(simd: S, noise: &Noise, spans: &Spans, out: &mut [f32]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let [width, height, _] = spans.size();
                let (edges, row) = F::blank(f32x16::splat(simd, 0.0));
                // Each array is a local of its own, so that the small ones can live in registers.
                let mut block = Block::<D, N, ACROSS, F, S> {
                    simd,
                    noise,
                    columns: &mut Line::new(),
                    rows: &mut Line::new(),
                    layers: &mut Line::new(),
                    edges: &mut [[edges; N]; ACROSS],
                    lattice_rows: &mut [[row; N]; ACROSS],
                    width,
                    height,
                };
                block.cover(spans, out);
            },
        );
    }

    #[inline(always)]
    fn cover(&mut self, spans: &Spans, out: &mut [f32]) {
        if self.noise.forced_sign != 0 {
            out.fill(self.noise.start);
        }
        for front in (0..spans.size()[2]).step_by(DEEP * LANES) {
            if D == 3 {
                self.layers.load(self.noise, 2, &spans.axes[2], front);
            }
            for top in (0..self.height).step_by(DOWN * LANES) {
                self.rows.load(self.noise, 1, &spans.axes[1], top);
                let band = &mut out[(front * self.height + top) * self.width..];
                for index in 0..self.noise.octaves.count() {
                    self.add_octave_to_band(index, spans, band);
                }
            }
        }
    }

    /// A band is a row of blocks, from one side of the grid to the other.
    #[inline(always)]
    fn add_octave_to_band(&mut self, index: usize, spans: &Spans, band: &mut [f32]) {
        let octave = &self.noise.octaves.at(index);
        let is_blank = index == 0 && self.noise.forced_sign == 0;
        self.rows.place(
            &octave.axes[1],
            #[inline(always)]
            |spot| F::terms(octave, 1, spot),
        );
        if D == 3 {
            self.layers.place(
                &octave.axes[2],
                #[inline(always)]
                |spot| F::terms(octave, 2, spot),
            );
        }
        for left in (0..self.width).step_by(ACROSS * LANES) {
            self.columns.load(self.noise, 0, &spans.axes[0], left);
            self.columns.place(
                &octave.axes[0],
                #[inline(always)]
                |spot| F::terms(octave, 0, spot),
            );
            self.add_octave(octave, is_blank, &mut band[left..]);
        }
    }

    #[inline(always)]
    fn add_octave(&mut self, octave: &Octave, is_blank: bool, out: &mut [f32]) {
        let row_runs = self.rows.runs(self.simd);
        for layers in self.layers.runs(self.simd) {
            let z_keys = self.layers.at(layers.start).keys;
            let mut next_key = None;
            for rows in row_runs.clone() {
                let y_keys = self.rows.at(rows.start).keys;
                // In the very next cell, all lattice rows but the last are known.
                let known = if next_key == Some(y_keys[0]) { N - 1 } else { 0 };
                for &y_key in &y_keys[known..] {
                    self.push_lattice_row(y_key, z_keys);
                }
                next_key = Some(y_keys[1]);
                for layer in layers.clone() {
                    self.enter_layer(self.layers.at(layer));
                    let out = &mut out[layer * self.height * self.width..];
                    self.add_rows(octave, is_blank, rows.clone(), out);
                }
            }
        }
    }

    /// Drops the first lattice row, and hashes a new last one.
    #[inline(always)]
    fn push_lattice_row(&mut self, y_key: u32, z_keys: [u32; N]) {
        let mut keys = z_keys;
        for key in &mut keys {
            *key = layer_key::<D>(y_key, *key);
        }
        for vector in 0..self.columns.vectors() {
            let edges = &mut self.edges[vector];
            for j in 1..N {
                if D == 3 {
                    edges[j - 1] = edges[j];
                } else {
                    self.lattice_rows[vector][j - 1] = self.lattice_rows[vector][j];
                }
            }
            let mut new = edges[N - 1];
            F::hash(&mut new, self.columns.vector_at(self.simd, vector), keys);
            if D == 3 {
                edges[N - 1] = new;
            } else {
                self.lattice_rows[vector][N - 1] = F::row(&new, self.layers.at(0));
            }
        }
    }

    /// A plane has one layer, whose rows are kept as they are hashed.
    #[inline(always)]
    fn enter_layer(&mut self, z: Terms<N>) {
        for vector in 0..if D == 3 { self.columns.vectors() } else { 0 } {
            for (row, edges) in self.lattice_rows[vector].iter_mut().zip(&self.edges[vector]) {
                *row = F::row(edges, z);
            }
        }
    }

    /// A blank `out` holds no sum yet.
    #[inline(always)]
    fn add_rows(&self, octave: &Octave, is_blank: bool, rows: Range<usize>, out: &mut [f32]) {
        let whole_vectors = self.columns.count() / LANES;
        if whole_vectors > 0 && is_blank {
            self.add_whole_vectors::<true>(octave, rows.clone(), out);
        } else if whole_vectors > 0 {
            self.add_whole_vectors::<false>(octave, rows.clone(), out);
        }
        let rest = self.columns.count() % LANES;
        if rest > 0 {
            let lattice_rows = &self.lattice_rows[self.columns.vectors() - 1];
            for row in rows {
                let values = F::values(octave, lattice_rows, self.rows.at(row)).to_array();
                let sums = &mut out[row * self.width + whole_vectors * LANES..][..rest];
                for (sum, &value) in sums.iter_mut().zip(&values) {
                    *sum = if is_blank { value } else { self.noise.add(*sum, value) };
                }
            }
        }
    }

    #[inline(always)]
    fn add_whole_vectors<const IS_BLANK: bool>(
        &self,
        octave: &Octave,
        rows: Range<usize>,
        out: &mut [f32],
    ) {
        let columns = if ACROSS == 1 { LANES } else { self.columns.count() / LANES * LANES };
        let forced_sign = self.noise.forced_sign;
        // With its start bounded, a row needs no check.
        let last_start = out.len().checked_sub(columns).expect("a block lies in its grid");
        for row in rows {
            let y = self.rows.at(row);
            let start = (row * self.width).min(last_start);
            let (vectors, _) = out[start..start + columns].as_chunks_mut();
            for (sums, lattice_rows) in vectors.iter_mut().zip(self.lattice_rows.iter()) {
                let mut values = F::values(octave, lattice_rows, y);
                if !IS_BLANK {
                    let signed =
                        (values.bitcast::<u32x16<S>>() | forced_sign).bitcast::<f32x16<S>>();
                    values = f32x16::load_array_ref(self.simd, sums) + signed;
                }
                values.store_array(sums);
            }
        }
    }
}
