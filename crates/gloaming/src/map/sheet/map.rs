use std::path::Path;

use dem_grid::write::{Format, Pixel, Raster, Staged};
use dem_grid::{Dem, ErrorKind, North, Window};
use horn_hillshade::{Altitude, Azimuth, Edges, Method};
use jiff::Timestamp;
use ndarray::Array2;

use super::error::MapError;
use super::job::Job;
use super::product::{Exaggeration, Product};
use super::progress::Progress;
use super::report::{Report, Skyline};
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

    /// The picture, as sRGB bytes with opacity. Missing cells are clear.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the file is damaged, or the product needs a scale or a north
    /// that the grid does not have.
    pub fn draw(&self, dem: &Dem) -> Result<Array2<[u8; 4]>, MapError> {
        let pixel = self.product.pixel(Format::Png)?;
        let Pixel::Level(palette) = pixel else { return self.collect(dem, Format::Png) };
        let levels: Array2<u8> = self.collect(dem, Format::Png)?;
        Ok(levels.mapv(|level| {
            let [red, green, blue] =
                palette.as_ref().map_or([level; 3], |all| all[usize::from(level)]);
            if level == 0 { [0; 4] } else { [red, green, blue, 255] }
        }))
    }

    /// The numbers behind the picture, with NaN where they are missing.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], or if the product has colours.
    pub fn values(&self, dem: &Dem) -> Result<Array2<f32>, MapError> {
        self.product.pixel(Format::Npy)?;
        self.collect(dem, Format::Npy)
    }

    /// Writes a `.tif`, a `.png` or a `.npy`, band by band. A failure leaves an earlier file whole.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], or if the file cannot be written or cannot hold the product.
    pub fn write(&self, dem: &Dem, path: impl AsRef<Path>) -> Result<Report, MapError> {
        self.write_with_progress(dem, path, &|_| {})
    }

    /// [`Self::write`], which tells `progress` how far it has come.
    ///
    /// # Errors
    ///
    /// As [`Self::write`].
    pub fn write_with_progress(
        &self,
        dem: &Dem,
        path: impl AsRef<Path>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Report, MapError> {
        let path = path.as_ref();
        let format = self.format(path)?;
        let window = self.window_of(dem)?;
        let pixel = self.product.pixel(format)?;
        let file = Staged::create(path)?;
        let job = Job::new(self, dem, progress)?;
        let raster =
            Raster { format, pixel, georeference: dem.georeference_of(&window)?, is_derived: true };
        let mut writer = raster.start(file, window.shape())?;
        let stretch = job.pour(format, &mut |bytes| writer.write(bytes))?;
        writer.finish()?.commit()?;
        Ok(Report { stretch, ..job.report() })
    }

    /// The horizon from a `[longitude, latitude]`, with the settings of a [`Product::Horizon`] map.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`], or if the grid has no ground there.
    pub fn skyline(&self, dem: &Dem, place_deg: [f64; 2]) -> Result<Skyline, MapError> {
        let site = Site::required(dem, self.place)?;
        let nowhere = || MapError::NoGround { path: dem.path().into(), place_deg };
        let point = site.locate(place_deg).ok_or_else(nowhere)?;
        let map = Self {
            product: Product::Horizon(Default::default()),
            north: Some(North::True),
            window: None,
            ..*self
        };
        let job = Job::new(&map, dem, &|_| {})?;
        let altitudes_deg = job.skyline_degrees(point)?;
        if altitudes_deg[0].is_nan() {
            return Err(nowhere());
        }
        Ok(Skyline {
            place_deg,
            altitudes_deg,
            is_on_earth: site.is_on_earth(),
            report: job.report(),
        })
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

    fn format(&self, path: &Path) -> Result<Format, dem_grid::Error> {
        let unsupported =
            |what: &str| Err(dem_grid::Error::new(path, ErrorKind::Unsupported(what.into())));
        match (Format::of(path), self.is_cloud_optimised) {
            (Some(Format::Tiff), true) => Ok(Format::Cog),
            (_, true) => unsupported("a cloud-optimised map that is no .tif"),
            (Some(format), false) => Ok(format),
            (None, false) => unsupported("a map that is no .tif, .png or .npy"),
        }
    }

    /// The pixels that a file of this format would hold.
    fn collect<T: bytemuck::Pod + Send>(
        &self,
        dem: &Dem,
        format: Format,
    ) -> Result<Array2<T>, MapError> {
        let job = Job::new(self, dem, &|_| {})?;
        let (rows, columns) = self.window_of(dem)?.shape();
        let mut pixels = Vec::new();
        let room = pixels.try_reserve_exact(rows * columns);
        room.map_err(|refusal| dem.error(std::io::Error::from(refusal).into()))?;
        job.pour(format, &mut |bytes| {
            pixels
                .extend(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>));
            Ok(())
        })?;
        Ok(Array2::from_shape_vec((rows, columns), pixels).expect("every row was poured"))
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
