//! Random programs and switches.
#![allow(dead_code, reason = "each test file uses its own part")]

use lamp_curve::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub type Owned = Program<Vec<Key>>;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases,
        failure_persistence: None,
        ..Default::default()
    }
}

/// The largest difference in any channel, on the scale of its curve.
pub fn gap(a: Sample, b: Sample) -> f32 {
    let parts = [
        a.brightness - b.brightness,
        a.range - b.range,
        a.saturation - b.saturation,
        (a.hue_shift_deg - b.hue_shift_deg) / 60.0,
    ];
    parts.into_iter().fold(0.0, |largest, part| largest.max(part.abs()))
}

/// Keys lie on twentieths, so they often coincide with each other and with the markers.
fn curve() -> impl Strategy<Value = Curve<Vec<Key>>> {
    let ease =
        prop::sample::select(vec![Ease::Linear, Ease::Step, Ease::In, Ease::Out, Ease::InOut]);
    let keys = prop::collection::vec((0..=20_u8, 0.0..1.5_f32, ease), 1..9).prop_map(|mut keys| {
        keys.sort_by_key(|key| key.0);
        Curve::Keys(
            keys.into_iter().map(|(x, y, ease)| Key { x: f32::from(x) / 20.0, y, ease }).collect(),
        )
    });
    prop_oneof![1 => (0.0..1.0_f32).prop_map(Curve::Constant), 5 => keys]
}

pub fn program() -> impl Strategy<Value = Owned> {
    let marker = || (1..20_u8).prop_map(|x| f64::from(x) / 20.0);
    let parts = (
        [curve(), curve(), curve(), curve()],
        [marker(), marker()],
        0.2..4.0,
        prop::option::of(0.01..2.0),
        0.0..1.0,
    );
    parts.prop_map(
        |(
            [brightness, range, saturation, hue],
            [attack_end, sustain_end],
            duration,
            decay,
            phase,
        )| {
            let switching = Switching::Smooth;
            Program {
                brightness,
                range,
                saturation,
                hue,
                attack_end,
                sustain_end,
                duration,
                decay,
                phase,
                switching,
                ..Program::BLANK
            }
        },
    )
}

pub fn switches() -> impl Strategy<Value = Vec<f64>> {
    let gaps = prop::collection::vec(prop_oneof![1e-4..0.05, 0.05..3.0], 1..12);
    gaps.prop_map(|gaps| {
        gaps.into_iter()
            .scan(0.0, |time, gap| Some(std::mem::replace(time, *time + gap) + gap))
            .collect()
    })
}
