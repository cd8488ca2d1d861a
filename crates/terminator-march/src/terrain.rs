use fearless_simd::Level;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::angle::Azimuth;
use crate::cell_size::CellSize;
use crate::error::{Error, require, require_shape};
use crate::frame::North;
use crate::ground::{Cells, Ground, Wrap};
use crate::math::best_level;
use crate::places::Places;
use crate::sun::{DistantSun, Sun};
use crate::sweep::{Aim, HorizonAngle, OpenSky, Relief, SunShare};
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
    level: Level,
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
        Self { heights, cells, curvature, wrap: Wrap::None, north: North::Top, level: best_level() }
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
        Ok(DistantSun { toward: moved(scaled(level, cos), sin, frame.up), disc: sun.disc })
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
        Ok(self.collect(|out| self.fill_sky_view(directions, out)))
    }

    /// [`Self::sky_view`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// As [`Self::sky_view`], or if `out` has another shape.
    pub fn sky_view_into(&self, directions: u32, out: ArrayViewMut2<'_, f32>) -> Result<(), Error> {
        require_directions(directions)?;
        require_shape(self.heights.dim(), out.dim()).map(|()| self.fill_sky_view(directions, out))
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
    fn relief(&self) -> Option<Relief<'_>> {
        let heights = Some(self.heights.view()).filter(|heights| !heights.is_empty())?;
        let ground = Ground::new(&self.cells, heights.dim(), self.wrap);
        Some(Relief::new(heights, ground, self.curvature, self.level))
    }

    fn fill_sunlit(&self, sun: Sun, out: ArrayViewMut2<'_, f32>) {
        let Some(relief) = self.relief() else { return };
        let aim = Aim::fixed(sun.azimuth, self.north, sun.altitude.degrees().to_radians());
        relief.sweep(aim, SunShare(sun.disc), out);
    }

    fn fill_sunlit_by(&self, sun: DistantSun, out: ArrayViewMut2<'_, f32>) {
        let Some(relief) = self.relief() else { return };
        relief.sweep(Aim::Distant(sun.toward), SunShare(sun.disc), out);
    }

    fn fill_horizon(&self, toward: Azimuth, out: ArrayViewMut2<'_, f32>) {
        let Some(relief) = self.relief() else { return };
        relief.sweep(Aim::fixed(toward, self.north, 0.0), HorizonAngle, out);
    }

    fn fill_sky_view(&self, directions: u32, mut out: ArrayViewMut2<'_, f32>) {
        let Some(relief) = self.relief() else { return };
        for index in 0..directions {
            let toward = Azimuth(360.0 * f64::from(index) / f64::from(directions));
            let is_last = index + 1 == directions;
            let open = OpenSky {
                is_first: index == 0,
                divisor: if is_last { directions as f32 } else { 1.0 },
            };
            relief.sweep(Aim::fixed(toward, North::Top, 0.0), open, out.view_mut());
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
