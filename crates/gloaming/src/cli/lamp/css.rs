//! A lamp as CSS keyframes, which animate an element's `color` and `background-color`.

use std::fmt::Write as _;

use lamp_curve::Color;

use super::clips::{Clip, Clips};
use super::seen;
use crate::srgb;

/// With stages, the class comes on and then loops for ever, and goes out when it also has the class `off`.
pub fn sheet(name: &str, clips: &Clips, base: Color) -> String {
    let class = class(name);
    let charset = if class.is_ascii() { "" } else { "@charset \"utf-8\";\n\n" };
    let rule = |selector: &str, animation: String| {
        format!(".{class}{selector} {{\n  animation: {animation};\n}}\n\n")
    };
    let frames = |suffix: &str, clip: &Clip| keyframes(&format!("{class}{suffix}"), clip, base);
    let still = |selector: &str, color: [u8; 3]| {
        format!("  .{class}{selector} {{ animation: none; {} }}\n", paint(color))
    };
    let (moving, held) = match clips {
        Clips::Timeline(clip) => {
            let rule = rule("", format!("{class} {}s linear infinite", clip.seconds as f32));
            (rule + &frames("", clip), still("", mean(clip, base)))
        }
        Clips::Stages { on, looping, off } => {
            let [on_s, loop_s, off_s] = [on, looping, off].map(|clip| clip.seconds as f32);
            let parts = [
                rule(
                    "",
                    format!(
                        "{class}-on {on_s}s linear, {class}-loop {loop_s}s linear {on_s}s infinite"
                    ),
                ),
                rule(".off", format!("{class}-off {off_s}s linear forwards")),
                frames("-on", on),
                frames("-loop", looping),
                frames("-off", off),
            ];
            (parts.concat(), still("", mean(looping, base)) + &still(".off", [0; 3]))
        }
    };
    format!("{charset}{moving}@media (prefers-reduced-motion: reduce) {{\n{held}}}\n")
}

/// A name is a user's text, so nothing in it may mean anything to CSS. Beyond ASCII, nothing does.
fn class(name: &str) -> String {
    let is_plain = |c: char| {
        c.is_ascii_alphanumeric() || !(c.is_ascii() || c.is_control() || c.is_whitespace())
    };
    format!("lamp-{}", name.replace(|c| !is_plain(c), "-"))
}

fn keyframes(name: &str, clip: &Clip, base: Color) -> String {
    let mut text = format!("@keyframes {name} {{\n");
    for (time, color) in clip.keyframes(|sample| seen(sample, base)) {
        let _ = writeln!(text, "  {:.3}% {{ {} }}", 100.0 * time / clip.seconds, paint(color));
    }
    text + "}\n\n"
}

/// Of the light while the lamp is not out.
fn mean(clip: &Clip, base: Color) -> [u8; 3] {
    let lit = clip.frames.iter().filter(|(_, sample)| sample.stage != lamp_curve::Stage::Dark);
    let lights: Vec<[f32; 3]> = lit.map(|(_, sample)| sample.duty(base, 1.0)).collect();
    let sum = |channel: usize| lights.iter().map(|light| f64::from(light[channel])).sum::<f64>();
    [0, 1, 2].map(|channel| srgb::to_byte((sum(channel) / lights.len() as f64) as f32))
}

fn paint([red, green, blue]: [u8; 3]) -> String {
    let hex = format!("#{red:02x}{green:02x}{blue:02x}");
    format!("color: {hex}; background-color: {hex};")
}
