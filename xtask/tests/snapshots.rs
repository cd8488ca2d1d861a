//! Detects any change in what the crates compute, alone and together.
#![cfg(test)]

use std::collections::BTreeSet;

#[test]
fn every_scene_matches_its_snapshot() {
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for (name, describe) in scenes::ALL {
        let (ours, stored) = (describe().unwrap(), scenes::stored(name).unwrap_or_default());
        // Within its tolerance, a result is not a change.
        let text = if scenes::agree(&ours, &stored) { stored } else { ours };
        settings.bind(|| insta::assert_snapshot!(*name, text));
    }
}

#[test]
fn no_snapshot_is_stale_or_missing() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots")).unwrap();
    let files = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let stored: BTreeSet<String> = files.filter(|name| name.ends_with(".snap")).collect();
    let expected = scenes::ALL.iter().map(|(name, _)| format!("{name}.snap")).collect();
    assert_eq!(stored, expected);
}
