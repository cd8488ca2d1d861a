//! The rendered body against closed forms and a ray cast.
#![cfg(test)]

mod craters;
mod light;
mod plain;
#[cfg(feature = "cli")]
mod stored;
mod views;

use gloaming::body::{BodySettings, ShapeSettings};
use gloaming::ndarray::Array2;
use spectral_relief::SphereSettings;

type Vector = [f64; 3];

fn relief(rms: f64, correlation_deg: f64) -> SphereSettings {
    SphereSettings { rms, correlation_deg, ..Default::default() }
}

fn with_relief(rms: f64, correlation_deg: f64) -> BodySettings {
    BodySettings { relief: relief(rms, correlation_deg), ..Default::default() }
}

fn smooth(phase_deg: f64) -> BodySettings {
    BodySettings { phase_deg, sun_angle_deg: 37.0, ..with_relief(0.0, 15.0) }
}

fn ball(radius_px: f64) -> ShapeSettings {
    ShapeSettings { semi_axes_px: [radius_px; 3], relief: relief(0.0, 15.0), ..Default::default() }
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn length(a: Vector) -> f64 {
    dot(a, a).sqrt()
}

fn flux(picture: &Array2<f32>) -> f64 {
    picture.iter().copied().map(f64::from).sum()
}

/// The mean of a function of a pixel's place, weighted by its light.
fn moment(picture: &Array2<f32>, of: impl Fn([f64; 2]) -> f64) -> f64 {
    let terms = picture
        .indexed_iter()
        .map(|((y, x), &light)| f64::from(light) * of([x as f64 + 0.5, y as f64 + 0.5]));
    terms.sum::<f64>() / flux(picture)
}
