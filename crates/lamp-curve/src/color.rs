/// A lamp's colour, held as a colour picker shows it: hue, saturation and value of the sRGB encoding.
///
/// ```
/// use lamp_curve::Color;
///
/// assert_eq!(Color::from_srgb_bytes([0xcf, 0xe8, 0xff]).hue_degrees().round(), 209.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    hue_deg: f32,
    saturation: f32,
    value: f32,
}

impl Color {
    /// From sRGB-encoded channels. If one is over 1, all are scaled down alike, which keeps the hue.
    /// NaN, and anything under 0, is 0.
    pub fn from_srgb(srgb: [f32; 3]) -> Self {
        let [r, g, b] = within_one(srgb);
        let value = r.max(g).max(b);
        let spread = value - r.min(g).min(b);
        if spread == 0.0 {
            return Self { hue_deg: 0.0, saturation: 0.0, value };
        }
        let (sextant, lean) = if value == r {
            (0.0, g - b)
        } else if value == g {
            (2.0, b - r)
        } else {
            (4.0, r - g)
        };
        Self {
            hue_deg: wrapped(60.0 * (sextant + lean / spread)),
            saturation: spread / value,
            value,
        }
    }

    /// From the three bytes of a hex code.
    pub fn from_srgb_bytes(bytes: [u8; 3]) -> Self {
        Self::from_srgb(bytes.map(|byte| f32::from(byte) / 255.0))
    }

    /// From linear Rec.709 channels, at any scale over 1 as in [`Self::from_srgb`]: a blackbody in cd/m²
    /// gives its colour.
    pub fn from_linear(linear: [f32; 3]) -> Self {
        // The transfer function of IEC 61966-2-1.
        Self::from_srgb(within_one(linear).map(|x| {
            if x <= 0.003_130_8 { 12.92 * x } else { 1.055 * libm::powf(x, 1.0 / 2.4) - 0.055 }
        }))
    }

    /// sRGB-encoded channels, as CSS takes them. Raw LEDs are [linear](crate::Sample::duty).
    #[inline]
    pub fn srgb(self) -> [f32; 3] {
        // Each channel is a trapezoid over the hue, and these turn red, green and blue onto it.
        // The fourth is there to fill a vector.
        let [red, green, blue, _] = [300.0, 180.0, 60.0, 0.0].map(|offset| {
            let sextants = (in_second_turn(self.hue_deg + offset) - 360.0) / 60.0;
            let falling = 4.0 - sextants;
            let ramp = if falling < sextants { falling } else { sextants };
            self.value * (1.0 - self.saturation * ramp.clamp(0.0, 1.0))
        });
        [red, green, blue]
    }

    /// Linear Rec.709 channels, as a renderer or an LED takes them.
    pub fn linear(self) -> [f32; 3] {
        self.srgb()
            .map(|x| if x <= 0.040_45 { x / 12.92 } else { libm::powf((x + 0.055) / 1.055, 2.4) })
    }

    /// From red at 0 through green at 120 and blue at 240.
    pub fn hue_degrees(self) -> f32 {
        self.hue_deg
    }

    /// At its brightest.
    #[cfg(feature = "alloc")]
    pub(crate) fn from_hsv(hue_deg: f32, saturation: f32) -> Self {
        Self { hue_deg: wrapped(hue_deg), saturation, value: 1.0 }
    }

    #[inline]
    pub(crate) fn changed(self, hue_shift_deg: f32, saturation_factor: f32) -> Self {
        let saturation = (self.saturation * saturation_factor).clamp(0.0, 1.0);
        Self { hue_deg: wrapped(self.hue_deg + hue_shift_deg), saturation, ..self }
    }
}

/// Each channel in `0..=1`, with the same ratios between those over 0.
pub(crate) fn within_one(channels: [f32; 3]) -> [f32; 3] {
    let channels = channels.map(|channel| if channel > 0.0 { channel.min(f32::MAX) } else { 0.0 });
    let excess = channels.into_iter().fold(1.0, f32::max);
    channels.map(|channel| channel / excess)
}

/// An angle in `0..360`.
#[inline]
fn wrapped(degrees: f32) -> f32 {
    // The remainder is a slow call, and rarely needed.
    let is_near = (degrees > -360.0) & (degrees < 720.0);
    let lifted = in_second_turn(if is_near { degrees } else { degrees % 360.0 });
    // A negative angle is now in the first turn, and one just under a turn may have rounded up to two.
    let turn_past = |limit: f32| if lifted >= limit { 360.0 } else { 0.0 };
    lifted - (turn_past(360.0) + turn_past(720.0))
}

/// An angle under 360 with a turn added. A hue flickers, so a branch would be mispredicted.
#[inline]
fn in_second_turn(degrees: f32) -> f32 {
    degrees + if degrees < 360.0 { 360.0 } else { 0.0 }
}
