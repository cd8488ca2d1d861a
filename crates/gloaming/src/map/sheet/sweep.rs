//! Cast shadows, horizons and the sky view: of a grid that is whole in memory, or window by window.

use dem_grid::{North, Window};
use ndarray::{Array2, CowArray, Ix2};
use terminator_march::{Azimuth, CellSize, Places, Source, Sun, Terrain};

use super::cache::Cache;
use super::error::MapError;
use super::pass::Pass;
use super::product::{SkyMeasure, SkyView, Sunlight};
use super::progress::{Progress, Stage};
use super::site::Site;
use super::swept::Swept;

/// From the deepest trench to the highest peak. No ground farther off than the shadow of such a
/// mountain is read for a window on the Earth.
const EARTH_RELIEF_M: f64 = 20_000.0;
/// More kept heights, or larger parts, would make nothing faster.
const MOST_USEFUL_BYTES: usize = 1 << 30;

pub(super) struct Sweep<'a> {
    pub pass: &'a Pass<'a>,
    heights: Heights<'a>,
    places: Option<Places>,
    part_rows: usize,
}

enum Heights<'a> {
    Held(CowArray<'a, f32, Ix2>),
    Read(Cache<'a>),
}

impl<'a> Sweep<'a> {
    pub fn new(pass: &'a Pass<'a>) -> Result<Self, MapError> {
        let site = Site::new(&pass.dem, pass.place);
        let places = site.map(Site::places).transpose()?;
        let swept = Swept::new(&pass.dem, pass.exaggeration, &pass.window)?;
        let Some(memory_bytes) = pass.piecewise_bytes else {
            return Ok(Self {
                pass,
                heights: Heights::Held(swept.whole()?),
                places,
                part_rows: usize::MAX,
            });
        };
        // A third each for the heights and the result, and the rest for decoding and writing.
        let third_bytes = (memory_bytes / 3).min(MOST_USEFUL_BYTES);
        let part_rows =
            third_bytes / (pass.swept_grids * size_of::<f32>() * pass.window.columns.len());
        let most_relief = if site.is_some_and(Site::is_on_earth) {
            EARTH_RELIEF_M / pass.dem.ground().height_unit().size() * pass.exaggeration
        } else {
            f64::INFINITY
        };
        let cache = Cache::new(swept, most_relief as f32, third_bytes);
        if pass.window.rows.len() > part_rows {
            // Each part would otherwise read all that the worst case might need.
            (pass.progress)(Progress { stage: Stage::Surveying, share: None });
            cache.range();
        }
        Ok(Self { pass, heights: Heights::Read(cache), places, part_rows })
    }

    /// The strips in which the result is made, from the top down.
    pub fn parts(&self) -> Vec<Window> {
        self.pass.window.strips(self.part_rows).collect()
    }

    /// Under a map maker's lamp, which is the same everywhere.
    pub fn sunlit(&self, part: &Window, lamp: Sun) -> Result<Array2<f32>, MapError> {
        let lamp = lamp.with_azimuth(self.on_grid(lamp.azimuth())?);
        self.with_terrain(part, |terrain| Ok(terrain.sunlit(lamp)))
    }

    pub fn sunlit_by(&self, part: &Window, sunlight: Sunlight) -> Result<Array2<f32>, MapError> {
        if let (Sunlight::AtCentre(sun), None) = (sunlight, &self.places) {
            return self.sunlit(part, sun);
        }
        self.with_terrain(part, |terrain| {
            let sun = match sunlight {
                Sunlight::AtCentre(sun) => {
                    terrain.distant(sun.with_azimuth(self.on_grid(sun.azimuth())?))?
                }
                Sunlight::Distant(sun) => sun,
                Sunlight::At { time, diameter_deg } => crate::sun::at(time, diameter_deg)?,
            };
            Ok(terrain.sunlit_by(sun)?)
        })
    }

    pub fn sky_view(&self, part: &Window, view: SkyView) -> Result<Array2<f32>, MapError> {
        self.with_terrain(part, |mut terrain| {
            if let Some(radius_m) = view.radius_m {
                terrain = terrain
                    .with_view_radius(radius_m / self.pass.dem.ground().height_unit().size())?;
            }
            Ok(match view.measure {
                SkyMeasure::Sky => terrain.sky_view(view.directions)?,
                SkyMeasure::Openness(kind) => terrain.openness_degrees(kind, view.directions)?,
            })
        })
    }

    pub fn horizon_degrees(&self, part: &Window, toward: Azimuth) -> Result<Array2<f32>, MapError> {
        self.with_terrain(part, |terrain| Ok(terrain.horizon_degrees(self.on_grid(toward)?)))
    }

    /// What `work` makes of one part of the grid, on its planet.
    pub fn with_terrain<T>(
        &self,
        part: &Window,
        work: impl FnOnce(Terrain<'_>) -> Result<T, MapError>,
    ) -> Result<T, MapError> {
        let pass = self.pass;
        let share = (*part != pass.window).then(|| pass.share_before(part.rows.start));
        (pass.progress)(Progress { stage: Stage::Sweeping, share });
        let north = match pass.north {
            North::True => terminator_march::North::True,
            North::Grid => terminator_march::North::Top,
        };
        let eye_height =
            pass.eye_height_m / pass.dem.ground().height_unit().size() * pass.exaggeration;
        let terrain = self.terrain()?.with_window(part.rows.clone(), part.columns.clone())?;
        let result =
            work(terrain.with_wrap(pass.wrap).with_north(north).with_eye_height(eye_height)?);
        if let Heights::Read(cache) = &self.heights {
            cache.check()?;
        }
        result
    }

    fn terrain(&self) -> Result<Terrain<'_>, terminator_march::Error> {
        let ground = self.pass.dem.ground();
        let cell_size = || CellSize::new(ground.middle().footprint.size());
        let unplaced = match (&self.heights, &self.places) {
            (Heights::Held(heights), Some(places)) => {
                return Terrain::on_planet(heights.view(), places);
            }
            (Heights::Read(cache), Some(places)) => {
                return Terrain::from_source_on_planet(cache, places);
            }
            (Heights::Held(heights), None) => Terrain::new(heights.view(), cell_size()?)?,
            (Heights::Read(cache), None) => Terrain::from_source(cache, cell_size()?)?,
        };
        unplaced.with_planet_radius(ground.planet_radius().unwrap_or(f64::INFINITY))
    }

    /// A grid may be turned on its map, and the sweep measures from the way up its columns.
    fn on_grid(&self, azimuth: Azimuth) -> Result<Azimuth, MapError> {
        if self.pass.north == North::True {
            return Ok(azimuth);
        }
        let [across, down] = self.pass.dem.ground().map_steps();
        let turned_deg = azimuth.degrees() - libm::atan2(-down[0], -down[1]).to_degrees();
        let is_mirrored = across[0] * down[1] > across[1] * down[0];
        Ok(Azimuth::from_degrees(if is_mirrored { -turned_deg } else { turned_deg })?)
    }
}
