//! What hides the sun and the sky from a shaded terrain.

use horn_hillshade::{Altitude, Azimuth, Height, Shading, Terrain};
use ndarray::{ArrayView2, ArrayViewMut2, Zip};
use terminator_march::Sun;

use crate::error::Error;

/// The share of flat ground's light that comes from the sky, when a sky view is given. Artistic.
const SKY_SHARE: f32 = 0.3;

/// The sun that casts shadows from where a hillshade's light is.
///
/// # Errors
///
/// If the diameter is outside 0° to 30°.
pub fn sun(azimuth: Azimuth, altitude: Altitude, diameter_deg: f64) -> Result<Sun, Error> {
    let azimuth = terminator_march::Azimuth::from_degrees(azimuth.degrees())?;
    Ok(Sun::disc(
        azimuth,
        terminator_march::Altitude::from_degrees(altitude.degrees())?,
        diameter_deg,
    )?)
}

/// What `terminator-march` found for the cells of a terrain. The default is nothing in the way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occlusion<'a> {
    /// The share of the sun that each sees.
    pub sunlit: Option<ArrayView2<'a, f32>>,
    /// The share of the sky that each sees.
    pub sky_view: Option<ArrayView2<'a, f32>>,
}

impl Occlusion<'_> {
    /// Each cell's shade, less what is hidden from it. Open, flat ground keeps its neutral shade.
    ///
    /// Shadows alone are black. With a sky view, part of the light comes from the sky and fills them.
    ///
    /// # Errors
    ///
    /// If the grids differ in shape.
    pub fn shade_into<H: Height>(
        &self,
        terrain: &Terrain<'_, H>,
        shading: Shading,
        mut out: ArrayViewMut2<'_, f32>,
    ) -> Result<(), Error> {
        self.require_shape(out.dim())?;
        terrain.shade_into(shading, out.view_mut())?;
        if let Some(sunlit) = self.sunlit {
            out *= &sunlit;
        }
        if let Some(sky_view) = self.sky_view {
            let ambient = SKY_SHARE * shading.neutral();
            Zip::from(out)
                .and(sky_view)
                .for_each(|shade, sky| *shade = sky * (ambient + (1.0 - SKY_SHARE) * *shade));
        }
        Ok(())
    }

    pub(super) fn require_shape(&self, expected: (usize, usize)) -> Result<(), Error> {
        let mut shapes = [self.sunlit, self.sky_view].into_iter().flatten().map(|grid| grid.dim());
        match shapes.find(|&found| found != expected) {
            Some(found) => Err(horn_hillshade::Error::ShapeMismatch { expected, found }.into()),
            None => Ok(()),
        }
    }
}
