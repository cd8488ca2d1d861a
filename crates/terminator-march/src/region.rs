//! The part of a body whose shadows are wanted.

use alloc::vec::Vec;
use core::f64::consts::{FRAC_PI_2, PI};
use core::ops::Range;

use crate::error::{Error, require, require_direction};
use crate::meridians::Meridians;
use crate::vector::{dot, normalized};

/// A cone of a [`Body`](crate::Body)'s directions, and what is known of its relief. The less that the
/// relief can do, the narrower the band about the terminator that must be swept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    /// The cone's axis, of any length.
    pub toward: [f64; 3],
    /// The angle from the axis to its edge, up to 180.
    pub radius_deg: f64,
    /// No `h` is under the first, which is at least −1, or over the second.
    pub heights: [f64; 2],
    /// The greatest rise of `h` for each radian. A steeper slope may lose its shadow.
    pub steepest: f64,
}

impl Region {
    /// All of any body.
    pub const WHOLE: Self = Self {
        toward: [0.0, 0.0, 1.0],
        radius_deg: 180.0,
        heights: [-1.0, f64::MAX],
        steepest: f64::MAX,
    };

    pub(crate) fn check(self) -> Result<(), Error> {
        let Self { radius_deg, heights: [lowest, highest], steepest, .. } = self;
        require_direction(self.toward)?;
        require(
            (0.0..=180.0).contains(&radius_deg),
            "a region's radius",
            radius_deg,
            "from 0 to 180 degrees",
        )?;
        require(
            (-1.0..=highest).contains(&lowest),
            "the lowest height",
            lowest,
            "from -1 to the highest",
        )?;
        require(steepest >= 0.0, "the steepest slope", steepest, "0 or more")
    }

    /// For each meridian about the sun, the steps that can lie in the cone and in a shadow's edge, with
    /// those that can shade them. All before them is in full sun, and all after them is dark or outside.
    pub(crate) fn steps(self, meridians: &Meridians, sun_radius: f64) -> Vec<Range<usize>> {
        let steps = meridians.steps();
        let step = PI / steps as f64;
        let least_radius = 1.0 + self.heights[0];
        let lowness = least_radius / (1.0 + self.heights[1]);
        let first_shadow = FRAC_PI_2 - libm::atan2(self.steepest, least_radius) - sun_radius;
        let last_light =
            if lowness > 0.0 { FRAC_PI_2 + libm::acos(lowness) + sun_radius } else { PI };

        let axis = normalized(self.toward);
        let least_cosine = libm::cos((self.radius_deg.to_radians() + 2.0 * step).min(PI));
        let range = |meridian: usize| {
            // The cosine to the axis is `size · cos(angle − nearest)` along a meridian's great circle.
            let (across, along) =
                (dot(axis, meridians.outward(meridian)), dot(axis, meridians.frame[2]));
            let half = libm::acos((least_cosine / libm::hypot(across, along)).clamp(-1.0, 1.0));
            let nearest = libm::atan2(across, along);
            let arcs = [nearest, nearest + 2.0 * PI]
                .map(|middle| [(middle - half).max(first_shadow), (middle + half).min(last_light)]);
            let mut arcs = arcs.into_iter().filter(|[enters, leaves]| enters < leaves);
            let Some([enters, leaves]) = arcs.next() else { return 0..0 };
            let leaves = arcs.next().map_or(leaves, |[_, leaves]| leaves);
            // Even the highest ground before this is nearer the axis than the lowest that enters.
            let caster =
                libm::asin(lowness * libm::sin((enters - sun_radius).clamp(0.0, FRAC_PI_2)))
                    - sun_radius;
            let start = (caster.max(first_shadow) / step - 2.0) as usize;
            start.min(steps - 1)..((leaves / step) as usize + 3).min(steps + 1)
        };
        (0..2 * steps).map(range).collect()
    }
}
