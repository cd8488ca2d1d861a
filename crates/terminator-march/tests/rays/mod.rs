//! A brute-force ray cast over a height map. It shares no code with the crate.

use terminator_march::ndarray::{Array2, ArrayView2};

/// The tangent of each cell's horizon, from a ray that starts one cell away and steps by a third of
/// one over bilinear ground. It stops once nothing could rise above the tangent `floor`.
pub fn horizon_tangents(
    heights: ArrayView2<'_, f32>,
    cell: impl Fn(usize) -> [f64; 2],
    azimuth_deg: f64,
    (radius, floor): (f64, f64),
) -> Array2<f64> {
    let (sin, cos) = libm::sincos(azimuth_deg.to_radians());
    let ((rows, columns), top) =
        (heights.dim(), f64::from(heights.fold(f32::MIN, |a, &b| a.max(b))));
    Array2::from_shape_fn((rows, columns), |(row, column)| {
        let (own, mut best) = (f64::from(heights[[row, column]]), floor);
        let (mut y, mut x, mut distance) = (row as f64, column as f64, 0.0);
        for step in 1.. {
            let [width, height] = cell(y.round() as usize);
            let length = 1.0 / libm::hypot(sin / width, cos / height) / 3.0;
            (y, x, distance) =
                (y - length * cos / height, x + length * sin / width, distance + length);
            let is_inside = |at: f64, count: usize| at > -1e-9 && at < (count - 1) as f64 + 1e-9;
            if !is_inside(y, rows) || !is_inside(x, columns) || top - own < best * distance {
                break;
            }
            let (r, c) = ((y as usize).min(rows - 2), (x as usize).min(columns - 2));
            let weights = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, across)| {
                let weight =
                    (1.0 - (y - (r + down) as f64).abs()) * (1.0 - (x - (c + across) as f64).abs());
                weight * f64::from(heights[[r + down, c + across]])
            });
            if step >= 3 {
                best = best.max(
                    (weights.iter().sum::<f64>() - own) / distance - distance / (2.0 * radius),
                );
            }
        }
        best
    })
}

/// The share of the cells on which a result differs from the rays, for a point sun.
pub fn share_wrong(
    sunlit: impl IntoIterator<Item = bool>,
    tangents: &Array2<f64>,
    altitude_deg: f64,
) -> f64 {
    let sun = libm::tan(altitude_deg.to_radians());
    let wrong = sunlit.into_iter().zip(tangents).filter(|&(lit, &tangent)| lit == (tangent > sun));
    wrong.count() as f64 / tangents.len() as f64
}
