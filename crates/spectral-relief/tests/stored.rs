//! Stored settings. What is read here must be read by every later release.
#![cfg(all(test, feature = "serde"))]

use spectral_relief::{Normalization, PlaneSettings, Spectrum, SphereSettings};

#[test]
fn what_a_file_leaves_out_is_the_default() {
    let text = r#"{ "rms": 40, "spectrum": { "power_law": { "exponent": 3.5 } } }"#;
    let spectrum = Spectrum::PowerLaw { exponent: 3.5 };
    let plane = PlaneSettings { rms: 40.0, spectrum, ..PlaneSettings::default() };
    assert_eq!(serde_json::from_str::<PlaneSettings>(text).unwrap(), plane);
    let saved = serde_json::to_string(&plane).unwrap();
    assert_eq!(serde_json::from_str::<PlaneSettings>(&saved).unwrap(), plane);

    let text = r#"{ "normalization": "surface" }"#;
    let sphere = SphereSettings { normalization: Normalization::Surface, ..Default::default() };
    assert_eq!(serde_json::from_str::<SphereSettings>(text).unwrap(), sphere);
}
