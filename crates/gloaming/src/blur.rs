use ndarray::{Array2, Axis};

/// Three box blurs along each axis, which come close to a Gaussian with this standard deviation.
/// Beyond the edge the picture wraps if it tiles, and otherwise repeats its edge.
pub(crate) fn blurred(picture: &Array2<f32>, sigma_px: f32, tiles: bool) -> Array2<f32> {
    let mut out = picture.clone();
    let (radius, mut sums) = (sigma_px.max(0.5), Vec::new());
    let reach = radius as usize + 2;
    for _ in 0..2 {
        for mut line in out.axis_iter_mut(Axis(0)) {
            let count = line.len() as isize;
            for _ in 0..3 {
                let source =
                    |i: isize| if tiles { i.rem_euclid(count) } else { i.clamp(0, count - 1) };
                let values =
                    (-(reach as isize)..count + reach as isize).map(|i| line[source(i) as usize]);
                sums.clear();
                sums.push(0.0);
                values.for_each(|value| sums.push(sums[sums.len() - 1] + f64::from(value)));
                // Read between the running sums, so that the radius need not be whole.
                let sum_to = |edge: f64| {
                    let whole = edge as usize;
                    sums[whole] + (sums[whole + 1] - sums[whole]) * (edge - whole as f64)
                };
                for (i, value) in line.iter_mut().enumerate() {
                    let (centre, radius) = ((i + reach) as f64 + 0.5, f64::from(radius));
                    *value = ((sum_to(centre + radius) - sum_to(centre - radius)) / (2.0 * radius))
                        as f32;
                }
            }
        }
        out = out.t().as_standard_layout().into_owned();
    }
    out
}
