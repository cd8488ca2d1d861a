//! A grid of numbers that is made part by part, as floats or as the levels of a picture.

use dem_grid::Window;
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
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stretch {
    /// 0 and 1.
    None,
    /// 0 and the highest.
    FromZero,
    /// Nearly the lowest and nearly the highest.
    Both,
}

/// Returns the two ends of a picture that was stretched. To find them, several parts are each
/// measured twice.
pub(super) fn pour(
    parts: &[Window],
    measure: impl Fn(&Window) -> Result<Array2<f32>, MapError>,
    stretch: Stretch,
    format: Format,
    write: Write<'_>,
) -> Result<Option<[f32; 2]>, MapError> {
    let mut only_part = None;
    let mut ends = None;
    if format == Format::Png && stretch != Stretch::None {
        let mut sample = Sample::new(parts);
        for part in parts {
            let grid = measure(part)?;
            sample.add(&grid);
            only_part = Some(grid).filter(|_| parts.len() == 1);
        }
        ends = Some(sample.ends(stretch));
    }
    let [darkest, lightest] = ends.unwrap_or([0.0, 1.0]);
    let level = |value: &f32| shade_to_byte((value - darkest) / (lightest - darkest));
    for part in parts {
        let grid = only_part.take().map_or_else(|| measure(part), Ok)?;
        let values = grid.as_slice().expect("a new grid is in reading order");
        if format != Format::Png {
            write(bytemuck::cast_slice(values))?;
            continue;
        }
        for values in values.chunks(PIECE_CELLS) {
            write(&values.iter().map(level).collect::<Vec<u8>>())?;
        }
    }
    Ok(ends)
}

/// Inferno (Smith and van der Walt), which brightens evenly to the eye. Level 0 is missing.
pub(super) fn sunny_palette() -> Vec<[u8; 3]> {
    (0..256_usize)
        .map(|level| colorous::INFERNO.eval_rational(level.saturating_sub(1), 255).as_array())
        .collect()
}

/// Evenly spaced cells of all the parts, and the highest of every cell.
struct Sample {
    stride: usize,
    /// In the next part.
    first: usize,
    values: Vec<f32>,
    highest: f32,
}

impl Sample {
    fn new(parts: &[Window]) -> Self {
        let cells: usize = parts.iter().map(|part| part.rows.len() * part.columns.len()).sum();
        // An odd stride does not keep to a few columns of an even width.
        Self { stride: (cells / SAMPLE_CELLS) | 1, first: 0, values: Vec::new(), highest: f32::NAN }
    }

    fn add(&mut self, grid: &Array2<f32>) {
        let values = grid.as_slice().expect("a new grid is in reading order");
        let sampled = values.iter().skip(self.first).step_by(self.stride);
        self.values.extend(sampled.filter(|value| !value.is_nan()));
        self.first = (self.first + self.stride - values.len() % self.stride) % self.stride;
        self.highest = self.highest.max(crate::range::of(grid.view())[1]);
    }

    fn ends(mut self, stretch: Stretch) -> [f32; 2] {
        let [darkest, lightest] =
            if stretch == Stretch::Both { self.percentiles() } else { [0.0, self.highest] };
        // Where all are alike, they are the lightest; but no sun at all is the darkest.
        match (lightest > darkest, lightest > 0.0) {
            (true, _) => [darkest, lightest],
            (false, true) => [0.0, lightest],
            (false, false) => [0.0, 1.0],
        }
    }

    fn percentiles(&mut self) -> [f32; 2] {
        let Some(last) = self.values.len().checked_sub(1) else { return [f32::NAN; 2] };
        let clipped = (CLIPPED_SHARE * last as f32) as usize;
        [clipped, last - clipped]
            .map(|rank| *self.values.select_nth_unstable_by(rank, f32::total_cmp).1)
    }
}
