//! A run of points, axis by axis, on its way through the octaves.
//!
//! Finding spots is a loop of its own: in one loop with `f64`, a formula would be compiled for half
//! as many lanes.

use fearless_simd::{Level, dispatch};

use crate::coordinate::{Coordinate, lattice_axes, padded};
use crate::formula::Formula;
use crate::noise::Noise;
use crate::octave::{Octave, Spot};
use crate::span::Spans;

/// Few enough points to stay in the nearest cache while every octave passes over them.
pub(crate) const CHUNK: usize = 256;

#[repr(C, align(64))]
pub(crate) struct Chunk {
    pub coordinates: [[f64; CHUNK]; 3],
    cells: [[u32; CHUNK]; 3],
    rests: [[f32; CHUNK]; 3],
}

impl Chunk {
    /// Loads the points a chunk at a time, and visits each chunk with its share of `out`.
    pub fn each_of_points<const D: usize, T>(
        level: Level,
        points: &[[impl Coordinate; D]],
        out: &mut [T],
        mut visit: impl FnMut(&mut Self, &mut [T]),
    ) {
        let mut chunk = Self::new();
        for (points, out) in points.chunks(CHUNK).zip(out.chunks_mut(CHUNK)) {
            dispatch!(level, _ => chunk.load_points(points));
            visit(&mut chunk, out);
        }
    }

    /// The same for the points of a grid.
    pub fn each_of_grid<T>(
        level: Level,
        spans: &Spans,
        out: &mut [T],
        mut visit: impl FnMut(&mut Self, &mut [T]),
    ) {
        let mut chunk = Self::new();
        for (index, out) in out.chunks_mut(CHUNK).enumerate() {
            dispatch!(level, _ => chunk.load_grid(spans, index * CHUNK, out.len()));
            visit(&mut chunk, out);
        }
    }

    #[inline(always)]
    fn new() -> Self {
        Self { coordinates: [[0.0; CHUNK]; 3], cells: [[0; CHUNK]; 3], rests: [[0.0; CHUNK]; 3] }
    }

    #[inline(always)]
    fn load_points<const D: usize>(&mut self, points: &[[impl Coordinate; D]]) {
        for (index, &point) in points[..points.len().min(CHUNK)].iter().enumerate() {
            self.set_point::<D>(index, padded(point));
        }
    }

    /// Loads `count` points, from the one that is `first` in the order of the results.
    #[inline(always)]
    fn load_grid(&mut self, spans: &Spans, first: usize, count: usize) {
        let [width, height, _] = spans.size();
        let [across, down, deep] = &spans.axes;
        let [xs, ys, zs] = &mut self.coordinates;
        let mut column = first % width;
        let mut row = first / width % height;
        let mut layer = first / width / height;
        let mut start = 0;
        while start < count {
            let end = count.min(start + width - column);
            across.coordinates(column, &mut xs[start..end]);
            ys[start..end].fill(down.coordinate(row));
            if spans.is_solid() {
                zs[start..end].fill(deep.coordinate(layer));
            }
            start = end;
            column = 0;
            row += 1;
            if row == height {
                row = 0;
                layer += 1;
            }
        }
    }

    #[inline(always)]
    pub fn point<const D: usize>(&self, index: usize) -> [f64; 3] {
        let [xs, ys, zs] = &self.coordinates;
        [xs[index], ys[index], if D == 3 { zs[index] } else { 0.0 }]
    }

    #[inline(always)]
    fn set_point<const D: usize>(&mut self, index: usize, point: [f64; 3]) {
        for (coordinates, x) in self.coordinates.iter_mut().zip(point).take(lattice_axes(D)) {
            coordinates[index] = x;
        }
    }

    #[inline(always)]
    pub fn move_to_lattice<const D: usize, F: Formula>(&mut self, noise: &Noise, count: usize) {
        if F::SKEWED || (F::TILES && noise.tiles) {
            for index in 0..count.min(CHUNK) {
                self.set_point::<D>(index, noise.on_lattice::<D, F>(self.point::<D>(index)));
            }
        }
    }

    #[inline(always)]
    pub fn find_spots<const D: usize>(&mut self, octave: &Octave, count: usize) {
        for axis in 0..lattice_axes(D) {
            for index in 0..count.min(CHUNK) {
                let spot = octave.axes[axis].spot(self.coordinates[axis][index]);
                self.cells[axis][index] = spot.cell;
                self.rests[axis][index] = spot.rest;
            }
        }
    }

    #[inline(always)]
    pub fn spots<const D: usize>(&self, index: usize) -> [Spot; 3] {
        let spot =
            |axis: usize| Spot { cell: self.cells[axis][index], rest: self.rests[axis][index] };
        [spot(0), spot(1), if D == 3 { spot(2) } else { Spot::default() }]
    }
}
