//! How often would a lander tip over? Sets its two pairs of feet on every cell of many random
//! plains with the same statistics, and counts the places where it leans too far.

use std::error::Error;
use std::io::{self, Write};

use spectral_relief::ndarray::Array2;
use spectral_relief::{PlaneSettings, Seed, Spectrum, plane_into};

const SIDE: usize = 512;
const CELL_M: f32 = 0.5;
const FEET_APART_CELLS: usize = 8;
const MOST_LEAN_DEG: f32 = 12.0;
const PLAINS: u64 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let study = Seed::new(7);
    let mut heights_m = Array2::zeros((SIDE, SIDE));
    for rms_m in [0.25, 0.5, 1.0, 2.0] {
        let spectrum = Spectrum::VonKarman { smoothness: 0.8 };
        let settings = PlaneSettings { rms: rms_m, spectrum, ..PlaneSettings::default() };
        let mut tipped = 0;
        for plain in 0..PLAINS {
            plane_into(study.child(plain), settings, heights_m.view_mut())?;
            tipped += places_too_steep(&heights_m);
        }
        let percent = 100.0 * tipped as f64 / (PLAINS as f64 * heights_m.len() as f64);
        writeln!(io::stdout(), "rough by {rms_m:.2} m: {percent:5.2}% of landings tip over")?;
    }
    Ok(())
}

fn places_too_steep(heights_m: &Array2<f32>) -> usize {
    let most_rise_m = libm::tanf(MOST_LEAN_DEG.to_radians()) * FEET_APART_CELLS as f32 * CELL_M;
    // The plain tiles, so a foot over one edge stands on the other.
    let height_m = |row: usize, column: usize| heights_m[[row % SIDE, column % SIDE]];
    let is_too_steep = |(row, column): (usize, usize)| {
        let middle = FEET_APART_CELLS / 2;
        let west = height_m(row + middle, column);
        let east = height_m(row + middle, column + FEET_APART_CELLS);
        let north = height_m(row, column + middle);
        let south = height_m(row + FEET_APART_CELLS, column + middle);
        libm::hypotf(east - west, south - north) > most_rise_m
    };
    heights_m.indexed_iter().filter(|(cell, _)| is_too_steep(*cell)).count()
}
