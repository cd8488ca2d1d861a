//! Landscapes from a seed, for pictures that need no input.
//!
//! Noise decides where the land rises, and rivers carve the rest. Every number here is artistic.

mod erosion;

use ndarray::Array2;

use self::erosion::Site;
use crate::error::{Error, require};

/// The ground width of every landscape. Its cells are square, and its heights are metres.
pub const WIDTH_M: f64 = 24_000.0;

/// A mountainous island, with the sea at height 0.
///
/// # Errors
///
/// If a side is under 16 cells or over 4096.
pub fn island(shape: (usize, usize), seed: u64) -> Result<Array2<f32>, Error> {
    require_shape(shape)?;
    let aspect = shape.0 as f32 / shape.1 as f32;
    let noise = |layer: u64, x: f32, y: f32, octaves: u32| {
        let octave = |i: u32| {
            let scale = (1 << i) as f32;
            let seed = (seed * 64 + layer * 16) as u32 + i;
            (2.0 * noise_hash::value_noise(x * scale + 0.3 * i as f32, y * scale, seed) - 1.0)
                / scale
        };
        0.5 * (0..octaves).map(octave).sum::<f32>()
    };
    Ok(erosion::carve(shape, seed, |x, y| {
        let (across, down) = (2.0 * x - 1.0, 2.0 * y / aspect - 1.0);
        let (across, down) = (across + 0.15 * down, down + 0.25 * across);
        let inland =
            0.66 - (across * across + down * down).sqrt() + 0.6 * noise(0, 6.0 * x, 6.0 * y, 7);
        if inland <= 0.0 {
            return Site::Outlet { height_m: 260.0 * inland / (0.35 - inland) };
        }
        let ranges = (0.75 + 1.3 * noise(1, 7.0 * x, 7.0 * y, 3)).max(0.15);
        Site::Land { steepness: ranges * (0.06 + 2.6 * inland).min(0.9) }
    }))
}

fn require_shape((rows, columns): (usize, usize)) -> Result<(), Error> {
    [rows, columns].into_iter().try_for_each(|side| {
        require((16..=4096).contains(&side), "a landscape's side", side as f64, "16 to 4096 cells")
    })
}
