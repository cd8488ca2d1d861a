//! From a coordinate to its place in one octave's lattice.

use crate::cell::{Place, fade};
use crate::seed::Seed;

/// Adding 1.5 · 2²³ rounds to an integer, and leaves that integer in the float's low bits. Unlike
/// `floor` and a cast, this is fast on every processor, and vectorises.
pub(crate) const ROUNDER: f32 = 12_582_912.0;
/// The rounder finds the cell of any position under this.
pub(crate) const SMOOTH_REACH: f32 = 4_194_304.0;
/// Larger coordinates could overflow once they are scaled. They lost their fractions long before.
const FARTHEST: f32 = 1e24;
const AXIS_MULTIPLIERS: [u32; 3] = [0x9e37_79b9, 0x85eb_ca6b, 0xc2b2_ae35];

/// Unlike `f32::clamp`, this has no assertion to keep a loop from vectorising. NaN stays NaN.
#[inline(always)]
fn clamp(x: f32, low: f32, high: f32) -> f32 {
    let x = if x < low { low } else { x };
    if x > high { high } else { x }
}

/// The integer that the rounder left in a float.
#[inline(always)]
pub(crate) fn line_before(rounded: f32) -> i32 {
    rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// Readies a coordinate for every octave: into `0..=period`, unless that is 0. Infinity gives NaN.
#[inline(always)]
pub(crate) fn confine<const TILES: bool>(x: f32, period: f32) -> f32 {
    let open = clamp(x, -FARTHEST, FARTHEST) + x * 0.0;
    if !TILES {
        return open;
    }
    let rest = open - ((open / period + ROUNDER) - ROUNDER) * period;
    let wrapped = clamp(if rest < 0.0 { rest + period } else { rest }, 0.0, period);
    if period > 0.0 { wrapped } else { open }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Axis {
    pub frequency: f32,
    /// Part of a cell, so that the octaves' lattices do not all meet at the origin.
    offset: f32,
    key: u32,
    /// In this octave's cells; 0 if there is none.
    period: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Octave {
    pub axes: [Axis; 3],
    /// What the raw noise is multiplied by, in two and in three dimensions.
    pub weights: [f32; 2],
}

impl Axis {
    /// A tiling axis takes the nearest frequency that fits a whole number of cells in its period.
    pub fn new(seed: Seed, frequency: f64, period: Option<u32>, is_first: bool) -> Self {
        let cells = period.map(|period| libm::round(frequency * f64::from(period)).max(1.0));
        Self {
            frequency: cells.zip(period).map_or(frequency, |(cells, n)| cells / f64::from(n))
                as f32,
            // Adding −0 changes no bit, so the short ways may leave it out.
            offset: if is_first { -0.0 } else { seed.unit([0]) },
            key: seed.hash([1]) as u32,
            period: cells.unwrap_or(0.0) as i32,
        }
    }
}

impl Octave {
    #[inline(always)]
    pub fn place<const TILES: bool>(&self, axis: usize, confined: f32) -> Place {
        let Axis { frequency, offset, .. } = self.axes[axis];
        let position = confined * frequency + offset;
        self.place_at::<TILES>(axis, position, position.abs() >= SMOOTH_REACH)
    }

    /// The place of a position in this octave's own cells.
    #[inline(always)]
    pub fn place_at<const TILES: bool>(&self, axis: usize, position: f32, is_far: bool) -> Place {
        let period = self.axes[axis].period;
        // A point on a lattice line may fall to either side of it; the noise is the same on both.
        let rounded = (position - 0.5) + ROUNDER;
        let along = if is_far { 0.5 } else { position - (rounded - ROUNDER) };
        let mut before = line_before(rounded);
        let mut after = before.wrapping_add(1);
        if TILES {
            // A confined position is less than a cell outside its period.
            before = if before < 0 { before.wrapping_add(period) } else { before };
            before = if before >= period { before.wrapping_sub(period) } else { before };
            after = before.wrapping_add(1);
            after = if after >= period { after.wrapping_sub(period) } else { after };
        }
        Place { keys: self.keys(axis, [before, after]), along, fade: fade(along) }
    }

    #[inline(always)]
    pub fn keys(&self, axis: usize, [before, after]: [i32; 2]) -> [u32; 2] {
        let key = |line: i32| {
            (line as u32).wrapping_mul(AXIS_MULTIPLIERS[axis]).wrapping_add(self.axes[axis].key)
        };
        [key(before), key(after)]
    }

    #[inline(always)]
    pub fn places<const D: usize, const TILES: bool>(&self, [x, y, z]: [f32; 3]) -> [Place; 3] {
        let z = if D == 3 { self.place::<TILES>(2, z) } else { Place::default() };
        [self.place::<TILES>(0, x), self.place::<TILES>(1, y), z]
    }
}
