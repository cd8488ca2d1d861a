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
    /// From sRGB-encoded channels, which are clamped to `0..=1`. NaN is 0.
    pub fn from_srgb(srgb: [f32; 3]) -> Self {
        let [r, g, b] = srgb.map(|channel| if channel > 0.0 { channel.min(1.0) } else { 0.0 });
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

    /// From linear Rec.709 channels, which are clamped to `0..=1`.
    pub fn from_linear(linear: [f32; 3]) -> Self {
        // The transfer function of IEC 61966-2-1.
        Self::from_srgb(linear.map(|x| {
            if x <= 0.003_130_8 { 12.92 * x } else { 1.055 * libm::powf(x, 1.0 / 2.4) - 0.055 }
        }))
    }

    /// sRGB-encoded channels, as CSS and most LED libraries take them.
    pub fn srgb(self) -> [f32; 3] {
        [300.0, 180.0, 60.0].map(|offset| {
            let sextants = wrapped(self.hue_deg + offset) / 60.0;
            self.value * (1.0 - self.saturation * sextants.min(4.0 - sextants).clamp(0.0, 1.0))
        })
    }

    /// Linear Rec.709 channels, as a renderer takes them.
    pub fn linear(self) -> [f32; 3] {
        self.srgb()
            .map(|x| if x <= 0.040_45 { x / 12.92 } else { libm::powf((x + 0.055) / 1.055, 2.4) })
    }

    /// From red at 0 through green at 120 and blue at 240.
    pub fn hue_degrees(self) -> f32 {
        self.hue_deg
    }

    pub(crate) fn changed(self, hue_shift_deg: f32, saturation_factor: f32) -> Self {
        let saturation = (self.saturation * saturation_factor).clamp(0.0, 1.0);
        Self { hue_deg: wrapped(self.hue_deg + hue_shift_deg), saturation, ..self }
    }
}

fn wrapped(degrees: f32) -> f32 {
    (degrees % 360.0 + 360.0) % 360.0
}
