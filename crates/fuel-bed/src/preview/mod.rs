//! The bed as a camera above it would see it. Every number under this module is artistic.

mod coarse;
mod lighting;
mod surroundings;
mod tone;

use core::ops::Range;

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, Zip};

use self::coarse::enlarge;
use self::lighting::Lit;
use self::surroundings::Surroundings;
pub use self::tone::{WHITE_CD_M2, tone_map};
use crate::bands::{self, RUN, require_size};
use crate::bed::Bed;
use crate::error::{Error, require};
use crate::frame::Frame;
use crate::glow::heat::{LEVELS, level_of, share_of};
use crate::glow::waves::Waves;
use crate::glow::{Glow, STRETCH};
use crate::math::to_byte;
use crate::moment::Moment;
use crate::srgb::Encoder;
use crate::surface::Surface;
use crate::tiles::{Tiles, frames};

/// The room's light is a little blue.
const ROOM_COLOR: [f32; 3] = [0.96, 0.96, 0.99];
/// The heat whose hue the coals throw on each other.
const FIRELIGHT_HEAT: f32 = 0.7;
/// Exposed light over this is white.
const BLINDING: f32 = 6.5;

/// A lit picture of a bed from above, baked once and drawn at any time. It holds 13 bytes a pixel.
///
/// It shows the coals' own light, what they throw on each other, a little from the room, and the
/// glare of the lens.
#[derive(Clone, Debug)]
pub struct Preview {
    glow: Glow,
    /// As in [`Lit`].
    room: Array2<f32>,
    bounce: Array2<f32>,
    alpha: Array2<u8>,
    surroundings: Surroundings,
    waves: Waves,
    encoder: Encoder,
    level: Level,
}

impl Bed {
    /// Bakes a picture of `(rows, columns)`, and sets its clock to the moment's time.
    ///
    /// A square bed is cropped to fill the picture, and a round one fits inside it. A tiling bed is
    /// stretched, so that the picture tiles too.
    ///
    /// # Errors
    ///
    /// If the moment is out of range, or a side is over 16384.
    pub fn preview(&self, moment: Moment, shape: (usize, usize)) -> Result<Preview, Error> {
        moment.check()?;
        require_size(shape)?;
        let frame = if self.settings.tiling {
            Frame::whole(shape)
        } else if self.settings.round {
            Frame::centred(shape, shape.0.min(shape.1))
        } else {
            Frame::centred(shape, shape.0.max(shape.1))
        };
        let (surroundings, relief) = Surroundings::new(self, moment, frame);
        let mut glow = Glow::new(frame, self.settings.temperatures, moment);
        let mut room = Array2::zeros(shape);
        let mut bounce = Array2::zeros(shape);
        let mut alpha = Array2::zeros(shape);

        let surface = Surface::new(self, moment.burn, &glow);
        let tile = surface.tile_shape();
        let mut glows = Tiles::new(&mut glow.texture, tile);
        let mut rooms = Tiles::new(&mut room, tile);
        let mut bounces = Tiles::new(&mut bounce, tile);
        let mut alphas = Tiles::new(&mut alpha, tile);
        let tiles = frames(frame, tile).map(|frame| {
            (frame, glows.take(), alphas.take(), Lit { room: rooms.take(), bounce: bounces.take() })
        });
        bands::for_each(tiles, |_, (frame, glow, alpha, mut lit)| {
            let patch = surface.patch(frame);
            patch.write_glow(glow);
            Zip::from(patch.view(|maps| &maps.alpha))
                .map_assign_into(alpha, |&alpha| to_byte(alpha));
            dispatch!(self.level, _ => lit.fill(&patch, &relief, [surroundings.frame(), frame]));
        });

        let waves = glow.waves_at(moment.time)?;
        let encoder = Encoder::new(BLINDING, tone::saturated);
        let mut preview =
            Preview { glow, room, bounce, alpha, surroundings, waves, encoder, level: self.level };
        preview.seek(moment.time).map(|()| preview)
    }
}

impl Preview {
    /// Sets the clock, in seconds. Nothing is allocated.
    ///
    /// # Errors
    ///
    /// If the time is outside ±1e12.
    pub fn seek(&mut self, time: f64) -> Result<(), Error> {
        self.waves = self.glow.waves_at(time)?;
        self.surroundings.light_up(&self.waves);
        Ok(())
    }

    /// The picture in sRGB, [tone-mapped](tone_map) at an exposure in stops, with straight alpha.
    ///
    /// # Errors
    ///
    /// If the exposure is outside ±30.
    pub fn draw(&self, exposure_stops: f32) -> Result<Array2<[u8; 4]>, Error> {
        let mut out = Array2::from_elem(self.room.dim(), [0; 4]);
        self.draw_into(exposure_stops, in_row_order(&mut out).as_flattened_mut())?;
        Ok(out)
    }

    /// [`Self::draw`] into the caller's RGBA8 buffer, row after row. It allocates nothing.
    ///
    /// # Errors
    ///
    /// If the exposure is outside ±30, or the buffer does not have four bytes for each pixel.
    pub fn draw_into(&self, exposure_stops: f32, rgba: &mut [u8]) -> Result<(), Error> {
        require(
            exposure_stops.abs() <= 30.0,
            "the exposure",
            exposure_stops.into(),
            "from -30 to 30",
        )?;
        let expected = 4 * self.room.len();
        if rgba.len() != expected {
            return Err(Error::LengthMismatch { expected, found: rgba.len() });
        }
        let gain = tone::gain(exposure_stops);
        self.for_each_stretch(rgba.as_chunks_mut().0, |lights, alphas, pixels| {
            dispatch!(self.level, _ => self.encode(gain, lights, alphas, pixels));
        });
        Ok(())
    }

    /// The light that reaches the camera, in cd/m², for a tone mapper of your own. Where a round bed
    /// is clear, it is dark.
    pub fn light(&self) -> Array2<[f32; 3]> {
        let mut out = Array2::from_elem(self.room.dim(), [0.0; 3]);
        self.for_each_stretch(in_row_order(&mut out), |lights, alphas, pixels| {
            for (index, (pixel, &alpha)) in pixels.iter_mut().zip(alphas).enumerate() {
                *pixel =
                    [0, 1, 2].map(|channel| lights[channel][index] * (f32::from(alpha) / 255.0));
            }
        });
        out
    }

    /// What the picture's own light comes from, for its [mean](Glow::mean_light).
    pub fn glow(&self) -> &Glow {
        &self.glow
    }

    /// Visits each stretch of `out`, with its light channel by channel, and its alphas.
    fn for_each_stretch<T: Send>(
        &self,
        out: &mut [T],
        visit: impl Fn(&[[f32; STRETCH]; 3], &[u8], &mut [T]) + Sync,
    ) {
        bands::for_each_row(out, self.room.ncols(), |row, out| {
            let mut lights = [[0.0; STRETCH]; 3];
            self.glow.for_each_stretch(&self.waves, row, |columns, levels| {
                dispatch!(self.level, _ => self.gather(row, columns.clone(), levels, &mut lights));
                visit(&lights, &row_of(&self.alpha, row)[columns.clone()], &mut out[columns]);
            });
        });
    }

    #[inline(always)]
    fn gather(
        &self,
        row: usize,
        columns: Range<usize>,
        levels: &[u16],
        out: &mut [[f32; STRETCH]; 3],
    ) {
        let lights = self.glow.lights();
        for (index, &level) in levels.iter().enumerate().take(STRETCH) {
            [out[0][index], out[1][index], out[2][index]] = lights[usize::from(level) % LEVELS];
        }

        let mut firelight = [0.0; STRETCH + RUN];
        let frames = [self.surroundings.frame(), self.glow.frame];
        let map = &self.surroundings.firelight;
        enlarge(map, frames, row, columns.clone(), &mut firelight);
        let fire = lights[usize::from(level_of(share_of(FIRELIGHT_HEAT)))];
        let rooms = &row_of(&self.room, row)[columns.clone()];
        let bounces = &row_of(&self.bounce, row)[columns];
        for (channel, out) in out.iter_mut().enumerate() {
            let fire_color = fire[channel] / fire[0].max(f32::MIN_POSITIVE);
            for (((out, room), bounce), firelight) in
                out.iter_mut().zip(rooms).zip(bounces).zip(&firelight)
            {
                *out += room * ROOM_COLOR[channel] + bounce * firelight * fire_color;
            }
        }
    }

    #[inline(always)]
    fn encode(&self, gain: f32, lights: &[[f32; STRETCH]; 3], alphas: &[u8], out: &mut [[u8; 4]]) {
        let mut steps = [[0; STRETCH]; 3];
        for index in 0..out.len().min(STRETCH) {
            let exposed =
                tone::exposed([lights[0][index], lights[1][index], lights[2][index]], gain);
            for (steps, channel) in steps.iter_mut().zip(exposed) {
                steps[index] = self.encoder.step(channel);
            }
        }
        for (index, (pixel, &alpha)) in out.iter_mut().zip(alphas).enumerate().take(STRETCH) {
            let byte = |channel: usize| self.encoder.byte(steps[channel][index]);
            *pixel = [byte(0), byte(1), byte(2), alpha];
        }
    }
}

fn in_row_order<T>(map: &mut Array2<T>) -> &mut [T] {
    map.as_slice_mut().expect("a new array is in row order")
}

fn row_of<T>(map: &Array2<T>, row: usize) -> &[T] {
    map.row(row).to_slice().expect("the picture's maps are in row order")
}
