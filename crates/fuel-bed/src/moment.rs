use crate::error::{Error, require};

/// When a bed is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Seconds, within ±1e12. Only the glow changes with it: each lump breathes in its own way, once
    /// in 4 to 11 seconds, and shimmers as a gust passes.
    pub time: f64,
    /// If given, every pace moves to a whole number of cycles in this many seconds, so that time
    /// loops without a seam. From 0.001 to 1e9. A loop too short to be safe from flashing holds still.
    pub loop_seconds: Option<f64>,
    /// From 0, freshly lit and black, to 1, cold powder. Default 0.3.
    pub burn: f32,
}

impl Default for Moment {
    fn default() -> Self {
        Self { time: 0.0, loop_seconds: None, burn: 0.3 }
    }
}

impl Moment {
    pub(crate) fn check(self) -> Result<(), Error> {
        require_time(self.time)?;
        let length = self.loop_seconds.unwrap_or(1.0);
        require((1e-3..=1e9).contains(&length), "the loop", length, "from 0.001 to 1e9 seconds")?;
        require((0.0..=1.0).contains(&self.burn), "burn", self.burn.into(), "from 0 to 1")
    }
}

pub(crate) fn require_time(seconds: f64) -> Result<(), Error> {
    require(seconds.abs() <= 1e12, "time", seconds, "within ±1e12 seconds")
}
