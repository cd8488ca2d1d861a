//! The two passes that both the plane and the sphere make over a grid, in place.
//!
//! Between them a row holds its own spectrum, as `[c₀, re c₁, im c₁, re c₂, …]`. It stands for the
//! values `Re Σ cₘ exp(2πi · m · column / columns)`.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayViewMut2, Axis};
use num_complex::Complex;
use rustfft::{Fft, FftPlanner};

use crate::float::Float;
use crate::parallel;

/// The modes whose columns are made together, so that the grid is written in whole cache lines.
const GROUP: usize = 16;

pub(crate) fn turn<T: Float>(radians: f64, length: f64) -> Complex<T> {
    let (sin, cos) = libm::sincos(radians);
    Complex::new(T::nearest(length * cos), T::nearest(length * sin))
}

/// A planned transform with the scratch space that it needs.
#[derive(Clone)]
pub(crate) struct Transform<T> {
    plan: Arc<dyn Fft<T>>,
    scratch: Vec<Complex<T>>,
}

impl<T: Float> Transform<T> {
    pub fn new(length: usize, direction: rustfft::FftDirection) -> Self {
        let plan = FftPlanner::new().plan_fft(length, direction);
        Self { scratch: vec![Complex::from(T::zero()); plan.get_inplace_scratch_len()], plan }
    }

    pub fn inverse(length: usize) -> Self {
        Self::new(length, rustfft::FftDirection::Inverse)
    }

    pub fn run(&mut self, values: &mut [Complex<T>]) {
        self.plan.process_with_scratch(values, &mut self.scratch);
    }
}

/// Stores modes `0..count` in every row. `make` fills a column of values for each of some modes,
/// starting with an even one, and its results are returned in order.
pub(crate) fn fill_modes<T: Float, S, R: Send>(
    mut grid: ArrayViewMut2<'_, T>,
    count: usize,
    scratch: impl Fn() -> S + Sync + Send,
    make: impl Fn(&mut S, Range<usize>, &mut [&mut [Complex<T>]]) -> R + Sync + Send,
) -> Vec<R> {
    let rows = grid.nrows();
    let mut groups = Vec::new();
    for first in (0..count).step_by(GROUP) {
        let modes = first..count.min(first + GROUP);
        let (part, rest) = grid.split_at(Axis(1), 2 * modes.len() - usize::from(first == 0));
        grid = rest;
        groups.push((modes, part));
    }
    // Columns a power of two apart would compete for the same few places in the cache.
    let stride = rows + 8;
    let scratch = || (scratch(), vec![Complex::from(T::zero()); GROUP * stride]);
    parallel::map(groups.into_iter(), scratch, |(scratch, block), _, (modes, mut part)| {
        let mut columns: Vec<_> =
            block.chunks_mut(stride).map(|column| &mut column[..rows]).collect();
        let result = make(scratch, modes.clone(), &mut columns[..modes.len()]);
        for (row, mut out) in part.outer_iter_mut().enumerate() {
            let out = out.as_slice_mut().expect("the grid is in row order");
            let (constant, pairs) = out.as_rchunks_mut::<2>();
            constant.fill(block[row].re);
            for (pair, column) in pairs.iter_mut().zip(constant.len()..) {
                let value = block[column * stride + row];
                *pair = [value.re, value.im];
            }
        }
        result
    })
}

/// Turns each row's `factors.len()` modes, each times its factor, into its values. The transform is
/// an inverse one, of a row's length.
pub(crate) fn sum_rows<T: Float>(
    mut grid: ArrayViewMut2<'_, T>,
    factors: &[Complex<T>],
    transform: &Transform<T>,
) {
    let columns = grid.ncols();
    let zero = Complex::from(T::zero());
    let halves: Vec<_> = factors.iter().map(|factor| factor * T::nearest(0.5)).collect();
    let scratch = || (transform.clone(), vec![zero; columns], vec![T::zero(); columns]);
    // Two real rows go through one complex transform, as its real and its imaginary part.
    parallel::map(
        grid.axis_chunks_iter_mut(Axis(0), 2),
        scratch,
        |(transform, line, spare), _, mut two| {
            let mut rows =
                two.outer_iter_mut().map(|row| row.into_slice().expect("the grid is in row order"));
            let first = rows.next().expect("no chunk is empty");
            let second = rows.next().unwrap_or(spare);
            line[0] = Complex::new(first[0], second[0]) * factors[0].re;
            dispatch!(Level::new(), _ => join_spectra([first, second], &halves[1..], &mut line[1..]));
            transform.run(line);
            for ((first, second), value) in first.iter_mut().zip(second.iter_mut()).zip(line.iter())
            {
                (*first, *second) = (value.re, value.im);
            }
        },
    );
}

/// The spectrum of `first + i · second`, but for its constant: the positive frequencies, zeros, and
/// then the negative ones.
#[inline(always)]
fn join_spectra<T: Float>(rows: [&[T]; 2], factors: &[Complex<T>], out: &mut [Complex<T>]) {
    let count = factors.len();
    let (rising, rest) = out.split_at_mut(count);
    let (unused, falling) = rest.split_at_mut(rest.len() - count);
    unused.fill(Complex::from(T::zero()));
    let [first, second] = rows.map(|row| &row[1..].as_chunks().0[..count]);
    for index in 0..count {
        let mode = |[re, im]: [T; 2]| Complex::new(re, im) * factors[index];
        let a = mode(first[index]);
        let b = mode(second[index]);
        rising[index] = Complex::new(a.re - b.im, a.im + b.re);
        falling[index] = Complex::new(a.re + b.im, b.re - a.im);
    }
    falling.reverse();
}
