//! The exact share of each pixel that some polygons cover, times their brightness.
//!
//! Each edge adds its weight to all that lies to its right, if it runs down, and takes it away if it
//! runs up. Only the change from one pixel to the next is stored, so a short edge touches six numbers,
//! and a running sum along each row gives the picture. Font rasterisers work the same way.

use ndarray::{Array2, ArrayViewMut2, s};

/// The most edges that are taken at once.
pub(super) const MOST_EDGES: usize = 80;
/// What is left of weights that cancel.
const ROUNDING: f64 = 1e-12;

/// Some pixels of a picture, and where they lie in it.
pub(super) struct Patch {
    corner: [isize; 2],
    pixels: Array2<f32>,
}

impl Patch {
    pub fn add_to(&self, picture: &mut ArrayViewMut2<'_, f32>) {
        let overlap = |start: isize, count: usize, within: usize| {
            let first = start.clamp(0, within as isize);
            first..(start + count as isize).clamp(first, within as isize)
        };
        let [left, top] = self.corner;
        let rows = overlap(top, self.pixels.nrows(), picture.nrows());
        let columns = overlap(left, self.pixels.ncols(), picture.ncols());
        if !rows.is_empty() && !columns.is_empty() {
            let own =
                s![rows.start - top..rows.end - top, columns.start - left..columns.end - left];
            picture
                .slice_mut(s![rows, columns])
                .zip_mut_with(&self.pixels.slice(own), |sum, own| *sum += own);
        }
    }
}

/// Points, axis by axis, in pixels from the picture's top left corner.
pub(super) type Points<'a> = [&'a [f64]; 2];

pub(super) struct Coverage {
    corner: [f64; 2],
    width: usize,
    changes: Vec<f64>,
}

impl Coverage {
    /// For edges between a least and a greatest point.
    pub fn new(least: [f64; 2], greatest: [f64; 2]) -> Self {
        // A pixel to spare on each side takes up rounding.
        let corner = least.map(|x| x.floor() - 1.0);
        let [width, height] = [0, 1].map(|axis| (greatest[axis] - corner[axis]) as usize + 4);
        Self { corner, width, changes: vec![0.0; width * height] }
    }

    #[inline(always)]
    pub fn add_edges(&mut self, from: Points<'_>, to: Points<'_>, weights: &[f64]) {
        let count = weights.len().min(MOST_EDGES);
        let [from_x, from_y, to_x, to_y] =
            [from[0], from[1], to[0], to[1]].map(|axis| &axis[..count]);
        let ends = |edge: usize| {
            let [left, top] = self.corner;
            ([from_x[edge] - left, from_y[edge] - top], [to_x[edge] - left, to_y[edge] - top])
        };
        let mut firsts = [0; MOST_EDGES];
        let mut changes = [[0.0; MOST_EDGES]; 6];
        let mut has_long = false;
        for edge in 0..count {
            let (from, to) = ends(edge);
            let is_long = !is_short(from, to);
            has_long |= is_long;
            let (first, own) = self.short_edge(from, to, if is_long { 0.0 } else { weights[edge] });
            firsts[edge] = first;
            for (changes, own) in changes.iter_mut().zip(own) {
                changes[edge] = own;
            }
        }
        let long_edges: Vec<_> = match has_long {
            true => (0..count)
                .map(|edge| (ends(edge), weights[edge]))
                .filter(|((a, b), _)| !is_short(*a, *b))
                .collect(),
            false => Vec::new(),
        };
        for (edge, &first) in firsts[..count].iter().enumerate() {
            let [a, b, c, d, e, f] = &changes;
            self.store(first, [a[edge], b[edge], c[edge], d[edge], e[edge], f[edge]]);
        }
        for ((from, to), weight) in long_edges {
            self.add_long_edge(from, to, weight);
        }
    }

    #[inline(always)]
    fn add_long_edge(&mut self, from: [f64; 2], to: [f64; 2], weight: f64) {
        let pieces = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).floor() + 1.0;
        let mut start = from;
        for piece in 1..=if weight == 0.0 { 0 } else { pieces as u32 } {
            let share = f64::from(piece) / pieces;
            let end = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            let (first, changes) = self.short_edge(start, end, weight);
            self.store(first, changes);
            start = end;
        }
    }

    /// An edge within two by two pixels changes three in each of two rows, from the index given.
    #[inline(always)]
    fn short_edge(&self, from: [f64; 2], to: [f64; 2], weight: f64) -> (u32, [f64; 6]) {
        let left = min(from[0], to[0]).floor();
        let top = min(from[1], to[1]).floor();
        let (x0, y0) = (from[0] - left, from[1] - top);
        let (x1, y1) = (to[0] - left, to[1] - top);

        // Where it passes from one row to the other, or else its lower end.
        let rise = y1 - y0;
        let share = min(max((1.0 - y0) / if rise == 0.0 { 1.0 } else { rise }, 0.0), 1.0);
        let crossing = x0 + (x1 - x0) * share;
        let (upper_x, lower_x) = if rise < 0.0 { (x1, x0) } else { (x0, x1) };
        let upper_rise = min(y1, 1.0) - min(y0, 1.0);
        let [a, b, c] = row_changes(upper_x, crossing, weight * upper_rise);
        let [d, e, f] = row_changes(crossing, lower_x, weight * (rise - upper_rise));
        // Adding 2⁵² leaves the integer in the low bits; a cast would not vectorise.
        let first = (top * self.width as f64 + left + 4_503_599_627_370_496.0).to_bits() as u32;
        (first, [a, b, c, d, e, f])
    }

    #[inline(always)]
    fn store(&mut self, first: u32, changes: [f64; 6]) {
        let both = &mut self.changes[first as usize..][..self.width + 3];
        for (index, change) in changes[..3].iter().enumerate() {
            both[index] += change;
        }
        for (index, change) in changes[3..].iter().enumerate() {
            both[self.width + index] += change;
        }
    }

    pub fn into_patch(self) -> Patch {
        let mut pixels = Vec::with_capacity(self.changes.len());
        for row in self.changes.chunks(self.width) {
            let mut sum = 0.0;
            pixels.extend(row.iter().map(|change| {
                sum += change;
                if sum > ROUNDING { sum as f32 } else { 0.0 }
            }));
        }
        let shape = (pixels.len() / self.width, self.width);
        let pixels = Array2::from_shape_vec(shape, pixels).expect("the rows are whole");
        Patch { corner: self.corner.map(|x| x as isize), pixels }
    }
}

#[inline(always)]
fn is_short(from: [f64; 2], to: [f64; 2]) -> bool {
    let fits = |a: f64, b: f64| max(a, b) <= min(a, b).floor() + 2.0;
    fits(from[0], to[0]) & fits(from[1], to[1])
}

/// For a piece of an edge in one row, with its ends from 0 to 2, and its weight times its rise.
#[inline(always)]
fn row_changes(start: f64, end: f64, weight: f64) -> [f64; 3] {
    // The mean of `max(1 − x, 0)` along it is the share of the first pixel that lies to its right.
    let (near, far) = (1.0 - min(start, end), 1.0 - max(start, end));
    let if_straddling = 0.5 * max(near, 0.0) * max(near, 0.0) / max(near - far, f64::MIN_POSITIVE);
    let first = if far >= 0.0 { 0.5 * (near + far) } else { if_straddling };
    let second = 2.0 - 0.5 * (start + end) - first;
    [weight * first, weight * (second - first), weight * (1.0 - second)]
}

/// Unlike `f64::min`, these two spend nothing on NaN.
#[inline(always)]
pub(super) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use noise_hash::Seed;

    use super::*;

    #[test]
    fn a_triangle_covers_what_many_points_say() {
        let mut stream = Seed::new(1).stream([0]);
        for size in [0.3, 1.0, 2.0, 9.0].into_iter().cycle().take(40) {
            let [xs, ys] =
                [(); 2].map(|()| [(); 3].map(|()| 0.8 + size * f64::from(stream.next_unit())));
            let [next_xs, next_ys] = [xs, ys].map(|[a, b, c]| [b, c, a]);
            let side = |i: usize, x: f64, y: f64| {
                (next_xs[i] - xs[i]) * (y - ys[i]) - (next_ys[i] - ys[i]) * (x - xs[i])
            };
            let turn = side(0, xs[2], ys[2]).signum();
            let mut coverage = Coverage::new([0.0; 2], [10.0; 2]);
            coverage.add_edges([&xs, &ys], [&next_xs, &next_ys], &[-turn; 3]);
            let mut picture = Array2::zeros((10, 10));
            coverage.into_patch().add_to(&mut picture.view_mut());
            for ((row, column), &found) in picture.indexed_iter() {
                let is_inside = |&point: &usize| {
                    let x = column as f64 + ((point % 200) as f64 + 0.5) / 200.0;
                    let y = row as f64 + ((point / 200) as f64 + 0.5) / 200.0;
                    (0..3).all(|i| turn * side(i, x, y) > 0.0)
                };
                let counted = (0..40_000).filter(is_inside).count() as f32 / 40_000.0;
                assert!((found - counted).abs() < 2e-3, "{found} {counted}");
            }
        }
    }
}
