//! What each cell of a terrain sees: its horizons, the sky, and its openness.

use alloc::{vec, vec::Vec};

use ndarray::{Array2, ArrayViewMut2};

use super::Terrain;
use crate::angle::Azimuth;
use crate::error::{Error, require, require_shape};
use crate::frame::North;
use crate::heights::{Heights, UpsideDown};
use crate::nearby::Nearby;
use crate::parallel;
use crate::skyline::Walker;
use crate::sweep::{
    Aim, HorizonAngle, Mean, Measure, OpenSky, ZenithAngle, open_sky, zenith_degrees,
};

/// The two kinds of topographic openness (Yokoyama, Shirasawa and Pike 2002).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Openness {
    /// The mean angle from the zenith down to the horizon: over 90° on ridges.
    Positive,
    /// The same from the nadir, as seen from under the ground: over 90° in valleys.
    Negative,
}

impl Terrain<'_> {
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
        require_shape(self.shape(), out.dim()).map(|()| self.fill_horizon(toward, out))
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
        require_shape(self.shape(), out.dim())
            .map(|()| self.fill_mean(directions, OpenSky, open_sky, out))
    }

    /// Each cell's openness, as the mean over evenly spaced directions. Level ground has 90.
    ///
    /// # Errors
    ///
    /// If the count of directions is outside `1..=360`.
    pub fn openness_degrees(&self, kind: Openness, directions: u32) -> Result<Array2<f32>, Error> {
        require_directions(directions)?;
        Ok(self.collect(|out| self.fill_openness(kind, directions, out)))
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
        require_shape(self.shape(), out.dim()).map(|()| self.fill_openness(kind, directions, out))
    }

    fn fill_openness(&self, kind: Openness, directions: u32, out: ArrayViewMut2<'_, f32>) {
        if kind == Openness::Positive {
            self.fill_mean(directions, ZenithAngle, zenith_degrees, out);
        } else {
            // From below, a planet's curve would close every view.
            let heights = UpsideDown(self.heights.view());
            let cells = self.cells.clone();
            let upside_down = Terrain {
                heights: Heights::Read(&heights),
                window: self.window.clone(),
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
            let heights = self.heights.view();
            let nearby = Nearby { heights, ground, curvature, eye_height, radius, level };
            return nearby.mean_into(self.window.clone(), directions, measure, out);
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
