//! The surface of a bed, a tile at a time. Every number under this module is artistic.
//!
//! `weather` gives a tile its noise, `pile` finds the lump on top at each sample, and `crust` cracks
//! and dusts that lump and says how hot it is.

mod average;
mod crust;
mod fringe;
mod lump;
mod patch;
mod pile;
mod top;
mod weather;

use alloc::{vec, vec::Vec};
use core::array::from_fn;

use fearless_simd::dispatch;
use ndarray::Array2;

use self::average::{Blocks, Luminances};
pub(crate) use self::crust::GREATEST_HEIGHT;
use self::crust::Spot;
use self::fringe::Fringe;
use self::lump::Grade;
use self::patch::FIELDS;
pub(crate) use self::patch::{Fields, Patch};
use self::pile::Pile;
use self::top::Stack;
use self::weather::{Air, Weather};
use crate::bands::RUN;
use crate::bed::Bed;
use crate::frame::{Frame, Ruler};
use crate::glow::Glow;
use crate::heap::Heap;

/// A map with at most half this many texels across a coarse cell takes several samples for each,
/// so that it gives off the light of a large one. Any other takes one.
const SAMPLES_PER_CELL: f32 = 57.0;
/// These bound the cost of a small map of very many lumps.
const MOST_SAMPLES_ACROSS: usize = 2048;
const MOST_SAMPLES_IN_A_TEXEL: usize = 32;
/// But a few hot spots give most of the light, and fewer samples than these would miss them.
const LEAST_SAMPLES_ACROSS: usize = 256;
/// A tile spans at least these rows and columns of texels, or it would be mostly margin.
const LEAST_TILE_TEXELS: (usize, usize) = (20, 8);
/// The rows and columns of samples in a tile, with the margin that its normals need.
const TILE_SAMPLES: (usize, usize) = (88, 256);
/// The draught that is lost for each share of heat that the rim loses. A tiling bed has no rim, and
/// loses the mean all over.
const RIM_CHILL: f32 = 1.1;
const MEAN_CHILL: f32 = 0.13;

pub(crate) struct Surface<'a> {
    bed: &'a Bed,
    burn: f32,
    heaps: Vec<(Heap, Grade)>,
    weather: Weather,
    /// The rows and columns of samples in one texel.
    samples: (usize, usize),
    luminances: Luminances,
}

impl<'a> Surface<'a> {
    /// For the frame of this glow.
    pub fn new(bed: &'a Bed, burn: f32, glow: &Glow) -> Self {
        let wanted = MOST_SAMPLES_ACROSS.min((SAMPLES_PER_CELL * bed.cells()) as usize);
        let Frame { rows, columns } = glow.frame;
        // A long, thin map would otherwise take far more samples than a square of its area.
        let affordable = wanted * wanted / (rows.per_width * columns.per_width);
        let samples = |ruler: Ruler| {
            let most = MOST_SAMPLES_IN_A_TEXEL.max(LEAST_SAMPLES_ACROSS / ruler.per_width);
            (wanted / ruler.per_width).min(most).min(affordable).max(1)
        };
        Self {
            bed,
            burn,
            heaps: pile::heaps(bed),
            weather: Weather::new(bed),
            samples: (samples(rows), samples(columns)),
            luminances: Luminances(glow.lights().iter().map(|light| light.iter().sum()).collect()),
        }
    }

    /// With one sample for each texel and no grit, for a map that will be blurred.
    pub fn roughly(mut self) -> Self {
        self.heaps.pop();
        Self { samples: (1, 1), ..self }
    }

    /// The rows and columns of texels that are best made at once.
    pub fn tile_shape(&self) -> (usize, usize) {
        let rows = (TILE_SAMPLES.0 / self.samples.0).max(LEAST_TILE_TEXELS.0);
        let columns = (TILE_SAMPLES.1 / self.samples.1).max(LEAST_TILE_TEXELS.1);
        (rows - 2, columns - 2)
    }

    pub fn patch(&self, frame: Frame) -> Patch {
        // The margin only tilts normals. In a tiny map, a whole texel of it would be most of the work.
        let blocks = |ruler: Ruler, size: usize| Blocks {
            count: ruler.count,
            size,
            margin: size.min(MOST_SAMPLES_IN_A_TEXEL),
        };
        let down = blocks(frame.rows, self.samples.0);
        let across = blocks(frame.columns, self.samples.1);
        let sampled = Frame {
            rows: frame.rows.divided(down.size).grown(down.margin),
            columns: frame.columns.divided(across.size).grown(across.margin),
        };
        let is_off_the_bed = |ruler: Ruler| ruler.ends()[0] > 1.0 || ruler.ends()[1] < 0.0;
        let is_empty = self.bed.settings.round
            && (is_off_the_bed(sampled.rows) || is_off_the_bed(sampled.columns));
        let padded = (sampled.rows.count, sampled.columns.count.next_multiple_of(RUN));
        let mut samples = Fields::default().map(|()| Array2::zeros(padded));
        if !is_empty {
            self.sample(sampled, &mut samples);
        }
        let is_averaged = self.samples != (1, 1);
        let texels =
            if is_averaged { self.luminances.average(samples, down, across) } else { samples };
        Patch::new(texels, frame, self.bed.cells())
    }

    fn sample(&self, frame: Frame, out: &mut Fields<Array2<f32>>) {
        let runs = frame.columns.count.div_ceil(RUN);
        let us: Vec<[f32; RUN]> =
            (0..runs).map(|run| from_fn(|lane| frame.columns.centre(run * RUN + lane))).collect();
        let noise = self.weather.over(frame);
        let mut stacks = vec![Stack::EMPTY; runs];
        let mut out = out.each_mut().map(|map| {
            map.as_slice_mut().expect("a new array is in row order").as_chunks_mut::<RUN>().0
        });
        // Each row looks through its pile's every lump, so a tall tile has one for each strip.
        for top in (0..frame.rows.count).step_by(TILE_SAMPLES.0) {
            let strip = top..frame.rows.count.min(top + TILE_SAMPLES.0);
            let rows = frame.rows.part(strip.clone());
            let pile = Pile::new(self.bed, &self.heaps, self.burn, Frame { rows, ..frame });
            for row in strip {
                let noise = noise.map(|layer| &layer[row * runs..][..runs]);
                dispatch!(self.bed.level, _ => pile.stack_up(row - top, &us, noise.warp, &mut stacks));
                let v = frame.rows.centre(row);
                let out = out.each_mut().map(|map| &mut map[row * runs..][..runs]);
                dispatch!(self.bed.level, _ => self.look_along(&stacks, noise, &us, v, out));
            }
        }
    }

    #[inline(always)]
    fn look_along(
        &self,
        stacks: &[Stack],
        noise: Air<&[[f32; RUN]]>,
        us: &[[f32; RUN]],
        v: f32,
        mut out: [&mut [[f32; RUN]]; FIELDS],
    ) {
        for (run, stack) in stacks.iter().enumerate() {
            let air = noise.map(
                #[inline(always)]
                |layer| &layer[run],
            );
            let looks = self.looks(stack, air, &us[run], v);
            for (out, looks) in out.iter_mut().zip(looks) {
                out[run] = looks;
            }
        }
    }

    /// The fields of a run, in the order of [`Fields::each_mut`].
    #[inline(always)]
    fn looks(
        &self,
        stack: &Stack,
        air: Air<&[f32; RUN]>,
        us: &[f32; RUN],
        v: f32,
    ) -> [[f32; RUN]; FIELDS] {
        let evening_out = if self.bed.settings.tiling { MEAN_CHILL } else { 0.0 };
        let mut looks = [[0.0; RUN]; FIELDS];
        for (lane, &u) in us.iter().enumerate() {
            let spot = Spot {
                top: stack.top(lane),
                air: air.map(
                    #[inline(always)]
                    |layer| layer[lane],
                ),
                fringe: Fringe::at(self.bed, u, v),
                burn: self.burn,
                chill: RIM_CHILL * (1.0 - self.bed.rim(u, v)) + evening_out,
            };
            for (looks, look) in looks.iter_mut().zip(crust::look(&spot).each_mut()) {
                looks[lane] = *look;
            }
        }
        looks
    }
}
