//! Noise on a grid.

mod block;
mod line;
mod separable;
#[cfg(test)]
mod tests;

use crate::chunk::Chunk;
use crate::error::{Error, require_length};
use crate::grid::Grid;
use crate::noise::Noise;
use crate::settings::Kind;
use crate::span::Spans;
use separable::{Gradient, Nearest, Value};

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

    /// The width of each block, in vectors, keeps what it holds under 60 kB of stack.
    pub(crate) fn fill(&self, spans: &Spans, out: &mut [f32]) {
        match (self.kind, spans.is_solid()) {
            (Kind::Value, false) => block::fill::<2, 2, 64, Value>(self, spans, out),
            (Kind::Value, true) => block::fill::<3, 2, 16, Value>(self, spans, out),
            (Kind::Gradient, false) => block::fill::<2, 2, 64, Gradient>(self, spans, out),
            (Kind::Gradient, true) => block::fill::<3, 2, 16, Gradient>(self, spans, out),
            (Kind::Cellular, false) => block::fill::<2, 3, 16, Nearest<1>>(self, spans, out),
            (Kind::Cellular, true) => block::fill::<3, 3, 4, Nearest<3>>(self, spans, out),
            (Kind::Simplex | Kind::SecondNearest, is_solid) => {
                Chunk::each_of_grid(self.level, spans, out, |chunk, out| {
                    self.sum_chunk(is_solid, chunk, out);
                });
            }
        }
    }
}
