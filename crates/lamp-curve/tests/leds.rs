//! What firmware relies on.
#![cfg(test)]

use lamp_curve::presets::CANDLE;
use lamp_curve::*;

#[test]
fn an_led_takes_no_more_than_32_bytes() {
    assert!(size_of::<(State, Dither)>() <= 32);
}

#[test]
fn a_wrap_of_the_counter_changes_nothing() {
    let play = |start: u32| {
        let (mut clock, mut lamp) = (Clock::new(), State::DARK.with_id(3));
        let frame = |step: u32| {
            let time = clock.seconds(start.wrapping_add(20 * step));
            lamp.switch(&CANDLE, step < 400, time);
            lamp.sample(&CANDLE, time).brightness
        };
        (0..500).map(frame).collect::<Vec<_>>()
    };
    assert!(play(0).iter().zip(play(u32::MAX - 3000)).all(|(a, b)| (a - b).abs() < 1e-4));
    let mut clock = Clock::new();
    assert_eq!([5000, 4999, 6000].map(|millis| clock.seconds(millis)), [5.0, 5.0, 6.0]);
    assert!(clock.seconds(0) > 6.0);
}

#[test]
fn a_dim_candle_has_the_right_mean_over_any_20_frames() {
    let base = Color::from_srgb_bytes([255, 170, 80]);
    for (full, level) in [(255.0, 0.02), (255.0, 1.0), (65535.0, 0.02), (65535.0, 1e-5)] {
        let mut dither = Dither::new();
        let error = |frame: i32| {
            let duty = State::BURNING.sample(&CANDLE, f64::from(frame) / 100.0).duty(base, level);
            let codes =
                if full == 255.0 { dither.bytes(duty).map(u16::from) } else { dither.words(duty) };
            [0, 1, 2].map(|i| f64::from(codes[i]) - full * f64::from(duty[i]))
        };
        let errors: Vec<[f64; 3]> = (0..5000).map(error).collect();
        for (frames, channel) in
            errors.windows(20).flat_map(|frames| [0, 1, 2].map(|i| (frames, i)))
        {
            assert!(
                (frames.iter().map(|error| error[channel]).sum::<f64>() / 20.0).abs() < 1.0 / 16.0
            );
        }
    }
}

#[test]
fn dark_stays_dark_full_stays_full_and_a_flare_keeps_its_hue() {
    let mut dither = Dither::new();
    for odd in [0.3, 0.77, 0.001] {
        dither.bytes([odd; 3]);
        assert_eq!(dither.bytes([0.0, 1.0, f32::NAN]), [0, 255, 0]);
        assert_eq!(dither.words([-1.0, 1.0, 9.0]), [0, 65535, 65535]);
    }
    let base = Color::from_linear([1.0, 0.5, 0.0]);
    let [red, green, _] = State::BURNING.sample(&CANDLE, 0.0).duty(base, 3.0);
    assert!(red == 1.0 && (green - 0.5).abs() < 1e-5);
}
