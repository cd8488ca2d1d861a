//! Where to put solar panels in a yard between two buildings: the hours of sun on an equinox at
//! 50° north, as a map with one digit for each square of two metres.

use std::error::Error;
use std::io::{self, Write};

use terminator_march::ndarray::{Array2, s};
use terminator_march::{CellSize, DistantSun, Sun, Terrain};

const PLACE_DEG: [f64; 2] = [0.0, 50.0];
const CELL_M: f64 = 2.0;
const STEPS_PER_HOUR: u32 = 12;
const TURN_DEG_PER_HOUR: f64 = 15.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut heights = Array2::<f32>::zeros((24, 60));
    heights.slice_mut(s![16..22, 8..36]).fill(12.0);
    heights.slice_mut(s![4..14, 44..52]).fill(20.0);
    let terrain = Terrain::new(heights.view(), CellSize::square(CELL_M)?)?;

    let mut hours = Array2::<f32>::zeros(heights.dim());
    let mut sunlit = hours.clone();
    for step in 0..12 * STEPS_PER_HOUR {
        // On an equinox the sun is over the equator, and rises a quarter turn to the east.
        let since_sunrise_h = (f64::from(step) + 0.5) / f64::from(STEPS_PER_HOUR);
        let longitude_deg = 90.0 - TURN_DEG_PER_HOUR * since_sunrise_h;
        let (azimuth, altitude) = DistantSun::over([longitude_deg, 0.0], 0.0)?.seen_from(PLACE_DEG);
        terrain.sunlit_into(Sun::disc(azimuth, altitude, Sun::DIAMETER_DEG)?, sunlit.view_mut())?;
        hours.scaled_add(1.0 / STEPS_PER_HOUR as f32, &sunlit);
    }

    let mut out = io::stdout().lock();
    writeln!(out, "Hours of sun. North is up, # is a roof, and a dot is ten or more.")?;
    for (hours, heights) in hours.rows().into_iter().zip(heights.rows()) {
        let line: String = hours.iter().zip(heights).map(|(&hours, &h)| mark(hours, h)).collect();
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn mark(hours: f32, height_m: f32) -> char {
    if height_m > 0.0 {
        return '#';
    }
    char::from_digit(hours as u32, 10).unwrap_or('.')
}
