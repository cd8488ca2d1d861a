//! What a terrain makes of one sun, or of many.

use ndarray::{Array2, ArrayViewMut2};

use super::{Surroundings, Terrain};
use crate::error::{Error, require, require_shape};
use crate::ground::Wrap;
use crate::sun::{DistantSun, MOST_REFRACTION_RAD, Sun};
use crate::sweep::{Aim, Relief, SunShare, SunTally, TURN_PER_SPARE_RAD};
use crate::tally::{Moment, Tally};
use crate::vector::{moved, scaled};

/// A sun whose disc is this near the horizon may have set between two nodes of a map's places.
const NEARLY_SET_RAD: f64 = 1e-3;

impl Terrain<'_> {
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
        require_shape(self.shape(), out.dim()).map(|()| self.fill_sunlit(sun, out))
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
        require_shape(self.shape(), out.dim()).map(|()| self.fill_sunlit_by(sun, out))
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
        let mut out = Array2::zeros(self.shape());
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
        require_shape(self.shape(), out.dim())?;
        let Some(relief) = self.relief() else { return Ok(()) };
        let relief = self.with_floor(relief);
        let nothing = if tally == Tally::Sum { 0.0 } else { f32::NAN };
        let heights = self.heights.part(self.window.clone());
        out.zip_mut_with(&heights, |out, height| *out = nothing + 0.0 * height);
        drop(heights);
        for moment in moments {
            for time in [moment.start, moment.duration] {
                require(time.abs() <= 1e12, "a moment's time", time, "within ±1e12")?;
            }
            let sun = moment.sun;
            let night = -relief.dip() - f64::from(sun.disc.radius) - MOST_REFRACTION_RAD;
            if places.sines(sun.toward)[1] >= night {
                relief.sweep(Aim::Distant(sun), SunTally(tally, moment), out.view_mut());
            }
        }
        Ok(())
    }

    fn fill_sunlit(&self, sun: Sun, out: ArrayViewMut2<'_, f32>) {
        let Some(mut relief) = self.relief() else { return };
        let altitude_rad = sun.altitude.degrees().to_radians();
        let radius_rad = f64::from(sun.disc.radius);
        // A lamp with long shadows gets spare occluders, whose count must not rest on a guess.
        if relief.lamp_turn_rad(altitude_rad, radius_rad) >= TURN_PER_SPARE_RAD {
            relief = relief.surveyed();
        }
        if altitude_rad <= radius_rad + NEARLY_SET_RAD {
            relief = self.with_floor(relief);
        }
        relief.sweep(Aim::fixed(sun.azimuth, self.north, altitude_rad), SunShare(sun.disc), out);
    }

    fn fill_sunlit_by(&self, sun: DistantSun, out: ArrayViewMut2<'_, f32>) {
        let (Some(mut relief), Ok(places)) = (self.relief(), self.places()) else { return };
        if places.sines(sun.toward)[0] <= f64::from(sun.disc.radius) + NEARLY_SET_RAD {
            relief = self.with_floor(relief);
        }
        relief.sweep(Aim::Distant(sun), SunShare(sun.disc), out);
    }

    /// For a sun that may have set, and so be hidden by the ground past the map.
    fn with_floor<'r>(&self, relief: Relief<'r>) -> Relief<'r> {
        let has_rim = self.surroundings == Surroundings::Rim && self.wrap == Wrap::None;
        if has_rim { relief.with_floor_at_rim() } else { relief.surveyed() }
    }
}
