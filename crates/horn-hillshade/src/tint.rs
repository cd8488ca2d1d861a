use fearless_simd::{Simd, dispatch};
use ndarray::{ArrayView2, ArrayViewMut2};

use crate::error::{Error, require, require_shape};
use crate::height::Height;
use crate::math::{at_least, sqrt};
use crate::ramp::Ramp;
use crate::rows::fill_rows;
use crate::shading::Shading;
use crate::span::best_level;
use crate::srgb::byte_of_root;
use crate::swatches::BATCH;

/// Dividing by a darker neutral would blow every lit slope out to white.
const DARKEST_NEUTRAL: f32 = 0.05;

/// Lays shade over a colour so that flat ground keeps exactly that colour.
///
/// Flat ground shades to the [neutral](Shading::neutral) value, not to 1, so a plain product would
/// darken the whole map. The colour is multiplied by `1 + strength · (shade / neutral − 1)` instead.
///
/// ```
/// use horn_hillshade::{Shading, Tint};
///
/// let shading = Shading::default();
/// let tint = Tint::new(shading, Tint::DEFAULT_STRENGTH)?;
/// assert_eq!(tint.apply([0.2, 0.4, 0.1], shading.neutral()), [0.2, 0.4, 0.1]);
/// # Ok::<(), horn_hillshade::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    neutral: f32,
    gain: f32,
}

impl Tint {
    /// Artistic: the darkest slopes keep a trace of their colour.
    pub const DEFAULT_STRENGTH: f32 = 0.9;

    /// For shades made by `shading`. Strength 0 leaves colours alone; 1 takes them down to black.
    ///
    /// Under a sun near the horizon, shade and neutral are both raised until neutral is 0.05.
    ///
    /// # Errors
    ///
    /// If the strength is outside `0..=1`.
    pub fn new(shading: Shading, strength: f32) -> Result<Self, Error> {
        require((0.0..=1.0).contains(&strength), "tint strength", strength.into(), "from 0 to 1")?;
        let neutral = shading.neutral();
        Ok(Self { neutral, gain: strength / neutral.max(DARKEST_NEUTRAL) })
    }

    /// The shaded colour. A slope that faces the light may pass 1. NaN gives NaN.
    #[inline]
    pub fn apply(self, color: [f32; 3], shade: f32) -> [f32; 3] {
        color.map(|channel| channel * self.factor(shade))
    }

    /// A whole picture: the ramp's colour at each height, shaded, as sRGB bytes with opacity. Each
    /// byte is within 0.8 of the exact value. A cell with no height or no shade is `[0; 4]`.
    ///
    /// ```
    /// use horn_hillshade::ndarray::{Array2, array};
    /// use horn_hillshade::{Ramp, Shading, Stop, Tint};
    ///
    /// let shading = Shading::default();
    /// let ramp = Ramp::new([Stop::from_srgb(0.0, [20, 90, 0]), Stop::from_srgb(8.0, [60, 90, 200])])?;
    /// let heights = array![[4.0, f32::NAN]];
    /// let flat = Array2::from_elem((1, 2), shading.neutral());
    /// let mut picture = Array2::default((1, 2));
    /// Tint::new(shading, 1.0)?.paint_into(&ramp, heights.view(), flat.view(), picture.view_mut())?;
    ///
    /// assert_eq!(picture, array![[[40, 90, 100, 255], [0; 4]]]);
    /// # Ok::<(), horn_hillshade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the grids differ in shape.
    pub fn paint_into<H: Height>(
        self,
        ramp: &Ramp,
        heights: ArrayView2<'_, H>,
        shades: ArrayView2<'_, f32>,
        out: ArrayViewMut2<'_, [u8; 4]>,
    ) -> Result<(), Error> {
        require_shape(heights.dim(), shades.dim())?;
        require_shape(heights.dim(), out.dim())?;
        fill_rows(out, |row, out| {
            let heights = heights.row(row);
            let shades = shades.row(row);
            match (heights.to_slice(), shades.to_slice()) {
                (Some(heights), Some(shades)) => self.paint_row(ramp, heights, shades, out),
                _ => self.paint_row(ramp, &heights.to_vec(), &shades.to_vec(), out),
            }
        });
        Ok(())
    }

    fn paint_row<H: Height>(self, ramp: &Ramp, heights: &[H], shades: &[f32], out: &mut [[u8; 4]]) {
        dispatch!(best_level(), simd => self.paint_in_batches(simd, ramp, heights, shades, out));
    }

    /// Light is carried as its square root, in which both the ramp and sRGB are nearly straight.
    #[inline(always)]
    fn paint_in_batches<S: Simd, H: Height>(
        self,
        simd: S,
        ramp: &Ramp,
        heights: &[H],
        shades: &[f32],
        out: &mut [[u8; 4]],
    ) {
        let mut roots = [[0.0; 4]; BATCH];
        let mut factors = [0.0; BATCH];
        let batches = heights.chunks(BATCH).zip(shades.chunks(BATCH)).zip(out.chunks_mut(BATCH));
        for ((heights, shades), out) in batches {
            for (factor, &shade) in factors.iter_mut().zip(shades) {
                *factor = sqrt(self.factor(shade));
            }
            ramp.swatches.look_up(simd, heights, &factors, &mut roots, |height| ramp.roots(height));
            for (byte, &root) in out.as_flattened_mut().iter_mut().zip(roots.as_flattened()) {
                *byte = byte_of_root(root);
            }
        }
    }

    #[inline(always)]
    fn factor(self, shade: f32) -> f32 {
        at_least(1.0 + self.gain * (shade - self.neutral), 0.0)
    }
}
