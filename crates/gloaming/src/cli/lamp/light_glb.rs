//! A lamp as binary glTF 2.0: one point light, with animations that point at its fields.

use dem_grid::write::{Finished, Staged};
use lamp_curve::{Color, Curve, Sample};
use serde_json::{Value, json};

use super::Timeline;
use super::clips::{Clip, Clips};
use crate::cli::output::glb::Buffer;

/// The light at a brightness and a range of 1: that of a small bulb, in a room.
const INTENSITY_CD: f32 = 20.0;
const RANGE_M: f32 = 10.0;
/// A range must be over 0.
const LEAST_RANGE_M: f32 = 0.001;

/// The channels of one animation.
struct Animation<'a> {
    buffer: &'a mut Buffer,
    clip: &'a Clip,
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

pub fn write(
    file: Staged,
    timeline: &Timeline,
    clips: &Clips,
    base: Color,
) -> Result<Finished, dem_grid::Error> {
    // Viewers play the first.
    let clips = match clips {
        Clips::Timeline(clip) => vec![("timeline", clip)],
        Clips::Stages { on, looping, off } => vec![("loop", looping), ("on", on), ("off", off)],
    };
    let intensity = |sample: Sample| [INTENSITY_CD * sample.brightness];
    let color = |sample: Sample| sample.color(base).linear().map(|channel| channel.min(1.0));
    let range = |sample: Sample| [(RANGE_M * sample.range).max(LEAST_RANGE_M)];
    let has_own_range = timeline.program().range != Curve::Constant(1.0);

    let mut buffer = Buffer::default();
    let mut animations = Vec::new();
    for &(name, clip) in &clips {
        let mut animation =
            Animation { buffer: &mut buffer, clip, samplers: Vec::new(), channels: Vec::new() };
        animation.add("intensity", intensity);
        animation.add("color", color);
        if has_own_range {
            animation.add("range", range);
        }
        animations.push(
            json!({ "name": name, "samplers": animation.samplers, "channels": animation.channels }),
        );
    }

    // Where nothing is played, the lamp should still be seen.
    let samples = clips[0].1.frames.iter().map(|&(_, sample)| sample);
    let brightest =
        samples.max_by(|a, b| a.brightness.total_cmp(&b.brightness)).expect("a clip has frames");
    let light = json!({
        "name": timeline.name, "type": "point",
        "intensity": intensity(brightest)[0], "color": color(brightest), "range": range(brightest)[0],
    });
    let document = json!({
        "extensionsUsed": ["KHR_lights_punctual", "KHR_animation_pointer"],
        "extensions": { "KHR_lights_punctual": { "lights": [light] } },
        "nodes": [{ "name": timeline.name, "extensions": { "KHR_lights_punctual": { "light": 0 } } }],
        "animations": animations,
    });
    file.write_with(|file| Ok(buffer.write(document, file)?))
}

impl Animation<'_> {
    fn add<const N: usize>(&mut self, field: &str, value: impl Fn(Sample) -> [f32; N]) {
        let keyframes = self.clip.keyframes(value).into_iter();
        let (times, values) = keyframes.map(|(time, value)| ([time as f32], value)).unzip();
        let pointer = format!("/extensions/KHR_lights_punctual/lights/0/{field}");
        self.channels.push(json!({
            "sampler": self.samplers.len(),
            "target": { "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } },
        }));
        self.samplers.push(json!({ "input": self.buffer.add_floats(times), "output": self.buffer.add_floats(values) }));
    }
}
