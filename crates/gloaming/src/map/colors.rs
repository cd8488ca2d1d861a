use horn_hillshade::{Ramp, Shading, Tint};
use ndarray::{Array1, Array2, ArrayView2};

use super::ColorFile;
use crate::error::Error;

/// Colours over height. The built-in ones stretch from the lowest height to the highest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Colors {
    /// Blue sea, green lowland, brown hills and white peaks.
    Atlas,
    /// From black to white.
    Grey,
    /// The greys of the Moon.
    Lunar,
    /// Those of a colour file.
    File(ColorFile),
}

impl Colors {
    /// A field in these colours, unshaded, as sRGB bytes with opacity. The sea's level is 0.
    ///
    /// # Errors
    ///
    /// If the colours need the field's range, and that is not finite.
    pub fn paint(&self, field: ArrayView2<'_, f32>) -> Result<Array2<[u8; 4]>, Error> {
        let range = if self.need_range() { crate::range::of(field) } else { [0.0; 2] };
        let ramp = self.ramp(0.0, range.map(f64::from), &[])?;
        let shading = Shading::default();
        let flat = Array1::from_elem(field.ncols(), shading.neutral());
        let shades = flat.broadcast(field.dim()).expect("it is as long as a row");
        let mut picture = Array2::from_elem(field.dim(), [0; 4]);
        Tint::new(shading, 0.0)?.paint_into(&ramp, field, shades, picture.view_mut())?;
        Ok(picture)
    }

    /// Whether they are one of the built-in ramps, which give a field the same picture at any scale.
    pub fn are_stretched(&self) -> bool {
        !matches!(self, Self::File(_))
    }

    /// Whether they depend on the lowest and the highest height.
    pub fn need_range(&self) -> bool {
        match self {
            Self::File(file) => file.needs_height_range(),
            _ => true,
        }
    }

    pub(super) fn ramp(
        &self,
        sea_level: f64,
        [lowest, highest]: [f64; 2],
        nodata: &[f32],
    ) -> Result<Ramp, Error> {
        Ok(match self {
            Self::Atlas => Ramp::atlas(lowest, sea_level, highest)?,
            Self::Grey => Ramp::grey(lowest, highest)?,
            Self::Lunar => Ramp::lunar(lowest, highest)?,
            Self::File(file) => file.ramp([lowest, highest], nodata)?,
        })
    }

    /// The colour of a missing cell.
    pub(super) fn missing(&self, nodata: &[f32]) -> [u8; 4] {
        if let Self::File(file) = self { file.missing(nodata) } else { [0; 4] }
    }
}
