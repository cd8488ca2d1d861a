use fearless_simd::Level;

use crate::error::Error;
use crate::formula::gradients::{CORNER_SIZE, GradientTable};
use crate::formula::{Formula, blended, simplex};
use crate::math::{clamp, round};
use crate::octave::Octaves;
use crate::seed::Seed;
use crate::settings::{Kind, Settings};

/// Room for the rounding of every octave, so that no sum needs clamping.
const HEADROOM: f64 = 1.0 - 1.0 / 65_536.0;
const SIGN_BIT: u32 = 1 << 31;

/// The way to one point that suits a noise, chosen once.
pub(crate) type Sampler = fn(&Noise, f64, f64, f64) -> f32;

/// Noise in `-1..=1` over one, two or three dimensions.
///
/// Coordinates are in cells of the first octave, so divide by the size that features should have.
/// They may be `f32` or `f64`, and every digit that they hold counts: an `f32` has 1,000 steps to a
/// cell at 10,000 cells from the origin, and an `f64` at 4 trillion. NaN and infinity give NaN.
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
    pub(crate) octaves: Octaves,
    pub(crate) kind: Kind,
    /// 0 where there is none.
    pub(crate) periods: [f64; 3],
    pub(crate) tiles: bool,
    /// What the octaves are added to.
    pub(crate) start: f32,
    /// The sign bit if the noise is ridged, so that every octave is subtracted; otherwise 0.
    pub(crate) forced_sign: u32,
    /// For a point in the plane, and for one in space.
    pub(crate) samplers: [Sampler; 2],
    pub(crate) gradients: GradientTable,
    pub(crate) level: Level,
}

impl Noise {
    /// The noise of a seed, which is a `u64` or a [`Seed`].
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the finest octave's frequency is over 1e12, or simplex noise
    /// has a period.
    pub fn new(seed: impl Into<Seed>, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let Settings { kind, ridged, period, .. } = settings;
        let octaves = octaves(seed.into().named("noise"), &settings);
        let tiles = period != [None; 3];
        Ok(Self {
            samplers: Self::samplers(kind, tiles, octaves.count() == 1 && !ridged),
            octaves,
            gradients: GradientTable::new(),
            kind,
            periods: period.map(|period| period.unwrap_or(0).into()),
            tiles,
            // Adding to −0 changes no bit, so a first octave may be stored without it.
            start: if ridged { HEADROOM as f32 } else { -0.0 },
            forced_sign: if ridged { SIGN_BIT } else { 0 },
            level: Level::try_detect().unwrap_or(Level::baseline()),
        })
    }

    /// A point in the coordinates of the lattice, from which every octave starts.
    #[inline(always)]
    pub(crate) fn on_lattice<const D: usize, F: Formula>(&self, point: [f64; 3]) -> [f64; 3] {
        let [x, y, z] = point;
        if F::SKEWED {
            simplex::skewed::<D>(point)
        } else if F::TILES && self.tiles {
            [self.wrapped(0, x), self.wrapped(1, y), self.wrapped(2, z)]
        } else {
            point
        }
    }

    /// A coordinate moved into `0..=period`, if its axis has one.
    #[inline(always)]
    pub(crate) fn wrapped(&self, axis: usize, x: f64) -> f64 {
        let period = self.periods[axis];
        let rest = x - round(x / period) * period;
        let wrapped = clamp(if rest < 0.0 { rest + period } else { rest }, 0.0, period);
        if period > 0.0 { wrapped } else { x }
    }

    #[inline(always)]
    pub(crate) fn add(&self, sum: f32, octave_value: f32) -> f32 {
        sum + f32::from_bits(octave_value.to_bits() | self.forced_sign)
    }
}

/// The octaves, weighted so that their sum stays in range.
fn octaves(seed: Seed, settings: &Settings) -> Octaves {
    let raw_reach = match settings.kind {
        Kind::Value => [CORNER_SIZE; 2],
        Kind::Gradient => blended::GRADIENT_REACH.map(|reach| reach * CORNER_SIZE),
        Kind::Simplex => simplex::REACH,
        Kind::Cellular | Kind::SecondNearest => [1.0; 2],
    };
    let total: f64 = (0..settings.octaves).map(|index| settings.amplitude(index)).sum();
    let scale = HEADROOM / total * if settings.ridged { 2.0 } else { 1.0 };
    let mut octaves = Octaves::new(settings.jitter);
    for index in 0..settings.octaves {
        let amplitude = scale * settings.amplitude(index);
        let weights = raw_reach.map(|reach| (amplitude / f64::from(reach)) as f32);
        octaves.push(seed.child(index.into()), settings.frequency(index), settings.period, weights);
    }
    octaves
}
