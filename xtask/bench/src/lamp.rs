use std::hint::black_box;

use enterpolation::Signal;
use enterpolation::linear::Linear;
use gloaming::lamp_curve::{Curve, Key};
use keyframe::{AnimationSequence, Keyframe};
use noise_hash::Seed;
use splines::{Interpolation, Spline};

use crate::report::{Target, seconds, times};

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
