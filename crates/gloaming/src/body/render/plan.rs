//! How finely the surface is cut, and which parts of it can show in the picture.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use super::Window;
use crate::body::lighting::Lighting;
use crate::body::shape::Shape;
use crate::body::vector::{Vector, angle, divided, dot, moved, normalized};
use crate::body::view::{View, turns};

/// The most that a facet measures in the picture.
const FACET_PX: f64 = 0.8;
/// However small the body, its facets span no more than the first. If its ground has finer detail
/// they span less, down to the second, which has five to the shortest wave of degree 512.
const FACET_DEG: [f64; 2] = [0.3, 0.14];
/// The facets across the thinnest crescent, and the least that one spans for that.
const ACROSS_A_CRESCENT: f64 = 24.0;
const THINNEST_FACET_DEG: f64 = 0.01;
/// The wedges of a sector, which is one task.
pub(super) const WEDGES: usize = 32;

pub(super) struct Plan {
    pub meridians: usize,
    /// The angle between steps from the axis, and the sine and cosine of each.
    pub step: f64,
    pub turns: Vec<[f64; 2]>,
    pub sectors: Vec<Sector>,
}

/// The meridians from `first` to [`WEDGES`] after it, over some steps.
pub(super) struct Sector {
    pub first: usize,
    pub steps: Range<usize>,
}

impl Plan {
    /// With a `lighting`, what is sure to be dark is left out.
    pub fn new(shape: &Shape, view: &View, window: &Window, lighting: Option<&Lighting>) -> Self {
        let [coarsest, finest] = FACET_DEG.map(f64::to_radians);
        let for_detail = shape.relief_detail().min(shape.albedo_detail()).clamp(finest, coarsest);
        let largest_px = shape.settings.largest_radius_px();
        let approach = largest_px * shape.radii[1] * view.nearness;
        let radius_px = largest_px * view.zoom;
        let for_nearest = FACET_PX * (1.0 - approach) / radius_px;
        let for_outline = FACET_PX * (1.0 - approach * approach).sqrt() / radius_px;
        let phase =
            lighting.map_or(0.0, |lighting| angle(lighting.toward_sun, view.camera.axes[2]));
        let for_crescent = ((PI - phase) / ACROSS_A_CRESCENT).max(THINNEST_FACET_DEG.to_radians());

        // A step falls on the equator, which an outline of the limb needs.
        let step = FRAC_PI_2 / (FRAC_PI_2 / for_detail.min(for_nearest).min(for_crescent)).ceil();
        let meridians = ((TAU / for_detail.min(for_outline)) as usize).next_multiple_of(WEDGES);
        let last_step = (view.limb_zone(shape.radii)[1] / step) as usize + 1;
        let mut plan =
            Self { meridians, step, turns: turns(0..last_step + 1, step), sectors: Vec::new() };
        let daylight =
            lighting.map(|lighting| Daylight::new(shape, lighting, plan.half_sector() + step));
        let sector = |first| {
            Some(Sector { first, steps: plan.steps(shape, view, window, daylight, first)? })
        };
        plan.sectors = (0..meridians).step_by(WEDGES).filter_map(sector).collect();
        plan
    }

    pub fn turns_of(&self, meridian: usize) -> f64 {
        meridian as f64 / self.meridians as f64
    }

    fn half_sector(&self) -> f64 {
        PI * self.turns_of(WEDGES)
    }

    /// The steps whose ground can be lit in the window, or can hide such ground.
    fn steps(
        &self,
        shape: &Shape,
        view: &View,
        window: &Window,
        daylight: Option<Daylight>,
        first: usize,
    ) -> Option<Range<usize>> {
        let middle = view.meridian(self.turns_of(first + WEDGES / 2));
        let largest_px = shape.settings.largest_radius_px();
        // The sector's other meridians lean toward the camera by this much more or less.
        let leaning = |sign: f64| {
            let mut leaning = middle;
            leaning.approach[0] += sign * self.half_sector() * largest_px * view.nearness;
            leaning
        };
        let away = leaning(-1.0);
        let toward = leaning(1.0);
        let least = |turn: &[f64; 2]| away.reach(*turn, shape.radii[0]);
        let greatest = |turn: &[f64; 2]| toward.reach(*turn, shape.radii[1]);

        let longest = self.turns.iter().map(greatest).fold(0.0, f64::max);
        let margin_px = 1.0 + longest * largest_px * view.zoom * self.half_sector();
        let [mut enters, leaves] = window.crossing(middle.spoke, margin_px)?;
        let mut end = self.turns.iter().position(|turn| least(turn) > leaves).unwrap_or(usize::MAX);
        if let Some(daylight) = daylight {
            let is_day = |&turn: &[f64; 2]| daylight.reaches(middle.direction(turn));
            let dawn = self.turns.iter().position(is_day)?;
            enters = self.turns[..dawn].iter().map(least).fold(enters, f64::max);
            end = end.min(self.turns.iter().rposition(is_day)? + 1);
        }
        let start = self.turns.iter().position(|turn| greatest(turn) >= enters)?.saturating_sub(1);
        Some(start..end.min(self.turns.len() - 1) + 1).filter(|steps| steps.len() > 1)
    }

    /// A direction and an angle about it that hold every sector.
    pub fn cone(&self, view: &View) -> (Vector, f64) {
        let corners = self.sectors.iter().flat_map(|Sector { first, steps }| {
            let ends = [self.turns[steps.start], self.turns[steps.end - 1]];
            [0, WEDGES].map(|wedge| {
                ends.map(|turn| view.meridian(self.turns_of(first + wedge)).direction(turn))
            })
        });
        let corners: Vec<Vector> = corners.flatten().collect();
        let around =
            |axis| (axis, corners.iter().map(|&corner| angle(corner, axis)).fold(0.0, f64::max));
        let about_the_view = around(view.axis());
        let about_their_middle =
            around(normalized(corners.iter().fold(view.axis(), |sum, &c| moved(sum, 1.0, c))));
        // Only a cone that is less than a hemisphere holds the arcs between its points.
        let is_better = about_their_middle.1 < about_the_view.1.min(FRAC_PI_2);
        let (axis, radius) = if is_better { about_their_middle } else { about_the_view };
        (axis, radius + 0.01)
    }
}

/// The directions in which some ground can see some of the sun.
#[derive(Clone, Copy)]
struct Daylight {
    toward_sun: Vector,
    least_cosine: f64,
}

impl Daylight {
    fn new(shape: &Shape, lighting: &Lighting, margin: f64) -> Self {
        let semi_axes = shape.settings.semi_axes_px;
        let elongation =
            shape.settings.largest_radius_px() / semi_axes.into_iter().fold(f64::MAX, f64::min);
        let over_the_horizon = libm::acos(shape.radii[0] / shape.radii[1]);
        let farthest =
            FRAC_PI_2 + over_the_horizon + elongation * libm::tan(lighting.sun_radius()) + margin;
        Self {
            toward_sun: normalized(divided(lighting.toward_sun, semi_axes)),
            least_cosine: libm::cos(farthest.min(PI)),
        }
    }

    fn reaches(&self, direction: Vector) -> bool {
        dot(direction, self.toward_sun) >= self.least_cosine
    }
}
