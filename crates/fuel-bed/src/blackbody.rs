//! The light of a black body, as the CIE 1931 2° observer sees it.
//!
//! Summing Planck's law against the observer's tables takes 471 exponentials. The sum is close to
//! Planck's law at one green wavelength, `1 / (exp(T_g / T) − 1)` with `T_g = hc / kλ`, times an
//! excess that changes slowly. So the logarithm of that excess and the chromaticity are stored as
//! polynomials in `1000 K / T − 1`, fitted from 500 K up. They are within 2e-5 of the sum at 1 nm
//! steps from 360 to 830 nm (tables: ISO/CIE 11664-1; exact SI h, c and k; 683 lm/W).

use crate::error::{Error, require};

const GREEN_KELVIN: f64 = 26_000.0;
#[rustfmt::skip]
const LOG_EXCESS: [f64; 18] = [
    -0.987032651, 0.756378574, 3.73403127, -2.84203668, -5.59074533, 4.13007639,
    4.34516398, -3.03369578, -1.90826522, 1.22124312, 0.467081203, -0.266547369,
    -0.0539869869, 0.0983948093, -0.175878007, 1.13476907, 2.50367419, 26.9884188,
];
#[rustfmt::skip]
const CHROMA_X: [f64; 18] = [
    0.021054347, 0.0433777602, -0.187974658, -0.103574456, 0.56853667, -0.13816696,
    -0.590258359, 0.410847352, 0.0790279809, -0.108910007, 0.00953501292, -0.0466772193,
    0.0939494929, -0.0999581144, 0.105644004, -0.129058859, 0.141241576, 0.652750167,
];
#[rustfmt::skip]
const CHROMA_Y: [f64; 18] = [
    0.172231426, -0.123471606, -0.57360823, 0.21411345, 1.08662285, -0.236803563,
    -1.31978943, 0.537219915, 0.603711582, -0.366917054, 0.0233494113, -0.106499604,
    0.15427575, -0.0855072003, 0.000717654866, 0.0797069681, -0.125242942, 0.344459942,
];
/// From XYZ to the primaries and white of ITU-R BT.709.
const TO_RGB: [[f64; 3]; 3] = [
    [3.240_969_942, -1.537_383_178, -0.498_610_760],
    [-0.969_243_636, 1.875_967_502, 0.041_555_057],
    [0.055_630_080, -0.203_976_959, 1.056_971_514],
];
const LUMINANCE_SHARES: [f64; 3] = [0.212_639_006, 0.715_168_679, 0.072_192_315];

/// A temperature.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "f32", into = "f32"))]
pub struct Kelvin(pub(crate) f32);

impl Kelvin {
    /// From 0 to a million kelvin.
    ///
    /// # Errors
    ///
    /// If the temperature is outside that range.
    pub fn new(kelvin: f32) -> Result<Self, Error> {
        require((0.0..=1e6).contains(&kelvin), "temperature", kelvin.into(), "from 0 to 1e6 K")?;
        Ok(Self(kelvin.abs()))
    }

    /// The number of kelvin.
    pub fn get(self) -> f32 {
        self.0
    }
}

impl TryFrom<f32> for Kelvin {
    type Error = Error;

    fn try_from(kelvin: f32) -> Result<Self, Error> {
        Self::new(kelvin)
    }
}

impl From<Kelvin> for f32 {
    fn from(kelvin: Kelvin) -> Self {
        kelvin.get()
    }
}

/// What a black body looks like at one temperature.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blackbody {
    /// In cd/m².
    pub luminance: f32,
    /// CIE 1931 `x` and `y`.
    pub chromaticity: [f32; 2],
    /// Linear Rec.709 in cd/m². Up to 1900 K the true colour is outside that gamut; negative
    /// channels are then clipped, and the rest scaled so that the luminance stays true.
    pub color: [f32; 3],
}

/// The light of a body with emissivity 1. Under 500 K, where nothing is seen, it only fades to 0.
///
/// ```
/// use fuel_bed::{Kelvin, blackbody};
///
/// // Freezing platinum once defined the candela, as 600,000 cd/m².
/// let platinum = blackbody(Kelvin::new(2042.0)?);
/// assert!((platinum.luminance / 600_000.0 - 1.0).abs() < 0.005);
/// # Ok::<(), fuel_bed::Error>(())
/// ```
pub fn blackbody(temperature: Kelvin) -> Blackbody {
    let kelvin = f64::from(temperature.0);
    let coldness = (1000.0 / kelvin - 1.0).min(1.0);
    let [log_excess, x, y] = [LOG_EXCESS, CHROMA_X, CHROMA_Y]
        .map(|terms| terms.iter().fold(0.0, |sum, term| sum * coldness + term));
    let luminance = libm::exp(log_excess) / libm::expm1(GREEN_KELVIN / kelvin);
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let hue = TO_RGB.map(|row| dot(row, [x, y, 1.0 - x - y]).max(0.0));
    let scale = luminance / dot(hue, LUMINANCE_SHARES);
    Blackbody {
        luminance: luminance as f32,
        chromaticity: [x as f32, y as f32],
        color: hue.map(|channel| (channel * scale) as f32),
    }
}
