//! Stored settings. What is read here must be read by every later release.
#![cfg(all(test, feature = "serde"))]

use fuel_bed::{Kelvin, Settings, Temperatures};

#[test]
fn what_a_file_leaves_out_is_the_default_and_a_temperature_is_checked() {
    let text = r#"{ "round": true, "temperatures": { "fuel": 1400 } }"#;
    let fuel = Kelvin::new(1400.0).unwrap();
    let temperatures = Temperatures { fuel, ..Temperatures::default() };
    let settings = Settings { round: true, temperatures, ..Settings::default() };
    assert_eq!(serde_json::from_str::<Settings>(text).unwrap(), settings);

    let saved = serde_json::to_string(&settings).unwrap();
    assert_eq!(serde_json::from_str::<Settings>(&saved).unwrap(), settings);
    let refusal = serde_json::from_str::<Settings>(&text.replace("1400", "-1")).unwrap_err();
    assert!(refusal.to_string().contains("from 0 to 1e6 K"), "{refusal}");
}
