mod sunlight;
mod views;

use core::ops::Range;

use fearless_simd::Level;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};

pub use self::views::Openness;
use crate::cell_size::CellSize;
use crate::error::{Error, require, require_shape};
use crate::frame::North;
use crate::ground::{Cells, Ground, Wrap};
use crate::heights::{Heights, Source};
use crate::math::best_level;
use crate::parallel;
use crate::places::Places;
use crate::sweep::Relief;

/// The rows of a new result that one task writes first.
const TOUCHED_ROWS: usize = 256;

/// A height map to be swept.
///
/// Every sweep takes time linear in the cells, however low the sun is. A NaN or infinite height
/// casts no shadow, lets a shadow pass over it, and is NaN in every result. Outside the map the
/// ground lies as low as its lowest cell, so it hides only a sun that has set. Any view will do, and
/// every result has an `_into` twin.
#[derive(Clone, Debug)]
pub struct Terrain<'a> {
    heights: Heights<'a>,
    /// The rows and the columns that get a result.
    window: [Range<usize>; 2],
    cells: Cells<'a>,
    /// One over the planet's radius.
    curvature: f64,
    wrap: Wrap,
    north: North,
    eye_height: f32,
    surroundings: Surroundings,
    view_radius: Option<f64>,
    level: Level,
}

/// How high the unknown ground around a map is taken to be. It hides only a sun that has set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surroundings {
    /// As the lowest cell, so that it never hides a sun which the map's own ground would show.
    #[default]
    Lowest,
    /// As the mean of the outermost cells: the likelier guess for a small map in the mountains.
    Rim,
}

impl<'a> Terrain<'a> {
    /// How many directions make a good sky-view factor (Zakšek, Oštir and Kokalj 2011).
    pub const SKY_DIRECTIONS: u32 = 16;

    /// A terrain on a flat world.
    ///
    /// # Errors
    ///
    /// If the cell sizes are per row, and their count is not that of the rows.
    pub fn new(heights: ArrayView2<'a, f32>, cell_size: CellSize) -> Result<Self, Error> {
        Self::flat(Heights::Held(heights), cell_size)
    }

    /// A terrain on a planet, whose cells have the sizes and shapes that their places give them.
    ///
    /// # Errors
    ///
    /// If the places are those of a map of another shape.
    pub fn on_planet(heights: ArrayView2<'a, f32>, places: &'a Places) -> Result<Self, Error> {
        Self::placed(Heights::Held(heights), places)
    }

    /// [`Self::new`], for heights that are read as they are needed.
    ///
    /// # Errors
    ///
    /// As [`Self::new`].
    pub fn from_source(source: &'a dyn Source, cell_size: CellSize) -> Result<Self, Error> {
        Self::flat(Heights::Read(source), cell_size)
    }

    /// [`Self::on_planet`], for heights that are read as they are needed.
    ///
    /// # Errors
    ///
    /// As [`Self::on_planet`].
    pub fn from_source_on_planet(
        source: &'a dyn Source,
        places: &'a Places,
    ) -> Result<Self, Error> {
        Self::placed(Heights::Read(source), places)
    }

    fn flat(heights: Heights<'a>, cell_size: CellSize) -> Result<Self, Error> {
        cell_size.require_rows(heights.dim().0)?;
        Ok(Self::of(heights, Cells::Sized(cell_size), 0.0))
    }

    fn placed(heights: Heights<'a>, places: &'a Places) -> Result<Self, Error> {
        require_shape(places.shape(), heights.dim())?;
        Ok(Self::of(heights, Cells::Placed(places), 1.0 / places.mean_radius()))
    }

    fn of(heights: Heights<'a>, cells: Cells<'a>, curvature: f64) -> Self {
        let (rows, columns) = heights.dim();
        Self {
            heights,
            window: [0..rows, 0..columns],
            cells,
            curvature,
            wrap: Wrap::None,
            north: North::Top,
            eye_height: 0.0,
            surroundings: Surroundings::Lowest,
            view_radius: None,
            level: best_level(),
        }
    }

    /// Limits every result to these rows and columns. The other ground still hides the sun and the
    /// sky, so the results are those of the whole map; but only rays that cross the window are followed.
    ///
    /// # Errors
    ///
    /// If the window is not inside the map.
    pub fn with_window(self, rows: Range<usize>, columns: Range<usize>) -> Result<Self, Error> {
        let shape = self.heights.dim();
        for (&Range { start, end }, count) in [(&rows, shape.0), (&columns, shape.1)] {
            if start > end || end > count {
                return Err(Error::WindowOutside { start, end, count });
            }
        }
        Ok(Self { window: [rows, columns], ..self })
    }

    /// Lets the ground curve away, as on a planet with this radius in the unit of the heights.
    ///
    /// # Errors
    ///
    /// If the radius is under 1e-12. An infinite one is a flat world.
    pub fn with_planet_radius(self, radius: f64) -> Result<Self, Error> {
        require_radius(radius)?;
        Ok(Self { curvature: 1.0 / radius, ..self })
    }

    /// Joins edges of the map, so that shadows and horizons pass over them.
    #[must_use]
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Chooses what azimuths are measured from, if the terrain has places.
    #[must_use]
    pub fn with_north(self, north: North) -> Self {
        let has_places = matches!(self.cells, Cells::Placed(_));
        Self { north: if has_places { north } else { North::Top }, ..self }
    }

    /// Chooses how high the ground lies around a map that does not wrap.
    #[must_use]
    pub fn with_surroundings(self, surroundings: Surroundings) -> Self {
        Self { surroundings, ..self }
    }

    /// Lifts the observer of every result this far over each cell, as on a mast.
    ///
    /// # Errors
    ///
    /// If the height is outside 0 to 1e12.
    pub fn with_eye_height(self, height: f64) -> Result<Self, Error> {
        require((0.0..=1e12).contains(&height), "the eye's height", height, "from 0 to 1e12")?;
        Ok(Self { eye_height: height as f32, ..self })
    }

    /// Lets the sky view and openness see only ground within this distance, and always the next cell.
    /// Their cost then grows with it.
    ///
    /// # Errors
    ///
    /// If the radius is not over 0.
    pub fn with_view_radius(self, radius: f64) -> Result<Self, Error> {
        require(radius > 0.0, "the view's radius", radius, "over 0")?;
        Ok(Self { view_radius: Some(radius), ..self })
    }

    /// The rows and columns of every result.
    pub fn shape(&self) -> (usize, usize) {
        (self.window[0].len(), self.window[1].len())
    }

    fn collect(&self, fill: impl FnOnce(ArrayViewMut2<'_, f32>)) -> Array2<f32> {
        let mut out = Array2::zeros(self.shape());
        // A sweep reads a cell before it writes it. A new page would then fault twice, and stop
        // every other thread the second time.
        parallel::for_each(out.axis_chunks_iter_mut(Axis(0), TOUCHED_ROWS), |mut rows| {
            rows.fill(f32::NAN)
        });
        fill(out.view_mut());
        out
    }

    fn places(&self) -> Result<&Places, Error> {
        if let Cells::Placed(places) = self.cells { Ok(places) } else { Err(Error::NoPlaces) }
    }

    /// `None` if there are no cells.
    fn ground(&self) -> Option<Ground<'_>> {
        let (rows, columns) = self.heights.dim();
        (rows > 0 && columns > 0).then(|| Ground::new(&self.cells, (rows, columns), self.wrap))
    }

    fn relief(&self) -> Option<Relief<'_>> {
        let Self { curvature, eye_height, level, .. } = *self;
        let window = self.window.clone();
        Some(Relief::new(self.heights.view(), self.ground()?, window, curvature, eye_height, level))
    }
}

pub(crate) fn require_radius(radius: f64) -> Result<(), Error> {
    require(radius >= 1e-12, "the planet's radius", radius, "at least 1e-12")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Altitude, Azimuth, Sun};

    #[test]
    fn the_plainest_vectors_give_the_bits_of_the_widest() {
        let heights = Array2::from_shape_fn((70, 150), |(r, c)| {
            9.0 * libm::sinf((r * r + c * c) as f32 / 300.0)
        });
        let best = Terrain::new(heights.view(), CellSize::square(2.0).unwrap()).unwrap();
        let results = |terrain: Terrain<'_>| {
            let (azimuth, altitude) = (Azimuth(23.0), Altitude::from_degrees(9.0).unwrap());
            let suns = [Sun::point(azimuth, altitude), Sun::disc(azimuth, altitude, 5.0).unwrap()];
            (
                suns.map(|sun| terrain.sunlit(sun)),
                terrain.horizon_degrees(azimuth),
                terrain.sky_view(5),
            )
        };
        assert!(results(Terrain { level: Level::baseline(), ..best.clone() }) == results(best));
    }
}
