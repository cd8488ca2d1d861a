//! The field and the ramp against their origin's outputs, and the blackbody against the CIE's tables.
#![cfg(test)]

use fuel_bed::{Kelvin, blackbody, char_field, char_radiance};

fn rows<const N: usize>(name: &str, count: usize) -> Vec<[f32; N]> {
    let folder = std::env::var("GLOAMING_TEST_DATA").expect("GLOAMING_TEST_DATA is not set");
    let text = std::fs::read_to_string(format!("{folder}/fuel-bed/{name}")).unwrap();
    let numbers: Vec<f32> =
        text.lines().skip(1).flat_map(|line| line.split(',')).map(|x| x.parse().unwrap()).collect();
    assert_eq!(numbers.len(), N * count);
    numbers.as_chunks().0.to_vec()
}

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn the_field_matches() {
    for [u, v, seed, value] in rows("char_field.csv", 1020) {
        assert!((char_field(u, v, seed as u32) - value).abs() <= 1e-5, "{u} {v} {seed}");
    }
}

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn the_ramp_matches() {
    for [field, colors @ ..] in rows::<13>("ramp.csv", 96) {
        let [char, ember, fuel, expected] = colors.as_chunks().0.try_into().unwrap();
        let found = char_radiance(field, char, ember, fuel);
        assert!((0..3).all(|i| (found[i] - expected[i]).abs() <= 1e-5), "{field}");
    }
}

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn the_blackbody_matches() {
    for [kelvin, luminance, x, y, r, g, b] in rows("blackbody.csv", 107) {
        let found = blackbody(Kelvin::new(kelvin).unwrap());
        assert!((found.luminance / luminance - 1.0).abs() < 1e-4, "{kelvin}");
        assert!(
            (found.chromaticity[0] - x).abs().max((found.chromaticity[1] - y).abs()) < 2e-5,
            "{kelvin}"
        );
        let color =
            [r, g, b].map(|channel| channel * luminance / (0.2126 * r + 0.7152 * g + 0.0722 * b));
        let largest = color.into_iter().fold(0.0, f32::max);
        assert!((0..3).all(|i| (found.color[i] - color[i]).abs() < 1e-3 * largest), "{kelvin}");
    }
}
