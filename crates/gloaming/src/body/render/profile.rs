//! The ground along one meridian, and the facets between two.

use terminator_march::ShadowMap;

use super::coverage::{max, min};
use super::sunlight::Facets;
use crate::body::shape::Shape;
use crate::body::vector::{Vector, cross, divided, dot, moved, normalized, scaled, times};
use crate::body::view::{Meridian, View};

/// A facet that is seen in part, though it faces away as a whole, is turned to this emission cosine.
const GRAZING: f64 = 0.02;

pub(super) struct Profile {
    directions: Vec<Vector>,
    heights: Vec<f32>,
    /// Axis by axis, with the semi-axes divided out.
    points: [Vec<f64>; 3],
    /// How far out along the spoke each point lies.
    reaches: Vec<f64>,
    /// The farthest that any up to it does. Ground is seen where this grows.
    pub seen: Vec<f64>,
    albedos: Vec<f32>,
    clearances: Vec<f32>,
}

impl Profile {
    pub fn new(count: usize) -> Self {
        Self {
            directions: vec![[0.0; 3]; count],
            heights: vec![0.0; count],
            points: [(); 3].map(|()| vec![0.0; count]),
            reaches: vec![0.0; count],
            seen: vec![0.0; count],
            albedos: vec![0.0; count],
            clearances: vec![1.0; count],
        }
    }

    /// Nothing is seen past the reach `trim`.
    #[inline(always)]
    pub fn trace(
        &mut self,
        shape: &Shape,
        shadows: Option<&ShadowMap>,
        meridian: Meridian,
        turns: &[[f64; 2]],
        trim: f64,
    ) {
        let count = turns.len();
        for (direction, &turn) in self.directions.iter_mut().zip(turns) {
            *direction = meridian.direction(turn);
        }
        shape.sample(&self.directions, &mut self.heights, Some(&mut self.albedos));
        if let Some(shadows) = shadows {
            shadows.clearances_into(&self.directions, &mut self.clearances).expect("each has one");
        }
        let [xs, ys, zs] = self.points.each_mut().map(|axis| &mut axis[..count]);
        let heights = &self.heights[..count];
        let reaches = &mut self.reaches[..count];
        for index in 0..count {
            let radius = 1.0 + f64::from(heights[index]);
            [xs[index], ys[index], zs[index]] = scaled(meridian.direction(turns[index]), radius);
            reaches[index] = meridian.reach(turns[index], radius);
        }
        let mut farthest = 0.0;
        for (seen, &reach) in self.seen.iter_mut().zip(&*reaches) {
            farthest = max(reach, farthest);
            *seen = min(farthest, trim);
        }
    }

    /// The angles of the facets between this meridian and the next one anticlockwise.
    #[inline(always)]
    pub fn face(&self, next: &Self, view: &View, toward_sun: Vector, facets: &mut Facets) {
        let count = facets.incidences.len();
        let [own, next] =
            [self, next].map(|profile| profile.points.each_ref().map(|axis| &axis[..=count]));
        let at = |[xs, ys, zs]: [&[f64]; 3], index: usize| [xs[index], ys[index], zs[index]];
        let per_semi_axes = divided([1.0; 3], view.semi_axes);
        let Facets { incidences, emissions, cos_phases, half_tangents, .. } = facets;
        let [incidences, emissions, cos_phases, half_tangents] =
            [incidences, emissions, cos_phases, half_tangents].map(|all| &mut all[..count]);
        let view = *view;
        for index in 0..count {
            let rising = moved(at(own, index + 1), -1.0, at(next, index));
            let turning = moved(at(next, index + 1), -1.0, at(own, index));
            let normal = normalized(times(cross(rising, turning), per_semi_axes));
            let centre = moved(at(own, index), 0.5, turning);
            let toward_camera = view.toward_camera(times(centre, view.semi_axes));

            let emission = dot(normal, toward_camera);
            let turned = if emission > 0.0 { 0.0 } else { GRAZING - emission };
            let cos_phase = dot(toward_sun, toward_camera);
            incidences[index] = (dot(normal, toward_sun) + turned * cos_phase) as f32;
            emissions[index] = (emission + turned) as f32;
            cos_phases[index] = cos_phase as f32;
            half_tangents[index] =
                ((1.0 - cos_phase).abs() as f32 / ((1.0 + cos_phase) as f32).max(1e-12)).sqrt();
        }
    }

    /// The sun's clearance over the part of each of those facets that is seen.
    #[inline(always)]
    pub fn shade(&self, next: &Self, facets: &mut Facets) {
        let count = facets.clearances.len();
        let [own, next] = [self, next].map(|profile| Side {
            reaches: &profile.reaches[..=count],
            seen: &profile.seen[..=count],
            clearances: &profile.clearances[..=count],
        });
        for (index, (clearance, spread)) in
            facets.clearances.iter_mut().zip(&mut facets.spreads[..count]).enumerate()
        {
            let (own, next) = (own.part_seen(index), next.part_seen(index));
            // A side that is mostly hidden has little say.
            let next_share = (next.share + 1e-6) / (own.share + next.share + 2e-6);
            let across = next.clearance - own.clearance;
            let along = own.change + (next.change - own.change) * next_share;
            *clearance = own.clearance + across * next_share;
            *spread = along * along + 4.0 * next_share * (1.0 - next_share) * across * across;
        }
    }

    /// Multiplies each of those facets by its albedo.
    #[inline(always)]
    pub fn tint(&self, next: &Self, brightness: &mut [f32]) {
        let count = brightness.len();
        let (own, next) = (&self.albedos[..=count], &next.albedos[..=count]);
        for (index, brightness) in brightness.iter_mut().enumerate() {
            *brightness *= 0.25 * ((own[index] + own[index + 1]) + (next[index] + next[index + 1]));
        }
    }
}

/// The side of a row of facets that lies along one meridian.
struct Side<'a> {
    reaches: &'a [f64],
    seen: &'a [f64],
    clearances: &'a [f32],
}

/// The far part of one facet's side, which nearer ground does not hide.
struct PartSeen {
    share: f32,
    /// At its middle, and from its start to its end.
    clearance: f32,
    change: f32,
}

impl Side<'_> {
    #[inline(always)]
    fn part_seen(&self, index: usize) -> PartSeen {
        let shown = (self.seen[index + 1] - self.seen[index]) as f32;
        let whole = (self.reaches[index + 1] - self.reaches[index]) as f32;
        let share = (shown / whole.max(1e-30)).min(1.0);
        let change = share * (self.clearances[index + 1] - self.clearances[index]);
        PartSeen { share, clearance: self.clearances[index + 1] - 0.5 * change, change }
    }
}
