//! Clocks that restart, crowds of lamps, changes of program, and flames that do not repeat.
#![cfg(test)]

mod random;

use lamp_curve::presets::{CANDLE, FIREPLACE, FLUORESCENT, TORCH};
use lamp_curve::*;
use proptest::prelude::*;
use random::*;

#[test]
fn a_lamp_burns_on_when_the_clock_restarts_and_can_still_be_switched() {
    let mut lamp = Lamp::new(CANDLE).unwrap();
    lamp.switch(true, 3500.0);
    let burning = [1.0, 60.0, 3000.0].map(|time| lamp.sample(time).brightness);
    assert!(burning.iter().all(|&brightness| brightness > 0.8) && burning[0] != burning[1]);
    assert_eq!(lamp.sample(3499.9), lamp.sample(3500.0));

    let mut told = lamp;
    told.switch(true, 1.0);
    assert_eq!(told.sample(60.0), lamp.sample(60.0));
    assert!(told.sample(3500.01).brightness > 0.8);

    lamp.switch(false, 60.0);
    assert_eq!(lamp.sample(60.0).brightness, burning[1]);
    assert_eq!(
        [60.3, 61.0, 5.0].map(|time| lamp.sample(time).stage),
        [Stage::Decay, Stage::Dark, Stage::Dark]
    );
    lamp.switch(true, 5.0);
    assert_eq!([5.5, 7.0].map(|time| lamp.sample(time).stage), [Stage::Attack, Stage::Sustain]);
}

#[test]
fn a_lamp_may_start_already_burning() {
    let mut lamp = Lamp::burning(FIREPLACE).unwrap();
    assert!(lamp.is_on());
    for time in [-1e6, 0.0, 0.1, f64::NAN, f64::INFINITY] {
        assert!(lamp.sample(time).brightness > 0.6 && lamp.sample(time).stage == Stage::Sustain);
    }
    let before = lamp.sample(-0.2);
    lamp.switch(false, -0.2);
    assert!(gap(before, lamp.sample(-0.2)) < 1e-6 && lamp.sample(3.9).brightness == 0.0);
}

#[test]
fn ids_differ_in_every_stage_and_never_hurry() {
    let crowd = |program: presets::Preset, time: f64| -> Vec<Sample> {
        let lamp = |id| {
            let mut lamp = Lamp::new(program).unwrap().with_id(id);
            lamp.switch(true, 0.0);
            lamp.switch(time < 100.0, time.min(100.0));
            lamp.sample(time)
        };
        (0..500).map(lamp).collect()
    };
    for time in [0.1, 1.0, 20.0, 100.5] {
        let mut positions: Vec<u64> =
            crowd(TORCH, time).iter().map(|sample| sample.position.to_bits()).collect();
        positions.sort_unstable();
        positions.dedup();
        assert!(positions.len() > 490, "{time}");
    }
    let most_struck = (30..70).map(|step| {
        crowd(FLUORESCENT, 0.01 * f64::from(step))
            .iter()
            .filter(|tube| tube.brightness > 0.5)
            .count()
    });
    assert!(most_struck.filter(|&count| (50..450).contains(&count)).count() >= 10);
    assert!(crowd(TORCH, 1.099).iter().all(|torch| torch.stage == Stage::Attack));
    assert!(crowd(TORCH, 1.1 * 1.2).iter().all(|torch| torch.stage == Stage::Sustain));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_change_of_program_never_jumps_and_ends_in_the_new_one(
        [old, new] in [program(), program()],
        hue_shift_deg in prop::sample::select(vec![0.0, -90.0, 30.0]),
        switches in switches(),
        wait in 0.0..1.0,
        id: u64,
    ) {
        let new = Program { hue_shift_deg, saturation_scale: 0.5, ..new };
        let mut lamp = Lamp::new(old)?.with_id(id);
        switches.iter().for_each(|&time| lamp.switch(!lamp.is_on(), time));
        let time = switches[switches.len() - 1] + wait;
        let before = lamp.sample(time);
        lamp.change_program(new.clone(), time)?;
        let after = lamp.sample(time + 1e-6);
        prop_assert!(gap(before, after) < 1e-3 || (before.brightness == 0.0 && after.brightness == 0.0));
        let settled = if lamp.is_on() { Lamp::burning(new)? } else { Lamp::new(new)? };
        prop_assert!(gap(lamp.sample(time + 5.5), settled.with_id(id).sample(5.5)) < 1e-4);

        let before = lamp.sample(time + 0.2);
        lamp.switch(!lamp.is_on(), time + 0.2);
        prop_assert!(gap(before, lamp.sample(time + 0.2)) < 1e-3);
    }
}

#[test]
fn a_program_that_is_refused_leaves_the_lamp_as_it_was() {
    let mut lamp = Lamp::burning(CANDLE).unwrap();
    assert!(lamp.change_program(Program { phase: 2.0, ..TORCH }, 1.0).is_err());
    assert_eq!(lamp, Lamp::burning(CANDLE).unwrap());
}

#[test]
fn a_light_brighter_than_1_keeps_its_hue() {
    let flame = [1.0, 0.235, 0.0];
    let found = Color::from_linear(flame.map(|channel| 6e5 * channel)).linear();
    assert!((0..3).all(|i| (found[i] - flame[i]).abs() < 1e-5));
    assert_eq!(Color::from_srgb([255.0, 127.5, f32::NAN]), Color::from_srgb([1.0, 0.5, 0.0]));
}

#[test]
fn a_smooth_quake_style_passes_through_its_letters() {
    let lamp = Lamp::burning(Program::from_smooth_quake_style("amym").unwrap()).unwrap();
    for (time, expected) in [(0.05, 0.5), (0.1, 1.0), (0.2, 2.0), (0.375, 0.25)] {
        assert!((lamp.sample(time).brightness - expected).abs() < 1e-5);
    }
}

#[test]
fn flames_have_a_falling_spectrum_with_no_beat_in_it() {
    const COUNT: usize = 2048;
    for flame in [CANDLE, FIREPLACE, TORCH] {
        let (lamp, period) = (Lamp::burning(flame).unwrap(), flame.timing().period);
        let values: Vec<f64> = (0..COUNT)
            .map(|i| lamp.sample(period * i as f64 / COUNT as f64).brightness.into())
            .collect();
        let power = |cycles: usize| {
            let turned = values.iter().enumerate().map(|(i, value)| {
                let (sin, cos) =
                    libm::sincos(std::f64::consts::TAU * (i * cycles) as f64 / COUNT as f64);
                [value * sin, value * cos]
            });
            let [a, b] = turned.fold([0.0; 2], |sum, term| [sum[0] + term[0], sum[1] + term[1]]);
            a * a + b * b
        };
        let powers: Vec<f64> = (1..COUNT / 2).map(power).collect();
        let density = |from_hz: f64| {
            let octave = &powers[(from_hz * period) as usize..(2.0 * from_hz * period) as usize];
            octave.iter().sum::<f64>() / octave.len() as f64
        };
        assert!(period > 25.0 && [8.0, 4.0, 2.0, 1.0, 0.5, 0.25].map(density).is_sorted());
        assert!(density(4.0) > 1e-3 * density(0.25));
        assert!(powers.iter().all(|line| *line < 0.2 * powers.iter().sum::<f64>()));
    }
}
