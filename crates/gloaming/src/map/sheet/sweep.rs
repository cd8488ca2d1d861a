//! Cast shadows and the sky view of a grid that is whole in memory.

use dem_grid::write::Format;
use dem_grid::{Cells, ErrorKind, Ground, North};
use horn_hillshade::shade_to_byte;
use ndarray::{Array2, CowArray, Ix2};
use terminator_march::{Azimuth, CellSize, Places, Sun, Terrain};

use super::error::MapError;
use super::pass::{Pass, Write};
use super::product::Sunlight;
use super::progress::{Progress, Stage};

/// Few enough to stay in the cache on their way out.
const PIECE_CELLS: usize = 1 << 18;

/// Under a map maker's lamp, which is the same everywhere.
pub(super) fn sunlit(pass: &Pass<'_>, lamp: Sun) -> Result<Array2<f32>, MapError> {
    sweep(pass, |terrain| Ok(terrain.sunlit(on_grid(pass, lamp)?)))
}

pub(super) fn sunlit_by(pass: &Pass<'_>, sunlight: Sunlight) -> Result<Array2<f32>, MapError> {
    match (sunlight, pass.dem.ground().knows_north()) {
        (Sunlight::AtCentre(sun), true) => {
            sweep(pass, |terrain| Ok(terrain.sunlit_by(terrain.distant(on_grid(pass, sun)?)?)?))
        }
        (Sunlight::Distant(sun), true) => sweep(pass, |terrain| Ok(terrain.sunlit_by(sun)?)),
        (Sunlight::AtCentre(sun), false) => sunlit(pass, sun),
        (Sunlight::Distant(_), false) => Err(pass.dem.error(ErrorKind::NoPlace).into()),
    }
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
    for shares in shares.chunks(PIECE_CELLS) {
        write(&shares.iter().map(|&share| shade_to_byte(share)).collect::<Vec<u8>>())?;
    }
    Ok(())
}

fn sweep(
    pass: &Pass<'_>,
    work: impl FnOnce(Terrain<'_>) -> Result<Array2<f32>, MapError>,
) -> Result<Array2<f32>, MapError> {
    (pass.progress)(Progress { stage: Stage::Sweeping, share: None });
    let ground = pass.dem.ground();
    let mut heights = exaggerated(pass);
    clear_off_planet(ground, &mut heights);
    let places = places(ground)?;
    let terrain = match &places {
        Some(places) => Terrain::on_planet(heights.view(), places)?,
        None => Terrain::new(heights.view(), CellSize::new(ground.middle().footprint.size())?)?
            .with_planet_radius(ground.planet_radius().unwrap_or(f64::INFINITY))?,
    };
    let north = match pass.north {
        North::True => terminator_march::North::True,
        North::Grid => terminator_march::North::Top,
    };
    work(terrain.with_wrap(pass.wrap).with_north(north))
}

/// `None` if the grid lies on no planet.
fn places(ground: &Ground) -> Result<Option<Places>, MapError> {
    let Some(semi_axes) = ground.semi_axes().filter(|_| ground.knows_north()) else {
        return Ok(None);
    };
    let place = |point| ground.place(point).map(|place| [place.longitude_deg, place.latitude_deg]);
    let places = Places::new(ground.shape(), semi_axes, place)?;
    Ok(Some(match ground.even_size() {
        Some(given) => places.with_cell_size(given)?,
        None => places,
    }))
}

/// The corners of a world map may hold numbers, but no ground.
fn clear_off_planet(ground: &Ground, heights: &mut CowArray<'_, f32, Ix2>) {
    let (rows, columns) = ground.shape();
    let corners = [[0, 0], [0, columns - 1], [rows - 1, 0], [rows - 1, columns - 1]];
    if corners.into_iter().all(|corner| ground.cell(corner).is_some()) {
        return;
    }
    for (row, mut heights) in heights.rows_mut().into_iter().enumerate() {
        let Cells::Runs(runs) = ground.cells(row..row + 1, North::Grid) else { continue };
        let on_planet =
            runs[0].iter().map(|run| run.columns.clone()).chain(std::iter::once(columns..columns));
        let mut covered = 0;
        for run in on_planet {
            heights.slice_mut(ndarray::s![covered..run.start]).fill(f32::NAN);
            covered = run.end;
        }
    }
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

/// A grid may be turned on its map, and the sweep measures from the way up its columns.
fn on_grid(pass: &Pass<'_>, sun: Sun) -> Result<Sun, MapError> {
    if pass.north == North::True {
        return Ok(sun);
    }
    let [across, down] = pass.dem.ground().map_steps();
    let turned_deg = sun.azimuth().degrees() - libm::atan2(-down[0], -down[1]).to_degrees();
    let is_mirrored = across[0] * down[1] > across[1] * down[0];
    Ok(sun.with_azimuth(Azimuth::from_degrees(if is_mirrored { -turned_deg } else { turned_deg })?))
}
