//! Cast shadows and the sky view of a grid that is whole in memory.

use dem_grid::write::Format;
use dem_grid::{Ground, North};
use horn_hillshade::shade_to_byte;
use ndarray::{Array2, CowArray, Ix2};
use terminator_march::{Azimuth, CellSize, Sun, Terrain};

use super::error::MapError;
use super::pass::{Pass, Write};
use super::progress::{Progress, Stage};

pub(super) fn sunlit(pass: &Pass<'_>, sun: Sun) -> Result<Array2<f32>, MapError> {
    let azimuth = on_grid(sun.azimuth(), pass.dem.ground(), pass.north)?;
    sweep(pass, |terrain| Ok(terrain.sunlit(sun.with_azimuth(azimuth))))
}

pub(super) fn sky_view(pass: &Pass<'_>, directions: u32) -> Result<Array2<f32>, MapError> {
    sweep(pass, |terrain| Ok(terrain.sky_view(directions)?))
}

/// Shares from 0 to 1, as floats or as a PNG's levels.
pub(super) fn pour(shares: &Array2<f32>, format: Format, write: Write<'_>) -> Result<(), MapError> {
    let shares = shares.as_slice().expect("a new grid is in reading order");
    if format != Format::Png {
        return Ok(write(bytemuck::cast_slice(shares))?);
    }
    Ok(write(&shares.iter().map(|&share| shade_to_byte(share)).collect::<Vec<u8>>())?)
}

fn sweep(
    pass: &Pass<'_>,
    work: impl FnOnce(Terrain<'_>) -> Result<Array2<f32>, MapError>,
) -> Result<Array2<f32>, MapError> {
    (pass.progress)(Progress { stage: Stage::Sweeping, share: None });
    let ground = pass.dem.ground();
    let (rows, columns) = ground.shape();
    let size =
        |row| ground.cell([row, columns / 2]).unwrap_or_else(|| ground.middle()).footprint.size();
    let heights = exaggerated(pass);
    let terrain = Terrain::new(heights.view(), CellSize::per_row((0..rows).map(size))?)?;
    work(terrain.with_planet_radius(ground.planet_radius().unwrap_or(f64::INFINITY))?)
}

fn exaggerated<'a>(pass: &'a Pass<'_>) -> CowArray<'a, f32, Ix2> {
    let factor = pass.exaggeration;
    match pass.dem.in_memory::<f32>() {
        Some(heights) if factor == 1.0 => heights.into(),
        Some(heights) => heights.mapv(|height| (f64::from(height) * factor) as f32).into(),
        None => {
            let heights = pass.dem.in_memory::<f64>().expect("a grid that is swept was loaded");
            // Wide heights may be distances from a planet's centre, too long to narrow as they are.
            let datum =
                heights.iter().find(|height| !height.is_nan()).map_or(0.0, |first| first.round());
            heights.mapv(|height| ((height - datum) * factor) as f32).into()
        }
    }
}

/// The same direction, clockwise from the way up the grid's columns, at the grid's middle.
fn on_grid(azimuth: Azimuth, ground: &Ground, north: North) -> Result<Azimuth, MapError> {
    let middle = ground.middle().footprint;
    let from_top_deg =
        azimuth.degrees() + if north == North::True { middle.north_deg() } else { 0.0 };
    let (right, up) = libm::sincos(from_top_deg.to_radians());
    let [width, height] = middle.size();
    let (across, down) = (middle.across, middle.down);
    let area = across[0] * down[1] - across[1] * down[0];
    let columns = (right * down[1] - up * down[0]) / area;
    let rows = (up * across[0] - right * across[1]) / area;
    Ok(Azimuth::from_degrees(libm::atan2(columns * width, -rows * height).to_degrees())?)
}
