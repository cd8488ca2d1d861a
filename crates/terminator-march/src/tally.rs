use crate::sun::DistantSun;

/// A stretch of time, and the sun that stands for it. Any unit of time will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// As in the middle of the stretch.
    pub sun: DistantSun,
    /// When it starts. A sum does not need this.
    pub start: f64,
    /// How long it lasts.
    pub duration: f64,
}

/// What is kept of many moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tally {
    /// The time in the sun: the sum of each duration, times the share of the sun in view.
    Sum,
    /// When the sun first shows, or NaN if it never does. The moments must be in order.
    First,
    /// When it last shows, likewise.
    Last,
}
