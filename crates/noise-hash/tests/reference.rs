//! The frozen lattice against the outputs of the program that it must match.
#![cfg(test)]

fn rows(name: &str) -> Vec<[f64; 4]> {
    let folder = std::env::var("GLOAMING_TEST_DATA").expect("GLOAMING_TEST_DATA is not set");
    let text = std::fs::read_to_string(format!("{folder}/fuel-bed/{name}")).unwrap();
    let row =
        |line: &str| line.split(',').map(|x| x.parse().unwrap()).collect::<Vec<_>>().try_into();
    let rows: Vec<_> = text.lines().skip(1).map(|line| row(line).unwrap()).collect();
    assert_eq!(rows.len(), 100);
    rows
}

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn the_lattice_and_value_noise_match() {
    for [x, y, seed, value] in rows("lattice.csv") {
        assert_eq!(noise_hash::lattice(x as i32, y as i32, seed as u32), value as f32);
    }
    for [x, y, seed, value] in rows("value_noise.csv") {
        assert!(
            (noise_hash::value_noise(x as f32, y as f32, seed as u32) - value as f32).abs() <= 1e-6
        );
    }
}
