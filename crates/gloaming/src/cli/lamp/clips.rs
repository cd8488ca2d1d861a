//! A lamp as animations that a browser or an engine plays.

use lamp_curve::{Lamp, Sample, Timing};

use super::Timeline;
use crate::cli::failure::Failure;
use crate::error::require;

const MAX_KEYFRAMES: f64 = 1e5;
/// By this long after its attack, a lamp owes nothing more to it.
const SETTLING_SECONDS: f64 = 0.125;
/// Nothing can be played in no time, so a stage that takes none gets this.
const LEAST_SECONDS: f64 = 0.001;

pub enum Clips {
    /// To be played over and over.
    Timeline(Clip),
    Stages {
        on: Clip,
        looping: Clip,
        off: Clip,
    },
}

pub struct Clip {
    pub seconds: f64,
    /// Each with its time in the clip. The first is at its start, and the last at its end.
    pub frames: Vec<(f64, Sample)>,
}

impl Clips {
    pub fn of_timeline(timeline: &Timeline, rate: f64) -> Result<Self, Failure> {
        let seconds = timeline.until.max(LEAST_SECONDS);
        Ok(Self::Timeline(Clip::new(seconds, rate, timeline.player())?))
    }

    pub fn of_stages(timeline: &Timeline, rate: f64) -> Result<Self, Failure> {
        let Timing { attack, period, decay } = timeline.program().timing();
        let period = if period > 0.0 { period.max(LEAST_SECONDS) } else { 1.0 };
        let settled = attack + SETTLING_SECONDS;
        let mut lit = Lamp::new(timeline.program().clone())?;
        lit.switch(true, 0.0);
        let mut put_out = lit.clone();
        put_out.switch(false, settled);
        Ok(Self::Stages {
            on: Clip::new(settled, rate, |time| lit.sample(time))?,
            looping: Clip::new(period, rate, |time| lit.sample(settled + time))?,
            off: Clip::new(decay + LEAST_SECONDS, rate, |time| put_out.sample(settled + time))?,
        })
    }
}

impl Clip {
    fn new(
        seconds: f64,
        rate: f64,
        mut sample: impl FnMut(f64) -> Sample,
    ) -> Result<Self, Failure> {
        let count = seconds * rate;
        require(
            count <= MAX_KEYFRAMES,
            "the count of keyframes",
            count,
            "at most 100000; lower --rate",
        )?;
        // A frame that nearly meets the end gives way to it.
        let before_end = ((count - 0.25).ceil() as u32).max(1);
        let times = (0..before_end).map(|step| f64::from(step) / rate).chain([seconds]);
        Ok(Self { seconds, frames: times.map(|time| (time, sample(time))).collect() })
    }

    /// Each frame's time and value, without those in the middle of a stretch that holds still.
    pub fn keyframes<T: Copy + PartialEq>(&self, value: impl Fn(Sample) -> T) -> Vec<(f64, T)> {
        let all: Vec<(f64, T)> =
            self.frames.iter().map(|&(time, sample)| (time, value(sample))).collect();
        let mut kept = Vec::new();
        for alike in all.chunk_by(|a, b| a.1 == b.1) {
            kept.push(alike[0]);
            kept.extend(alike[1..].last());
        }
        kept
    }
}
