//! The finished scene: water, surface, beams and specks. Every number here and under it is artistic.

mod beam;
mod canvas;
mod colors;
mod ripples;
mod row;
mod streaks;
mod view;

use fearless_simd::{Level, dispatch};
use ndarray::Array2;

pub use self::beam::Beam;
use self::canvas::Canvas;
pub use self::colors::SceneColors;
use self::ripples::Ripples;
use self::row::Row;
use self::view::{RUN, View};
use crate::error::{Error, require_size};
use crate::rays::Rays;

impl Rays {
    /// The finished scene in sRGB with full opacity, with the box stretched over `(rows, columns)`.
    ///
    /// It is dithered, since a dark gradient would band in 8 bits. Settings that name no water get
    /// [`Water::default`](crate::Water::default).
    ///
    /// # Errors
    ///
    /// If a side is over 16384.
    pub fn scene(&self, shape: (usize, usize)) -> Result<Array2<[u8; 4]>, Error> {
        require_size(shape)?;
        let mut out = Array2::from_elem(shape, [0; 4]);
        let pixels = out.as_slice_mut().expect("a new array is in row order");
        self.scene_into(pixels.as_flattened_mut(), shape)?;
        Ok(out)
    }

    /// [`Self::scene`] into the caller's RGBA8 buffer, row after row. Nothing is allocated.
    ///
    /// # Errors
    ///
    /// If a side is over 16384, or the buffer does not have four bytes for each pixel.
    pub fn scene_into(&self, rgba: &mut [u8], shape: (usize, usize)) -> Result<(), Error> {
        require_size(shape)?;
        let expected = 4 * shape.0 * shape.1;
        if rgba.len() != expected {
            return Err(Error::LengthMismatch { expected, found: rgba.len() });
        }
        if expected > 0 {
            let level = Level::try_detect().unwrap_or(Level::baseline());
            self.paint(level, rgba.as_chunks_mut().0, View::new(self, shape));
        }
        Ok(())
    }

    fn paint(&self, level: Level, pixels: &mut [[u8; 4]], view: View) {
        pixels.fill([0; 4]);
        let mut canvas = Canvas { pixels, view };
        for beam in self.beams() {
            dispatch!(level, _ => canvas.add_beam(beam, self.repeat_px()));
        }
        canvas.add_specks(self);

        let ripples = Ripples::new(self, view);
        let mut glitter = [0.0; RUN];
        for (row, pixels) in pixels.chunks_mut(view.columns).enumerate() {
            let row = Row::new(self, view, row);
            for (index, pixels) in pixels.chunks_mut(RUN).enumerate() {
                dispatch!(level, _ => {
                    ripples.glitter(row.down, index * RUN, pixels.len(), &mut glitter);
                    row.color(index * RUN, &glitter, pixels);
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plainest_vectors_give_the_bits_of_the_widest() {
        let rays = Rays::new(1, Default::default(), [900.0, 500.0]).unwrap();
        let mut plain = alloc::vec![[7; 4]; 500 * 900];
        rays.paint(Level::baseline(), &mut plain, View::new(&rays, (500, 900)));
        assert!(rays.scene((500, 900)).unwrap().iter().eq(&plain));
    }
}
