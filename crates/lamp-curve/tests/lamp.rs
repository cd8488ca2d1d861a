//! The model: its worked example, and its promises over random programs and switches.
#![cfg(test)]

mod random;

use lamp_curve::*;
use proptest::prelude::*;
use random::*;

fn keys(points: &[(f32, f32)]) -> Curve<Vec<Key>> {
    Curve::Keys(points.iter().map(|&(x, y)| Key::new(x, y)).collect())
}

fn example() -> Owned {
    let brightness = keys(&[(0.0, 0.0), (0.2, 1.0), (0.5, 0.6), (0.8, 1.0), (1.0, 0.0)]);
    Program { brightness, attack_end: 0.2, sustain_end: 0.8, duration: 2.0, ..Program::BLANK }
}

/// The lamp after those of the switches (on, off, on, …) that come by `time`.
fn at(program: &Owned, switches: &[f64], time: f64) -> Sample {
    let mut lamp = Lamp::new(program.with_keys(<&[Key]>::from)).unwrap();
    switches
        .iter()
        .take_while(|&&switch| switch <= time)
        .for_each(|&switch| lamp.switch(!lamp.is_on(), switch));
    lamp.sample(time)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_smooth_lamp_never_jumps_at_a_switch(program in program(), switches in switches()) {
        for &switch in &switches {
            let before = at(&program, &switches, switch - 1e-9);
            for after in [0.0, 1e-9, 1e-6] {
                prop_assert!(gap(before, at(&program, &switches, switch + after)) < 2e-3);
            }
        }
        prop_assert_eq!(program.check_in(Color::from_srgb([1.0; 3]))?.worst_switch, 0.0);
    }

    #[test]
    fn switching_off_never_brightens_a_falling_decay(program in program(), off in 0.0..5.0, start in 0.0..2.0_f32) {
        let Curve::Keys(mut keys) = program.brightness.clone() else { return Ok(()) };
        keys.retain(|key| key.x < program.sustain_end as f32);
        keys.extend([Key::new(program.sustain_end as f32, start), Key::new(1.0, 0.0)]);
        let program = Program { brightness: Curve::Keys(keys), ..program };
        let before = at(&program, &[0.0], off).brightness;
        prop_assert!((0..200).all(|step| at(&program, &[0.0, off], off + 0.01 * f64::from(step)).brightness <= before + 1e-6));
    }

    #[test]
    fn the_frame_rate_and_the_year_do_not_matter(program in program(), switches in switches()) {
        for frames_a_second in [5.0, 240.0] {
            let (mut lamp, mut pending) = (Lamp::new(program.clone())?, switches.iter().peekable());
            for time in (0..=(5.0 * frames_a_second) as u32).map(|frame| f64::from(frame) / frames_a_second) {
                while let Some(&switch) = pending.next_if(|&&switch| switch <= time) {
                    lamp.switch(!lamp.is_on(), switch);
                }
                lamp.switch(lamp.is_on(), time);
                prop_assert!(time.fract() > 0.0 || lamp.sample(time) == at(&program, &switches, time));
            }
        }
        let Timing { attack, period, .. } = program.timing();
        let (now, year) = (attack + 0.777, if period > 0.0 { (31_557_600.0 / period).round() * period } else { 3e7 });
        prop_assert!(gap(at(&program, &[0.0], now), at(&program, &[0.0], now + year)) < 1e-4);
    }

    #[test]
    fn a_dark_lamp_is_exactly_zero_and_no_time_panics(program in program(), time in prop::num::f64::ANY) {
        let after = at(&program, &[0.0, 1.0], 1.001 + program.timing().decay);
        prop_assert_eq!((after.stage, after.position, after.brightness), (Stage::Dark, 1.0, 0.0));
        let mut lamp = Lamp::new(program)?;
        prop_assert_eq!(lamp.sample(time).brightness, 0.0);
        lamp.switch(true, 0.0);
        prop_assert!((0.0..=1.0).contains(&lamp.sample(time).position) && lamp.sample(time).brightness >= 0.0);
    }

    #[test]
    fn the_check_bounds_every_cut(program in program(), switches in switches()) {
        let program = Program { switching: Switching::Cut, ..program };
        let worst = program.check_in(Color::from_srgb([1.0; 3]))?.worst_switch;
        for &switch in &switches {
            prop_assert!(gap(at(&program, &switches, switch - 1e-9), at(&program, &switches, switch + 1e-6)) < worst + 2e-3);
        }
    }

    #[test]
    fn a_colour_survives_its_conversions(srgb in prop::array::uniform3(0.0..=1.0_f32)) {
        let back = Color::from_linear(Color::from_srgb(srgb).linear()).srgb();
        prop_assert!((0..3).all(|i| (back[i] - srgb[i]).abs() < 1e-5));
    }
}

#[test]
fn the_worked_example() {
    let times = [0.2, 0.4, 1.0, 1.9, 2.199, 2.2, 2.4, 2.6];
    let positions = [0.1, 0.2, 0.5, 0.35, 0.4995, 0.8, 0.9, 1.0];
    let brightnesses = [0.5, 1.0, 0.6, 0.8, 0.6007, 1.0, 0.5, 0.0];
    for ((time, position), brightness) in times.into_iter().zip(positions).zip(brightnesses) {
        let sample = at(&example(), &[0.0, 2.2], time);
        assert!(
            (sample.position - position).abs() < 1e-9
                && (sample.brightness - brightness).abs() < 5e-5,
            "{time}"
        );
    }
}

#[test]
fn inverted_markers_hold_at_the_first_and_decay_from_the_second() {
    let program = Program { attack_end: 0.75, sustain_end: 0.25, period: Some(1.0), ..example() };
    let positions =
        [0.5, 1.5, 7.3, 10.0, 11.0].map(|time| at(&program, &[0.0, 10.0], time).position);
    assert_eq!(positions, [0.25, 0.75, 0.75, 0.25, 0.75]);
    assert!(program.check().unwrap().inverted_markers);
}

#[test]
fn each_ease_has_its_formula() {
    let quarter =
        |ease| Curve::Keys([Key::new(0.0, 0.0).with_ease(ease), Key::new(1.0, 1.0)]).sample(0.25);
    assert_eq!(
        [Ease::Linear, Ease::Step, Ease::In, Ease::Out, Ease::InOut].map(quarter),
        [0.25, 0.0, 0.0625, 0.4375, 0.15625]
    );
}

#[test]
fn a_blank_program_is_instant_and_a_phase_leaves_no_jump() {
    assert_eq!(
        [0.0, 1.0].map(|time| at(&Program::BLANK, &[0.0, 1.0], time).brightness),
        [1.0, 0.0]
    );
    let step = |switching| {
        let program = Program { phase: 0.5, switching, ..example() };
        gap(at(&program, &[0.0], 0.4 - 1e-6), at(&program, &[0.0], 0.4 + 1e-6))
    };
    assert!(step(Switching::Cut) > 0.39 && step(Switching::Smooth) < 1e-4);
}

#[test]
fn hue_and_saturation_change_the_base_colour() {
    let pale_blue = Color::from_srgb_bytes([0xcf, 0xe8, 0xff]);
    assert!((pale_blue.hue_degrees() - 208.75).abs() < 1e-3);
    let amber = Program {
        hue: Curve::Constant(0.0),
        hue_shift_deg: 178.75,
        saturation_scale: 99.0,
        ..Program::BLANK
    };
    let [r, g, b] = at(&amber, &[0.0], 1.0).color(pale_blue).srgb();
    assert!(r == 1.0 && (g - 0.5).abs() < 1e-4 && b == 0.0);
    let white = Program { saturation: Curve::Constant(0.0), ..Program::BLANK };
    assert_eq!(at(&white, &[0.0], 1.0).color(pale_blue).linear(), [1.0; 3]);
}

#[test]
fn the_check_measures_jumps_and_counts_flashes() {
    let report = Program { brightness: keys(&[(0.2, 1.0), (0.8, 0.5), (1.0, 0.25)]), ..example() }
        .check()
        .unwrap();
    let found = [report.loop_seam, report.worst_switch, report.end_of_decay];
    assert!(
        found.into_iter().zip([0.5, 1.0, 0.25]).all(|(found, size)| (found - size).abs() < 1e-5)
    );

    let strobe = |hertz: f64, low, high| {
        let brightness = keys(&[(0.0, high), (0.5, high), (0.5, low), (1.0, low)]);
        Program { brightness, duration: 1.0 / hertz, ..Program::BLANK }
            .check_in(Color::from_srgb([1.0; 3]))
            .unwrap()
            .flashes_per_second
    };
    assert_eq!(
        [strobe(3.0, 0.0, 1.0), strobe(4.0, 0.6, 0.7), strobe(500.0, 0.0, 1.0)],
        [3, 4, 500]
    );
    assert_eq!([strobe(9.0, 0.8, 1.0), strobe(9.0, 0.5, 0.59)], [0, 0]);
    assert!(strobe(1e300, 0.0, 1.0) > 1000);
}

#[test]
fn every_preset_closes_its_loop_and_is_safe_to_watch() {
    for (name, preset) in presets::ALL.into_iter().chain([("default", Program::default())]) {
        let report = preset.check().unwrap();
        assert_eq!(
            [report.loop_seam, report.worst_switch, report.end_of_decay],
            [0.0; 3],
            "{name}"
        );
        assert!(!report.flashes_too_often() && !report.inverted_markers, "{name}: {report:?}");
        let turn = |step: i32| {
            at(&preset.with_keys(Vec::from), &[0.0, 15.0], 0.01 * f64::from(step))
                .hue_shift_deg
                .abs()
        };
        let most = (0..2000).map(turn).fold(0.0, f32::max);
        assert!(
            if ["brownout", "fireplace", "torch"].contains(&name) {
                most <= 12.0
            } else {
                most == 0.0
            },
            "{name}"
        );
    }
    assert_eq!(
        (presets::named("Candle"), presets::named("lantern")),
        (Some(presets::CANDLE), None)
    );
}

#[test]
fn errors_name_the_field_and_the_key() {
    for (program, start) in [
        (Program { hue: keys(&[(0.5, 0.0), (0.4, 0.0)]), ..example() }, "hue, key 2: x is 0.4"),
        (Program { range: keys(&[(0.5, -1.0)]), ..example() }, "range, key 1: y is -1.0"),
        (Program { saturation: keys(&[]), ..example() }, "saturation has 0 keys"),
        (Program { brightness: Curve::Constant(f32::NAN), ..example() }, "brightness is NaN"),
        (Program { decay: Some(-1.0), ..example() }, "decay is -1.0"),
        (Program { attack_end: 1.5, ..example() }, "attack_end is 1.5"),
    ] {
        assert!(Lamp::new(program).unwrap_err().to_string().starts_with(start), "{start}");
    }
    assert_eq!(Program::from_quake_style("mm1"), Err(Error::StyleLetter { number: 3, found: '1' }));
}
