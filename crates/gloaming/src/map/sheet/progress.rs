/// How far the making of a map has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The share of that stage that is done, from 0 to 1, if it can be told.
    pub share: Option<f64>,
}

/// A step in making a map. Not every map needs each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading the whole grid into memory.
    Reading,
    /// Finding the range of heights, or an exaggeration.
    Surveying,
    /// Finding what hides the sun or the sky.
    Sweeping,
    /// Doing so for each of many suns.
    Summing,
    /// Measuring, colouring and writing each band.
    Writing,
}
