use crate::error::{Error, require};
use crate::octave::MAX_OCTAVES;

/// The formula of one octave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Kind {
    /// Random values at the corners of square cells, blended. It is the fastest, and a little blocky.
    Value,
    /// Random gradients at the corners of square cells, blended (Perlin noise).
    #[default]
    Gradient,
    /// Random gradients at the corners of triangles or tetrahedra. It favours no direction, and
    /// cannot tile.
    Simplex,
    /// The distance to the nearest of one random site in each cell (Worley noise): −1 at a site,
    /// and 1 from one cell away.
    Cellular,
    /// The distance to the second-nearest of those sites: −1 at none, and 1 from 1.5 cells away.
    SecondNearest,
}

/// What a [`Noise`](crate::Noise) looks like. The default is one octave of gradient noise that does
/// not tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Settings {
    /// The formula of each octave.
    pub kind: Kind,
    /// How many layers are summed, from 1 to 32. Each has its own seed and offset.
    pub octaves: u32,
    /// Each octave's frequency over that of the one before, from 1 to 16. Default 2.
    pub lacunarity: f32,
    /// Each octave's amplitude over that of the one before, from 0 to 16. Default 0.5.
    pub gain: f32,
    /// Folds each octave to `1 − 2|n|`, which gives sharp crests.
    pub ridged: bool,
    /// The cells after which the noise repeats along x, y and z. Each octave's frequency moves to
    /// the nearest that fits, and the finest may have at most 2²¹ cells in a period.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::period"))]
    pub period: [Option<u32>; 3],
    /// How much of its cell a cellular site may lie in: from 0, the centre, to 1, all. Default 1.
    pub jitter: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            kind: Kind::Gradient,
            octaves: 1,
            lacunarity: 2.0,
            gain: 0.5,
            ridged: false,
            period: [None; 3],
            jitter: 1.0,
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { octaves, lacunarity, gain, jitter, .. } = *self;
        let has_octaves = (1..=MAX_OCTAVES as u32).contains(&octaves);
        require(has_octaves, "octaves", octaves.into(), "from 1 to 32")?;
        let has_lacunarity = (1.0..=16.0).contains(&lacunarity);
        require(has_lacunarity, "lacunarity", lacunarity.into(), "from 1 to 16")?;
        require((0.0..=16.0).contains(&gain), "gain", gain.into(), "from 0 to 16")?;
        require((0.0..=1.0).contains(&jitter), "jitter", jitter.into(), "from 0 to 1")?;

        let finest = self.frequency(octaves - 1);
        require(finest <= 1e12, "the finest octave's frequency", finest, "at most 1e12")?;
        for period in self.period.into_iter().flatten() {
            if self.kind == Kind::Simplex {
                return Err(Error::SimplexPeriod);
            }
            let cells = f64::from(period) * finest;
            let usable = (1.0..=2_097_152.0).contains(&cells);
            require(usable, "a period in cells of the finest octave", cells, "from 1 to 2097152")?;
        }
        Ok(())
    }

    pub(crate) fn frequency(&self, octave: u32) -> f64 {
        power(self.lacunarity, octave)
    }

    pub(crate) fn amplitude(&self, octave: u32) -> f64 {
        power(self.gain, octave)
    }
}

fn power(base: f32, exponent: u32) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * f64::from(base))
}
