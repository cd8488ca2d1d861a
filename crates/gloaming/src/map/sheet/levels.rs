//! A grid of numbers that is whole in memory, as floats or as the levels of a picture.

use dem_grid::write::Format;
use horn_hillshade::shade_to_byte;
use ndarray::Array2;

use super::error::MapError;
use super::pass::Write;

/// Few enough to stay in the cache on their way out.
const PIECE_CELLS: usize = 1 << 18;
/// Enough to find a percentile by.
const SAMPLE_CELLS: usize = 1 << 18;
/// A stretch leaves out this share of the cells at each end, so that a few do not dull the rest.
const CLIPPED_SHARE: f32 = 0.005;

/// Which numbers a picture's darkest and lightest levels stand for.
#[derive(Clone, Copy)]
pub(super) enum Stretch {
    /// 0 and 1.
    None,
    /// 0 and the highest.
    FromZero,
    /// Nearly the lowest and nearly the highest.
    Both,
}

/// Returns the two ends of a picture that was stretched.
pub(super) fn pour(
    grid: &Array2<f32>,
    stretch: Stretch,
    format: Format,
    write: Write<'_>,
) -> Result<Option<[f32; 2]>, MapError> {
    let values = grid.as_slice().expect("a new grid is in reading order");
    if format != Format::Png {
        write(bytemuck::cast_slice(values))?;
        return Ok(None);
    }
    let ends = match stretch {
        Stretch::None => None,
        Stretch::FromZero => Some([0.0, crate::range::of(grid.view())[1]]),
        Stretch::Both => Some(percentiles(values)),
    };
    // Where all are alike, they are the lightest; but no sun at all is the darkest.
    let ends = ends.map(|[darkest, lightest]| match (lightest > darkest, lightest > 0.0) {
        (true, _) => [darkest, lightest],
        (false, true) => [0.0, lightest],
        (false, false) => [0.0, 1.0],
    });
    let [darkest, lightest] = ends.unwrap_or([0.0, 1.0]);
    let level = |value: &f32| shade_to_byte((value - darkest) / (lightest - darkest));
    for values in values.chunks(PIECE_CELLS) {
        write(&values.iter().map(level).collect::<Vec<u8>>())?;
    }
    Ok(ends)
}

/// Inferno (Smith and van der Walt), which brightens evenly to the eye. Level 0 is missing.
pub(super) fn sunny_palette() -> Vec<[u8; 3]> {
    (0..256_usize)
        .map(|level| colorous::INFERNO.eval_rational(level.saturating_sub(1), 255).as_array())
        .collect()
}

fn percentiles(values: &[f32]) -> [f32; 2] {
    // An odd stride does not keep to a few columns of an even width.
    let stride = (values.len() / SAMPLE_CELLS) | 1;
    let mut sample: Vec<f32> =
        values.iter().step_by(stride).copied().filter(|value| !value.is_nan()).collect();
    let Some(last) = sample.len().checked_sub(1) else { return [f32::NAN; 2] };
    let clipped = (CLIPPED_SHARE * last as f32) as usize;
    [clipped, last - clipped].map(|rank| *sample.select_nth_unstable_by(rank, f32::total_cmp).1)
}
