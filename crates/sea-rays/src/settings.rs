use crate::error::{Error, require};
use crate::water::Water;

/// What a scene of [`Rays`](crate::Rays) looks like. The defaults are artistic.
///
/// A pair is the least and the greatest value, between which each shaft draws its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Settings {
    /// How many shafts there are, up to 1000. Default 12.
    pub count: usize,
    /// Width at the surface, as a share of the box's width, from 1e-4 to 0.5. Default 0.018 to 0.073.
    pub span: [f32; 2],
    /// Depth, as a share of the box's height, from 0.001 to 4. Default 0.34 to 0.62.
    pub reach: [f32; 2],
    /// The lean that one sun gives them all, within ±1 rad. Default 0.16. See
    /// [`tilt_for_sun`](crate::tilt_for_sun).
    pub tilt_rad: f32,
    /// How far a shaft's lean may differ from that, up to 0.3 rad. Default 0.035.
    pub tilt_spread_rad: f32,
    /// The dimmest and the brightest that each shaft gets, from 0 to 1. Default 0.25 to 1.
    pub glow: [f32; 2],
    /// How often it goes between them, up to 10 Hz. Default 0.045 to 0.11.
    pub glow_rate_hz: [f32; 2],
    /// How far its top wanders to each side, as a share of the width, up to 0.25. Default 0.036.
    pub wander: f32,
    /// How often it wanders there and back, up to 10 Hz. Default 0.06.
    pub wander_rate_hz: f32,
    /// If given, every rate moves to a whole number of cycles in this many seconds, at least one,
    /// so that the scene repeats without a seam. The wander shrinks so that it is no faster.
    pub loop_seconds: Option<f64>,
    /// What colours the light on its way down, and blurs the shafts of the finished scene.
    pub water: Option<Water>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            count: 12,
            span: [0.018, 0.073],
            reach: [0.34, 0.62],
            tilt_rad: 0.16,
            tilt_spread_rad: 0.035,
            glow: [0.25, 1.0],
            glow_rate_hz: [0.045, 0.11],
            wander: 0.036,
            wander_rate_hz: 0.06,
            loop_seconds: None,
            water: None,
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        require(self.count <= 1000, "count", self.count as f64, "at most 1000")?;
        for (name, [least, greatest], range, accepted) in [
            ("span", self.span, 1e-4..=0.5, "from 1e-4 to 0.5, the least first"),
            ("reach", self.reach, 1e-3..=4.0, "from 0.001 to 4, the least first"),
            ("tilt_rad", [self.tilt_rad; 2], -1.0..=1.0, "from -1 to 1"),
            ("tilt_spread_rad", [self.tilt_spread_rad; 2], 0.0..=0.3, "from 0 to 0.3"),
            ("glow", self.glow, 0.0..=1.0, "from 0 to 1, the least first"),
            ("glow_rate_hz", self.glow_rate_hz, 0.0..=10.0, "from 0 to 10, the least first"),
            ("wander", [self.wander; 2], 0.0..=0.25, "from 0 to 0.25"),
            ("wander_rate_hz", [self.wander_rate_hz; 2], 0.0..=10.0, "from 0 to 10"),
        ] {
            require(range.contains(&least), name, least.into(), accepted)?;
            require(
                range.contains(&greatest) && least <= greatest,
                name,
                greatest.into(),
                accepted,
            )?;
        }
        let length = self.loop_seconds.unwrap_or(1.0);
        let depth = self.water.map_or(0.0, |water| water.depth_m);
        require((1e-3..=1e9).contains(&length), "the loop", length, "from 0.001 to 1e9 seconds")?;
        require((0.0..=11_000.0).contains(&depth), "depth", depth.into(), "from 0 to 11000 m")
    }
}
