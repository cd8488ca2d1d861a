//! Noise on a grid.

mod rows;
mod separable;
#[cfg(test)]
mod tests;

use crate::chunk::Chunk;
use crate::error::{Error, require_length};
use crate::formula::blended::Blended;
use crate::grid::Grid;
use crate::noise::Noise;
use crate::settings::Kind;
use crate::span::Spans;
use separable::Nearest;

impl Noise {
    /// The noise at each point of a grid, with x running fastest. It is the fastest way in.
    ///
    /// # Errors
    ///
    /// If `out` is not as long as the grid has points.
    pub fn grid_into_slice<const D: usize>(
        &self,
        grid: &Grid<D>,
        out: &mut [f32],
    ) -> Result<(), Error> {
        require_length(grid.count(), out.len())?;
        grid.spans().share(out, &|spans, out| self.fill(spans, out));
        Ok(())
    }

    /// The width of each strip, in vectors, keeps what it holds under 60 kB of stack.
    pub(crate) fn fill(&self, spans: &Spans, out: &mut [f32]) {
        match (self.kind, spans.is_solid()) {
            (Kind::Value, false) => self.fill_rows::<2, Blended<false, true>, 2, 64>(spans, out),
            (Kind::Value, true) => self.fill_rows::<3, Blended<false, true>, 2, 64>(spans, out),
            (Kind::Gradient, false) => self.fill_rows::<2, Blended<true, true>, 2, 64>(spans, out),
            (Kind::Gradient, true) => self.fill_rows::<3, Blended<true, true>, 2, 64>(spans, out),
            (Kind::Cellular, false) => self.fill_rows::<2, Nearest<1>, 3, 16>(spans, out),
            (Kind::Cellular, true) => self.fill_rows::<3, Nearest<3>, 3, 8>(spans, out),
            (Kind::Simplex | Kind::SecondNearest, is_solid) => {
                Chunk::each_of_grid(self.level, spans, out, |chunk, out| {
                    self.sum_chunk(is_solid, chunk, out);
                });
            }
        }
    }
}
