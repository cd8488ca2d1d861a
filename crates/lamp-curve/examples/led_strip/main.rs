//! Sixty candles on an LED strip, lit just before the millisecond counter wraps. The terminal stands
//! in for the strip, with a line for each frame.

mod strip;

use std::io::Write;

use lamp_curve::Color;

const FRAME_MS: u32 = 100;
const FRAMES: u32 = 45;
const FRAMES_ON: u32 = 36;

fn main() -> std::io::Result<()> {
    let mut strip = strip::Strip::new(Color::from_srgb_bytes([255, 170, 80]));
    let mut terminal = std::io::stdout().lock();
    for frame in 0..FRAMES {
        let millis = (u32::MAX - 2000).wrapping_add(frame * FRAME_MS);
        for [green, red, blue] in strip.frame(millis, frame < FRAMES_ON, 1.0) {
            let light = [red, green, blue].map(|code| f32::from(code) / 255.0);
            let [red, green, blue] =
                Color::from_linear(light).srgb().map(|part| (255.0 * part) as u8);
            write!(terminal, "\x1b[48;2;{red};{green};{blue}m ")?;
        }
        writeln!(terminal, "\x1b[0m")?;
    }
    Ok(())
}
