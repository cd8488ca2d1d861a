//! Pictures that are in memory whole, and lie nowhere on the ground.

use bytemuck::NoUninit;
use ndarray::Array2;

use super::{Georeference, Pixel, RasterFormat, RasterWriter, Staged};
use crate::cli::failure::Failure;

pub fn write_pixels<T: NoUninit>(
    file: Staged,
    format: RasterFormat,
    pixel: &Pixel,
    pixels: &Array2<T>,
) -> Result<(), Failure> {
    RasterWriter::new(file, format, pixels.dim(), pixel, &Georeference::default())?
        .write_whole(pixels)
}

/// Floats as they are, or in a PNG as 16-bit grey between the values given for black and white.
pub fn write_field(
    file: Staged,
    format: RasterFormat,
    field: &Array2<f32>,
    [black, white]: [f32; 2],
) -> Result<(), Failure> {
    if format != RasterFormat::Png {
        return write_pixels(file, format, &Pixel::Float, field);
    }
    let share = |value: f32| if white > black { (value - black) / (white - black) } else { 0.5 };
    let grey = field.mapv(|value| ((65535.0 * share(value) + 0.5) as u16).to_be_bytes());
    write_pixels(file, format, &Pixel::Grey16, &grey)
}
