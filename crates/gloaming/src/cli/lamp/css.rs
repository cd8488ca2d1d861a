//! A lamp as CSS keyframes, which animate an element's `color` and `background-color`.

use std::fmt::Write as _;

use lamp_curve::{Color, Timing};

use super::{OwnedProgram, Timeline, seen};
use crate::cli::failure::Failure;
use crate::error::require;

/// A class that plays one timeline over and over.
pub fn of_timeline(timeline: &Timeline, rate: f64, base: Color) -> Result<String, Failure> {
    let class = class(&timeline.name);
    let frames = keyframes(&class, timeline, [0.0, timeline.until], rate, base)?;
    Ok(format!(
        ".{class} {{\n  animation: {class} {}s linear infinite;\n}}\n\n{frames}",
        timeline.until as f32
    ))
}

/// A class that comes on and then loops for ever, and goes out when it also has the class `off`.
pub fn of_program(
    name: &str,
    program: &OwnedProgram,
    rate: f64,
    base: Color,
) -> Result<String, Failure> {
    let (class, Timing { attack, period, decay }) = (class(name), program.timing());
    // The second loop is the first that owes nothing to the attack. CSS cannot loop in no time.
    let period = if period > 0.0 { period } else { 1.0 };
    let (looped, off) = (attack + period, attack + 2.0 * period);
    let switches = [0.0, off];
    let timeline =
        Timeline::new(name.into(), program.clone(), &switches, Some(off + decay + 2.0 / rate))?;
    let stages = [("on", [0.0, looped]), ("loop", [looped, off]), ("off", [off, timeline.until])];
    let frames = stages
        .map(|(stage, span)| keyframes(&format!("{class}-{stage}"), &timeline, span, rate, base));
    let [on_s, loop_s, off_s] = stages.map(|(_, [from, to])| (to - from) as f32);
    Ok(format!(
        ".{class} {{\n  animation: {class}-on {on_s}s linear, {class}-loop {loop_s}s linear {on_s}s infinite;\n}}\n\n\
         .{class}.off {{\n  animation: {class}-off {off_s}s linear forwards;\n}}\n\n{}",
        frames.into_iter().collect::<Result<Vec<_>, _>>()?.join("\n"),
    ))
}

/// A name is a user's text, so only its letters and digits go into the sheet.
fn class(name: &str) -> String {
    format!("lamp-{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

fn keyframes(
    name: &str,
    timeline: &Timeline,
    [from, to]: [f64; 2],
    rate: f64,
    base: Color,
) -> Result<String, Failure> {
    let count = (to - from) * rate;
    require(count <= 1e5, "the count of keyframes", count, "at most 100000; lower --rate")?;
    let within =
        timeline.samples(rate)?.filter(|(time, _)| (from..to.max(from.next_up())).contains(time));
    let mut frames: Vec<_> = within
        .map(|(time, sample)| ((time - from) / (to - from).max(1e-9), seen(sample, base)))
        .collect();
    // Without both ends, a browser would fade to the element's own colour.
    if let (Some(&(_, first)), Some(&(_, last))) = (frames.first(), frames.last()) {
        frames[0] = (0.0, first);
        frames.push((1.0, last));
    }
    let mut text = format!("@keyframes {name} {{\n");
    for (index, &(share, color)) in frames.iter().enumerate() {
        let is_same = |other: usize| frames.get(other).is_some_and(|frame| frame.1 == color);
        if !(is_same(index.wrapping_sub(1)) && is_same(index + 1)) {
            let hex = format!("#{:02x}{:02x}{:02x}", color[0], color[1], color[2]);
            let _ = writeln!(
                text,
                "  {:.3}% {{ color: {hex}; background-color: {hex}; }}",
                100.0 * share
            );
        }
    }
    Ok(text + "}\n")
}
