use dem_grid::write::{Format, Pixel};
use horn_hillshade::{Shading, Tint};
use jiff::Timestamp;
use terminator_march::{Azimuth, DistantSun, Moment, Openness, Sun, Terrain};

use super::angles::{Legend, SlopeUnit};
use super::error::MapError;
use super::levels::sunny_palette;
use crate::map::{Colors, Lighting};
use crate::sun::Days;

/// What each cell of a map shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Product {
    /// Shaded relief, from 0 to 1 or in colours.
    Hillshade(Hillshade),
    /// How steep the ground is. The grid must have a scale.
    Slope(SlopeUnit),
    /// The direction that the ground faces, in degrees clockwise from north; missing where it is flat.
    Aspect,
    /// The share of this sun that is in view, from 0 to 1.
    Shadows(Sunlight),
    /// How open each cell is to the sky. Its picture is stretched.
    SkyView(SkyView),
    /// The direct sun that each cell gets. The grid must have a scale and a place.
    SunHours {
        /// When, or under which suns.
        suns: Suns,
        /// What is kept of them.
        measure: SunMeasure,
    },
    /// The angle of the horizon toward an azimuth, in degrees. The grid must have a scale.
    Horizon(Azimuth),
}

/// How the sky is looked at. The default is the sky-view factor of the whole map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyView {
    /// In how many directions the horizon is sought, from 1 to 360.
    pub directions: u32,
    /// How far it is sought. The grid must then have a scale.
    pub radius_m: Option<f64>,
    /// What is made of those horizons.
    pub measure: SkyMeasure,
}

/// What is made of a cell's horizons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkyMeasure {
    /// The share of the sky that is in view, from 0 to 1.
    Sky,
    /// In degrees; level ground has 90.
    Openness(Openness),
}

/// The suns of a span of time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Suns {
    /// Those of some days at the map's centre, which must be on the Earth.
    Days(Days),
    /// Any, with their times in hours.
    Moments(Vec<Moment>),
}

/// What a cell keeps of many suns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SunMeasure {
    /// The hours of direct sun.
    Hours,
    /// Their share of the whole time, night included.
    Share,
    /// The hour of the first sun; missing if there is none.
    First,
    /// The hour of the last sun, likewise.
    Last,
}

/// Where the one sun is, whose rays are parallel over the whole of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sunlight {
    /// As it is seen from the map's centre. At a pole, north is the map's top.
    AtCentre(Sun),
    /// Over a point of the planet. The grid must lie on one.
    Distant(DistantSun),
    /// As it appears at an instant. The grid must lie on the Earth.
    At {
        /// The instant.
        time: Timestamp,
        /// From 0 to 30.
        diameter_deg: f64,
    },
}

/// How relief is shaded. The default is grey, lit from the map's top left.
#[derive(Clone, Debug)]
pub struct Hillshade {
    /// The lamp's direction and the way of shading.
    pub shading: Shading,
    /// Colours over height.
    pub colors: Option<Colors>,
    /// The lowest and the highest height that those colours are stretched to, so that separate sheets
    /// match. The default is those of the whole grid, even for a window.
    pub color_range: Option<[f64; 2]>,
    /// How those colours are lit.
    pub lighting: Lighting,
    /// The height of the atlas colours' shore. Automatic exaggeration counts only what lies above
    /// it. The default is 0 with those colours, and no sea otherwise.
    pub sea_level: Option<f64>,
    /// The lamp that casts shadows, as from [`sun`](crate::map::sun).
    pub shadows: Option<Sun>,
    /// Darkens what sees little sky, which is sought in this many directions.
    pub sky_directions: Option<u32>,
}

/// A factor on the heights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Exaggeration {
    /// The one that makes the median slope 16°, as in an atlas.
    Auto,
    /// From 1e-18 to 1e18.
    Factor(f64),
}

impl Default for SkyView {
    fn default() -> Self {
        Self { directions: Terrain::SKY_DIRECTIONS, radius_m: None, measure: SkyMeasure::Sky }
    }
}

impl Default for Hillshade {
    fn default() -> Self {
        Self {
            shading: Shading::default(),
            colors: None,
            color_range: None,
            lighting: Lighting::Atlas { strength: Tint::DEFAULT_STRENGTH },
            sea_level: None,
            shadows: None,
            sky_directions: None,
        }
    }
}

impl Hillshade {
    pub(super) fn sea_level(&self) -> Option<f64> {
        let has_shore = self.colors == Some(Colors::Atlas);
        self.sea_level.or(has_shore.then_some(0.0))
    }

    pub(super) fn needs_height_range(&self) -> bool {
        self.color_range.is_none() && self.colors.as_ref().is_some_and(Colors::need_range)
    }

    pub(super) fn is_occluded(&self) -> bool {
        self.shadows.is_some() || self.sky_directions.is_some()
    }
}

impl Product {
    /// What each cell holds in a file of this format.
    pub(super) fn pixel(&self, format: Format) -> Result<Pixel, MapError> {
        Ok(match (self, format) {
            (Self::Hillshade(Hillshade { colors: Some(_), .. }), Format::Npy) => {
                return Err(MapError::HasColors);
            }
            (Self::Hillshade(Hillshade { colors: Some(_), .. }), _) => Pixel::Rgba,
            (Self::Slope(_), Format::Png) => Pixel::Level(Some(Legend::SLOPE.palette()?)),
            (Self::Aspect, Format::Png) => Pixel::Level(Some(Legend::ASPECT.palette()?)),
            (Self::SunHours { .. }, Format::Png) => Pixel::Level(Some(sunny_palette())),
            (Self::Hillshade(_), Format::Tiff | Format::Cog) | (_, Format::Png) => {
                Pixel::Level(None)
            }
            (Self::Aspect, _) => Pixel::Bearing,
            _ => Pixel::Float,
        })
    }

    /// How many grids it holds whose cells depend on distant ground.
    pub(super) fn swept_grids(&self) -> usize {
        match self {
            Self::Slope(_) | Self::Aspect => 0,
            Self::Hillshade(relief) => {
                usize::from(relief.shadows.is_some()) + usize::from(relief.sky_directions.is_some())
            }
            Self::Shadows(_) | Self::SkyView(_) | Self::Horizon(_) => 1,
            // It starts from a copy of the heights.
            Self::SunHours { .. } => 2,
        }
    }

    /// Whether it is a measurement that a made-up scale would make wrong.
    pub(super) fn needs_scale(&self) -> bool {
        match self {
            Self::Slope(_) | Self::SunHours { .. } | Self::Horizon(_) => true,
            Self::SkyView(view) => view.radius_m.is_some(),
            Self::Hillshade(_) | Self::Aspect | Self::Shadows(_) => false,
        }
    }

    /// Whether it gives or takes a direction on the ground, as a hillshade's lamp does not.
    pub(super) fn measures_direction(&self) -> bool {
        matches!(self, Self::Aspect | Self::Shadows(Sunlight::AtCentre(_)) | Self::Horizon(_))
    }
}
