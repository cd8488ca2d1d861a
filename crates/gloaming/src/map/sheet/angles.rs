//! Slope and aspect, as numbers or in the colours of a legend.

use dem_grid::write::Format;
use horn_hillshade::{Ramp, Stop, shade_to_byte};
use ndarray::{Array2, ArrayViewMut2};

use super::error::MapError;
use super::pass::{Height, Pass, Write};
use crate::srgb;

/// The unit of a slope's numbers. Its picture is the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlopeUnit {
    /// From 0 to 90.
    #[default]
    Degrees,
    /// The rise in 100 units of run.
    Percent,
}

/// Artistic colours over degrees, from 0 up to the largest angle.
pub(super) struct Legend(&'static [(f64, [u8; 3])]);

impl Legend {
    pub const SLOPE: Self = Self(&[
        (0.0, [252, 250, 240]),
        (8.0, [240, 228, 170]),
        (18.0, [240, 188, 104]),
        (30.0, [224, 122, 66]),
        (42.0, [170, 56, 70]),
        (60.0, [84, 32, 84]),
        (90.0, [12, 8, 24]),
    ]);
    pub const ASPECT: Self = Self(&[
        (0.0, [66, 112, 170]),
        (90.0, [122, 186, 150]),
        (180.0, [246, 200, 120]),
        (270.0, [176, 98, 138]),
        (360.0, [66, 112, 170]),
    ]);

    /// The colour of each level. Level 0 is missing, and 1 to 255 span the angles.
    pub fn palette(&self) -> Result<Vec<[u8; 3]>, MapError> {
        let ramp = Ramp::new(self.0.iter().map(|&(angle, srgb)| Stop::from_srgb(angle, srgb)))?;
        let angle = |level: i32| f64::from(level - 1) / 254.0 * self.largest_deg();
        Ok((0..256).map(|level| ramp.color(angle(level)).map(srgb::to_byte)).collect())
    }

    fn levels_into(&self, angles_deg: &Array2<f32>, mut out: ArrayViewMut2<'_, u8>) {
        let per_degree = 1.0 / self.largest_deg() as f32;
        out.zip_mut_with(angles_deg, |level, angle| *level = shade_to_byte(angle * per_degree));
    }

    fn largest_deg(&self) -> f64 {
        self.0[self.0.len() - 1].0
    }
}

pub(super) fn pour_slope<H: Height>(
    pass: &Pass<'_>,
    unit: SlopeUnit,
    format: Format,
    write: Write<'_>,
) -> Result<(), MapError> {
    if format == Format::Png {
        return pass.stream::<H, _>(&pass.window, write, |band, _, out| {
            Legend::SLOPE.levels_into(&band.slope_degrees(), out);
            Ok(())
        });
    }
    pass.stream::<H, _>(&pass.window, write, |band, _, out| match unit {
        SlopeUnit::Degrees => Ok(band.slope_degrees_into(out)?),
        SlopeUnit::Percent => Ok(band.slope_percent_into(out)?),
    })
}

pub(super) fn pour_aspect<H: Height>(
    pass: &Pass<'_>,
    format: Format,
    write: Write<'_>,
) -> Result<(), MapError> {
    if format == Format::Png {
        return pass.stream::<H, _>(&pass.window, write, |band, _, out| {
            Legend::ASPECT.levels_into(&band.aspect_degrees(), out);
            Ok(())
        });
    }
    pass.stream::<H, _>(&pass.window, write, |band, _, out| Ok(band.aspect_degrees_into(out)?))
}
