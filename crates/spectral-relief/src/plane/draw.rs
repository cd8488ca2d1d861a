//! Random amplitudes for the modes of a plane.
//!
//! A complex normal is a Rayleigh length at an even angle (Box and Muller), here from one draw at the
//! mode's own position in the stream. Unlike a ziggurat, that vectorises.

use fearless_simd::{Level, dispatch};
use noise_hash::Stream;
use num_complex::Complex;

use crate::float::Float;
use crate::math::{cos_sin, ln};

/// The modes that go through each stage together. In one long loop, few would be under way at once.
const RUN: usize = 256;
const PER_31_BITS: f32 = 1.0 / (1_u64 << 31) as f32;
const PER_32_BITS: f32 = 1.0 / (1_u64 << 32) as f32;

/// Draws the modes with `first_down` and more waves down `rows` rows, and returns their power.
pub(crate) fn draw<T: Float>(
    stream: &Stream,
    first_down: i32,
    rows: usize,
    sizes: &[f32],
    out: &mut [Complex<T>],
) -> f64 {
    dispatch!(Level::new(), _ => draw_in_runs(stream, first_down, rows, sizes, out))
}

#[inline(always)]
fn draw_in_runs<T: Float>(
    stream: &Stream,
    first_down: i32,
    rows: usize,
    sizes: &[f32],
    out: &mut [Complex<T>],
) -> f64 {
    let half_row = 0.5 * (1.0 / rows as f32);
    let mut lengths = [0.0; RUN];
    let mut turns = [0.0; RUN];
    let runs = out.chunks_mut(RUN).zip(sizes.chunks(RUN));
    for ((out, sizes), first) in runs.zip((first_down..).step_by(RUN)) {
        let lengths = &mut lengths[..out.len()];
        let mut stream = stream.clone();
        stream.seek(first as u64);
        for (index, (even, turn)) in lengths.iter_mut().zip(&mut turns).enumerate() {
            let bits = stream.next_u64();
            let down = first.wrapping_add(index as i32);
            *even = ((bits >> 33) as i32 as f32 + 0.5) * PER_31_BITS;
            // The added part puts the samples at the cells' centres.
            *turn = bits as i32 as f32 * PER_32_BITS + down as f32 * half_row;
        }
        for (length, size) in lengths.iter_mut().zip(sizes) {
            *length = size * (-2.0 * ln(*length)).sqrt();
        }
        for ((mode, length), turn) in out.iter_mut().zip(&*lengths).zip(&turns) {
            let [cos, sin] = cos_sin(*turn);
            let part = |share: f32| T::nearest((length * share).into());
            *mode = Complex::new(part(cos), part(sin));
        }
    }
    power(out)
}

/// The sum of the squared amplitudes, in an order that does not follow the vectors' width.
#[inline(always)]
fn power<T: Float>(modes: &[Complex<T>]) -> f64 {
    let squares = |mode: &Complex<T>| [mode.re.widened(), mode.im.widened()].map(|x| x * x);
    let (runs, rest) = modes.as_chunks::<8>();
    let mut sums = [[0.0; 2]; 8];
    for run in runs {
        for (sum, [re, im]) in sums.iter_mut().zip(run.iter().map(squares)) {
            *sum = [sum[0] + re, sum[1] + im];
        }
    }
    sums.into_iter().chain(rest.iter().map(squares)).flatten().sum()
}
