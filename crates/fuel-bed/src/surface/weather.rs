//! The noise that roughens the lumps and stirs the heat. All of it tiles.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use noise_hash::{Grid, Noise, Seed, Settings};

use super::moment::Moment;
use crate::bands::RUN;
use crate::bed::Bed;

/// Each layer's cells to a coarse cell, its octaves and its gain.
const LAYERS: [(f32, u32, f32); 9] = [
    (2.6, 5, 0.5),
    (2.6, 5, 0.5),
    (2.0, 5, 0.55),
    (18.0, 3, 0.8),
    (1.6, 6, 0.72),
    (3.5, 4, 0.6),
    (0.55, 3, 0.45),
    (1.7, 3, 0.5),
    (0.9, 2, 0.5),
];

pub(super) struct Weather {
    layers: Vec<(Noise, Grid<2>)>,
    width: usize,
    gust: f32,
}

pub(super) struct WeatherRows {
    layers: Vec<Vec<f32>>,
    width: usize,
    gust: f32,
}

/// One row of each layer. Values are mostly within ±0.4.
pub(super) struct WeatherRow<'a> {
    /// Moves each point, which chips the outlines and bends the cracks.
    pub warp: [&'a [f32]; 2],
    pub bumps: &'a [f32],
    pub grain: &'a [f32],
    /// Where ash has settled.
    pub dust: &'a [f32],
    /// Where the cracks have opened.
    pub wear: &'a [f32],
    /// Where air reaches the fire.
    pub draught: &'a [f32],
    /// Which gaps are choked, and which lead down to the fire.
    pub pockets: &'a [f32],
    /// Where a gust helps it, and how strongly one blows now.
    pub gusts: (&'a [f32], f32),
}

impl Weather {
    pub fn new(bed: &Bed, moment: Moment, (rows, columns): (usize, usize)) -> Self {
        let seed = Seed::new(bed.seed.into()).named("weather");
        let layer = |(index, (density, octaves, gain)): (u64, (f32, u32, f32))| {
            let cells = libm::ceilf(density * bed.heaps[0].cells) as u32;
            let period = [Some(cells), Some(cells), None];
            let noise = Noise::new(
                seed.child(index),
                Settings { octaves, gain, period, ..Settings::default() },
            );
            noise.and_then(|noise| Ok((noise, Grid::tile([columns, rows], [cells; 2])?)))
        };
        let layers = (0..).zip(LAYERS).map(layer).collect::<Result<_, _>>();
        Self {
            layers: layers.expect("the bed's limits are within those of noise"),
            width: columns.next_multiple_of(RUN),
            gust: moment.wave(0.13, 0.0),
        }
    }

    pub fn rows(&self, rows: Range<usize>) -> WeatherRows {
        let fill = |(noise, grid): &(Noise, Grid<2>)| {
            let mut values = vec![0.0; rows.len() * self.width];
            let band = grid.with_origin([0, rows.start as i64]).with_size([self.width, rows.len()]);
            band.and_then(|band| noise.grid_into_slice(&band, &mut values))
                .expect("a band is small");
            values
        };
        WeatherRows {
            layers: self.layers.iter().map(fill).collect(),
            width: self.width,
            gust: self.gust,
        }
    }
}

impl WeatherRows {
    pub fn row(&self, row: usize) -> WeatherRow<'_> {
        let [across, down, bumps, grain, dust, wear, draught, pockets, gusts] =
            core::array::from_fn(|layer| &self.layers[layer][row * self.width..][..self.width]);
        WeatherRow {
            warp: [across, down],
            bumps,
            grain,
            dust,
            wear,
            draught,
            pockets,
            gusts: (gusts, self.gust),
        }
    }
}
