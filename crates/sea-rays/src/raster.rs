use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayViewMut2, s};

use crate::error::{Error, require_size};
use crate::rays::Rays;
use crate::shaft::{Shaft, fade};
use crate::stripe::Stripe;

impl Rays {
    /// The light of all shafts, added up, with the box stretched over `(rows, columns)`.
    ///
    /// Each pixel holds the exact mean across its width, so a smaller picture is the same picture.
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn draw(&self, shape: (usize, usize)) -> Result<Array2<f32>, Error> {
        require_size(shape)?;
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
    let rows = shaft.reach * down;
    let lean = shaft.reach * libm::tanf(shaft.tilt);
    for (index, mut row) in out.outer_iter_mut().enumerate().take(rows as usize + 1) {
        let share = (index as f32 + 0.5) / rows;
        let stripe = Stripe {
            middle: (shaft.x + share * lean) * across,
            half_width: shaft.half_width(share) * across,
            peak: shaft.glow * fade(share),
        };
        let columns = stripe.columns(row.len());
        let first = columns.start;
        let add_light = |(index, pixel): (usize, &mut f32)| *pixel += stripe.light(first, index);
        let mut span = row.slice_mut(s![columns]);
        match span.as_slice_mut() {
            Some(pixels) => pixels.iter_mut().enumerate().for_each(add_light),
            None => span.iter_mut().enumerate().for_each(add_light),
        }
    }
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
