//! Colours over height, lit by a shading.

use horn_hillshade::{Gradient, Height, Ramp, Shading, Terrain, Tint};
use ndarray::{Array2, ArrayViewMut2};

use super::daylight::Daylight;
use super::occlusion::Occlusion;
use crate::error::Error;
use crate::rows::for_each_row;
use crate::srgb;

/// How the colours of a map are lit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lighting {
    /// As in an atlas: flat ground keeps its colour, and slopes move it by a strength from 0 to 1.
    Atlas {
        /// See [`Tint`].
        strength: f32,
    },
    /// As in a photograph from above: by a sun that reddens as it sinks, and by the blue sky. Cliffs
    /// show bare rock.
    Daylight,
}

/// How a terrain becomes a coloured map.
#[derive(Clone, Debug)]
pub struct MapStyle {
    /// The light's direction and the way of shading.
    pub shading: Shading,
    /// The colour of flat ground at each height.
    pub ramp: Ramp,
    /// How those colours are lit.
    pub lighting: Lighting,
    /// sRGB and opacity where the height is missing.
    pub missing: [u8; 4],
}

impl MapStyle {
    /// The default light and an atlas's lighting, with clear holes.
    pub fn new(ramp: Ramp) -> Self {
        let lighting = Lighting::Atlas { strength: Tint::DEFAULT_STRENGTH };
        Self { shading: Shading::default(), ramp, lighting, missing: [0; 4] }
    }

    /// The map as sRGB bytes with opacity.
    ///
    /// # Errors
    ///
    /// If the strength is out of range, or the grids differ in shape.
    pub fn draw<H: Height>(
        &self,
        terrain: &Terrain<'_, H>,
        occlusion: Occlusion<'_>,
    ) -> Result<Array2<[u8; 4]>, Error> {
        let mut out = Array2::default(terrain.shape());
        self.draw_into(terrain, occlusion, out.view_mut())?;
        Ok(out)
    }

    /// [`Self::draw`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`].
    pub fn draw_into<H: Height>(
        &self,
        terrain: &Terrain<'_, H>,
        occlusion: Occlusion<'_>,
        mut out: ArrayViewMut2<'_, [u8; 4]>,
    ) -> Result<(), Error> {
        match self.lighting {
            Lighting::Atlas { strength } => {
                let tint = Tint::new(self.shading, strength)?;
                let mut shades = Array2::zeros(out.dim());
                occlusion.shade_into(terrain, self.shading, shades.view_mut())?;
                tint.paint_into(&self.ramp, terrain.heights(), shades.view(), out.view_mut())?;
                if self.missing != [0; 4] {
                    out.zip_mut_with(&shades, |pixel, shade| {
                        *pixel = if shade.is_nan() { self.missing } else { *pixel };
                    });
                }
            }
            Lighting::Daylight => {
                let daylight = Daylight::new(self.shading);
                let mut gradients = Array2::<Gradient>::default(out.dim());
                occlusion.require_shape(out.dim())?;
                terrain.gradients_into(gradients.view_mut())?;
                self.paint(terrain, out, |color, cell| {
                    let [sun, sky] = [occlusion.sunlit, occlusion.sky_view]
                        .map(|grid| grid.map_or(1.0, |grid| grid[cell]));
                    daylight.apply(color, gradients[cell], sun, sky)
                });
            }
        }
        Ok(())
    }

    fn paint<H: Height>(
        &self,
        terrain: &Terrain<'_, H>,
        out: ArrayViewMut2<'_, [u8; 4]>,
        light: impl Fn([f32; 3], [usize; 2]) -> [f32; 3] + Sync,
    ) {
        let heights = terrain.heights();
        for_each_row(out, |row, mut pixels| {
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let height = heights[[row, column]].to_f64();
                let color = light(self.ramp.color(height), [row, column]);
                *pixel = if color[0].is_nan() {
                    self.missing
                } else {
                    srgb::to_pixel(color, self.ramp.opacity(height))
                };
            }
        });
    }
}
