//! Animations that loop, as APNG.

use dem_grid::write::{Finished, Staged};

use super::whole::without_alpha;
use crate::cli::failure::Failure;
use crate::cli::progress::Console;
use crate::error::require;

/// A frame's delay counts these, in 16 bits.
const TICKS_A_SECOND: u16 = 30_000;

pub struct Animation {
    shape: (usize, usize),
    frames: u32,
    frame_seconds: f64,
}

impl Animation {
    pub fn new(shape: (usize, usize), loop_seconds: f64, rate_hz: f64) -> Result<Self, Failure> {
        require((1.0..=60.0).contains(&rate_hz), "--rate", rate_hz, "from 1 to 60")?;
        let frames = (loop_seconds * rate_hz).round().max(2.0);
        require(frames <= 3600.0, "the count of frames", frames, "at most 3600")?;
        let pixels = frames * (shape.0 * shape.1) as f64;
        let advice = "at most 1e9; lower --size, --loop or --rate";
        require(pixels <= 1e9, "the pixels of all frames", pixels, advice)?;
        Ok(Self { shape, frames: frames as u32, frame_seconds: loop_seconds / frames })
    }

    /// `draw` fills an RGBA8 frame, given the seconds since the first.
    pub fn write<E: std::error::Error + Send + Sync + 'static>(
        &self,
        file: Staged,
        has_alpha: bool,
        console: Console,
        mut draw: impl FnMut(f64, &mut [u8]) -> Result<(), E>,
    ) -> Result<Finished, Failure> {
        let (rows, columns) = self.shape;
        let ticks = (self.frame_seconds * f64::from(TICKS_A_SECOND)).round() as u16;
        let written = console.with_progress("Drawing", Some(self.frames as usize), |progress| {
            file.write_with(|file| {
                let mut png = png::Encoder::new(file, columns as u32, rows as u32);
                png.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
                png.set_compression(png::Compression::Fast);
                png.set_animated(self.frames, 0)?;
                png.set_frame_delay(ticks, TICKS_A_SECOND)?;
                let mut png = png.write_header()?;
                let mut pixels = vec![[0; 4]; rows * columns];
                for frame in 0..self.frames {
                    draw(self.frame_seconds * f64::from(frame), pixels.as_flattened_mut())?;
                    if has_alpha {
                        png.write_image_data(pixels.as_flattened())?;
                    } else {
                        let colors: Vec<_> = pixels.iter().map(without_alpha).collect();
                        png.write_image_data(colors.as_flattened())?;
                    }
                    progress.inc(1);
                }
                Ok(png.finish()?)
            })
        });
        Ok(written?)
    }
}
