//! The shape of a shaft, which every renderer must share to draw the same light.

/// A shaft's width at its far end over its width at the surface. It grows linearly between them.
pub const SPREAD: f32 = 2.4;

/// `(1 − down²)²`: the share of its glow that a shaft has at a share of its reach, which is clamped
/// to `0..=1`. It is flat at both ends, so the eye finds no edge where the shaft stops.
#[inline]
pub fn fade(down: f32) -> f32 {
    cross_section(down.clamp(0.0, 1.0))
}

/// `(1 − across²)²`: the share of its brightness that a shaft has between its left edge at −1 and
/// its right edge at 1. Outside them it is 0.
#[inline]
pub fn cross_section(across: f32) -> f32 {
    let inside = (1.0 - across * across).max(0.0);
    inside * inside
}

/// A wedge of light that starts on the top edge of the box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaft {
    /// The middle of its top, in pixels from the left edge.
    pub x: f32,
    /// Its width at the surface, in pixels.
    pub span: f32,
    /// The depth at which it is gone, in pixels.
    pub reach: f32,
    /// Radians from the vertical, positive toward the right as it goes down.
    pub tilt: f32,
    /// Its brightness at the top, as a share of whatever your brightest is.
    pub glow: f32,
}

impl Shaft {
    /// The x of its left and right edges, at a share of its reach.
    pub fn edges(&self, down: f32) -> [f32; 2] {
        let middle = self.x + down * self.reach * libm::tanf(self.tilt);
        let half_width = self.half_width(down);
        [middle - half_width, middle + half_width]
    }

    /// Its light at a point of the box. The light of several shafts adds up.
    pub fn light_at(&self, x: f32, y: f32) -> f32 {
        let down = (y / self.reach).clamp(0.0, 1.0);
        let [left, right] = self.edges(down);
        self.glow * fade(down) * cross_section((2.0 * x - left - right) / (right - left))
    }

    #[inline(always)]
    pub(crate) fn half_width(&self, down: f32) -> f32 {
        0.5 * self.span * (1.0 + (SPREAD - 1.0) * down)
    }
}
