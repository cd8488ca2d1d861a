use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayViewMut2, s};

use crate::error::{Error, require};
use crate::rays::Rays;
use crate::shaft::{Shaft, fade};

impl Rays {
    /// The light of all shafts, added up, with the box stretched over `(rows, columns)`.
    ///
    /// Each pixel holds the exact mean across its width, so a smaller picture is the same picture.
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn draw(&self, shape: (usize, usize)) -> Result<Array2<f32>, Error> {
        let side = shape.0.max(shape.1);
        require(side <= 16384, "a picture's side", side as f64, "at most 16384 pixels")?;
        let mut out = Array2::zeros(shape);
        self.draw_into(out.view_mut());
        Ok(out)
    }

    /// [`Self::draw`] into the caller's array, which is cleared first. Nothing is allocated.
    pub fn draw_into(&self, out: ArrayViewMut2<'_, f32>) {
        self.draw_at(Level::try_detect().unwrap_or(Level::baseline()), out);
    }

    fn draw_at(&self, level: Level, mut out: ArrayViewMut2<'_, f32>) {
        out.fill(0.0);
        let [width, height] = self.size_px();
        let scale = [out.ncols() as f32 / width, out.nrows() as f32 / height];
        for shaft in self.shafts() {
            dispatch!(level, _ => add(shaft, scale, &mut out));
        }
    }
}

#[inline(always)]
fn add(shaft: Shaft, [across, down]: [f32; 2], out: &mut ArrayViewMut2<'_, f32>) {
    let (rows, lean) = (shaft.reach * down, shaft.reach * libm::tanf(shaft.tilt));
    for (index, mut row) in out.outer_iter_mut().enumerate().take(rows as usize + 1) {
        let share = (index as f32 + 0.5) / rows;
        let (middle, half_width) =
            ((shaft.x + share * lean) * across, shaft.half_width(share) * across);
        let end = row.len().min(((middle + half_width) as usize).saturating_add(1));
        let start = end.min((middle - half_width) as usize);
        let (left, step, strength) =
            (start as f32 - middle, 1.0 / half_width, shaft.glow * fade(share) * half_width);
        let light = |i: usize| {
            let edge = left + i as i32 as f32;
            strength * cross_section_between(edge * step, (edge + 1.0) * step)
        };
        let mut span = row.slice_mut(s![start..end]);
        match span.as_slice_mut() {
            Some(pixels) => pixels.iter_mut().enumerate().for_each(|(i, pixel)| *pixel += light(i)),
            None => span.iter_mut().enumerate().for_each(|(i, pixel)| *pixel += light(i)),
        }
    }
}

/// The integral of `(1 − u²)²` from `a` to `b`. About its middle `m`, with the half-length `h`, that
/// is `2h ((1 − m²)² + h² (2m² − 2/3) + h⁴/5)`, which does not cancel when `h` is small.
#[inline(always)]
fn cross_section_between(a: f32, b: f32) -> f32 {
    let within = |u: f32| u.clamp(-1.0, 1.0);
    let (middle, half) = (0.5 * (within(b) + within(a)), 0.5 * (within(b) - within(a)));
    let (inside, half_squared) = (1.0 - middle * middle, half * half);
    2.0 * half * (inside * inside + half_squared * (4.0 / 3.0 - 2.0 * inside + 0.2 * half_squared))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plainest_vectors_give_the_bits_of_the_widest() {
        let rays = Rays::new(1, Default::default(), [900.0, 500.0]).unwrap();
        let mut plain = Array2::zeros((500, 900));
        rays.draw_at(Level::baseline(), plain.view_mut());
        assert!(plain == rays.draw((500, 900)).unwrap());
    }
}
