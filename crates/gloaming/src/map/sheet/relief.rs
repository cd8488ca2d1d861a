//! Shaded relief: grey or in colours, and darkened where the sun or the sky is hidden.

use std::ops::Range;

use dem_grid::write::Format;
use horn_hillshade::shade_to_byte;
use ndarray::{Array2, s};

use super::error::MapError;
use super::pass::{Height, Pass, Write};
use super::product::{Hillshade, SkyView};
use super::sweep;
use crate::map::{Colors, MapStyle, Occlusion};

pub(super) fn pour<H: Height>(
    pass: &Pass<'_>,
    relief: &Hillshade,
    format: Format,
    write: Write<'_>,
) -> Result<(), MapError> {
    let shading = relief.shading;
    let sunlit = relief.shadows.map(|sun| sweep::sunlit(pass, sun)).transpose()?;
    let sky_view = relief
        .sky_directions
        .map(|count| sweep::sky_view(pass, SkyView { directions: count, ..SkyView::default() }))
        .transpose()?;
    let occlusion = |rows: Range<usize>| Occlusion {
        sunlit: sunlit.as_ref().map(|grid| grid.slice(s![rows.clone(), ..])),
        sky_view: sky_view.as_ref().map(|grid| grid.slice(s![rows, ..])),
    };

    if let Some(colors) = &relief.colors {
        let style = style::<H>(pass, relief, colors)?;
        pass.stream::<H, _>(write, |band, rows, out| {
            Ok(style.draw_into(band, occlusion(rows), out)?)
        })
    } else if format == Format::Npy {
        pass.stream::<H, _>(write, |band, rows, out| {
            Ok(occlusion(rows).shade_into(band, shading, out)?)
        })
    } else if relief.is_occluded() {
        pass.stream::<H, _>(write, |band, rows, mut out| {
            let mut shades = Array2::zeros(out.dim());
            occlusion(rows).shade_into(band, shading, shades.view_mut())?;
            out.zip_mut_with(&shades, |byte, &shade| *byte = shade_to_byte(shade));
            Ok(())
        })
    } else {
        pass.stream::<H, _>(write, |band, _, out| Ok(band.shade_bytes_into(shading, out)?))
    }
}

fn style<H: Height>(
    pass: &Pass<'_>,
    relief: &Hillshade,
    colors: &Colors,
) -> Result<MapStyle, MapError> {
    let range = if colors.need_range() { pass.height_range::<H>()? } else { [0.0; 2] };
    Ok(MapStyle {
        shading: relief.shading,
        ramp: colors.ramp(relief.sea_level().unwrap_or(0.0), range)?,
        lighting: relief.lighting,
        missing: colors.missing(),
    })
}
