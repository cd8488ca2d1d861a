//! What the water does to sunlight: it bends it, and takes some colours sooner than others.

use crate::error::{Error, require};

/// Of water at 20 °C, for yellow light.
const REFRACTIVE_INDEX: f32 = 1.333;

/// The tilt of the shafts, in radians, under a sun this far from overhead, by Snell's law. A positive
/// angle puts the sun on the left, so that the shafts lean right.
///
/// ```
/// // Even a setting sun shines steeply under water.
/// assert!((sea_rays::tilt_for_sun(90.0)?.to_degrees() - 48.6).abs() < 0.01);
/// # Ok::<(), sea_rays::Error>(())
/// ```
///
/// # Errors
///
/// If the angle is outside ±90°.
pub fn tilt_for_sun(zenith_deg: f32) -> Result<f32, Error> {
    require(
        zenith_deg.abs() <= 90.0,
        "the sun's zenith angle",
        zenith_deg.into(),
        "from -90 to 90 degrees",
    )?;
    Ok(libm::asinf(libm::sinf(zenith_deg.to_radians()) / REFRACTIVE_INDEX))
}

/// The water that fills the box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Water {
    /// How clear it is.
    pub kind: WaterType,
    /// The depth of the box's bottom edge.
    pub depth_m: f32,
}

/// Clear ocean, type IB, 30 m deep.
impl Default for Water {
    fn default() -> Self {
        Self { kind: WaterType::OceanIB, depth_m: 30.0 }
    }
}

impl Water {
    /// From 0 toward 1, as the optical depth of the box grows for the colour that goes farthest.
    pub(crate) fn murk(self) -> f32 {
        /// Artistic.
        const HALF_MURKY: f32 = 4.0;
        let least_per_m = self.kind.attenuation_per_m().into_iter().fold(f32::MAX, f32::min);
        let optical_depth = least_per_m * self.depth_m;
        optical_depth / (optical_depth + HALF_MURKY)
    }
}

/// Jerlov's types of water. In the ocean red dies first, and near the coast blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum WaterType {
    /// I, the clearest ocean.
    OceanI,
    /// IA.
    OceanIA,
    /// IB.
    OceanIB,
    /// II.
    OceanII,
    /// III, the most turbid ocean.
    OceanIII,
    /// 1C, the clearest coastal water.
    Coast1,
    /// 3C.
    Coast3,
    /// 5C.
    Coast5,
    /// 7C.
    Coast7,
    /// 9C, the most turbid.
    Coast9,
}

impl WaterType {
    /// Each type with Jerlov's name for it.
    pub const ALL: [(&str, Self); 10] = [
        ("I", Self::OceanI),
        ("IA", Self::OceanIA),
        ("IB", Self::OceanIB),
        ("II", Self::OceanII),
        ("III", Self::OceanIII),
        ("1C", Self::Coast1),
        ("3C", Self::Coast3),
        ("5C", Self::Coast5),
        ("7C", Self::Coast7),
        ("9C", Self::Coast9),
    ];

    /// The diffuse attenuation `Kd` per metre at 650, 550 and 450 nm, which stand for red, green and
    /// blue. From N. G. Jerlov, *Marine Optics* (1976).
    pub fn attenuation_per_m(self) -> [f32; 3] {
        match self {
            Self::OceanI => [0.36, 0.063, 0.019],
            Self::OceanIA => [0.37, 0.067, 0.026],
            Self::OceanIB => [0.375, 0.072, 0.036],
            Self::OceanII => [0.40, 0.089, 0.068],
            Self::OceanIII => [0.445, 0.12, 0.135],
            Self::Coast1 => [0.45, 0.12, 0.25],
            Self::Coast3 => [0.46, 0.19, 0.39],
            Self::Coast5 => [0.54, 0.30, 0.56],
            Self::Coast7 => [0.63, 0.46, 0.89],
            Self::Coast9 => [0.76, 0.63, 1.6],
        }
    }

    /// What is left of white light after a path, `exp(−Kd · path)`. A negative path counts as none.
    pub fn transmittance(self, path_m: f32) -> [f32; 3] {
        self.attenuation_per_m().map(|per_m| libm::expf(-per_m * path_m.max(0.0)))
    }
}
