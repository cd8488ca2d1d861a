//! The formulas in which all that hangs on x and z can be worked out before y is known.

use core::hint::black_box;
use core::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::formula::blended::{Blended, Place, Row};
use crate::formula::cellular::{Ranked, Sighting, Window, squared_reach};
use crate::formula::corner_hash;
use crate::math::unrolled;
use crate::octave::{Octave, Spot};

/// The floats in the widest vector.
pub(super) const LANES: usize = 16;
pub(super) type Lanes<T> = [T; LANES];

/// Every lane. A loop whose length the compiler knew would be unrolled before it could be vectorised.
#[inline(always)]
pub(super) fn lanes() -> Range<usize> {
    0..black_box(LANES).min(LANES)
}

/// What a formula needs of one coordinate, whose value hangs on `N` lattice lines.
#[derive(Clone, Copy)]
pub(super) struct Terms<const N: usize> {
    pub keys: [u32; N],
    pub factors: [f32; 4],
}

/// The terms of a vector's worth of coordinates, field by field.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct LaneTerms<const N: usize> {
    keys: [Lanes<u32>; N],
    factors: [Lanes<f32>; 4],
}

impl<const N: usize> LaneTerms<N> {
    pub const EMPTY: Self = Self { keys: [[0; LANES]; N], factors: [[0.0; LANES]; 4] };

    #[inline(always)]
    pub fn at(&self, lane: usize) -> Terms<N> {
        let [a, b, c, d] = &self.factors;
        let mut keys = [0; N];
        for (key, keys) in keys.iter_mut().zip(&self.keys) {
            *key = keys[lane];
        }
        Terms { keys, factors: [a[lane], b[lane], c[lane], d[lane]] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, terms: Terms<N>) {
        for (keys, key) in self.keys.iter_mut().zip(terms.keys) {
            keys[lane] = key;
        }
        let [a, b, c, d] = &mut self.factors;
        [a[lane], b[lane], c[lane], d[lane]] = terms.factors;
    }
}

pub(super) trait Separable<const N: usize> {
    /// One lattice row, as a vector's worth of columns see it.
    type Kept: Copy;
    const EMPTY: Self::Kept;

    fn terms<const D: usize>(octave: &Octave, axis: usize, spot: Spot) -> Terms<N>;

    fn keep<const D: usize>(kept: &mut Self::Kept, x: &LaneTerms<N>, y_key: u32, z: Terms<N>);

    fn values<const D: usize, S: Simd>(
        simd: S,
        octave: &Octave,
        kept: &[Self::Kept; N],
        y: Terms<N>,
    ) -> f32x16<S>;
}

/// Two numbers for each of a vector's worth of columns.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Pairs(Lanes<f32>, Lanes<f32>);

impl Pairs {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [f32x16<S>; 2] {
        [f32x16::load_array_ref(simd, &self.0), f32x16::load_array_ref(simd, &self.1)]
    }
}

const NO_PAIRS: Pairs = Pairs([0.0; LANES], [0.0; LANES]);

#[inline(always)]
fn place(Terms { keys, factors: [a, b, c, d] }: Terms<2>) -> Place {
    Place { keys, shares: [a, b], levers: [c, d] }
}

impl<const GRADIENT: bool> Separable<2> for Blended<GRADIENT, true> {
    /// Levels and slopes.
    type Kept = Pairs;
    const EMPTY: Pairs = NO_PAIRS;

    #[inline(always)]
    fn terms<const D: usize>(octave: &Octave, axis: usize, spot: Spot) -> Terms<2> {
        let Place { keys, shares: [a, b], levers: [c, d] } =
            Place::new::<D, true>(octave, axis, spot);
        Terms { keys, factors: if GRADIENT { [a, b, c, d] } else { [a, b, 0.0, 0.0] } }
    }

    #[inline(always)]
    fn keep<const D: usize>(
        Pairs(levels, slopes): &mut Pairs,
        x: &LaneTerms<2>,
        y_key: u32,
        z: Terms<2>,
    ) {
        for lane in lanes() {
            let row = Self::row::<D>(&place(x.at(lane)), y_key, &place(z));
            levels[lane] = row.level;
            if GRADIENT {
                slopes[lane] = row.slope;
            }
        }
    }

    #[inline(always)]
    fn values<const D: usize, S: Simd>(
        simd: S,
        _: &Octave,
        kept: &[Pairs; 2],
        y: Terms<2>,
    ) -> f32x16<S> {
        let [level, slope] = kept[0].load(simd);
        let above = Row { level, slope };
        let [level, slope] = kept[1].load(simd);
        Self::between([above, Row { level, slope }], &place(y))
    }
}

/// The distance to the nearest site, among this many layers of cells.
pub(super) struct Nearest<const LAYERS: usize>;

impl<const LAYERS: usize> Separable<3> for Nearest<LAYERS> {
    /// The sightings of three sites in each layer.
    type Kept = [[Pairs; 3]; LAYERS];
    const EMPTY: Self::Kept = [[NO_PAIRS; 3]; LAYERS];

    #[inline(always)]
    fn terms<const D: usize>(octave: &Octave, axis: usize, spot: Spot) -> Terms<3> {
        let Window { keys, to_centres: [a, b, c] } = Window::new(octave, axis, spot);
        Terms { keys, factors: [a, b, c, 0.0] }
    }

    #[inline(always)]
    fn keep<const D: usize>(kept: &mut Self::Kept, x: &LaneTerms<3>, y_key: u32, z: Terms<3>) {
        for lane in lanes() {
            unrolled(
                LAYERS,
                #[inline(always)]
                |k| {
                    let row_key = if D == 3 { y_key ^ z.keys[k] } else { y_key };
                    unrolled(
                        3,
                        #[inline(always)]
                        |i| {
                            let hash = corner_hash(x.keys[i][lane] ^ row_key);
                            let sighting =
                                Sighting::new::<D>(hash, x.factors[i][lane], z.factors[k]);
                            let Pairs(asides, downs) = &mut kept[k][i];
                            (asides[lane], downs[lane]) = (sighting.aside, sighting.down);
                        },
                    );
                },
            );
        }
    }

    #[inline(always)]
    fn values<const D: usize, S: Simd>(
        simd: S,
        octave: &Octave,
        kept: &[Self::Kept; 3],
        y: Terms<3>,
    ) -> f32x16<S> {
        // A minimum for each lattice row keeps the chains short. A grid has no NaN.
        let mut least = [f32x16::splat(simd, squared_reach::<3>(octave.step)); 3];
        for (row, least) in least.iter_mut().enumerate() {
            for pairs in kept[row].as_flattened() {
                let [aside, down] = pairs.load(simd);
                *least = least.min(Sighting { aside, down }.squared_distance(y.factors[row]));
            }
        }
        Ranked::<0, 3>::value_at::<D, _>(octave, least[0].min(least[1]).min(least[2]).sqrt())
    }
}
