//! Pictures that are in memory whole, and lie nowhere on the ground.

use bytemuck::NoUninit;
use dem_grid::write::{Finished, Format, Pixel, Raster, Staged};
use ndarray::{Array2, Zip};

use super::open_exr;
use crate::cli::failure::Failure;

pub fn write_pixels<T: NoUninit>(
    file: Staged,
    format: Format,
    pixel: Pixel,
    pixels: &Array2<T>,
) -> Result<Finished, Failure> {
    Ok(Raster::new(format, pixel).write(file, pixels.view())?)
}

/// An opaque picture is written without its alpha.
pub fn write_png(
    file: Staged,
    pixels: &Array2<[u8; 4]>,
    has_alpha: bool,
) -> Result<Finished, Failure> {
    if has_alpha {
        return write_pixels(file, Format::Png, Pixel::Rgba, pixels);
    }
    write_pixels(file, Format::Png, Pixel::Rgb, &Zip::from(pixels).par_map_collect(without_alpha))
}

pub(super) fn without_alpha(&[red, green, blue, _]: &[u8; 4]) -> [u8; 3] {
    [red, green, blue]
}

/// Floats as they are, or in a PNG as 16-bit grey between the values given for black and white.
pub fn write_field(
    file: Staged,
    format: Format,
    field: &Array2<f32>,
    [black, white]: [f32; 2],
) -> Result<Finished, Failure> {
    if format != Format::Png {
        return write_pixels(file, format, Pixel::Float, field);
    }
    let share = |value: f32| if white > black { (value - black) / (white - black) } else { 0.5 };
    let grey = Zip::from(field)
        .par_map_collect(|&value| ((65535.0 * share(value) + 0.5) as u16).to_be_bytes());
    write_pixels(file, format, Pixel::Grey16, &grey)
}

/// The formats of rendered pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Exr,
    Npy,
}

impl ImageFormat {
    pub const ALL: [(&str, Self); 3] = [("png", Self::Png), ("exr", Self::Exr), ("npy", Self::Npy)];
}

/// As [`write_field`]. An EXR has the value in each of R, G and B, which every reader understands.
pub fn write_grey(
    file: Staged,
    format: ImageFormat,
    field: &Array2<f32>,
    range: [f32; 2],
) -> Result<Finished, Failure> {
    match format {
        ImageFormat::Png => write_field(file, Format::Png, field, range),
        ImageFormat::Npy => write_field(file, Format::Npy, field, range),
        ImageFormat::Exr => open_exr::write(file, field.dim(), |cell| [field[cell]; 3]),
    }
}

/// As floats, which a PNG refuses.
pub fn write_triples(
    file: Staged,
    format: ImageFormat,
    triples: &Array2<[f32; 3]>,
) -> Result<Finished, Failure> {
    match format {
        ImageFormat::Png => write_pixels(file, Format::Png, Pixel::FloatTriple, triples),
        ImageFormat::Npy => write_pixels(file, Format::Npy, Pixel::FloatTriple, triples),
        ImageFormat::Exr => open_exr::write(file, triples.dim(), |cell| triples[cell]),
    }
}
