use std::hint::black_box;

use enterpolation::Signal;
use enterpolation::linear::Linear;
use gloaming::lamp_curve::{Color, Curve, Dither, Key, Lamp, Program, State, presets};
use keyframe::{AnimationSequence, Keyframe};
use noise_hash::Seed;
use palette::{FromColor, Hsv, Srgb};
use splines::{Interpolation, Spline};

use crate::report::{Target, alone, seconds, times};

pub fn run() -> anyhow::Result<()> {
    let mut stream = Seed::new(1).stream([0]);
    let mut xs: Vec<f32> = (0..14).map(|_| stream.next_unit()).chain([0.0, 1.0]).collect();
    xs.sort_by(f32::total_cmp);
    let ys: Vec<f32> = xs.iter().map(|_| stream.next_unit()).collect();
    let positions: Vec<f32> = (0..1 << 20).map(|_| stream.next_unit()).collect();
    let points = || xs.iter().copied().zip(ys.iter().copied());

    let curve = black_box(Curve::Keys(points().map(|(x, y)| Key::new(x, y)).collect::<Vec<_>>()));
    let spline =
        Spline::from_iter(points().map(|(x, y)| splines::Key::new(x, y, Interpolation::Linear)));
    let linear = Linear::builder().elements(ys.clone()).knots(xs.clone()).build()?;
    let frames = points().map(|(x, y)| Keyframe::new(y, x, keyframe::functions::Linear));
    let mut sequence = AnimationSequence::from(frames.collect::<Vec<_>>());
    let from_sequence = |position: f32| {
        sequence.advance_to(position.into());
        sequence.now()
    };

    let (ours, sum) = per_sample(&positions, |position| curve.sample(position));
    for (peer, (theirs, their_sum)) in [
        ("keyframe", per_sample(&positions, from_sequence)),
        (
            "splines",
            per_sample(&positions, |position| spline.clamped_sample(position).unwrap_or(0.0)),
        ),
        ("enterpolation", per_sample(&positions, |position| linear.eval(position))),
    ] {
        anyhow::ensure!((sum / their_sum - 1.0).abs() < 1e-5, "{peer} draws another curve");
        times("16 keys at a random position", ours, peer, theirs, Target::Faster(2.0));
    }
    whole_lamp(&positions)
}

/// Four curves of 16 keys in a loop, and a base colour that they change.
fn whole_lamp(positions: &[f32]) -> anyhow::Result<()> {
    const BASE: [u8; 3] = [255, 170, 80];
    const PERIOD: f64 = 7.3;
    let mut stream = Seed::new(2).stream([0]);
    let points = [(); 4]
        .map(|()| (0..16).map(|key| (key as f32 / 15.0, stream.next_unit())).collect::<Vec<_>>());
    let [brightness, range, saturation, hue] = points
        .each_ref()
        .map(|points| Curve::Keys(points.iter().map(|&(x, y)| Key::new(x, y)).collect::<Vec<_>>()));
    let program =
        Program { brightness, range, saturation, hue, duration: PERIOD, ..Program::BLANK };
    let hue_shift_deg = program.hue_shift_deg;
    let (lamp, base) = black_box((Lamp::burning(program)?, Color::from_srgb_bytes(BASE)));
    let time = |share: f32| 1000.0 * f64::from(share);
    let total = |factors: [f32; 2], color: [f32; 3]| factors.iter().chain(&color).sum::<f32>();
    let (ours, sum) = per_sample(positions, |share| {
        let sample = lamp.sample(time(share));
        total([sample.brightness, sample.range], sample.color(base).srgb())
    });

    let splines = points.map(|points| {
        Spline::from_iter(
            points.into_iter().map(|(x, y)| splines::Key::new(x, y, Interpolation::Linear)),
        )
    });
    let their_base = black_box(Hsv::from_color(Srgb::from(BASE).into_format::<f32>()));
    let (theirs, their_sum) = per_sample(positions, |share| {
        let position = (time(share) / PERIOD).fract() as f32;
        let [brightness, range, saturation, hue] =
            splines.each_ref().map(|spline| spline.clamped_sample(position).unwrap_or(0.0));
        let mut color = their_base;
        color.hue += (2.0 * hue - 1.0) * hue_shift_deg;
        color.saturation *= saturation;
        total([brightness, range], Srgb::from_color(color).into())
    });
    anyhow::ensure!((sum / their_sum - 1.0).abs() < 1e-5, "the peers give another light");
    times(
        "a whole lamp: four such curves, and its sRGB",
        ours,
        "splines and palette",
        theirs,
        Target::Faster(2.0),
    );

    let (torch, mut dither) = black_box((State::BURNING.with_id(7), Dither::new()));
    let code =
        |share| dither.bytes(torch.sample(&presets::TORCH, time(share)).duty(base, 0.5))[1].into();
    alone("a torch with an id, to an LED's dithered bytes", per_sample(positions, code).0);
    Ok(())
}

fn per_sample(positions: &[f32], mut sample: impl FnMut(f32) -> f32) -> (f64, f64) {
    let mut values = positions.to_vec();
    let all = seconds(|| {
        let pairs = black_box(&mut values).iter_mut().zip(positions);
        pairs.for_each(|(value, position)| *value = sample(*black_box(position)));
    });
    (all / positions.len() as f64, values.into_iter().map(f64::from).sum())
}
