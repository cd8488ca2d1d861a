//! Stored settings. What is read here must be read by every later release.
#![cfg(all(test, feature = "serde"))]

use sea_rays::{Settings, Water, WaterType};

#[test]
fn what_a_file_leaves_out_is_the_default_and_a_misspelt_name_is_refused() {
    let text = r#"{ "count": 5, "water": { "kind": "coast3" } }"#;
    let water = Water { kind: WaterType::Coast3, ..Water::default() };
    let settings = Settings { count: 5, water: Some(water), ..Settings::default() };
    assert_eq!(serde_json::from_str::<Settings>(text).unwrap(), settings);

    let saved = serde_json::to_string(&settings).unwrap();
    assert_eq!(serde_json::from_str::<Settings>(&saved).unwrap(), settings);
    assert!(serde_json::from_str::<Settings>(&text.replace("count", "cuont")).is_err());
}
