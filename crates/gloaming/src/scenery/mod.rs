//! Landscapes from a seed, for pictures that need no input.
//!
//! Noise decides where the land rises, and rivers carve the rest. Every number here is artistic.

mod drainage;
mod erosion;

use ndarray::{Array2, s};
use noise_hash::{Grid, Noise, Seed, Settings};

use self::erosion::Site;
use crate::error::{Error, require};

/// The ground width of every landscape. Its cells are square, and its heights are metres.
pub const WIDTH_M: f64 = 24_000.0;

/// A mountainous island, with the sea at height 0.
///
/// # Errors
///
/// If a side is under 16 cells or over 4096.
pub fn island(seed: impl Into<Seed>, shape: (usize, usize)) -> Result<Array2<f32>, Error> {
    require_shape(shape)?;
    let seed = seed.into();
    let aspect = shape.0 as f32 / shape.1 as f32;
    let coast = fractal(seed.named("coast"), 8)?;
    let ranges = fractal(seed.named("ranges"), 3)?;
    let mut heights = erosion::carve(seed, shape, |x, y| {
        let (across, down) = (2.0 * x - 1.0, 2.0 * y / aspect - 1.0);
        let (across, down) = (across + 0.1 * down, down + 0.25 * across);
        let from_centre = (across * across + down * down).sqrt();
        let offshore = from_centre + 2.0 * (from_centre - 0.85).max(0.0);
        let inland = 0.74 - offshore + 0.6 * coast.sample([4.5 * x, 4.5 * y]);
        if inland <= 0.0 {
            return Site::Outlet { height_m: 260.0 * inland / (0.35 - inland) };
        }
        let uplift = (0.9 + 1.5 * ranges.sample([5.0 * x, 5.0 * y])).max(0.2);
        Site::Land { steepness: uplift * (0.1 + 2.6 * inland).min(0.9) }
    });
    // A risen sea drowns the river mouths, which gives the coast its inlets.
    heights -= 22.0;
    Ok(heights)
}

/// A high range of peaks and deep valleys.
///
/// # Errors
///
/// If a side is under 16 cells or over 4096.
pub fn mountains(seed: impl Into<Seed>, shape: (usize, usize)) -> Result<Array2<f32>, Error> {
    require_shape(shape)?;
    let seed = seed.into();
    let ranges = fractal(seed.named("ranges"), 3)?;
    let crags =
        Noise::new(seed, Settings { octaves: 6, gain: 0.56, ridged: true, ..Settings::default() })?;
    // All rivers end at the border, so it is carved farther out and cut away.
    let (top, left) = (shape.0 / 8, shape.1 / 8);
    let whole = erosion::carve(seed, (shape.0 + 2 * top, shape.1 + 2 * left), |x, y| Site::Land {
        steepness: (1.25 + 2.6 * ranges.sample([4.0 * x, 4.0 * y])).max(0.3),
    });
    let mut heights = whole.slice(s![top..top + shape.0, left..left + shape.1]).to_owned();
    let roughness = crags.grid(&Grid::new([shape.1, shape.0], 26.0 / shape.1 as f64)?);
    heights.zip_mut_with(&roughness, |height, rough| *height += 0.05 * *height * rough);
    Ok(heights)
}

fn fractal(seed: Seed, octaves: u32) -> Result<Noise, Error> {
    Ok(Noise::new(seed, Settings { octaves, ..Settings::default() })?)
}

fn require_shape((rows, columns): (usize, usize)) -> Result<(), Error> {
    [rows, columns].into_iter().try_for_each(|side| {
        require((16..=4096).contains(&side), "a landscape's side", side as f64, "16 to 4096 cells")
    })
}
