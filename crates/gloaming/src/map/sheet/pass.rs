//! One pass over a grid, band by band, with each band as a terrain on its true ground.

use std::ops::Range;

use bytemuck::NoUninit;
use dem_grid::{Band, Cells, Dem, North, Window};
use horn_hillshade::{CellSize, Edges, Footprint, Method, Run, SlopeSurvey, Terrain};
use ndarray::{ArrayViewMut2, Axis};
use rayon::prelude::*;
use terminator_march::Wrap;

use super::error::MapError;
use super::progress::{Progress, Stage};

/// A float that heights are both read and shaded in.
pub(super) trait Height:
    dem_grid::Height + horn_hillshade::Height + PartialOrd + From<f32>
{
}

impl Height for f32 {}
impl Height for f64 {}

/// Takes the next pixels of a map.
pub(super) type Write<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<(), dem_grid::Error> + Send);

pub(super) struct Pass<'a> {
    pub dem: Dem,
    /// The cells that get a result.
    pub window: Window,
    /// The memory for a sweep, unless the grid is whole in memory.
    pub piecewise_bytes: Option<usize>,
    /// How many grids of results a sweep holds at a time.
    pub swept_grids: usize,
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
    /// Writes what `measure` makes of each band, given the band's rows in `part`.
    pub fn stream<H: Height, T: NoUninit + Default + Send + Sync>(
        &self,
        part: &Window,
        write: Write<'_>,
        measure: impl Fn(&Terrain<'_, H>, Range<usize>, ArrayViewMut2<'_, T>) -> Result<(), MapError>
        + Sync,
    ) -> Result<(), MapError> {
        let columns = part.columns.len();
        let read = self.columns_read(&part.columns);
        let own_columns = part.columns.start - read.start..part.columns.end - read.start;
        let mut bands =
            self.dem.bands_in(Window { rows: part.rows.clone(), columns: read.clone() })?;
        if self.edges.wraps_north_south() {
            bands = bands.wrapping()?;
        }
        let mut fill_next = |pixels: &mut Vec<T>| {
            let Some(band) = bands.next_band()? else { return Ok(None) };
            let rows = band.rows.clone();
            pixels.resize(rows.len() * columns, T::default());
            let out = ArrayViewMut2::from_shape((rows.len(), columns), pixels);
            let terrain = self.terrain(band, read.start)?.with_columns(own_columns.clone())?;
            let in_part = rows.start - part.rows.start..rows.end - part.rows.start;
            measure(&terrain, in_part, out.expect("it was just resized"))?;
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
            (self.progress)(Progress {
                stage: Stage::Writing,
                share: Some(self.share_before(rows_done)),
            });
            std::mem::swap(&mut finished, &mut next);
        }
    }

    /// The share of the window that lies above a row.
    pub fn share_before(&self, row: usize) -> f64 {
        (row - self.window.rows.start) as f64 / self.window.rows.len() as f64
    }

    /// The lowest and the highest height of the whole grid; zeros if there is none.
    pub fn height_range<H: Height>(&self) -> Result<[f64; 2], MapError> {
        let [mut lowest, mut highest] = [f64::NAN; 2];
        self.survey::<H>(|band| {
            let task_rows = band.heights.nrows().div_ceil(rayon::current_num_threads());
            let tasks = band.heights.axis_chunks_iter(Axis(0), task_rows).into_par_iter();
            for [low, high] in tasks.map(crate::range::of).collect::<Vec<_>>() {
                lowest = lowest.min(low.into());
                highest = highest.max(high.into());
            }
            Ok(())
        })?;
        Ok(if lowest.is_nan() { [0.0; 2] } else { [lowest, highest] })
    }

    /// The factor that gives the land an atlas's slopes. If all is sea, the sea floor counts.
    pub fn atlas_exaggeration<H: Height>(&self, sea_level: Option<f64>) -> Result<f64, MapError> {
        let mut slopes = SlopeSurvey::default();
        self.survey::<H>(|band| {
            slopes.add(&self.terrain(band, 0)?.with_edges(Edges::Extrapolate), sea_level);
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
            let share = band.rows.end as f64 / self.dem.shape().0 as f64;
            (self.progress)(Progress { stage: Stage::Surveying, share: Some(share) });
            visit(band)?;
        }
        Ok(())
    }

    /// Some columns and their neighbours, which across a seam are the grid's other side.
    fn columns_read(&self, own: &Range<usize>) -> Range<usize> {
        let count = self.dem.shape().1;
        if self.edges.wraps_east_west() && (own.start == 0 || own.end == count) {
            return 0..count;
        }
        own.start.saturating_sub(1)..count.min(own.end + 1)
    }

    fn terrain<'b, H: Height>(
        &self,
        band: Band<'b, H>,
        first_column: usize,
    ) -> Result<Terrain<'b, H>, MapError> {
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
                    .starting_at_column(first_column)
            }
        };
        let terrain = Terrain::new(band.heights, cell_size)?.with_rows(band.own_rows)?;
        Ok(terrain
            .with_exaggeration(self.exaggeration)?
            .with_method(self.method)
            .with_edges(self.edges))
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
