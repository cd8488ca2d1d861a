//! Animations that loop, as APNG. Each thread draws and compresses a frame of its own.

use std::error::Error;
use std::io::Write;

use dem_grid::write::{Finished, Staged};
use png::chunk::{ChunkType, IDAT, fcTL, fdAT};
use rayon::prelude::*;

use super::png_bytes;
use crate::cli::failure::Failure;
use crate::cli::progress::Console;
use crate::error::require;

/// A frame's delay counts these, in 16 bits.
const TICKS_A_SECOND: u16 = 30_000;
/// Bounds the memory that many threads would take for large frames.
const MOST_PIXELS_AT_ONCE: usize = 1 << 24;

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

    /// `draw` fills an RGBA8 frame from a copy of the scene, given the seconds since the first.
    pub fn write<S: Clone + Send, E: Error + Send + Sync + 'static>(
        &self,
        file: Staged,
        has_alpha: bool,
        console: Console,
        scene: S,
        draw: impl Fn(&mut S, f64, &mut [u8]) -> Result<(), E> + Sync,
    ) -> Result<Finished, Failure> {
        let (rows, columns) = self.shape;
        let affordable = (MOST_PIXELS_AT_ONCE / (rows * columns)).max(1);
        let at_once = rayon::current_num_threads().min(affordable);
        let mut easels = vec![(scene, vec![[0; 4]; rows * columns]); at_once];
        let encode = |((scene, pixels), frame): (&mut (S, Vec<[u8; 4]>), u32)| {
            draw(scene, self.frame_seconds * f64::from(frame), pixels.as_flattened_mut())?;
            Ok::<_, Box<dyn Error + Send + Sync>>(png_bytes::encode(pixels, self.shape, has_alpha)?)
        };
        let written = console.with_progress("Drawing", Some(self.frames as usize), |progress| {
            file.write_with(|file| {
                let mut frames = Frames::start(self, file, has_alpha)?;
                for first in (0..self.frames).step_by(at_once) {
                    let stills = easels.par_iter_mut().zip(first..self.frames).map(encode);
                    for still in stills.collect::<Vec<_>>() {
                        frames.add(&still?)?;
                        progress.inc(1);
                    }
                }
                Ok(frames.png.finish()?)
            })
        });
        Ok(written?)
    }
}

/// The file, as its frames are added.
struct Frames<W: Write> {
    png: png::Writer<W>,
    /// The width and the height.
    size: [u32; 2],
    delay_ticks: u16,
    /// The chunks of an animation are numbered.
    next_number: u32,
}

impl<W: Write> Frames<W> {
    fn start(animation: &Animation, file: W, has_alpha: bool) -> Result<Self, png::EncodingError> {
        const FOREVER: u32 = 0;
        let (rows, columns) = animation.shape;
        let mut png = png::Encoder::new(file, columns as u32, rows as u32);
        png.set_color(png_bytes::color_type(has_alpha));
        png.set_animated(animation.frames, FOREVER)?;
        Ok(Self {
            png: png.write_header()?,
            size: [columns as u32, rows as u32],
            delay_ticks: (animation.frame_seconds * f64::from(TICKS_A_SECOND)).round() as u16,
            next_number: 0,
        })
    }

    /// Takes the pixels of a still PNG as they are.
    fn add(&mut self, still: &[u8]) -> Result<(), png::EncodingError> {
        const CORNER: [u8; 8] = [0; 8];
        const REPLACE_LAST_FRAME: [u8; 2] = [0; 2];
        let is_first = self.next_number == 0;
        let size = self.size.map(u32::to_be_bytes);
        let delay = [self.delay_ticks, TICKS_A_SECOND].map(u16::to_be_bytes);
        let control = [size.as_flattened(), &CORNER, delay.as_flattened(), &REPLACE_LAST_FRAME];
        self.add_numbered(fcTL, &control.concat())?;
        for data in png_bytes::image_data(still) {
            if is_first {
                self.png.write_chunk(IDAT, data)?;
            } else {
                self.add_numbered(fdAT, data)?;
            }
        }
        Ok(())
    }

    fn add_numbered(&mut self, kind: ChunkType, contents: &[u8]) -> Result<(), png::EncodingError> {
        let number = self.next_number.to_be_bytes();
        self.next_number += 1;
        self.png.write_chunk(kind, &[&number, contents].concat())
    }
}
