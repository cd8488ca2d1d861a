//! The correlation length that a closed profile really has.

use num_complex::Complex64;

use crate::fourier::Transform;

/// The lag at which the correlation of a profile with itself first falls to 1/e. The profile has a value
/// at each of some even steps round a circle. Its harmonics 0, 1 and 2 are left out, as a fit of an
/// ellipse would take them. `None` if nothing else is left.
///
/// ```
/// // A wave of order 10 correlates as cos(10 · lag).
/// let wave: Vec<f64> = (0..3600).map(|step| libm::cos(f64::from(step).to_radians())).collect();
/// let lag_deg = spectral_relief::profile_correlation_deg(&wave).unwrap();
/// assert!((lag_deg - 6.842).abs() < 1e-3);
/// ```
pub fn profile_correlation_deg(profile: &[f64]) -> Option<f64> {
    /// Of the profile's power: what is left of its low harmonics by rounding to `f32`.
    const ROUNDING: f64 = 1e-12;
    let count = profile.len();
    let mut values: Vec<Complex64> = profile.iter().map(Complex64::from).collect();
    let mut transform = Transform::inverse(count);
    transform.run(&mut values);
    let whole: f64 = values.iter().map(Complex64::norm_sqr).sum();
    // The transform of the power is the autocovariance (Wiener and Khinchin).
    for (order, value) in values.iter_mut().enumerate() {
        *value =
            if order.min(count - order) > 2 { value.norm_sqr().into() } else { Complex64::ZERO };
    }
    transform.run(&mut values);

    let variance = values.first().map(|value| value.re).filter(|&left| left > ROUNDING * whole)?;
    let target = variance / std::f64::consts::E;
    let lag = values.iter().position(|value| value.re <= target)?;
    let (before, after) = (values[lag - 1].re, values[lag].re);
    Some((lag as f64 - (target - after) / (before - after)) * 360.0 / count as f64)
}
