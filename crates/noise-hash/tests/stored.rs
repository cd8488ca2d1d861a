//! Stored settings and seeds. What is read here must be read by every later release.
#![cfg(all(test, feature = "serde"))]

use noise_hash::{Kind, Seed, Settings};

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct World {
    seed: Seed,
    hills: Settings,
}

fn world(seed: Seed) -> World {
    let period = [Some(8), None, None];
    let hills = Settings { kind: Kind::SecondNearest, octaves: 3, period, ..Settings::default() };
    World { seed, hills }
}

#[test]
fn what_people_type_and_programs_store_is_read() {
    let typed = "seed = 7\n[hills]\nkind = 'second_nearest'\noctaves = 3\nperiod = [8, 0, 0]";
    assert_eq!(toml_edit::de::from_str::<World>(typed).unwrap(), world(Seed::new(7)));
    let stored = [14, 4, 3, 0, 0, 0, 64, 0, 0, 0, 63, 0, 8, 0, 0, 0, 0, 128, 63];
    assert_eq!(postcard::from_bytes::<World>(&stored).unwrap(), world(Seed::new(7)));
    for largest in ["18446744073709551615", "-1"] {
        assert_eq!(serde_json::from_str::<Seed>(largest).unwrap(), Seed::new(u64::MAX));
    }
    let misspelt = serde_json::from_str::<Settings>(r#"{"octave": 3}"#).unwrap_err();
    assert!(misspelt.to_string().contains("`octave`"));
}

#[test]
fn any_seed_comes_back_from_every_format() {
    for world in (0..100).map(|index| world(Seed::new(1).child(index))) {
        let toml = toml_edit::ser::to_string(&world).unwrap();
        assert_eq!(toml_edit::de::from_str::<World>(&toml).unwrap(), world);
        let json = serde_json::to_string(&world).unwrap();
        assert_eq!(serde_json::from_str::<World>(&json).unwrap(), world);
        let bytes = postcard::to_allocvec(&world).unwrap();
        assert_eq!(postcard::from_bytes::<World>(&bytes).unwrap(), world);
    }
}
