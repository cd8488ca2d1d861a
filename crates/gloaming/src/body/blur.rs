//! A Gaussian point-spread function, which acts on the light before the pixels gather it.

use ndarray::{Array2, s};

use crate::error::{Error, require};
use crate::rows::for_each_row;

/// Past this many standard deviations lies under 1e-5 of the light.
const REACH: f64 = 4.5;
/// A subpixel forgets where in it the light fell, which would move a small body's centroid.
const SUBPIXELS_PER_RADIUS: f64 = 64.0;
const MOST_SUBPIXELS_ACROSS: f64 = 8.0;
const MOST_SUBPIXELS: f64 = 1e8;

pub(super) struct Blur {
    /// The light is drawn with this many subpixels across each pixel, so that the Gaussian and the
    /// body each span some.
    pub scale: usize,
    /// And with this many more pixels on each side, since light spreads in from there.
    pub margin: usize,
    /// What each subpixel gives to a pixel, along one axis.
    weights: Vec<f32>,
}

impl Blur {
    pub fn new(
        sigma_px: f64,
        radius_px: f64,
        (rows, columns): (usize, usize),
    ) -> Result<Self, Error> {
        require(
            (0.0..=30.0).contains(&sigma_px),
            "the PSF's sigma",
            sigma_px,
            "from 0 to 30 pixels",
        )?;
        let affordable = (MOST_SUBPIXELS / (rows as f64 * columns as f64)).sqrt().floor().max(1.0);
        let wanted = (1.0 / sigma_px).max(SUBPIXELS_PER_RADIUS / radius_px).ceil();
        let scale = wanted.min(MOST_SUBPIXELS_ACROSS).min(affordable) as usize;
        let margin = (REACH * sigma_px).ceil() as usize;

        let sigma = (sigma_px * scale as f64).max(1e-3);
        let offsets = -((margin * scale) as i32)..=(margin * scale) as i32;
        let gaussian: Vec<f64> =
            offsets.map(|x| libm::exp(-0.5 * f64::from(x * x) / (sigma * sigma))).collect();
        let total = gaussian.iter().sum::<f64>() * scale as f64;
        let mut weights = vec![0.0; gaussian.len() + scale - 1];
        for subpixel in 0..scale {
            weights[subpixel..]
                .iter_mut()
                .zip(&gaussian)
                .for_each(|(sum, g)| *sum += (g / total) as f32);
        }
        Ok(Self { scale, margin, weights })
    }

    pub fn gather(&self, subpixels: &Array2<f32>, shape: (usize, usize)) -> Array2<f32> {
        let mut picture = Array2::zeros(shape);
        let span = |pixel: usize| pixel * self.scale..pixel * self.scale + self.weights.len();
        let weights = ndarray::aview1(&self.weights);
        for_each_row(picture.view_mut(), |row, mut pixels| {
            let mut line = ndarray::Array1::zeros(subpixels.ncols());
            for (&weight, subrow) in weights.iter().zip(subpixels.slice(s![span(row), ..]).rows()) {
                line.scaled_add(weight, &subrow);
            }
            for (column, pixel) in pixels.iter_mut().enumerate() {
                *pixel = line.slice(s![span(column)]).dot(&weights);
            }
        });
        picture
    }
}
