//! A grid's heights as a sweep needs them: exaggerated, narrowed to `f32`, and missing off the planet.

use dem_grid::{Cells, Dem, Error, North, Window};
use ndarray::{Array2, ArrayViewMut2, CowArray, Ix2, s};

/// Heights within this many cells' widths of their datum keep a thousandth of a cell as an `f32`.
const DATUM_STEP_CELLS: f64 = 8192.0;
/// Wide heights are narrowed in strips of this many cells.
const STRIP_CELLS: usize = 1 << 20;

pub(super) struct Swept<'a> {
    pub dem: &'a Dem,
    pub exaggeration: f64,
    /// Wide heights may be distances from a planet's centre, too long to narrow as they are.
    datum: f64,
    is_partly_off_planet: bool,
}

impl<'a> Swept<'a> {
    /// `wanted` is the part whose ground will certainly be read.
    pub fn new(dem: &'a Dem, exaggeration: f64, wanted: &Window) -> Result<Self, Error> {
        let (rows, columns) = dem.shape();
        let corners = [[0, 0], [0, columns - 1], [rows - 1, 0], [rows - 1, columns - 1]];
        let is_partly_off_planet =
            corners.into_iter().any(|corner| dem.ground().cell(corner).is_none());
        let mut datum = 0.0;
        if dem.needs_f64() {
            // A coarse step gives every window of ordinary ground the same datum, 0.
            let [width, height] = dem.ground().middle().footprint.size();
            let step = DATUM_STEP_CELLS * width.min(height) / exaggeration;
            datum = first_height(dem, wanted)?.map_or(0.0, |first| first - first % step);
        }
        Ok(Self { dem, exaggeration, datum, is_partly_off_planet })
    }

    pub fn whole(&self) -> Result<CowArray<'a, f32, Ix2>, Error> {
        match self.dem.in_memory::<f32>() {
            Some(heights) if self.exaggeration == 1.0 && !self.is_partly_off_planet => {
                Ok(heights.into())
            }
            _ => Ok(self.window(&Window::whole(self.dem.shape()))?.into()),
        }
    }

    pub fn window(&self, window: &Window) -> Result<Array2<f32>, Error> {
        let mut heights = if self.dem.needs_f64() || self.exaggeration != 1.0 {
            self.narrowed(window)?
        } else {
            self.dem.window(window)?
        };
        if self.is_partly_off_planet {
            self.clear_off_planet(window, heights.view_mut());
        }
        Ok(heights)
    }

    fn narrowed(&self, window: &Window) -> Result<Array2<f32>, Error> {
        let mut heights = Array2::zeros(window.shape());
        for strip in window.strips(STRIP_CELLS / window.columns.len()) {
            let wide = self.dem.window::<f64>(&strip)?;
            heights.slice_mut(strip.slice_of(window)).zip_mut_with(&wide, |narrow, wide| {
                *narrow = ((wide - self.datum) * self.exaggeration) as f32;
            });
        }
        Ok(heights)
    }

    /// The corners of a world map may hold numbers, but no ground.
    fn clear_off_planet(&self, window: &Window, mut heights: ArrayViewMut2<'_, f32>) {
        let own = &window.columns;
        let in_window = |column: usize| column.clamp(own.start, own.end) - own.start;
        for (row, mut heights) in window.rows.clone().zip(heights.rows_mut()) {
            let Cells::Runs(runs) = self.dem.ground().cells(row..row + 1, North::Grid) else {
                continue;
            };
            let mut covered = 0;
            for run in &runs[0] {
                heights.slice_mut(s![covered..in_window(run.columns.start)]).fill(f32::NAN);
                covered = in_window(run.columns.end);
            }
            heights.slice_mut(s![covered..]).fill(f32::NAN);
        }
    }
}

fn first_height(dem: &Dem, window: &Window) -> Result<Option<f64>, Error> {
    for row in window.strips(1) {
        if let Some(height) = dem.window::<f64>(&row)?.into_iter().find(|height| !height.is_nan()) {
            return Ok(Some(height));
        }
    }
    Ok(None)
}
