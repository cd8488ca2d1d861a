//! One pass over a grid, band by band, with each band as a terrain on its true ground.

use std::ops::Range;

use bytemuck::NoUninit;
use dem_grid::{Band, Cells, Dem, North};
use horn_hillshade::{CellSize, Edges, Footprint, Method, Run, SlopeSurvey, Terrain};
use ndarray::ArrayViewMut2;
use terminator_march::Wrap;

use super::error::MapError;
use super::progress::{Progress, Stage};

/// A float that heights are both read and shaded in.
pub(super) trait Height: dem_grid::Height + horn_hillshade::Height {}

impl Height for f32 {}
impl Height for f64 {}

/// Takes the next pixels of a map.
pub(super) type Write<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<(), dem_grid::Error> + Send);

pub(super) struct Pass<'a> {
    pub dem: Dem,
    pub north: North,
    pub exaggeration: f64,
    pub method: Method,
    pub edges: Edges,
    pub wrap: Wrap,
    pub place: Option<[f64; 2]>,
    pub eye_height_m: f64,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Pass<'_> {
    /// Writes what `measure` makes of each band, given the band's rows in the grid.
    pub fn stream<H: Height, T: NoUninit + Default + Send + Sync>(
        &self,
        write: Write<'_>,
        measure: impl Fn(&Terrain<'_, H>, Range<usize>, ArrayViewMut2<'_, T>) -> Result<(), MapError>
        + Sync,
    ) -> Result<(), MapError> {
        let columns = self.dem.shape().1;
        let mut bands = self.dem.bands();
        if self.edges.wraps_north_south() {
            bands = bands.wrapping()?;
        }
        let mut fill_next = |pixels: &mut Vec<T>| {
            let Some(band) = bands.next_band()? else { return Ok(None) };
            let rows = band.rows.clone();
            pixels.resize(rows.len() * columns, T::default());
            let out = ArrayViewMut2::from_shape((rows.len(), columns), pixels);
            measure(&self.terrain(band)?, rows.clone(), out.expect("it was just resized"))?;
            Ok::<_, MapError>(Some(rows.end))
        };
        // One band is written while the next is read and measured.
        let mut finished = Vec::new();
        let mut next = Vec::new();
        loop {
            let (filled, written) =
                rayon::join(|| fill_next(&mut next), || write(bytemuck::cast_slice(&finished)));
            written?;
            let Some(rows_done) = filled? else { return Ok(()) };
            self.report(Stage::Writing, rows_done);
            std::mem::swap(&mut finished, &mut next);
        }
    }

    /// The lowest and the highest height; zeros if there is none.
    pub fn height_range<H: Height>(&self) -> Result<[f64; 2], MapError> {
        let [mut lowest, mut highest] = [f64::NAN; 2];
        self.survey::<H>(|band| {
            band.heights.for_each(|&height| {
                lowest = lowest.min(height.into());
                highest = highest.max(height.into());
            });
            Ok(())
        })?;
        Ok(if lowest.is_nan() { [0.0; 2] } else { [lowest, highest] })
    }

    /// The factor that gives the land an atlas's slopes. If all is sea, the sea floor counts.
    pub fn atlas_exaggeration<H: Height>(&self, sea_level: Option<f64>) -> Result<f64, MapError> {
        let mut slopes = SlopeSurvey::default();
        self.survey::<H>(|band| {
            slopes.add(&self.terrain(band)?.with_edges(Edges::Extrapolate), sea_level);
            Ok(())
        })?;
        if sea_level.is_some() && slopes.stats().is_none() {
            return self.atlas_exaggeration::<H>(None);
        }
        Ok(slopes.exaggeration_for(SlopeSurvey::ATLAS_MEDIAN_DEG)?)
    }

    fn survey<H: Height>(
        &self,
        mut visit: impl FnMut(Band<'_, H>) -> Result<(), MapError>,
    ) -> Result<(), MapError> {
        let mut bands = self.dem.bands();
        while let Some(band) = bands.next_band()? {
            self.report(Stage::Surveying, band.rows.end);
            visit(band)?;
        }
        Ok(())
    }

    fn terrain<'b, H: Height>(&self, band: Band<'b, H>) -> Result<Terrain<'b, H>, MapError> {
        let cells = self.dem.ground().cells(band.rows, self.north);
        // The neighbouring rows give only their heights, so any size will do for them.
        let above = band.own_rows.start;
        let below = band.heights.nrows() - band.own_rows.end;
        let cell_size = match cells {
            Cells::Even(size) => CellSize::new(size)?,
            Cells::PerRow(sizes) => {
                CellSize::per_row(padded(above, sizes.into_iter(), below, [1.0; 2]).into_iter())?
            }
            Cells::Runs(rows) => {
                let rows = rows.into_iter().map(|runs| runs.into_iter().map(run).collect());
                CellSize::from_runs(padded(above, rows, below, Vec::new()))?
            }
        };
        let terrain = Terrain::new(band.heights, cell_size)?.with_rows(band.own_rows)?;
        Ok(terrain
            .with_exaggeration(self.exaggeration)?
            .with_method(self.method)
            .with_edges(self.edges))
    }

    fn report(&self, stage: Stage, rows_done: usize) {
        let share = rows_done as f64 / self.dem.shape().0 as f64;
        (self.progress)(Progress { stage, share: Some(share) });
    }
}

fn padded<T: Clone>(
    before: usize,
    items: impl Iterator<Item = T>,
    after: usize,
    filler: T,
) -> Vec<T> {
    let fillers = |count| std::iter::repeat_n(filler.clone(), count);
    fillers(before).chain(items).chain(fillers(after)).collect()
}

fn run(run: dem_grid::Run) -> Run {
    let footprint = |dem_grid::Footprint { across, down, north }| Footprint { across, down, north };
    Run { columns: run.columns, first: footprint(run.first), last: footprint(run.last) }
}
