use alloc::{vec, vec::Vec};

use fearless_simd::Level;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::angle::Azimuth;
use crate::cell_size::CellSize;
use crate::error::{Error, require, require_shape};
use crate::frame::North;
use crate::ground::{Cells, Ground, Wrap};
use crate::math::best_level;
use crate::nearby::Nearby;
use crate::parallel;
use crate::places::Places;
use crate::skyline::Walker;
use crate::sun::{DistantSun, MOST_REFRACTION_RAD, Sun};
use crate::sweep::{
    Aim, HorizonAngle, Mean, Measure, OpenSky, Relief, SunShare, SunTally, ZenithAngle, open_sky,
    zenith_degrees,
};
use crate::tally::{Moment, Tally};
use crate::vector::{moved, scaled};

/// A height map to be swept.
///
/// Every sweep takes time linear in the cells, however low the sun is. A NaN or infinite height
/// casts no shadow, lets a shadow pass over it, and is NaN in every result. Outside the map the
/// ground lies as low as its lowest cell, so it hides only a sun that has set. Any view will do, and
/// every result has an `_into` twin.
#[derive(Clone, Debug)]
pub struct Terrain<'a> {
    heights: ArrayView2<'a, f32>,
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

/// The two kinds of topographic openness (Yokoyama, Shirasawa and Pike 2002).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Openness {
    /// The mean angle from the zenith down to the horizon: over 90° on ridges.
    Positive,
    /// The same from the nadir, as seen from under the ground: over 90° in valleys.
    Negative,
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
        cell_size.require_rows(heights.nrows())?;
        Ok(Self::of(heights, Cells::Sized(cell_size), 0.0))
    }

    /// A terrain on a planet, whose cells have the sizes and shapes that their places give them.
    ///
    /// # Errors
    ///
    /// If the places are those of a map of another shape.
    pub fn on_planet(heights: ArrayView2<'a, f32>, places: &'a Places) -> Result<Self, Error> {
        require_shape(places.shape(), heights.dim())?;
        Ok(Self::of(heights, Cells::Placed(places), 1.0 / places.mean_radius()))
    }

    fn of(heights: ArrayView2<'a, f32>, cells: Cells<'a>, curvature: f64) -> Self {
        Self {
            heights,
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

    /// The share of the sun that each cell sees, in `0..=1`. Like a map maker's lamp, this sun has
    /// the same azimuth and altitude at every cell.
    pub fn sunlit(&self, sun: Sun) -> Array2<f32> {
        self.collect(|out| self.fill_sunlit(sun, out))
    }

    /// [`Self::sunlit`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// If `out` has another shape.
    pub fn sunlit_into(&self, sun: Sun, out: ArrayViewMut2<'_, f32>) -> Result<(), Error> {
        require_shape(self.heights.dim(), out.dim()).map(|()| self.fill_sunlit(sun, out))
    }

    /// The distant sun that stands where `sun` does, as seen from the map's centre.
    ///
    /// # Errors
    ///
    /// If the terrain has no places.
    pub fn distant(&self, sun: Sun) -> Result<DistantSun, Error> {
        let (rows, columns) = self.heights.dim();
        let frame = self.places()?.frame([rows, columns].map(|count| 0.5 * (count as f64 - 1.0)));
        let level = frame.heading(sun.azimuth.east_south(), self.north);
        let (sin, cos) = libm::sincos(sun.altitude.degrees().to_radians());
        Ok(DistantSun {
            toward: moved(scaled(level, cos), sin, frame.up),
            is_refracted: false,
            disc: sun.disc,
        })
    }

    /// As [`Self::sunlit`], under one sun whose rays are parallel, so that a planet has a night side.
    ///
    /// # Errors
    ///
    /// If the terrain has no places.
    pub fn sunlit_by(&self, sun: DistantSun) -> Result<Array2<f32>, Error> {
        self.places()?;
        Ok(self.collect(|out| self.fill_sunlit_by(sun, out)))
    }

    /// [`Self::sunlit_by`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// As [`Self::sunlit_by`], or if `out` has another shape.
    pub fn sunlit_by_into(
        &self,
        sun: DistantSun,
        out: ArrayViewMut2<'_, f32>,
    ) -> Result<(), Error> {
        self.places()?;
        require_shape(self.heights.dim(), out.dim()).map(|()| self.fill_sunlit_by(sun, out))
    }

    /// What each cell keeps of many suns. It holds no more than the result, however many there are.
    ///
    /// # Errors
    ///
    /// If the terrain has no places, or a moment's times are not within ±1e12.
    pub fn tally(
        &self,
        tally: Tally,
        moments: impl IntoIterator<Item = Moment>,
    ) -> Result<Array2<f32>, Error> {
        let mut out = Array2::zeros(self.heights.dim());
        self.tally_into(tally, moments, out.view_mut()).map(|()| out)
    }

    /// [`Self::tally`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// As [`Self::tally`], or if `out` has another shape.
    pub fn tally_into(
        &self,
        tally: Tally,
        moments: impl IntoIterator<Item = Moment>,
        mut out: ArrayViewMut2<'_, f32>,
    ) -> Result<(), Error> {
        let places = self.places()?;
        require_shape(self.heights.dim(), out.dim())?;
        let Some(relief) = self.relief() else { return Ok(()) };
        let nothing = if tally == Tally::Sum { 0.0 } else { f32::NAN };
        out.zip_mut_with(&self.heights, |out, height| *out = nothing + 0.0 * height);
        for moment in moments {
            for time in [moment.start, moment.duration] {
                require(time.abs() <= 1e12, "a moment's time", time, "within ±1e12")?;
            }
            let sun = moment.sun;
            let night = -relief.dip() - f64::from(sun.disc.radius) - MOST_REFRACTION_RAD;
            if places.highest_sine(sun.toward) >= night {
                relief.sweep(Aim::Distant(sun), SunTally(tally, moment), out.view_mut());
            }
        }
        Ok(())
    }

    /// The angles of the horizon from one `[row, column]`, toward evenly spaced azimuths from 0. They
    /// are as those of [`Self::horizon_degrees`], and NaN if the point has no ground.
    ///
    /// # Errors
    ///
    /// If the count of directions is outside `1..=360`.
    pub fn skyline_degrees(&self, point: [f64; 2], directions: u32) -> Result<Vec<f32>, Error> {
        require_directions(directions)?;
        let mut angles = vec![f32::NAN; directions as usize];
        let is_near = point.iter().all(|at| at.abs() <= 1e12);
        let Some(ground) = self.ground().filter(|_| is_near) else { return Ok(angles) };
        let walker = Walker {
            heights: self.heights.view(),
            ground,
            curvature: self.curvature,
            start: point.map(|at| at - 0.5),
            eye_height: self.eye_height.into(),
        };
        parallel::for_each(
            angles.iter_mut().zip(Azimuth::evenly(directions)),
            |(angle, toward)| {
                *angle = walker.horizon_degrees(toward, self.north);
            },
        );
        Ok(angles)
    }

    /// The angle of each cell's horizon toward an azimuth. It is negative where all the ground that
    /// way lies lower, and −90 where there is none.
    pub fn horizon_degrees(&self, toward: Azimuth) -> Array2<f32> {
        self.collect(|out| self.fill_horizon(toward, out))
    }

    /// [`Self::horizon_degrees`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// If `out` has another shape.
    pub fn horizon_degrees_into(
        &self,
        toward: Azimuth,
        out: ArrayViewMut2<'_, f32>,
    ) -> Result<(), Error> {
        require_shape(self.heights.dim(), out.dim()).map(|()| self.fill_horizon(toward, out))
    }

    /// The share of the sky that each cell sees: the mean of `1 − sin(horizon)` over evenly spaced
    /// directions, with horizons under 0 taken as 0.
    ///
    /// # Errors
    ///
    /// If the count of directions is outside `1..=360`.
    pub fn sky_view(&self, directions: u32) -> Result<Array2<f32>, Error> {
        require_directions(directions)?;
        Ok(self.collect(|out| self.fill_mean(directions, OpenSky, open_sky, out)))
    }

    /// [`Self::sky_view`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// As [`Self::sky_view`], or if `out` has another shape.
    pub fn sky_view_into(&self, directions: u32, out: ArrayViewMut2<'_, f32>) -> Result<(), Error> {
        require_directions(directions)?;
        require_shape(self.heights.dim(), out.dim())
            .map(|()| self.fill_mean(directions, OpenSky, open_sky, out))
    }

    /// Each cell's openness, as the mean over evenly spaced directions. Level ground has 90.
    ///
    /// # Errors
    ///
    /// If the count of directions is outside `1..=360`.
    pub fn openness_degrees(&self, kind: Openness, directions: u32) -> Result<Array2<f32>, Error> {
        let mut out = Array2::zeros(self.heights.dim());
        self.openness_degrees_into(kind, directions, out.view_mut()).map(|()| out)
    }

    /// [`Self::openness_degrees`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// As [`Self::openness_degrees`], or if `out` has another shape.
    pub fn openness_degrees_into(
        &self,
        kind: Openness,
        directions: u32,
        out: ArrayViewMut2<'_, f32>,
    ) -> Result<(), Error> {
        require_directions(directions)?;
        require_shape(self.heights.dim(), out.dim())?;
        if kind == Openness::Positive {
            self.fill_mean(directions, ZenithAngle, zenith_degrees, out);
        } else {
            // From below, a planet's curve would close every view.
            let heights = self.heights.mapv(|height| -height);
            let cells = self.cells.clone();
            let upside_down = Terrain {
                heights: heights.view(),
                cells,
                curvature: 0.0,
                wrap: self.wrap,
                north: self.north,
                eye_height: self.eye_height,
                surroundings: self.surroundings,
                view_radius: self.view_radius,
                level: self.level,
            };
            upside_down.fill_mean(directions, ZenithAngle, zenith_degrees, out);
        }
        Ok(())
    }

    fn collect(&self, fill: impl FnOnce(ArrayViewMut2<'_, f32>)) -> Array2<f32> {
        let mut out = Array2::zeros(self.heights.dim());
        fill(out.view_mut());
        out
    }

    fn places(&self) -> Result<&Places, Error> {
        if let Cells::Placed(places) = self.cells { Ok(places) } else { Err(Error::NoPlaces) }
    }

    /// `None` if there are no cells.
    fn ground(&self) -> Option<Ground<'_>> {
        (!self.heights.is_empty()).then(|| Ground::new(&self.cells, self.heights.dim(), self.wrap))
    }

    fn relief(&self) -> Option<Relief<'_>> {
        let Self { curvature, eye_height, level, .. } = *self;
        let relief = Relief::new(self.heights.view(), self.ground()?, curvature, eye_height, level);
        let has_rim = self.surroundings == Surroundings::Rim && self.wrap == Wrap::None;
        Some(if has_rim { relief.with_floor_at_rim() } else { relief })
    }

    fn fill_sunlit(&self, sun: Sun, out: ArrayViewMut2<'_, f32>) {
        let Some(relief) = self.relief() else { return };
        let aim = Aim::fixed(sun.azimuth, self.north, sun.altitude.degrees().to_radians());
        relief.sweep(aim, SunShare(sun.disc), out);
    }

    fn fill_sunlit_by(&self, sun: DistantSun, out: ArrayViewMut2<'_, f32>) {
        let Some(relief) = self.relief() else { return };
        relief.sweep(Aim::Distant(sun), SunShare(sun.disc), out);
    }

    fn fill_horizon(&self, toward: Azimuth, out: ArrayViewMut2<'_, f32>) {
        let Some(relief) = self.relief() else { return };
        relief.sweep(Aim::fixed(toward, self.north, 0.0), HorizonAngle, out);
    }

    /// `swept` is to a sweep what `measure` is to one horizon within the radius.
    fn fill_mean<M: Measure>(
        &self,
        directions: u32,
        swept: impl Fn(Mean) -> M,
        measure: impl Fn(f32) -> f32 + Sync,
        mut out: ArrayViewMut2<'_, f32>,
    ) {
        let Some(ground) = self.ground() else { return };
        if let Some(radius) = self.view_radius.filter(|&radius| radius < ground.span()) {
            let Self { curvature, eye_height, level, .. } = *self;
            let heights = self.heights.as_standard_layout();
            let nearby =
                Nearby { heights: heights.view(), ground, curvature, eye_height, radius, level };
            return nearby.mean_into(directions, measure, out);
        }
        let Some(relief) = self.relief() else { return };
        for (index, toward) in Azimuth::evenly(directions).enumerate() {
            let term = Mean { index, count: directions as usize };
            relief.sweep(Aim::fixed(toward, North::Top, 0.0), swept(term), out.view_mut());
        }
    }
}

fn require_directions(count: u32) -> Result<(), Error> {
    require((1..=360).contains(&count), "directions", count.into(), "from 1 to 360")
}

pub(crate) fn require_radius(radius: f64) -> Result<(), Error> {
    require(radius >= 1e-12, "the planet's radius", radius, "at least 1e-12")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Altitude;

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
