use fearless_simd::Level;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::angle::Azimuth;
use crate::cell_size::CellSize;
use crate::error::{Error, require, require_shape};
use crate::math::{atan2, best_level, sqrt};
use crate::sun::Sun;
use crate::sweep::{Course, Hulls, ShadowHeights};

/// A height map to be swept. The ground is bilinear between the centres of its cells.
///
/// Every sweep takes time linear in the cells, however low the sun is. A NaN or infinite height
/// casts no shadow, lets a shadow pass over it, and is NaN in every result. Ground outside the map
/// casts no shadow either. Any view will do, and every result has an `_into` twin.
#[derive(Clone, Debug)]
pub struct Terrain<'a> {
    pub(crate) heights: ArrayView2<'a, f32>,
    pub(crate) cell_size: CellSize,
    /// One over the planet's radius.
    pub(crate) curvature: f64,
    pub(crate) level: Level,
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
        Ok(Self { heights, cell_size, curvature: 0.0, level: best_level() })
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

    /// The share of the sun that each cell sees, in `0..=1`.
    ///
    /// A point sun over a flat world with even cells is the fastest by far, since it needs only the
    /// shadow's height and not the horizon.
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

    fn fill_sunlit(&self, sun: Sun, out: ArrayViewMut2<'_, f32>) {
        let (course, altitude) =
            (Course::new(self, sun.azimuth.east_south()), sun.altitude.degrees().to_radians());
        if sun.disc.radius == 0.0 && self.curvature == 0.0 && course.is_straight() {
            return course.sweep(out, ShadowHeights::new(libm::tan(altitude)), |_, sunlit| sunlit);
        }
        let share = move |tangent| sun.disc.share(altitude as f32 - atan2(tangent, 1.0));
        course.sweep(out, Hulls::new(self.curvature, share), |_, sunlit| sunlit);
    }

    fn fill_horizon(&self, toward: Azimuth, out: ArrayViewMut2<'_, f32>) {
        let angles = Hulls::new(self.curvature, |tangent| atan2(tangent, 1.0).to_degrees());
        Course::new(self, toward.east_south()).sweep(out, angles, |_, angle| angle);
    }

    fn fill_sky_view(&self, directions: u32, mut out: ArrayViewMut2<'_, f32>) {
        let open = |tangent: f32| {
            if tangent <= 0.0 { 1.0 } else { 1.0 - 1.0 / sqrt(1.0 + 1.0 / (tangent * tangent)) }
        };
        out.fill(0.0);
        for index in 0..directions {
            let toward = Azimuth(360.0 * f64::from(index) / f64::from(directions)).east_south();
            Course::new(self, toward).sweep(
                out.view_mut(),
                Hulls::new(self.curvature, open),
                |sum, open| sum + open,
            );
        }
        out /= directions as f32;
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
