//! Text that shows in a diff how a grid changed.

use gloaming::ndarray::ArrayView2;

const SHADES: &[u8] = b".:-=+*#%@";
const THUMBNAIL: (usize, usize) = (12, 48);

/// Statistics, a thumbnail and a digest of every bit.
pub fn exactly(title: &str, grid: ArrayView2<'_, f32>) -> String {
    // FNV-1a. Processors differ in which NaN they make, so all count as one.
    let bits = grid.iter().map(|x| if x.is_nan() { u32::MAX } else { x.to_bits() });
    let digest = bits.flat_map(u32::to_le_bytes).fold(0xcbf2_9ce4_8422_2325_u64, |digest, byte| {
        (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{}bits {digest:016x}\n\n", roughly(title, grid))
}

/// Statistics and a thumbnail, for results whose last bits may differ between machines.
pub fn roughly(title: &str, grid: ArrayView2<'_, f32>) -> String {
    let values: Vec<f64> = grid.iter().filter(|x| !x.is_nan()).map(|&x| x.into()).collect();
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    // Adding 0 turns −0 into 0.
    let [shown_low, mean, shown_high] = [low, mean, high].map(|x| (x * 1e3).round() / 1e3 + 0.0);
    let ((rows, columns), missing) = (grid.dim(), grid.len() - values.len());
    let mut text = format!(
        "{title}: {columns} x {rows}, {shown_low} to {shown_high}, mean {mean}, {missing} missing\n"
    );
    let (lines, width) = (THUMBNAIL.0.min(rows), THUMBNAIL.1.min(columns));
    for line in 0..lines {
        text.extend((0..width).map(|place| {
            let cell =
                [(2 * line + 1) * rows / (2 * lines), (2 * place + 1) * columns / (2 * width)];
            let share = (f64::from(grid[cell]) - low) / (high - low).max(f64::MIN_POSITIVE);
            let shade = SHADES[((share * SHADES.len() as f64) as usize).min(SHADES.len() - 1)];
            if share.is_nan() { '?' } else { char::from(shade) }
        }));
        text.push('\n');
    }
    text
}

/// [`roughly`], with some values to six decimals on a line that is compared within 1e-5.
pub fn sampled(title: &str, grid: ArrayView2<'_, f32>) -> String {
    let values = grid.iter().step_by(grid.len() / 9 + 1).map(|value| format!(" {value:.6}"));
    format!("{}near{}\n\n", roughly(title, grid), values.collect::<String>())
}

/// Whether two descriptions are the same, but for the last digits of their `near` lines.
pub fn agree(ours: &str, stored: &str) -> bool {
    let numbers = |line: &str| -> Option<Vec<f64>> {
        line.strip_prefix("near ")?.split(' ').map(|number| number.parse().ok()).collect()
    };
    let lines_agree = |(ours, stored)| match numbers(ours).zip(numbers(stored)) {
        Some((a, b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-5),
        None => ours == stored,
    };
    let (ours, stored) = (ours.trim().lines(), stored.trim().lines());
    ours.clone().count() == stored.clone().count() && ours.zip(stored).all(lines_agree)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_last_digits_of_near_lines_may_differ() {
        let agrees = |text| super::agree(text, "bits 1\nnear 0.500000 2.0\n");
        assert!(agrees("bits 1\nnear 0.500009 2.0"));
        assert!(
            !["bits 2\nnear 0.5 2.0", "bits 1\nnear 0.50002 2.0", "bits 1\nnear 0.5", "bits 1"]
                .into_iter()
                .any(agrees)
        );
    }
}
