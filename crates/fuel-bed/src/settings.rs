use crate::error::{Error, require};
use crate::ramp::Temperatures;

/// What a [`Bed`](crate::Bed) is made of. Lengths are in cells. The defaults are artistic.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Settings {
    /// The cells across the heap of large lumps, from 1 to 64. Default 5.6.
    pub coarse_cells: f32,
    /// The cells across the heap of small lumps, from 1 to 128. Default 9.4.
    pub fine_cells: f32,
    /// How far a lump may lie from the centre of its cell, from 0 to 2. Default 0.85.
    pub jitter: f32,
    /// The share of cells with no lump, from 0 to 1. Default 0.3.
    pub sparseness: f32,
    /// The least and the greatest radius of a lump, from 0.05 to 1.5. Default 0.36 and 0.62.
    pub radius: [f32; 2],
    /// How broken the outlines are, from 0 (rectangles) to 2. Default 1.
    pub fracture: f32,
    /// The share of its heat that a corner loses, from 0 to 1. Default 0.38.
    pub rim_cooling: f32,
    /// Whether the bed repeats without a seam. Its cell counts are then rounded, and it has no rim.
    pub tiling: bool,
    /// Whether the material is a round heap with a ragged, ashy edge, and clear outside it. It cannot
    /// also tile. The char field takes no notice.
    pub round: bool,
    /// How hot it is.
    pub temperatures: Temperatures,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            coarse_cells: 5.6,
            fine_cells: 9.4,
            jitter: 0.85,
            sparseness: 0.3,
            radius: [0.36, 0.62],
            fracture: 1.0,
            rim_cooling: 0.38,
            tiling: false,
            round: false,
            temperatures: Temperatures::default(),
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.round && self.tiling {
            return Err(Error::RoundAndTiling);
        }
        let Temperatures { char, ember, fuel } = self.temperatures;
        let [char, ember, fuel] = [char, ember, fuel].map(|kelvin| kelvin.get());
        [
            ("coarse_cells", self.coarse_cells, 1.0..=64.0, "from 1 to 64"),
            ("fine_cells", self.fine_cells, 1.0..=128.0, "from 1 to 128"),
            ("jitter", self.jitter, 0.0..=2.0, "from 0 to 2"),
            ("sparseness", self.sparseness, 0.0..=1.0, "from 0 to 1"),
            ("the least radius", self.radius[0], 0.05..=1.5, "from 0.05 to 1.5"),
            ("the greatest radius", self.radius[1], self.radius[0]..=1.5, "from the least to 1.5"),
            ("fracture", self.fracture, 0.0..=2.0, "from 0 to 2"),
            ("rim_cooling", self.rim_cooling, 0.0..=1.0, "from 0 to 1"),
            ("the ember's temperature", ember, char..=fuel, "from the char's to the fuel's"),
        ]
        .into_iter()
        .try_for_each(|(name, value, range, accepted)| {
            require(range.contains(&value), name, value.into(), accepted)
        })
    }
}
