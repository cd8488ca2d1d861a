//! Cast shadows, horizons and the sky view of a grid that is whole in memory.

use dem_grid::{Cells, Ground, North};
use ndarray::{Array2, CowArray, Ix2};
use terminator_march::{Azimuth, CellSize, Sun, Terrain};

use super::error::MapError;
use super::pass::Pass;
use super::product::{SkyMeasure, SkyView, Sunlight};
use super::progress::{Progress, Stage};
use super::site::Site;

/// Under a map maker's lamp, which is the same everywhere.
pub(super) fn sunlit(pass: &Pass<'_>, lamp: Sun) -> Result<Array2<f32>, MapError> {
    let lamp = lamp.with_azimuth(on_grid(pass, lamp.azimuth())?);
    with_terrain(pass, |terrain| Ok(terrain.sunlit(lamp)))
}

pub(super) fn sunlit_by(pass: &Pass<'_>, sunlight: Sunlight) -> Result<Array2<f32>, MapError> {
    if let (Sunlight::AtCentre(sun), None) = (sunlight, Site::new(&pass.dem, pass.place)) {
        return sunlit(pass, sun);
    }
    with_terrain(pass, |terrain| {
        let sun = match sunlight {
            Sunlight::AtCentre(sun) => {
                terrain.distant(sun.with_azimuth(on_grid(pass, sun.azimuth())?))?
            }
            Sunlight::Distant(sun) => sun,
            Sunlight::At { time, diameter_deg } => crate::sun::at(time, diameter_deg)?,
        };
        Ok(terrain.sunlit_by(sun)?)
    })
}

pub(super) fn sky_view(pass: &Pass<'_>, view: SkyView) -> Result<Array2<f32>, MapError> {
    with_terrain(pass, |mut terrain| {
        if let Some(radius_m) = view.radius_m {
            terrain =
                terrain.with_view_radius(radius_m / pass.dem.ground().height_unit().size())?;
        }
        Ok(match view.measure {
            SkyMeasure::Sky => terrain.sky_view(view.directions)?,
            SkyMeasure::Openness(kind) => terrain.openness_degrees(kind, view.directions)?,
        })
    })
}

pub(super) fn horizon_degrees(pass: &Pass<'_>, toward: Azimuth) -> Result<Array2<f32>, MapError> {
    with_terrain(pass, |terrain| Ok(terrain.horizon_degrees(on_grid(pass, toward)?)))
}

/// What `work` makes of the whole grid, exaggerated, on its planet.
pub(super) fn with_terrain<T>(
    pass: &Pass<'_>,
    work: impl FnOnce(Terrain<'_>) -> Result<T, MapError>,
) -> Result<T, MapError> {
    (pass.progress)(Progress { stage: Stage::Sweeping, share: None });
    let ground = pass.dem.ground();
    let mut heights = exaggerated(pass);
    clear_off_planet(ground, &mut heights);
    let places = Site::new(&pass.dem, pass.place).map(Site::places).transpose()?;
    let terrain = match &places {
        Some(places) => Terrain::on_planet(heights.view(), places)?,
        None => Terrain::new(heights.view(), CellSize::new(ground.middle().footprint.size())?)?
            .with_planet_radius(ground.planet_radius().unwrap_or(f64::INFINITY))?,
    };
    let north = match pass.north {
        North::True => terminator_march::North::True,
        North::Grid => terminator_march::North::Top,
    };
    let eye_height = pass.eye_height_m / ground.height_unit().size() * pass.exaggeration;
    work(terrain.with_wrap(pass.wrap).with_north(north).with_eye_height(eye_height)?)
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
fn on_grid(pass: &Pass<'_>, azimuth: Azimuth) -> Result<Azimuth, MapError> {
    if pass.north == North::True {
        return Ok(azimuth);
    }
    let [across, down] = pass.dem.ground().map_steps();
    let turned_deg = azimuth.degrees() - libm::atan2(-down[0], -down[1]).to_degrees();
    let is_mirrored = across[0] * down[1] > across[1] * down[0];
    Ok(Azimuth::from_degrees(if is_mirrored { -turned_deg } else { turned_deg })?)
}
