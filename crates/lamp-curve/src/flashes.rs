//! Counting flashes from the corners of the brightness curve, so that none can fall between samples.

use alloc::{vec, vec::Vec};

use crate::curve::Key;
use crate::program::{Program, Switching, Timing};

/// A change of 0.1, with room for the rounding of keys such as 0.7 and 0.6.
const LEAST_CHANGE: f32 = 0.1 - 1e-6;
const DARK_UNDER: f32 = 0.8;
/// The moments of a loop at which switching off is tried.
const SWITCHES: usize = 32;
/// Bounds the work on a very short loop, which flashes far too often well before this many corners.
const MOST_CORNERS: usize = 100_000;

/// Seconds and brightness.
type Corner = (f64, f32);

pub(crate) fn most_in_a_second<K: AsRef<[Key]>>(program: &Program<K>) -> u32 {
    let (Timing { attack, period, decay }, a, b) =
        (program.timing(), program.attack_end, program.sustain_end);
    let stretch = |from: f64, to: f64, start: f64, seconds: f64| -> Vec<Corner> {
        let time = |position: f64| {
            start + seconds * if to > from { (position - from) / (to - from) } else { 0.0 }
        };
        let corners = program.brightness.corners(from, to).into_iter().filter(|_| seconds > 0.0);
        corners.map(|(position, value)| (time(position), value)).collect()
    };
    let mut on = [vec![(0.0, 0.0)], stretch(0.0, a, 0.0, attack)].concat();
    let mut end = attack + 1.0;
    if period > 0.0 {
        let (one_loop, first) = (stretch(a, b, 0.0, period), attack - program.phase * period);
        let loops =
            (3 + (1.0 / period).min(1e9) as usize).min(3.max(MOST_CORNERS / one_loop.len()));
        let all = (0..loops).flat_map(|index| {
            one_loop.iter().map(move |&(time, value)| (first + index as f64 * period + time, value))
        });
        on.extend(all.filter(|&(time, _)| time >= attack));
        end = first + loops as f64 * period;
    } else {
        on.push((attack, program.brightness.sample(a as f32)));
    }

    let switching_off = |step: usize| {
        let time = end - period * step as f64 / SWITCHES as f64;
        let mut corners = on[..on.partition_point(|corner| corner.0 <= time).max(1)].to_vec();
        let (before, mut off) = (corners[corners.len() - 1].1, stretch(b, 1.0, time, decay));
        if let Some(&(_, first)) =
            off.first().filter(|first| program.switching == Switching::Smooth && before < first.1)
        {
            off.iter_mut().for_each(|corner| corner.1 *= before / first);
        }
        corners.extend(off.into_iter().chain([(time + decay, 0.0)]));
        count(&corners)
    };
    (0..SWITCHES).map(switching_off).max().unwrap_or(0)
}

fn count(corners: &[Corner]) -> u32 {
    // The extremes between which brightness moves far enough to count, falling and rising in turn.
    let mut extremes: Vec<Corner> = vec![corners[0]];
    for &(time, value) in corners {
        let (is_peak, last) = (extremes.len().is_multiple_of(2), extremes.len() - 1);
        let further = if is_peak { value - extremes[last].1 } else { extremes[last].1 - value };
        if further > 0.0 {
            extremes[last] = (time, value);
        } else if -further >= LEAST_CHANGE {
            extremes.push((time, value));
        }
    }
    let changes = extremes.windows(2).filter(|pair| pair[0].1.min(pair[1].1) < DARK_UNDER);
    let times: Vec<f64> = changes.map(|pair| pair[1].0).collect();
    let within_a_second =
        |first: usize| times[first..].partition_point(|time| time - times[first] < 1.0 - 1e-5);
    (0..times.len()).map(within_a_second).max().unwrap_or(0) as u32 / 2
}
