use std::path::Path;

use dem_grid::write::{Format, Pixel, Raster, Staged};
use dem_grid::{Dem, ErrorKind, North};
use horn_hillshade::{Edges, Method};
use ndarray::Array2;

use super::error::MapError;
use super::job::Job;
use super::product::{Exaggeration, Product};
use super::progress::Progress;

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
}

/// What was settled in making a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The factor on the heights.
    pub exaggeration: f64,
    /// What directions were measured from, if the product has any.
    pub north: Option<North>,
}

impl Map {
    /// A product with every default.
    pub fn new(product: Product) -> Self {
        Self { product, exaggeration: None, north: None, method: Method::default(), edges: None }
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
        let unknown = ErrorKind::Unsupported("a map that is no .tif, .png or .npy".into());
        let format = Format::of(path).ok_or_else(|| dem_grid::Error::new(path, unknown))?;
        let pixel = self.product.pixel(format)?;
        let file = Staged::create(path)?;
        let job = Job::new(self, dem, progress)?;
        let raster = Raster { format, pixel, georeference: dem.georeference().clone() };
        let mut writer = raster.start(file, dem.shape())?;
        job.pour(format, &mut |bytes| writer.write(bytes))?;
        writer.finish()?.commit()?;
        Ok(job.report())
    }

    /// The pixels that a file of this format would hold.
    fn collect<T: bytemuck::Pod + Send>(
        &self,
        dem: &Dem,
        format: Format,
    ) -> Result<Array2<T>, MapError> {
        let job = Job::new(self, dem, &|_| {})?;
        let (rows, columns) = dem.shape();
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
