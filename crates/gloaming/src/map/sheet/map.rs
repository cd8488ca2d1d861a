use dem_grid::{Dem, ErrorKind, North, Window};
use horn_hillshade::{Altitude, Azimuth, Edges, Method};
use jiff::Timestamp;

use super::error::MapError;
use super::product::{Exaggeration, Product};
use super::site::Site;

/// What to make of a grid of heights, and how.
#[derive(Clone, Debug)]
pub struct Map {
    /// What each cell shows.
    pub product: Product,
    /// The default is none, but automatic for a picture of a grid that has no scale.
    pub exaggeration: Option<Exaggeration>,
    /// What directions are measured from. The default is true north for a measurement, where the
    /// grid lies on a planet, and the map's top for a hillshade's lamp.
    pub north: Option<North>,
    /// How gradients are estimated.
    pub method: Method,
    /// What lies beyond the grid. The default is its other side if it goes round its planet, and
    /// otherwise ground that slopes on but casts no shadow.
    pub edges: Option<Edges>,
    /// The longitude and the latitude of the centre of a grid whose file gives it no place. It is
    /// then on the Earth, with north at its top.
    pub place: Option<[f64; 2]>,
    /// How far over the ground the sun, the sky and the horizon are seen from, up to 1e6.
    pub eye_height_m: f64,
    /// The cells that get a result, as from [`Dem::window_over`]. The ground around them still gives
    /// gradients and casts shadows. The default is all.
    pub window: Option<Window>,
    /// Whether a `.tif` is cloud-optimised: in Deflate tiles, and with overviews.
    pub is_cloud_optimised: bool,
    /// About the most memory for shadows and views. A larger grid is swept window by window, with the
    /// same result. The default is what the system has to spare.
    pub memory_bytes: Option<usize>,
}

impl Map {
    /// A product with every default.
    pub fn new(product: Product) -> Self {
        Self {
            product,
            exaggeration: None,
            north: None,
            method: Method::default(),
            edges: None,
            place: None,
            eye_height_m: 0.0,
            window: None,
            is_cloud_optimised: false,
            memory_bytes: None,
        }
    }

    pub(super) fn window_of(&self, dem: &Dem) -> Result<Window, MapError> {
        let whole = Window::whole(dem.shape());
        match &self.window {
            None => Ok(whole),
            Some(window) if window.overlap(&whole).as_ref() == Some(window) => Ok(window.clone()),
            Some(window) => {
                let problem =
                    format!("{window:?} is empty, or not among its {:?} cells", dem.shape());
                Err(dem.error(ErrorKind::OutsideGrid(problem)).into())
            }
        }
    }
}

/// Where the sun stands at an instant, as seen from a grid's centre and from true north. `place` is as
/// that of a [`Map`].
///
/// # Errors
///
/// If the grid has no place on the Earth, the year is out of range, or the sun has set.
pub fn lamp_at(
    dem: &Dem,
    place: Option<[f64; 2]>,
    time: Timestamp,
) -> Result<(Azimuth, Altitude), MapError> {
    let centre = Site::required(dem, place)?.centre_on_earth()?;
    let (azimuth, altitude) = crate::sun::at(time, 0.0)?.seen_from(centre);
    let altitude_deg = (altitude.degrees() * 1e6).round() / 1e6;
    crate::error::require(
        altitude_deg >= 0.0,
        "the sun's altitude",
        altitude_deg,
        "over the horizon",
    )?;
    Ok((Azimuth::from_degrees(azimuth.degrees())?, Altitude::from_degrees(altitude_deg)?))
}
