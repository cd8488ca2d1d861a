//! Shaded relief over a colour ramp.

use horn_hillshade::{Height, Ramp, Shading, Terrain, Tint};
use ndarray::{Array2, ArrayViewMut2};

use crate::error::Error;
use crate::rows::for_each_row;
use crate::srgb;

/// How a terrain becomes a coloured map.
#[derive(Clone, Debug)]
pub struct MapStyle {
    /// The light.
    pub shading: Shading,
    /// The colour of flat ground at each height.
    pub ramp: Ramp,
    /// How far slopes move that colour, from 0 to 1.
    pub strength: f32,
    /// sRGB and opacity where the height is missing.
    pub missing: [u8; 4],
}

impl MapStyle {
    /// The default light and strength, and clear holes.
    pub fn new(ramp: Ramp) -> Self {
        Self {
            shading: Shading::default(),
            ramp,
            strength: Tint::DEFAULT_STRENGTH,
            missing: [0; 4],
        }
    }

    /// The map as sRGB bytes with opacity.
    ///
    /// # Errors
    ///
    /// If the strength is out of range.
    pub fn draw<H: Height>(&self, terrain: &Terrain<'_, H>) -> Result<Array2<[u8; 4]>, Error> {
        let mut out = Array2::default(terrain.shape());
        self.draw_into(terrain, out.view_mut())?;
        Ok(out)
    }

    /// [`Self::draw`] into the caller's grid.
    ///
    /// # Errors
    ///
    /// If the strength is out of range, or `out` has another shape.
    pub fn draw_into<H: Height>(
        &self,
        terrain: &Terrain<'_, H>,
        out: ArrayViewMut2<'_, [u8; 4]>,
    ) -> Result<(), Error> {
        let tint = Tint::new(self.shading, self.strength)?;
        let mut shades = Array2::zeros(out.dim());
        terrain.shade_into(self.shading, shades.view_mut())?;
        let heights = terrain.heights();
        for_each_row(out, |row, mut pixels| {
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let (height, shade) = (heights[[row, column]].to_f64(), shades[[row, column]]);
                *pixel = if shade.is_nan() {
                    self.missing
                } else {
                    srgb::to_pixel(
                        tint.apply(self.ramp.color(height), shade),
                        self.ramp.opacity(height),
                    )
                };
            }
        });
        Ok(())
    }
}
