//! Hard shadows on a flat world: each ray carries the height of its shadow, which only sinks.

use alloc::{vec, vec::Vec};

use super::{Caster, Step};
use crate::math::{blend, higher};

#[derive(Clone)]
pub(crate) struct ShadowHeights {
    tan_altitude: f64,
    /// Two lines back; NaN until the ray has met ground.
    heights: Vec<f32>,
}

impl ShadowHeights {
    pub fn new(tan_altitude: f64) -> Self {
        Self { tan_altitude, heights: Vec::new() }
    }
}

impl Caster for ShadowHeights {
    fn start(&mut self, rays: usize) {
        self.heights = vec![f32::NAN; rays];
    }

    #[inline(always)]
    fn step(&mut self, step: &Step<'_, '_>, out: &mut [f32]) {
        let fall = |back: usize| {
            (self.tan_altitude * step.course.length(step.line.saturating_sub(back), 0)) as f32
        };
        let [last_fall, middle_fall, first_fall] = [fall(0), fall(1), fall(2)];
        for (shadow, &ground) in self.heights.iter_mut().zip(step.behind) {
            *shadow = higher(*shadow - first_fall, ground);
        }
        if out.is_empty() {
            return;
        }
        let (ray, share) = step.course.ray_before(step.line, step.cells.start);
        let (before, count) = (&self.heights[(ray - step.first_ray) as usize..], out.len());
        let (after, near, heights) =
            (&before[1..][..count], &step.near[..count], &step.heights[..count]);
        for i in 0..count {
            let shadow =
                higher(blend(before[i], after[i], share) - middle_fall, near[i]) - last_fall;
            out[i] = if shadow > heights[i] { 0.0 } else { 1.0 + 0.0 * heights[i] };
        }
    }
}
