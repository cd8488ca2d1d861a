//! The shafts as the finished scene shows them.

use crate::cycle::Cycle;
use crate::rays::Rays;
use crate::shaft::Shaft;

/// The share of the width that the default shafts' tops cover. More than this are narrowed.
const ROOMY: f32 = 0.55;
/// The depths of the highest and the lowest root, as shares of the box's height.
const ROOTS: [f32; 2] = [0.012, 0.105];
/// Nor does a root lie lower than this share of its beam's reach.
const DEEPEST_ROOT: f32 = 0.25;
/// A beam's width and its glow fall as these powers of the crowding.
const NARROWING_POWER: f32 = -0.8;
const CROWD_DIMMING_POWER: f32 = -0.1;
/// In the murkiest water a beam is this many widths wider, and dimmer by this power of that.
const MOST_BLUR: f32 = 2.2;
const BLUR_DIMMING_POWER: f32 = -0.6;
/// Its reach over the bare shaft's in clear water, and what the murkiest takes off that.
const CLEAR_REACH: f32 = 1.65;
const REACH_LOST_TO_MURK: f32 = 1.2;

/// A shaft in its water, for drawing the scene in another medium.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Beam {
    /// It has the place and tilt of the bare shaft. It is narrower in a crowd, and wider, dimmer and
    /// shorter in murky water.
    pub shaft: Shaft,
    /// The depth in pixels of the bright place that it starts from. The surface is seen from below,
    /// so its farther parts lie lower in the picture.
    pub root: f32,
    /// Its `x` is its home's plus this many pixels times the sine of `sway`.
    pub sway_px: f32,
    /// Its wander along the surface.
    pub sway: Cycle,
    /// Its `glow` is this many times that of the bare shaft.
    pub gain: f32,
    /// The bare shaft's glow is at its greatest when the sine of this is 1.
    pub pulse: Cycle,
}

impl Rays {
    /// The shafts of the finished scene. Each comes again every [`Self::repeat_px`] to the left and
    /// the right, so that what a tilt carries out of one side comes in at the other.
    pub fn beams(&self) -> impl ExactSizeIterator<Item = Beam> + '_ {
        let settings = self.settings();
        let crowding = (settings.count as f32 * self.mean_span() / ROOMY).max(1.0);
        let narrowing = libm::powf(crowding, NARROWING_POWER);
        let murk = self.water().murk();
        let blurring = 1.0 + MOST_BLUR * murk * murk;
        let shortening = CLEAR_REACH - REACH_LOST_TO_MURK * murk;
        let dimming =
            libm::powf(crowding, CROWD_DIMMING_POWER) * libm::powf(blurring, BLUR_DIMMING_POWER);

        (0..settings.count).map(move |index| {
            let moving = self.moving_shaft(index);
            let farness = self.seed().named("roots").unit([index as i64]);
            // The fainter shafts of a crowd are the dark gaps between the others.
            let faintness = farness * (0.9 - 0.6 / crowding);
            let gain = dimming * (1.0 - faintness) * (1.0 - 0.3 * faintness);
            let shaft = Shaft {
                span: moving.shaft.span * narrowing * blurring,
                reach: moving.shaft.reach * shortening,
                glow: moving.shaft.glow * gain,
                ..moving.shaft
            };
            let root = (ROOTS[0] + (ROOTS[1] - ROOTS[0]) * farness) * self.size_px()[1];
            Beam {
                shaft,
                root: root.min(DEEPEST_ROOT * shaft.reach),
                sway_px: moving.sway_px,
                sway: moving.sway,
                gain,
                pulse: moving.pulse,
            }
        })
    }

    /// The width after which the [`beams`](Self::beams) come again: that which their homes cover.
    pub fn repeat_px(&self) -> f32 {
        let margins = self.mean_span() + 2.0 * self.settings().wander;
        (1.0 - margins).max(0.5) * self.size_px()[0]
    }

    fn mean_span(&self) -> f32 {
        let [least, greatest] = self.settings().span;
        0.5 * (least + greatest)
    }
}
