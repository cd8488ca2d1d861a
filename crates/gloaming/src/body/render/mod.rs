//! From a scene to its pixels.
//!
//! The surface is cut into facets along the meridians of the [`View`](super::view::View), each under a
//! pixel across and small beside the relief. Along a meridian, ground is seen where it reaches farther
//! out than all before it. Each facet gives each pixel its brightness times the area that they share.
//!
//! The facets belong to the body and not to the pixels. So they crowd toward the limb, where a thin
//! crescent needs them, and moving the body moves its light without changing the sum.

mod coverage;
mod mesh;
mod plan;
mod profile;
pub(super) mod sunlight;

use fearless_simd::dispatch;
use ndarray::ArrayViewMut2;
use terminator_march::{Body, Region, ShadowMap};

use self::coverage::Patch;
use self::mesh::Mesh;
use self::plan::{Plan, Sector, WEDGES};
use self::profile::Profile;
use self::sunlight::Facets;
use super::lighting::Lighting;
use super::math::widest_vectors;
use super::outline::Silhouette;
use super::shape::Shape;
use super::view::View;
use crate::error::Error;
use crate::rows::map_in_order;

/// The sectors whose patches are held at once.
const BATCH: usize = 64;
/// The facets from one sample of a shadow map to the next, at least. Edges fall between samples.
const SHADOW_FACETS: f64 = 1.25;
/// The range of the angle between a shadow map's samples, in degrees.
const SHADOW_STEPS_DEG: [f64; 2] = [0.005, 0.25];

/// A picture, and where the body's centre lies in it.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub centre: [f64; 2],
    /// Its width and height.
    pub size: [f64; 2],
}

impl Window {
    /// The reaches at which a spoke enters and leaves it, with a margin in pixels.
    fn crossing(&self, [right, up]: [f64; 2], margin: f64) -> Option<[f64; 2]> {
        let [mut enters, mut leaves] = [0.0, f64::MAX];
        for (axis, rate) in [right, -up].into_iter().enumerate() {
            let [a, b] =
                [-margin, self.size[axis] + margin].map(|side| (side - self.centre[axis]) / rate);
            enters = a.min(b).max(enters);
            leaves = a.max(b).min(leaves);
        }
        (enters <= leaves).then_some([enters, leaves])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Renderer<'a> {
    pub shape: &'a Shape,
    pub view: &'a View,
    pub lighting: &'a Lighting,
    /// Nothing outside it is drawn.
    pub trim: Option<&'a Silhouette>,
    pub window: Window,
}

impl Renderer<'_> {
    /// Into a dark picture that has `scale` pixels across each of the window's.
    pub fn draw(&self, scale: f64, mut picture: ArrayViewMut2<'_, f32>) -> Result<(), Error> {
        let plan = Plan::new(self.shape, self.view, &self.window, Some(self.lighting));
        let shadows = self.shadows_for(&plan)?;
        for batch in plan.sectors.chunks(BATCH) {
            let patches = map_in_order(0..batch.len(), |index| {
                self.draw_sector(&plan, &batch[index], shadows.as_ref(), scale)
            });
            patches.iter().flatten().for_each(|patch| patch.add_to(&mut picture));
        }
        Ok(())
    }

    /// Over all that the window shows. A smooth body casts none.
    pub fn shadows(&self) -> Result<Option<ShadowMap>, Error> {
        self.shadows_for(&Plan::new(self.shape, self.view, &self.window, None))
    }

    fn shadows_for(&self, plan: &Plan) -> Result<Option<ShadowMap>, Error> {
        let Self { shape, lighting, .. } = *self;
        if shape.is_smooth() || plan.sectors.is_empty() {
            return Ok(None);
        }
        let [finest, coarsest] = SHADOW_STEPS_DEG;
        let step_deg = shape
            .relief_detail()
            .max(SHADOW_FACETS * plan.step)
            .to_degrees()
            .clamp(finest, coarsest);
        let heights =
            |directions: &[[f64; 3]], out: &mut [f32]| shape.sample(directions, out, None);
        let body =
            Body::new(shape.settings.semi_axes_px, heights)?.with_resolution_deg(step_deg)?;
        let (toward, radius) = plan.cone(self.view);
        let region = Region {
            toward,
            radius_deg: radius.to_degrees().min(180.0),
            heights: shape.radii.map(|radius| radius - 1.0),
            steepest: shape.steepest,
        };
        Ok(Some(body.shadows_in(region, lighting.toward_sun, lighting.sun_diameter_deg)?))
    }

    fn draw_sector(
        &self,
        plan: &Plan,
        sector: &Sector,
        shadows: Option<&ShadowMap>,
        scale: f64,
    ) -> Vec<Patch> {
        let level = widest_vectors();
        let toward_sun = self.lighting.toward_sun;
        let turns = &plan.turns[sector.steps.clone()];
        let mut mesh = Mesh::new(turns.len());
        let mut profile = Profile::new(turns.len());
        let mut previous = Profile::new(turns.len());
        let mut facets = Facets::new(turns.len() - 1);
        for index in 0..=WEDGES {
            let share_of_turn = plan.turns_of(sector.first + index);
            let meridian = self.view.meridian(share_of_turn);
            let trim = self.trim.map_or(f64::MAX, |limb| limb.reach_at(share_of_turn));
            dispatch!(level, _ => profile.trace(self.shape, shadows, meridian, turns, trim));
            let centre = self.window.centre;
            dispatch!(level, _ => mesh.place_spoke(index, centre, meridian.spoke, &profile.seen, scale));
            if let Some(wedge) = index.checked_sub(1) {
                let brightness =
                    mesh.brightness.row_mut(wedge).into_slice().expect("it is in row order");
                dispatch!(level, _ => previous.face(&profile, self.view, toward_sun, &mut facets));
                dispatch!(level, _ => previous.shade(&profile, &mut facets));
                dispatch!(level, _ => {
                    facets.shine(self.lighting, brightness);
                    previous.tint(&profile, brightness);
                });
            }
            std::mem::swap(&mut previous, &mut profile);
        }
        dispatch!(level, _ => mesh.patches(self.window.size.map(|side| side * scale)))
    }
}
