//! The formulas that can be worked out one axis at a time: x, then z, then y.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::line::Terms;
use crate::formula::blended::{Blended, Edge, Place, Row};
use crate::formula::cellular::{Ranked, Sighting, Window, squared_reach};
use crate::formula::corner_hash;
use crate::lanes::Words;
use crate::math::unrolled;
use crate::octave::{Octave, Spot};

/// A formula in `D` dimensions, whose value hangs on `N` lattice lines along each axis.
pub(super) trait Separable<const D: usize, const N: usize> {
    /// The lattice lines along x that make up one lattice row, as a vector of columns sees them.
    type Edges<S: Simd>: Copy;
    /// Those edges, seen from one layer.
    type Row<S: Simd>: Copy;

    /// Room for a row and its edges.
    fn blank<S: Simd>(zero: f32x16<S>) -> (Self::Edges<S>, Self::Row<S>);

    fn terms(octave: &Octave, axis: usize, spot: Spot) -> Terms<N>;

    /// Hashes the lattice row that has these keys, one for each lattice layer.
    fn hash<S: Simd>(edges: &mut Self::Edges<S>, x: Terms<N, u32x16<S>>, keys: [u32; N]);

    fn row<S: Simd>(edges: &Self::Edges<S>, z: Terms<N>) -> Self::Row<S>;

    fn values<S: Simd>(octave: &Octave, rows: &[Self::Row<S>; N], y: Terms<N>) -> f32x16<S>;
}

pub(super) type Value = Blended<false, true>;
pub(super) type Gradient = Blended<true, true>;

/// The distance to the nearest site, among this many layers of cells.
pub(super) struct Nearest<const LAYERS: usize>;

#[inline(always)]
fn place<W: Words>(Terms { keys, factors: [a, b, c, d] }: Terms<2, W>) -> Place<W> {
    Place { keys, shares: [a, b], levers: [c, d] }
}

impl<const D: usize> Separable<D, 2> for Value {
    type Edges<S: Simd> = [f32x16<S>; 2];
    type Row<S: Simd> = f32x16<S>;

    #[inline(always)]
    fn blank<S: Simd>(zero: f32x16<S>) -> (Self::Edges<S>, Self::Row<S>) {
        ([zero; 2], zero)
    }

    #[inline(always)]
    fn terms(octave: &Octave, axis: usize, spot: Spot) -> Terms<2> {
        let Place { keys, shares: [a, b], .. } = Place::new::<D, true>(octave, axis, spot);
        Terms { keys, factors: [a, b, 0.0, 0.0] }
    }

    #[inline(always)]
    fn hash<S: Simd>([near, far]: &mut Self::Edges<S>, x: Terms<2, u32x16<S>>, keys: [u32; 2]) {
        *near = Self::edge::<D, _>(&place(x), keys[0]).level;
        if D == 3 {
            *far = Self::edge::<D, _>(&place(x), keys[1]).level;
        }
    }

    #[inline(always)]
    fn row<S: Simd>(&[near, far]: &Self::Edges<S>, z: Terms<2>) -> Self::Row<S> {
        Self::row::<D, _>([Edge::of_level(near), Edge::of_level(far)], &place(z)).level
    }

    #[inline(always)]
    fn values<S: Simd>(_: &Octave, &[above, below]: &[Self::Row<S>; 2], y: Terms<2>) -> f32x16<S> {
        Self::between([Row::of_level(above), Row::of_level(below)], &place(y))
    }
}

impl<const D: usize> Separable<D, 2> for Gradient {
    type Edges<S: Simd> = [Edge<f32x16<S>>; 2];
    type Row<S: Simd> = Row<f32x16<S>>;

    #[inline(always)]
    fn blank<S: Simd>(zero: f32x16<S>) -> (Self::Edges<S>, Self::Row<S>) {
        ([Edge::of_level(zero); 2], Row::of_level(zero))
    }

    #[inline(always)]
    fn terms(octave: &Octave, axis: usize, spot: Spot) -> Terms<2> {
        let Place { keys, shares: [a, b], levers: [c, d] } =
            Place::new::<D, true>(octave, axis, spot);
        Terms { keys, factors: [a, b, c, d] }
    }

    #[inline(always)]
    fn hash<S: Simd>([near, far]: &mut Self::Edges<S>, x: Terms<2, u32x16<S>>, keys: [u32; 2]) {
        *near = Self::edge::<D, _>(&place(x), keys[0]);
        if D == 3 {
            *far = Self::edge::<D, _>(&place(x), keys[1]);
        }
    }

    #[inline(always)]
    fn row<S: Simd>(edges: &Self::Edges<S>, z: Terms<2>) -> Self::Row<S> {
        Self::row::<D, _>(*edges, &place(z))
    }

    #[inline(always)]
    fn values<S: Simd>(_: &Octave, rows: &[Self::Row<S>; 2], y: Terms<2>) -> f32x16<S> {
        Self::between(*rows, &place(y))
    }
}

impl<const D: usize, const LAYERS: usize> Separable<D, 3> for Nearest<LAYERS> {
    /// Three sites in each layer, each with its displacement along z.
    type Edges<S: Simd> = [[(Sighting<f32x16<S>>, f32x16<S>); 3]; LAYERS];
    type Row<S: Simd> = [[Sighting<f32x16<S>>; 3]; LAYERS];

    #[inline(always)]
    fn blank<S: Simd>(zero: f32x16<S>) -> (Self::Edges<S>, Self::Row<S>) {
        let sighting = Sighting { aside: zero, down: zero };
        ([[(sighting, zero); 3]; LAYERS], [[sighting; 3]; LAYERS])
    }

    #[inline(always)]
    fn terms(octave: &Octave, axis: usize, spot: Spot) -> Terms<3> {
        let Window { keys, to_centres: [a, b, c] } = Window::new(octave, axis, spot);
        Terms { keys, factors: [a, b, c, 0.0] }
    }

    #[inline(always)]
    fn hash<S: Simd>(edges: &mut Self::Edges<S>, x: Terms<3, u32x16<S>>, keys: [u32; 3]) {
        for (sites, key) in edges.iter_mut().zip(keys) {
            for (i, site) in sites.iter_mut().enumerate() {
                *site = Sighting::new::<D, _>(corner_hash(x.keys[i] ^ key), x.factors[i]);
            }
        }
    }

    #[inline(always)]
    fn row<S: Simd>(edges: &Self::Edges<S>, z: Terms<3>) -> Self::Row<S> {
        let mut row = [[edges[0][0].0; 3]; LAYERS];
        for (k, sightings) in row.iter_mut().enumerate() {
            for (in_layer, (sighting, deep)) in sightings.iter_mut().zip(&edges[k]) {
                *in_layer = sighting.in_layer::<D>(*deep, z.factors[k]);
            }
        }
        row
    }

    #[inline(always)]
    fn values<S: Simd>(octave: &Octave, rows: &[Self::Row<S>; 3], y: Terms<3>) -> f32x16<S> {
        // Squares order as their bits do, and more of a processor's units compare integers.
        let reach = squared_reach::<3>(octave.step).to_bits();
        let mut least = u32x16::splat(rows[0][0][0].aside.simd, reach);
        unrolled(
            3,
            #[inline(always)]
            |j| {
                for sighting in rows[j].as_flattened() {
                    let squared_distance = sighting.squared_distance(y.factors[j]);
                    least = least.min(squared_distance.bitcast::<u32x16<S>>());
                }
            },
        );
        Ranked::<0, 3>::value_at::<D, _>(octave, least.bitcast::<f32x16<S>>().sqrt())
    }
}
