//! Horizons near a few angles: for each angle, a ray keeps the one point whose shadow is highest.
//!
//! That point is the corner of the ground's convex hull that a line at that angle touches. So a
//! horizon at one of the angles is exact, and one between them is too low only if its own corner is
//! skipped, by a fraction of their spacing. No step branches.

use alloc::{vec, vec::Vec};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::memory::{Across, Arrival, GROUP, Memory};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Occluder {
    height: [f32; GROUP],
    distance: [f32; GROUP],
}

const NONE: Occluder = Occluder { height: [f32::NEG_INFINITY; GROUP], distance: [0.0; GROUP] };

pub(crate) struct Occluders {
    /// The tangents of the angles, from the sun's altitude.
    angles: Vec<f32>,
    half_curvature: f32,
    /// For each group, one for each angle.
    occluders: Vec<Occluder>,
}

impl Occluders {
    pub(super) fn new(groups: usize, curvature: f64, angles: Vec<f32>) -> Self {
        let occluders = vec![NONE; groups * angles.len()];
        Self { angles, half_curvature: (0.5 * curvature) as f32, occluders }
    }
}

impl Memory for Occluders {
    fn forget(&mut self, group: usize) {
        self.occluders[group * self.angles.len()..][..self.angles.len()].fill(NONE);
    }

    #[inline(always)]
    fn arrive<S: Simd>(
        &mut self,
        simd: S,
        arrival: &Arrival<'_>,
        tangents: &mut [f32],
        distances: &mut [f32],
    ) {
        let vector = |lanes: [f32; GROUP]| f32x16::simd_from(simd, lanes);
        let lanes = vector(core::array::from_fn(|lane| lane as f32));
        let half_curvature = self.half_curvature;
        let zero = vector([0.0; GROUP]);
        let each_group =
            self.occluders.chunks_exact_mut(self.angles.len()).skip(arrival.groups.start);
        for (group, occluders) in arrival.groups.clone().zip(each_group) {
            let rays = group * GROUP..(group + 1) * GROUP;
            let across = |value: Across| lanes * value.per_ray + value.of(rays.start as f32);
            let ground = f32x16::from_slice(simd, &arrival.ground[rays.clone()]);
            let eye = f32x16::from_slice(simd, &arrival.eye[rays.clone()]) + arrival.eye_height;
            let step = across(arrival.step);
            let lead = across(arrival.lead);
            let tangent = across(arrival.tangent);
            // The derivative of the tangent.
            let spread = tangent * tangent + 1.0;

            let mut best_rise = vector([f32::NEG_INFINITY; GROUP]);
            let mut best_run = lead;
            for (occluder, &angle) in occluders.iter_mut().zip(&self.angles) {
                let height = vector(occluder.height);
                let distance = vector(occluder.distance) + step;
                let fall = distance * (tangent + spread * angle + distance * half_curvature);
                let is_replaced = (height - ground).simd_le(fall);
                let height = is_replaced.select(ground, height);
                let distance = is_replaced.select(zero, distance);
                // Without the sum, this compiles to a masked store, which AMD runs slowly.
                *occluder = Occluder { height: (height + zero).into(), distance: distance.into() };

                let run = distance + lead;
                let rise = (height - eye) - run * run * half_curvature;
                let is_higher = (rise * best_run).simd_gt(best_rise * run);
                best_rise = is_higher.select(rise, best_rise);
                best_run = is_higher.select(run, best_run);
            }
            (best_rise / best_run).store_slice(&mut tangents[rays.clone()]);
            best_run.store_slice(&mut distances[rays]);
        }
    }
}
