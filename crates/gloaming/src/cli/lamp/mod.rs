//! Lamp programs as files, and their timelines as tables, plots, style sheets and glTF lights.

pub mod clips;
pub mod css;
pub mod light_glb;
pub mod plot;
pub mod program_file;
pub mod table;

use lamp_curve::{Key, Lamp, Program, Sample, Timing};

use super::failure::Failure;
use crate::error::require;

pub type OwnedProgram = Program<Vec<Key>>;

/// One lamp with the times at which it is switched on, off, on again and so forth.
#[derive(Debug)]
pub struct Timeline {
    pub name: String,
    pub until: f64,
    dark: Lamp<Vec<Key>>,
    switches: Vec<f64>,
}

impl Timeline {
    /// By default the lamp is on for one whole loop, but at least two seconds, and is then followed
    /// until it is dark.
    pub fn new(
        name: String,
        program: OwnedProgram,
        switches: &[f64],
        until: Option<f64>,
    ) -> Result<Self, Failure> {
        let dark = Lamp::new(program)?;
        let Timing { attack, period, decay } = dark.program().timing();
        let looping = if period > 0.0 { period * (2.0 / period).ceil().min(1e9) } else { 2.0 };
        let switches =
            if switches.is_empty() { vec![0.0, attack + looping] } else { switches.to_vec() };
        let mut earliest = 0.0;
        for &time in &switches {
            require(
                (earliest..=1e12).contains(&time),
                "--switch",
                time,
                "from 0 to 1e12, and in rising order",
            )?;
            earliest = time;
        }
        let rest = if switches.len() % 2 == 0 { decay + 0.5 } else { attack + looping };
        let until = until.unwrap_or(earliest + rest);
        require((0.0..=2e12).contains(&until), "--until", until, "from 0 to 2e12 seconds")?;
        Ok(Self { name, until, dark, switches })
    }

    pub fn program(&self) -> &OwnedProgram {
        self.dark.program()
    }

    /// A time and a sample for each `1 / rate` seconds, from 0 up to the end.
    pub fn samples(&self, rate: f64) -> Result<impl Iterator<Item = (f64, Sample)>, Failure> {
        let steps = (self.until * rate + 1e-6).floor();
        require(steps <= 1e7, "the count of rows", steps, "at most 1e7")?;
        let mut player = self.player();
        let times = (0..=steps as u32).map(move |step| f64::from(step) / rate);
        Ok(times.map(move |time| (time, player(time))))
    }

    /// The lamp at each of a rising series of times.
    fn player(&self) -> impl FnMut(f64) -> Sample {
        let mut lamp = self.dark.clone();
        let mut pending = self.switches.iter().peekable();
        move |time| {
            while let Some(&switch) = pending.next_if(|&&switch| switch <= time) {
                lamp.switch(!lamp.is_on(), switch);
            }
            lamp.sample(time)
        }
    }
}

/// The sRGB bytes of the light itself: its colour times its brightness.
fn seen(sample: Sample, base: lamp_curve::Color) -> [u8; 3] {
    sample.duty(base, 1.0).map(crate::srgb::to_byte)
}
