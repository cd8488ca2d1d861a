//! The check for flashes, against known strobes and against a plain count on sampled light.
#![cfg(test)]

mod random;

use lamp_curve::*;
use proptest::prelude::*;
use random::*;

const RATE: usize = 500;
const WHITE: [f32; 3] = [1.0; 3];
const RED: [f32; 3] = [1.0, 0.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

fn stepping(low: f32, high: f32) -> Curve<Vec<Key>> {
    Curve::Keys(vec![Key::new(0.0, high).with_ease(Ease::Step), Key::new(0.5, low)])
}

fn at_hertz(hertz: f64) -> Owned {
    Program { duration: 1.0 / hertz, ..Program::BLANK }
}

/// General and red.
fn flashes(program: &Owned, srgb: [f32; 3]) -> [u32; 2] {
    let report = program.check_in(Color::from_srgb(srgb)).unwrap();
    assert!(program.check().unwrap().flashes_per_second >= report.flashes_per_second);
    [report.general_flashes_per_second, report.red_flashes_per_second]
}

#[test]
fn a_strobe_in_any_channel_is_counted() {
    let hue = Program { hue: stepping(0.5, 1.0), hue_shift_deg: 120.0, ..at_hertz(8.0) };
    assert_eq!(flashes(&hue, BLUE), [8, 8]);
    assert_eq!(
        flashes(&Program { saturation: stepping(0.0, 1.0), ..at_hertz(10.0) }, RED),
        [10, 10]
    );
    assert_eq!(
        flashes(&Program { brightness: stepping(1.0, 8.0), ..at_hertz(5.0) }, WHITE),
        [5, 0]
    );
    assert_eq!(flashes(&Program::from_quake_style("mz").unwrap(), WHITE), [5, 0]);
    for (color, reds) in [(WHITE, 0), (BLUE, 0), (RED, 7), ([0.2, 0.1, 0.0], 0)] {
        for farthest in [0.1, 1.0, 50.0] {
            assert_eq!(
                flashes(&Program { range: stepping(0.0, farthest), ..at_hertz(7.0) }, color),
                [7, reds]
            );
        }
    }
    // Too dim for a general flash.
    assert_eq!(flashes(&Program { brightness: stepping(0.0, 0.3), ..at_hertz(6.0) }, RED), [0, 6]);
    // Between two keys, the hue goes twice round, through bright yellow, dark blue and red.
    let hue = Curve::Keys(vec![Key::new(0.0, 0.0), Key::new(1.0, 1.0)]);
    // Switching on and off adds a change at each end of a second.
    assert_eq!(flashes(&Program { hue, hue_shift_deg: 360.0, ..at_hertz(4.0) }, RED), [8 + 1; 2]);
}

#[test]
fn a_burst_counts_whole_whichever_way_it_starts() {
    for peak in [0.1, 0.9] {
        let flash = |index: u8| {
            [(0.5, peak), (0.505, 0.5)].map(|(x, y)| Key::new(x + 0.01 * f32::from(index), y))
        };
        let keys = [Key::new(0.0, 0.5)].into_iter().chain((0..4).flat_map(flash));
        let brightness = Curve::Keys(keys.map(|key| key.with_ease(Ease::Step)).collect());
        let once = Program { brightness, attack_end: 0.9, decay: Some(90.0), ..at_hertz(0.1) };
        assert_eq!(flashes(&once, WHITE), [4, 0]);
    }
}

#[test]
fn a_jump_on_the_loops_very_end_counts_since_frames_can_land_there() {
    let program = Program {
        brightness: stepping(0.0, 1.0),
        sustain_end: 0.5,
        period: Some(0.1),
        ..Program::BLANK
    };
    let lamp = Lamp::burning(program.clone()).unwrap();
    assert!((0..60).any(|frame| lamp.sample(f64::from(frame) / 60.0).brightness == 0.0));
    assert!(flashes(&program, WHITE)[0] >= 10);
}

#[test]
fn the_worst_colour_may_be_darker_than_white() {
    let ripple = Program { brightness: stepping(0.82, 1.0), ..at_hertz(9.0) };
    assert_eq!([flashes(&ripple, WHITE), flashes(&ripple, [0.9; 3])], [[0, 0], [9, 0]]);
}

#[test]
fn gentle_lamps_are_left_alone() {
    for program in [
        Program::BLANK,
        Program { brightness: stepping(0.91, 1.0), ..at_hertz(20.0) },
        Program { brightness: stepping(7.5, 8.0), ..at_hertz(20.0) },
        Program { range: stepping(0.96, 1.0), ..at_hertz(20.0) },
        Program { hue: stepping(0.48, 0.52), ..at_hertz(20.0) },
        Program { saturation: stepping(0.97, 1.0), ..at_hertz(20.0) },
    ] {
        assert!(program.check().unwrap().flashes_per_second <= 1, "{program:?}");
    }
    let swell = [Key::new(0.0, 0.0), Key::new(0.5, 1.0), Key::new(1.0, 0.0)]
        .map(|key| key.with_ease(Ease::InOut));
    let pulse = Program { brightness: Curve::Keys(swell.into()), ..at_hertz(3.0) };
    assert_eq!(flashes(&pulse, WHITE), [3, 0]);
    assert_eq!(pulse.check().unwrap().flashes_per_second, 3);
    let slow = Program { brightness: stepping(0.0, 1.0), hue: stepping(0.0, 1.0), ..at_hertz(3.0) };
    assert_eq!(slow.check().unwrap().flashes_per_second, 3);
}

/// The linear light of a lamp that is switched on at 0, and off at a time.
fn sampled<K: AsRef<[Key]>>(mut lamp: Lamp<K>, base: Color, off: f64) -> Vec<[f64; 3]> {
    let end = off + 1.3 * lamp.program().timing().decay + 0.1;
    let times = (-1..(end * RATE as f64) as i64).map(|step| (step as f64 + 0.371) / RATE as f64);
    let light = |time: f64| {
        lamp.switch((0.0..off).contains(&time), time);
        let sample = lamp.sample(time);
        sample.color(base).linear().map(|channel| f64::from(channel * sample.brightness))
    };
    times.map(light).collect()
}

/// The most pairs in a second of the longest chain of opposite changes, by trying every two samples.
/// `goes(from, to)` says whether that is a change of the first kind; its reverse is of the second.
fn most_pairs<T>(states: &[T], goes: impl Fn(&T, &T) -> bool) -> u32 {
    let mut ends = vec![0];
    for now in 1..states.len() {
        let is_change = |before: &T| {
            if ends.len() % 2 == 1 {
                goes(before, &states[now])
            } else {
                goes(&states[now], before)
            }
        };
        if states[ends[ends.len() - 1]..now].iter().any(is_change) {
            ends.push(now);
        }
    }
    let within = |first: usize| {
        ends[first..].iter().take_while(|&&end| end + 10 < ends[first] + RATE).count()
    };
    (1..ends.len()).map(within).max().unwrap_or(0) as u32 / 2
}

/// General and red, with each threshold made harder to pass by a factor.
fn plain_count(lights: &[[f64; 3]], full_scale: f64, strictness: f64) -> [u32; 2] {
    let luminances: Vec<f64> = lights.iter().map(|&light| luminance(light) / full_scale).collect();
    let general = most_pairs(&luminances, |dark, light| {
        light - dark >= 0.1 * strictness && *dark < 0.8 / strictness
    });
    let colors: Vec<(bool, [f64; 2])> = lights
        .iter()
        .map(|light| {
            let [r, g, b] = light.map(|channel| channel + 0.002);
            let (x, y) = (0.4124 * r + 0.3576 * g + 0.1805 * b, luminance([r, g, b]));
            let sum = x + 15.0 * y + 3.0 * (0.0193 * r + 0.1192 * g + 0.9505 * b);
            (r / (r + g + b) >= 0.8 * strictness, [4.0 * x / sum, 9.0 * y / sum])
        })
        .collect();
    let red = most_pairs(&colors, |(_, other), (is_red, red)| {
        *is_red && libm::hypot(other[0] - red[0], other[1] - red[1]) > 0.2 * strictness
    });
    [general, red]
}

fn luminance([red, green, blue]: [f64; 3]) -> f64 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_check_agrees_with_a_plain_count(
        program in program(),
        hue_shift_deg in prop::sample::select(vec![0.0, 30.0, 180.0]),
        duration in 0.2..1.5,
        srgb in prop_oneof![Just(RED), Just(WHITE), prop::array::uniform3(0.0..=1.0_f32)],
    ) {
        let range = Curve::Constant(1.0);
        // The check counts a value that lasts no time, where only chance would put a sample. So no two
        // keys meet here, and no marker meets a key.
        let mut program = program;
        for curve in [&mut program.brightness, &mut program.saturation, &mut program.hue] {
            if let Curve::Keys(keys) = curve {
                keys.dedup_by_key(|key| key.x);
            }
        }
        let [attack_end, sustain_end] = [program.attack_end + 0.013, program.sustain_end + 0.013];
        let switching = Switching::Cut;
        let program = Program { range, hue_shift_deg, duration, attack_end, sustain_end, switching, ..program };
        let base = Color::from_srgb(srgb);
        let Timing { attack, period, .. } = program.timing();
        let in_loop = (0..16).map(|step| attack + 1.0 + period * (1.0 + f64::from(step) / 16.0));
        let soon = (1..=16).map(|step| (attack + 0.01) * f64::from(step) / 16.0);
        let runs: Vec<_> = in_loop.chain(soon).map(|off| sampled(Lamp::new(program.clone()).unwrap(), base, off)).collect();
        let full_scale = runs.iter().flatten().map(|&light| luminance(light)).fold(1.0, f64::max);
        let most = |runs: &[Vec<[f64; 3]>], strictness| {
            let counts = runs.iter().map(|lights| plain_count(lights, full_scale, strictness));
            counts.fold([0; 2], |most, count| [0, 1].map(|kind| most[kind].max(count[kind])))
        };
        // Switching off as soon as it is lit is a flash by hand, which the check need not count.
        let (clear, possible) = (most(&runs[..16], 1.05), most(&runs, 0.95));
        let report = program.check_in(base)?;
        for (kind, found) in [report.general_flashes_per_second, report.red_flashes_per_second].into_iter().enumerate() {
            // The check also tries the switches between these, and changes that fall between samples.
            prop_assert!((clear[kind]..=possible[kind] + 1).contains(&found), "{kind}: {found} for {clear:?} {possible:?}");
        }
        prop_assert!(program.check()?.flashes_per_second >= clear[0].max(clear[1]));
    }
}

#[test]
fn no_preset_flashes_too_often_as_it_is_really_played() {
    for ((name, preset), id) in
        presets::ALL.into_iter().flat_map(|preset| (0..6).map(move |id| (preset, id)))
    {
        let srgb = [WHITE, RED, [1.0, 0.7, 0.3]][id % 3];
        let off = 2.0 + 1.2 * (preset.timing().attack + preset.timing().period);
        let lights =
            sampled(Lamp::new(preset).unwrap().with_id(id as u64), Color::from_srgb(srgb), off);
        assert!(plain_count(&lights, 1.0, 1.0).iter().all(|&count| count <= 3), "{name}");
    }
}
