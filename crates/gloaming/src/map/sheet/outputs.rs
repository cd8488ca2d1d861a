//! What can be asked of a map: its picture, its numbers, a file, or a skyline.

use std::path::Path;

use dem_grid::write::{Format, Pixel, Raster, Staged};
use dem_grid::{Dem, ErrorKind, North};
use ndarray::Array2;

use super::error::MapError;
use super::job::Job;
use super::map::Map;
use super::product::Product;
use super::progress::Progress;
use super::report::{Report, Skyline};
use super::site::Site;

impl Map {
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
