//! A frame loop: five seconds of the scene, in a terminal that has 24-bit colour. A game would hand
//! the same buffer to its window.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use sea_rays::{Rays, Settings};

const ROWS: usize = 44;
const COLUMNS: usize = 80;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rays = Rays::new(7, Settings::default(), [COLUMNS as f32, ROWS as f32])?;
    let mut rgba = vec![0; 4 * ROWS * COLUMNS];
    let mut terminal = BufWriter::new(io::stdout().lock());
    write!(terminal, "\x1b[2J")?;

    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(5) {
        rays.seek(start.elapsed().as_secs_f64());
        rays.scene_into(&mut rgba, (ROWS, COLUMNS))?;
        show(&mut terminal, rgba.as_chunks().0)?;
        sleep(Duration::from_millis(30));
    }
    Ok(())
}

/// A half block shows two pixels, one as its ink and one as its ground.
fn show(terminal: &mut impl Write, pixels: &[[u8; 4]]) -> io::Result<()> {
    write!(terminal, "\x1b[H")?;
    for two_rows in pixels.chunks(2 * COLUMNS) {
        let (upper, lower) = two_rows.split_at(COLUMNS);
        for ([r, g, b, _], [red, green, blue, _]) in upper.iter().zip(lower) {
            write!(terminal, "\x1b[38;2;{r};{g};{b};48;2;{red};{green};{blue}m▀")?;
        }
        writeln!(terminal, "\x1b[0m")?;
    }
    terminal.flush()
}
