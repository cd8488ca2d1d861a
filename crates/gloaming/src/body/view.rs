//! A camera's view of a shape, meridian by meridian.
//!
//! Take the line from the body's centre to the camera as an axis. Each line of sight lies in the plane
//! of one meridian about it, and each meridian is a straight spoke in the picture. Dividing by the
//! semi-axes keeps straight lines straight, so that holds for an ellipsoid too.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::camera::Camera;
use super::shape::Shape;
use super::vector::{Vector, cross, divided, dot, length, moved, normalized, scaled, times};
use crate::error::{Error, require};

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub semi_axes: Vector,
    pub camera: Camera,
    /// With the semi-axes divided out: toward the first meridian, a quarter turn on, and the axis.
    frame: [Vector; 3],
    /// One over the camera's distance in pixels; 0 if it is far away.
    pub nearness: f64,
    /// The size in the picture of a length at the body's centre.
    pub zoom: f64,
}

/// Lengths are those with the semi-axes divided out, unless they are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Meridian {
    outward: Vector,
    axis: Vector,
    /// Where a reach of 1 lies in the picture, in pixels from the centre with y up.
    pub spoke: [f64; 2],
    /// The share of the way to the camera that a unit outward covers, and a unit along the axis.
    pub approach: [f64; 2],
}

impl View {
    pub fn new(shape: &Shape, camera: Camera) -> Result<Self, Error> {
        let semi_axes = shape.settings.semi_axes_px;
        let [right, _, out] = camera.axes;
        let axis = normalized(divided(out, semi_axes));
        let second = normalized(cross(axis, divided(right, semi_axes)));
        let mut nearness = 0.0;
        let mut zoom = 1.0;
        if let Some(pinhole) = camera.pinhole {
            let is_outside = pinhole.distance >= 1.02 * shape.radii[1];
            require(
                is_outside,
                "the distance",
                pinhole.distance,
                "at least 2% beyond the highest ground",
            )?;
            nearness = 1.0 / (pinhole.distance * shape.settings.largest_radius_px());
            zoom = pinhole.focal_length / pinhole.distance;
        }
        Ok(Self { semi_axes, camera, frame: [cross(second, axis), second, axis], nearness, zoom })
    }

    pub fn axis(&self) -> Vector {
        self.frame[2]
    }

    /// At this share of a turn, anticlockwise as seen. The first runs to the right.
    pub fn meridian(&self, turns: f64) -> Meridian {
        let [first, second, axis] = self.frame;
        let (sin, cos) = libm::sincos(TAU * turns);
        let outward = moved(scaled(first, cos), sin, second);
        let stretched = times(outward, self.semi_axes);
        let [right, up, out] = self.camera.axes;
        Meridian {
            outward,
            axis,
            spoke: [dot(stretched, right), dot(stretched, up)].map(|px| px * self.zoom),
            approach: [dot(stretched, out), length(times(axis, self.semi_axes))]
                .map(|px| px * self.nearness),
        }
    }

    /// The angles from the axis between which the outline can lie. Nothing past the second is seen.
    pub fn limb_zone(&self, [lowest, highest]: [f64; 2]) -> [f64; 2] {
        let per_distance = length(times(self.axis(), self.semi_axes)) * self.nearness;
        let horizon = FRAC_PI_2 - libm::asin(lowest * per_distance);
        let beyond = libm::acos(lowest / highest);
        [(horizon - beyond).max(0.0), horizon + beyond]
    }

    /// The unit vector from a point of the body, in pixels, to the camera.
    #[inline(always)]
    pub fn toward_camera(&self, point: Vector) -> Vector {
        normalized(moved(self.camera.axes[2], -self.nearness, point))
    }

    /// The line of sight through a place in the picture: where it crosses the plane through the
    /// centre, and its unit direction toward the camera. The semi-axes are divided out of both.
    pub fn line_of_sight(&self, [x, y]: [f64; 2]) -> [Vector; 2] {
        let [right, up, _] = self.camera.axes;
        let point = moved(scaled(right, x / self.zoom), y / self.zoom, up);
        [
            divided(point, self.semi_axes),
            normalized(divided(self.toward_camera(point), self.semi_axes)),
        ]
    }
}

impl Meridian {
    /// From the sine and cosine of the angle from the axis.
    #[inline(always)]
    pub fn direction(&self, [sin, cos]: [f64; 2]) -> Vector {
        moved(scaled(self.outward, sin), cos, self.axis)
    }

    /// How far out along the spoke a point at that angle and this radius is seen.
    #[inline(always)]
    pub fn reach(&self, [sin, cos]: [f64; 2], radius: f64) -> f64 {
        radius * sin / (1.0 - radius * (sin * self.approach[0] + cos * self.approach[1])).max(1e-3)
    }
}

/// The sine and cosine of each of some steps of an angle.
pub(super) fn turns(steps: std::ops::Range<usize>, step: f64) -> Vec<[f64; 2]> {
    steps.map(|index| libm::sincos(step * index as f64).into()).collect()
}
