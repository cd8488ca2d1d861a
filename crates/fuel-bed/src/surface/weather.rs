//! The noise that roughens the lumps and steers the heat. All of it tiles.

use alloc::{vec, vec::Vec};

use noise_hash::{Grid, Noise, Seed, Settings};

use crate::bands::RUN;
use crate::bed::Bed;
use crate::frame::Frame;

/// One of each layer of noise. Values are mostly within ±0.4.
#[derive(Clone, Copy)]
pub(super) struct Air<T> {
    /// Moves each point, which chips the outlines and bends the cracks.
    pub warp: [T; 2],
    pub bumps: T,
    pub grain: T,
    /// Where ash has settled.
    pub dust: T,
    /// Where the cracks have opened.
    pub wear: T,
    /// Where air reaches the fire.
    pub draught: T,
    /// Which gaps are choked, and which lead down to the fire.
    pub pockets: T,
    /// How much of each of the two breaths a place takes.
    pub breaths: [T; 2],
}

impl<T> Air<T> {
    #[inline(always)]
    pub fn map<'a, U>(&'a self, mut change: impl FnMut(&'a T) -> U) -> Air<U> {
        Air {
            warp: [change(&self.warp[0]), change(&self.warp[1])],
            bumps: change(&self.bumps),
            grain: change(&self.grain),
            dust: change(&self.dust),
            wear: change(&self.wear),
            draught: change(&self.draught),
            pockets: change(&self.pockets),
            breaths: [change(&self.breaths[0]), change(&self.breaths[1])],
        }
    }
}

#[derive(Clone, Copy)]
struct Layer {
    /// Its cells in one coarse cell.
    density: f32,
    octaves: u32,
    gain: f32,
}

const LAYERS: Air<Layer> = Air {
    warp: [Layer { density: 2.6, octaves: 5, gain: 0.56 }; 2],
    bumps: Layer { density: 2.0, octaves: 5, gain: 0.55 },
    grain: Layer { density: 18.0, octaves: 3, gain: 0.8 },
    dust: Layer { density: 1.6, octaves: 6, gain: 0.72 },
    wear: Layer { density: 3.5, octaves: 4, gain: 0.6 },
    draught: Layer { density: 0.55, octaves: 3, gain: 0.45 },
    pockets: Layer { density: 1.7, octaves: 3, gain: 0.5 },
    breaths: [Layer { density: 1.2, octaves: 3, gain: 0.45 }; 2],
};

/// Each layer's noise, with its cells across the bed.
pub(super) struct Weather(Air<(Noise, u32)>);

impl Weather {
    pub fn new(bed: &Bed) -> Self {
        let seed = Seed::new(bed.seed.into()).named("weather");
        let mut index = 0;
        Self(LAYERS.map(|&Layer { density, octaves, gain }| {
            let cells = libm::ceilf(density * bed.cells()) as u32;
            let period = [Some(cells), Some(cells), None];
            let settings = Settings { octaves, gain, period, ..Settings::default() };
            let noise = Noise::new(seed.child(index), settings);
            index += 1;
            (noise.expect("the bed's limits are within those of noise"), cells)
        }))
    }

    /// Each layer over a frame, in runs. Its rows are filled up to whole runs.
    pub fn over(&self, Frame { rows, columns }: Frame) -> Air<Vec<[f32; RUN]>> {
        let runs = columns.count.div_ceil(RUN);
        self.0.map(|(noise, cells)| {
            let mut values = vec![[0.0; RUN]; rows.count * runs];
            let spacings = [columns, rows].map(|ruler| f64::from(*cells) / ruler.per_width as f64);
            Grid::with_spacings([runs * RUN, rows.count], spacings)
                .map(|grid| grid.with_origin([columns.first, rows.first]))
                .and_then(|grid| noise.grid_into_slice(&grid, values.as_flattened_mut()))
                .expect("a tile is small");
            values
        })
    }
}
