//! Stored settings. What is read here must be read by every later release.

use gloaming::body::{BodySettings, Hapke, Law, Lighting, Outline, ShapeSettings, Surge};

#[test]
fn what_a_file_leaves_out_is_the_default() {
    let text = r#"{ "craters": 300, "law": { "hapke": { "albedo": 0.5 } }, "outline": "limb",
        "surge": { "amplitude": 1, "width_deg": 6 } }"#;
    let body = BodySettings {
        craters: 300,
        law: Law::Hapke(Hapke { albedo: 0.5, ..Hapke::default() }),
        outline: Outline::Limb,
        surge: Some(Surge { amplitude: 1.0, width_deg: 6.0 }),
        ..BodySettings::default()
    };
    assert_eq!(serde_json::from_str::<BodySettings>(text).unwrap(), body);
    let saved = serde_json::to_string(&body).unwrap();
    assert_eq!(serde_json::from_str::<BodySettings>(&saved).unwrap(), body);

    let shape = ShapeSettings { maria: 0.2, ..ShapeSettings::default() };
    assert_eq!(serde_json::from_str::<ShapeSettings>(r#"{ "maria": 0.2 }"#).unwrap(), shape);
    assert!(serde_json::from_str::<ShapeSettings>(r#"{ "mare": 0.2 }"#).is_err());

    let text = r#"{ "toward_sun": [1, 0, 0], "sun_diameter_deg": 0.53, "law": "lambert" }"#;
    assert_eq!(serde_json::from_str::<Lighting>(text).unwrap(), Lighting::over([0.0; 2]));
}
