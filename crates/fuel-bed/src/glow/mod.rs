//! The light of a baked bed at any time.

pub(crate) mod heat;
pub(crate) mod waves;

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayView2, ArrayViewMut1, ArrayViewMut2};

use self::heat::{LEVELS, STOPS, level_of};
use self::waves::Waves;
use crate::error::{Error, require_shape};
use crate::frame::Frame;
use crate::math::to_half;
use crate::moment::{Moment, require_time};
use crate::ramp::Temperatures;

/// The texels of a row that are worked on at a time, on the stack.
pub(crate) const STRETCH: usize = 256;

/// What a bed's light at any time comes from: one RGBA8 texture, and a ramp of black bodies.
///
/// ```
/// use fuel_bed::{Bed, Moment, Settings};
///
/// let mut maps = Bed::new(7, Settings::default())?.material(Moment::default(), (64, 64))?;
/// let first = maps.emissive.clone();
/// maps.glow.emissive_into(0.5, maps.emissive.view_mut())?;
/// assert_ne!(maps.emissive, first);
/// # Ok::<(), fuel_bed::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Glow {
    /// In row order.
    pub(crate) texture: Array2<[u8; 4]>,
    pub(crate) frame: Frame,
    loop_seconds: Option<f64>,
    stops: [[f32; 4]; STOPS],
    /// The light of each level of heat, and the same in half floats.
    lights: Vec<[f32; 3]>,
    half_lights: Vec<[u16; 4]>,
}

impl Glow {
    /// The source of `fn coal_glow(texel: vec4f, uv: vec2f) -> vec3f`, which gives a texel's light
    /// within 1% of [`Self::emissive_into`]. It reads a `var<uniform> coals: Coals` that you declare.
    pub const WGSL: &str = include_str!("glow.wgsl");
    /// The size of the shader's `Coals`.
    pub const UNIFORM_BYTES: usize = 16 * (2 + STOPS);

    /// Dark, until its texture is filled.
    pub(crate) fn new(frame: Frame, temperatures: Temperatures, moment: Moment) -> Self {
        let stops = heat::stops(temperatures, moment.burn);
        let lights = heat::lights(&stops);
        let half_light = |&[red, green, blue]: &[f32; 3]| [red, green, blue, 1.0].map(to_half);
        Self {
            texture: Array2::from_elem(frame.shape(), [0; 4]),
            frame,
            loop_seconds: moment.loop_seconds,
            stops,
            half_lights: lights.iter().map(half_light).collect(),
            lights,
        }
    }

    /// Dark again, with the same tables.
    pub(crate) fn for_frame(&self, frame: Frame) -> Self {
        Self {
            texture: Array2::from_elem(frame.shape(), [0; 4]),
            frame,
            lights: self.lights.clone(),
            half_lights: self.half_lights.clone(),
            ..*self
        }
    }

    /// For [`Self::WGSL`]. Upload it as linear RGBA8, not as sRGB; it may be filtered.
    ///
    /// Red is the heat at rest, green and blue say how the texel breathes, and alpha is how open it
    /// is to the air.
    pub fn texture(&self) -> ArrayView2<'_, [u8; 4]> {
        self.texture.view()
    }

    /// The emissive map at a time in seconds, in cd/m². It runs on one thread, and allocates nothing.
    ///
    /// # Errors
    ///
    /// If the time is outside ±1e12, or `out` has another shape than the texture.
    pub fn emissive_into(&self, time: f64, out: ArrayViewMut2<'_, [f32; 3]>) -> Result<(), Error> {
        require_shape(self.texture.dim(), out.dim())?;
        self.shine(&self.waves_at(time)?, 0, self.lights(), out);
        Ok(())
    }

    /// [`Self::emissive_into`] as RGBA in half floats, with an alpha of 1. They stop at 65504 cd/m².
    ///
    /// # Errors
    ///
    /// As [`Self::emissive_into`].
    pub fn half_emissive_into(
        &self,
        time: f64,
        out: ArrayViewMut2<'_, [u16; 4]>,
    ) -> Result<(), Error> {
        require_shape(self.texture.dim(), out.dim())?;
        self.shine(&self.waves_at(time)?, 0, by_level(&self.half_lights), out);
        Ok(())
    }

    /// The mean of the emissive map at a time, in cd/m², to drive a lamp above the bed. A patch of
    /// `A` m² shines straight up with `A` times this in candelas.
    ///
    /// It reads at most 256 rows, evenly spaced, which is within 1% of reading them all.
    ///
    /// # Errors
    ///
    /// If the time is outside ±1e12.
    pub fn mean_light(&self, time: f64) -> Result<[f32; 3], Error> {
        const MOST_ROWS: usize = 256;
        let waves = self.waves_at(time)?;
        let (rows, columns) = self.texture.dim();
        let rows_read = rows.min(MOST_ROWS);
        let mut counts = [0_u32; LEVELS];
        for row in (0..rows_read).map(|index| (2 * index + 1) * rows / (2 * rows_read)) {
            self.for_each_stretch(&waves, row, |_, levels| {
                levels.iter().for_each(|&level| counts[usize::from(level) % LEVELS] += 1);
            });
        }
        let texels = (rows_read * columns).max(1) as f64;
        Ok([0, 1, 2].map(|channel| {
            let lights = self.lights.iter().map(|light| f64::from(light[channel]));
            let sum: f64 = lights.zip(&counts).map(|(light, &n)| light * f64::from(n)).sum();
            (sum / texels) as f32
        }))
    }

    /// The bytes of the shader's `Coals` at a time.
    ///
    /// # Errors
    ///
    /// If the time is outside ±1e12.
    pub fn uniform(&self, time: f64) -> Result<[u8; Self::UNIFORM_BYTES], Error> {
        let Waves { breaths, shimmers, gust } = self.waves_at(time)?;
        let head = [breaths, shimmers, [gust, 0.0], [0.0; 2]];
        let numbers = head.as_flattened().iter().chain(self.stops.as_flattened());
        let mut bytes = [0; Self::UNIFORM_BYTES];
        for (bytes, number) in bytes.as_chunks_mut().0.iter_mut().zip(numbers) {
            *bytes = number.to_le_bytes();
        }
        Ok(bytes)
    }

    pub(crate) fn waves_at(&self, time: f64) -> Result<Waves, Error> {
        require_time(time)?;
        Ok(Waves::at(time, self.loop_seconds))
    }

    pub(crate) fn lights(&self) -> &[[f32; 3]; LEVELS] {
        by_level(&self.lights)
    }

    /// Fills the rows from `first_row` on with the entry of each texel's level.
    pub(crate) fn shine<T: Copy>(
        &self,
        waves: &Waves,
        first_row: usize,
        entries: &[T; LEVELS],
        mut out: ArrayViewMut2<'_, T>,
    ) {
        for (row, mut out) in (first_row..).zip(out.outer_iter_mut()) {
            self.for_each_stretch(waves, row, |columns, levels| {
                let out = out.slice_axis_mut(ndarray::Axis(0), columns.into());
                look_up(levels, entries, out);
            });
        }
    }

    /// Visits each stretch of a row, with its columns and their levels of heat.
    pub(crate) fn for_each_stretch(
        &self,
        waves: &Waves,
        row: usize,
        mut visit: impl FnMut(Range<usize>, &[u16]),
    ) {
        let vectors = Level::try_detect().unwrap_or(Level::baseline());
        let texels = self.texture.row(row).to_slice().expect("the texture is in row order");
        let mut levels = [0; STRETCH];
        for (first, texels) in (0..).step_by(STRETCH).zip(texels.chunks(STRETCH)) {
            let levels = &mut levels[..texels.len()];
            dispatch!(vectors, _ => self.find_levels(*waves, [row, first], texels, levels));
            visit(first..first + texels.len(), levels);
        }
    }

    #[inline(always)]
    fn find_levels(
        &self,
        waves: Waves,
        [row, first]: [usize; 2],
        texels: &[[u8; 4]],
        out: &mut [u16],
    ) {
        let Frame { rows, columns } = self.frame;
        let v = rows.centre(row);
        for (index, (level, &texel)) in out.iter_mut().zip(texels).enumerate() {
            *level = level_of(waves.heat(texel, columns.centre(first + index), v));
        }
    }
}

fn by_level<T>(entries: &[T]) -> &[T; LEVELS] {
    entries.first_chunk().expect("there is an entry for each level")
}

fn look_up<T: Copy>(levels: &[u16], entries: &[T; LEVELS], mut out: ArrayViewMut1<'_, T>) {
    // The remainder changes no level, and spares the check.
    let copy = |(out, &level): (&mut T, &u16)| *out = entries[usize::from(level) % LEVELS];
    match out.as_slice_mut() {
        Some(out) => out.iter_mut().zip(levels).for_each(copy),
        None => out.iter_mut().zip(levels).for_each(copy),
    }
}
