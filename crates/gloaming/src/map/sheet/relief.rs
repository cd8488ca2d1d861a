//! Shaded relief: grey or in colours, and darkened where the sun or the sky is hidden.

use std::ops::Range;

use dem_grid::Window;
use dem_grid::write::Format;
use horn_hillshade::{Shading, shade_to_byte};
use ndarray::{Array2, s};

use super::error::MapError;
use super::pass::{Height, Pass, Write};
use super::product::{Hillshade, SkyView};
use super::sweep::Sweep;
use crate::map::{Colors, MapStyle, Occlusion};

/// What each cell becomes.
enum Look {
    Bytes(Shading),
    Floats(Shading),
    Colors(MapStyle),
}

pub(super) fn pour<H: Height>(
    pass: &Pass<'_>,
    relief: &Hillshade,
    format: Format,
    write: Write<'_>,
) -> Result<(), MapError> {
    let look = match &relief.colors {
        Some(colors) => Look::Colors(style::<H>(pass, relief, colors)?),
        None if format == Format::Npy => Look::Floats(relief.shading),
        None => Look::Bytes(relief.shading),
    };
    if !relief.is_occluded() {
        return look.pour::<H>(pass, &pass.window, [None, None], write);
    }
    let sweep = Sweep::new(pass)?;
    for part in sweep.parts() {
        let sky_view =
            |directions| sweep.sky_view(&part, SkyView { directions, ..SkyView::default() });
        let sunlit = relief.shadows.map(|lamp| sweep.sunlit(&part, lamp)).transpose()?;
        let sky_view = relief.sky_directions.map(sky_view).transpose()?;
        look.pour::<H>(pass, &part, [sunlit, sky_view], write)?;
    }
    Ok(())
}

impl Look {
    fn pour<H: Height>(
        &self,
        pass: &Pass<'_>,
        part: &Window,
        [sunlit, sky_view]: [Option<Array2<f32>>; 2],
        write: Write<'_>,
    ) -> Result<(), MapError> {
        let occlusion = |rows: Range<usize>| Occlusion {
            sunlit: sunlit.as_ref().map(|grid| grid.slice(s![rows.clone(), ..])),
            sky_view: sky_view.as_ref().map(|grid| grid.slice(s![rows, ..])),
        };
        match *self {
            Self::Colors(ref style) => pass.stream::<H, _>(part, write, |band, rows, out| {
                Ok(style.draw_into(band, occlusion(rows), out)?)
            }),
            Self::Floats(shading) => pass.stream::<H, _>(part, write, |band, rows, out| {
                Ok(occlusion(rows).shade_into(band, shading, out)?)
            }),
            Self::Bytes(shading) if sunlit.is_none() && sky_view.is_none() => {
                pass.stream::<H, _>(part, write, |band, _, out| {
                    Ok(band.shade_bytes_into(shading, out)?)
                })
            }
            Self::Bytes(shading) => pass.stream::<H, _>(part, write, |band, rows, mut out| {
                let mut shades = Array2::zeros(out.dim());
                occlusion(rows).shade_into(band, shading, shades.view_mut())?;
                out.zip_mut_with(&shades, |byte, &shade| *byte = shade_to_byte(shade));
                Ok(())
            }),
        }
    }
}

fn style<H: Height>(
    pass: &Pass<'_>,
    relief: &Hillshade,
    colors: &Colors,
) -> Result<MapStyle, MapError> {
    let surveyed = relief.needs_height_range().then(|| pass.height_range::<H>()).transpose()?;
    let range = relief.color_range.or(surveyed).unwrap_or_default();
    let nodata = pass.dem.nodata();
    Ok(MapStyle {
        shading: relief.shading,
        ramp: colors.ramp(relief.sea_level().unwrap_or(0.0), range, nodata)?,
        lighting: relief.lighting,
        missing: colors.missing(nodata),
    })
}
