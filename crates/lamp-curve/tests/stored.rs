//! Programs and lamps, saved and read again. The files in `saved` must never be edited.
#![cfg(test)]
#![cfg(feature = "serde")]

mod random;

use lamp_curve::*;
use proptest::prelude::*;
use random::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn in_each_format<T: Serialize + DeserializeOwned>(value: &T) -> [T; 3] {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
        ciborium::from_reader(&cbor[..]).unwrap(),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_lamp_is_restored_in_mid_flicker(program in program(), switches in switches(), id: u64) {
        let mut lamp = Lamp::new(program.clone())?;
        prop_assert!(in_each_format(&lamp).iter().all(|read| *read == lamp));
        lamp = lamp.with_id(id);
        for time in switches {
            lamp.switch(!lamp.is_on(), time);
            prop_assert!(in_each_format(&lamp).iter().all(|read| *read == lamp));
        }
        prop_assert!(in_each_format(&program).iter().all(|read| *read == program));
    }
}

fn sample_program() -> Owned {
    let keys =
        vec![Key::new(0.0, 0.0), Key::new(0.25, 1.0).with_ease(Ease::Out), Key::new(1.0, 0.0)];
    Program {
        brightness: Curve::Keys(keys),
        range: Curve::Constant(2.0),
        attack_end: 0.25,
        sustain_end: 0.5,
        duration: 4.0,
        decay: Some(0.5),
        switching: Switching::Smooth,
        ..Program::BLANK
    }
}

#[test]
fn what_was_saved_still_opens() {
    let program: Owned = ciborium::from_reader(&include_bytes!("saved/program.cbor")[..]).unwrap();
    assert_eq!(program, sample_program());

    let mut lamp = Lamp::new(sample_program()).unwrap().with_id(7);
    lamp.switch(true, 1.0);
    lamp.switch(false, 1.5);
    let from_json: Lamp<Vec<Key>> = serde_json::from_str(include_str!("saved/lamp.json")).unwrap();
    let from_postcard: Lamp<Vec<Key>> =
        postcard::from_bytes(include_bytes!("saved/lamp.postcard")).unwrap();
    assert_eq!([&from_json, &from_postcard], [&lamp; 2]);
}

#[test]
fn what_is_no_program_or_no_lamp_is_refused() {
    for text in ["[]", r#"["cut"]"#, r#"{"range": [[-1, 2]]}"#, r#"{"range": [[0, 1, "step"]]}"#] {
        assert!(serde_json::from_str::<Owned>(text).is_err(), "{text}");
    }
    assert!(
        serde_json::from_str::<State>(
            r#"{"event": "switched-on", "since": 0, "before": [-1, 0, 0, 0]}"#
        )
        .is_err()
    );
    let saved = include_bytes!("saved/lamp.postcard");
    for length in 0..saved.len() {
        assert!(postcard::from_bytes::<Lamp<Vec<Key>>>(&saved[..length]).is_err());
    }
}
