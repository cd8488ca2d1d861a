//! Streams an elevation file through a measure of its gradients into an output file.

use std::ops::Range;
use std::path::PathBuf;

use bytemuck::NoUninit;
use horn_hillshade::{Edges, Method, SlopeSurvey, Terrain};
use ndarray::{Array2, ArrayViewMut2};

use super::gradient_options::GradientOptions;
use crate::cli::dem::{Band, Bands, Cell, Dem};
use crate::cli::failure::Failure;
use crate::cli::geo::GroundOptions;
use crate::cli::memory;
use crate::cli::output::{Output, Pixel, RasterFormat, RasterWriter, Staged};
use crate::cli::progress::Console;
use crate::cli::values::{self, Exaggeration};

#[derive(Debug, clap::Args)]
pub struct TerrainOptions {
    /// An elevation file: GeoTIFF, SRTM .hgt, Esri ASCII .asc, grey PNG or NumPy .npy
    #[arg(value_name = "DEM")]
    dem: PathBuf,
    #[command(flatten)]
    pub output: Output,
    /// Vertical exaggeration; auto makes the median slope 16 degrees [default: 1, or auto if the
    /// file has no scale]
    #[arg(long, short, value_name = "N|auto", value_parser = values::exaggeration)]
    zfactor: Option<Exaggeration>,
    #[command(flatten)]
    ground: GroundOptions,
}

/// What a subcommand makes of a terrain, whichever float type holds its heights.
pub trait Product: Sync {
    /// Heights at or under this do not count toward automatic exaggeration.
    fn sea_level(&self) -> Option<f64> {
        None
    }

    fn write<H: Cell>(&self, job: &Job, file: Staged) -> Result<(), Failure>;
}

#[derive(Debug)]
pub struct Job {
    pub dem: Dem,
    pub format: RasterFormat,
    pub console: Console,
    exaggeration: f64,
    method: Method,
    edges: Edges,
}

impl TerrainOptions {
    pub fn run(
        &self,
        console: Console,
        gradient: Option<&GradientOptions>,
        product: &impl Product,
    ) -> Result<(), Failure> {
        let format = self.output.format(&RasterFormat::ALL)?;
        self.output.require_apart_from(&self.dem)?;
        let dem = Dem::open(&self.dem, self.ground)?;
        let (method, edges) = gradient.map(GradientOptions::chosen).unwrap_or_default();
        let job = Job { dem, format, console, exaggeration: 1.0, method, edges };
        if job.dem.needs_f64 {
            self.run_in::<f64>(job, product)
        } else {
            self.run_in::<f32>(job, product)
        }
    }

    fn run_in<H: Cell>(&self, mut job: Job, product: &impl Product) -> Result<(), Failure> {
        let file = Staged::create(&self.output.path)?;
        job.exaggeration = match self.zfactor {
            Some(Exaggeration::Factor(factor)) => factor,
            None if job.dem.ground.is_scaled => 1.0,
            None | Some(Exaggeration::Auto) => job.atlas_exaggeration::<H>(product.sea_level())?,
        };
        product.write::<H>(&job, file)?;
        let (path, (rows, columns)) = (job.dem.path.display(), job.dem.shape);
        let (ground, z) = (&job.dem.ground.summary, values::rounded(job.exaggeration));
        job.console.say(format_args!("{path}: {columns} x {rows}, {ground}, exaggeration {z}"));
        Ok(())
    }
}

impl Job {
    /// Writes what `measure` makes of each band, given the band's rows in the file.
    pub fn stream<H: Cell, T: NoUninit + Default + Send + Sync>(
        &self,
        file: Staged,
        pixel: &Pixel,
        measure: impl Fn(&Terrain<'_, H>, Range<usize>, ArrayViewMut2<'_, T>) -> Result<(), Failure>
        + Sync,
    ) -> Result<(), Failure> {
        let Dem { shape, georeference, .. } = &self.dem;
        let mut writer = RasterWriter::new(file, self.format, *shape, pixel, georeference)?;
        let mut bands = match self.edges.wraps_north_south() {
            true => Bands::wrapping(&self.dem)?,
            false => Bands::new(&self.dem)?,
        };
        let mut fill_next = |pixels: &mut Vec<T>| {
            let Some(band) = bands.next()? else { return Ok(0) };
            let rows = band.rows.clone();
            pixels.resize(rows.len() * shape.1, T::default());
            let out = ArrayViewMut2::from_shape((rows.len(), shape.1), pixels);
            measure(&self.terrain(band)?, rows.clone(), out.expect("it was just resized"))?;
            Ok::<_, Failure>(rows.len())
        };
        self.console.with_progress("Writing", Some(shape.0), |progress| {
            // One band is written while the next is read and measured.
            let (mut finished, mut next) = (Vec::new(), Vec::new());
            loop {
                let (rows, written) =
                    rayon::join(|| fill_next(&mut next), || writer.write(&finished));
                written?;
                match rows? {
                    0 => return writer.finish(),
                    rows => progress.inc(rows as u64),
                }
                std::mem::swap(&mut finished, &mut next);
            }
        })
    }

    /// What `work` makes of the whole grid, exaggerated, on its planet.
    pub fn sweep<H: Cell, T>(
        &self,
        work: impl FnOnce(terminator_march::Terrain<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Dem { shape, ground, .. } = &self.dem;
        self.dem.require_fits_whole()?;
        memory::require(13, *shape)?;
        let (mut heights, mut datum) = (Vec::with_capacity(shape.0 * shape.1), f64::NAN);
        self.survey::<H>(|band| {
            // Wide heights may be distances from a planet's centre, too long to narrow as they are.
            let first = || {
                band.heights().iter().map(|height| height.to_f64()).find(|height| !height.is_nan())
            };
            if datum.is_nan() {
                datum = if self.dem.needs_f64 { first().map_or(datum, f64::round) } else { 0.0 };
            }
            for row in band.heights().rows() {
                heights.extend(
                    row.iter().map(|height| ((height.to_f64() - datum) * self.exaggeration) as f32),
                );
            }
        })?;
        let heights = Array2::from_shape_vec(*shape, heights).expect("every row was read");
        let sizes =
            terminator_march::CellSize::per_row((0..shape.0).map(|row| ground.of_row(row)))?;
        let terrain = terminator_march::Terrain::new(heights.view(), sizes)?;
        let terrain = terrain.with_planet_radius(ground.planet_radius.unwrap_or(f64::INFINITY))?;
        self.console.with_progress("Sweeping", None, |_| work(terrain))
    }

    /// The lowest and the highest height; zeros if there is none.
    pub fn height_range<H: Cell>(&self) -> Result<[f64; 2], Failure> {
        let (mut lowest, mut highest) = (f64::NAN, f64::NAN);
        self.survey::<H>(|terrain| {
            terrain.heights().for_each(|height| {
                (lowest, highest) = (lowest.min(height.to_f64()), highest.max(height.to_f64()));
            });
        })?;
        Ok(if lowest.is_nan() { [0.0; 2] } else { [lowest, highest] })
    }

    fn atlas_exaggeration<H: Cell>(&self, sea_level: Option<f64>) -> Result<f64, Failure> {
        let mut slopes = SlopeSurvey::default();
        self.survey::<H>(|terrain| slopes.add(terrain, sea_level))?;
        if sea_level.is_some() && slopes.stats().is_none() {
            return self.atlas_exaggeration::<H>(None);
        }
        Ok(slopes.exaggeration_for(SlopeSurvey::ATLAS_MEDIAN_DEG)?)
    }

    fn survey<H: Cell>(&self, mut visit: impl FnMut(&Terrain<'_, H>)) -> Result<(), Failure> {
        let mut bands = Bands::new(&self.dem)?;
        self.console.with_progress("Surveying", Some(self.dem.shape.0), |progress| {
            while let Some(band) = bands.next()? {
                progress.inc(band.rows.len() as u64);
                visit(&self.terrain(band)?.with_edges(Edges::Extrapolate));
            }
            Ok(())
        })
    }

    fn terrain<'a, H: Cell>(&self, band: Band<'a, H>) -> Result<Terrain<'a, H>, Failure> {
        let terrain = Terrain::new(band.heights, band.cell_size)?.with_rows(band.own_rows)?;
        Ok(terrain
            .with_exaggeration(self.exaggeration)?
            .with_method(self.method)
            .with_edges(self.edges))
    }
}
