use fearless_simd::{Level, dispatch};

use crate::cell::{self, CORNER_SIZE, GRADIENT_REACH};
use crate::error::{Error, require};
use crate::lone;
use crate::octave::{Axis, Octave, SMOOTH_REACH, confine};
use crate::seed::Seed;

const MAX_OCTAVES: usize = 32;
/// Room for the rounding of every octave, so that no sum needs clamping.
const HEADROOM: f64 = 1.0 - 1.0 / 65_536.0;

/// What the corners of the lattice hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A value each. It is the faster, and a little blocky.
    Value,
    /// A gradient each (Perlin noise). One octave is 0 at integer coordinates.
    #[default]
    Gradient,
}

/// What a [`Noise`] looks like. The default is one octave of gradient noise that never repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Value or gradient noise.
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
    pub period: [Option<u32>; 3],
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
        }
    }
}

/// Smooth noise in `-1..=1` over two or three dimensions.
///
/// Coordinates are in cells of the first octave, so divide by the size that features should have.
/// A NaN or infinite coordinate gives NaN. Any other is safe, but an `f32` keeps ever fewer digits
/// of the fraction: at 10,000 cells a cell has 1,000 steps, and past 4 million the noise is rough.
///
/// ```
/// use noise_hash::{Noise, Settings};
///
/// let tiling = Settings { octaves: 4, period: [Some(8), None, None], ..Settings::default() };
/// let noise = Noise::new(7, tiling)?;
/// assert_eq!(noise.sample([-2.75, 0.4]), noise.sample([5.25, 0.4]));
/// # Ok::<(), noise_hash::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Noise {
    octaves: [Octave; MAX_OCTAVES],
    count: usize,
    /// How far the short ways for points hold: 0 unless there is one plain octave.
    pub(crate) plain_reach: f32,
    pub(crate) kind: Kind,
    /// 0 where there is none.
    pub(crate) periods: [f32; 3],
    /// What the octaves are added to.
    pub(crate) start: f32,
    /// The sign bit if the noise is ridged, so that every octave is subtracted; otherwise 0.
    pub(crate) forced_sign: u32,
    pub(crate) level: Level,
}

/// Calls a method that is generic over the dimensions, the kind and tiling, so that its loops hold
/// no test of them.
macro_rules! specialised {
    ($noise:ident.$method:ident($($argument:expr),*)) => {
        match ($noise.kind, $noise.periods != [0.0; 3]) {
            ($crate::Kind::Value, false) => $noise.$method::<D, false, false>($($argument),*),
            ($crate::Kind::Value, true) => $noise.$method::<D, false, true>($($argument),*),
            ($crate::Kind::Gradient, false) => $noise.$method::<D, true, false>($($argument),*),
            ($crate::Kind::Gradient, true) => $noise.$method::<D, true, true>($($argument),*),
        }
    };
}
pub(crate) use specialised;

impl Noise {
    /// The noise of a seed, which is a `u64` or a [`Seed`].
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the finest octave's frequency is over 1e12.
    pub fn new(seed: impl Into<Seed>, settings: Settings) -> Result<Self, Error> {
        let Settings { kind, octaves: count, lacunarity, gain, ridged, period } = settings;
        let (lacunarity, gain) = (f64::from(lacunarity), f64::from(gain));
        require(
            (1..=MAX_OCTAVES as u32).contains(&count),
            "octaves",
            count.into(),
            "from 1 to 32",
        )?;
        require((1.0..=16.0).contains(&lacunarity), "lacunarity", lacunarity, "from 1 to 16")?;
        require((0.0..=16.0).contains(&gain), "gain", gain, "from 0 to 16")?;
        let power = |base: f64, exponent: u32| (0..exponent).fold(1.0, |product, _| product * base);
        let finest = power(lacunarity, count - 1);
        require(finest <= 1e12, "the finest octave's frequency", finest, "at most 1e12")?;
        for cells in period.into_iter().flatten().map(|period| f64::from(period) * finest) {
            let usable = (1.0..=2_097_152.0).contains(&cells);
            require(usable, "a period in cells of the finest octave", cells, "from 1 to 2097152")?;
        }

        let seed = seed.into().named("noise");
        let total: f64 = (0..count).map(|index| power(gain, index)).sum();
        let scale = HEADROOM / total / f64::from(CORNER_SIZE) * if ridged { 2.0 } else { 1.0 };
        let reach = if kind == Kind::Gradient { GRADIENT_REACH } else { [1.0; 2] };
        let mut octaves = [Octave::default(); MAX_OCTAVES];
        for (octave, index) in octaves.iter_mut().zip(0..count) {
            let (seed, frequency) = (seed.child(index.into()), power(lacunarity, index));
            let axis =
                |axis| Axis::new(seed.child(axis as u64), frequency, period[axis], index == 0);
            let weights = reach.map(|reach| (scale * power(gain, index) / f64::from(reach)) as f32);
            *octave = Octave { axes: core::array::from_fn(axis), weights };
        }
        Ok(Self {
            octaves,
            count: count as usize,
            plain_reach: if count == 1 && !ridged && period == [None; 3] {
                SMOOTH_REACH
            } else {
                0.0
            },
            kind,
            periods: period.map(|period| period.unwrap_or(0) as f32),
            // Adding to −0 changes no bit, so a first octave may be stored without it.
            start: if ridged { HEADROOM as f32 } else { -0.0 },
            forced_sign: u32::from(ridged) << 31,
            level: Level::try_detect().unwrap_or(Level::baseline()),
        })
    }

    /// The noise at `[x, y]` or `[x, y, z]`.
    #[inline(always)]
    pub fn sample<const D: usize>(&self, point: [f32; D]) -> f32 {
        let [x, y, _] = padded(point);
        if D == 2 && x.abs() + y.abs() < self.plain_reach {
            return dispatch!(Level::baseline(), simd => lone::sample(simd, &self.octaves[0], self.kind, [x, y]));
        }
        self.sample_any(point)
    }

    fn sample_any<const D: usize>(&self, point: [f32; D]) -> f32 {
        specialised!(self.sum_at(point))
    }

    fn sum_at<const D: usize, const GRADIENT: bool, const TILES: bool>(
        &self,
        point: [f32; D],
    ) -> f32 {
        let point = self.confined::<D, TILES>(point);
        self.octaves().iter().fold(self.start, |sum, octave| {
            let places = octave.places::<D, TILES>(point);
            self.add(sum, cell::value::<D, GRADIENT>(places, octave.weights[D - 2]))
        })
    }

    #[inline(always)]
    pub(crate) fn octaves(&self) -> &[Octave] {
        &self.octaves[..self.count]
    }

    #[inline(always)]
    pub(crate) fn confined<const D: usize, const TILES: bool>(&self, point: [f32; D]) -> [f32; 3] {
        let ([x, y, z], [across, down, deep]) = (padded(point), self.periods);
        [confine::<TILES>(x, across), confine::<TILES>(y, down), confine::<TILES>(z, deep)]
    }

    #[inline(always)]
    pub(crate) fn add(&self, sum: f32, octave_value: f32) -> f32 {
        sum + f32::from_bits(octave_value.to_bits() | self.forced_sign)
    }
}

#[inline(always)]
pub(crate) fn padded<const D: usize>(point: [f32; D]) -> [f32; 3] {
    const { assert!(D == 2 || D == 3, "noise has two or three dimensions") };
    [point[0], point[1], if D == 3 { point[D - 1] } else { 0.0 }]
}
