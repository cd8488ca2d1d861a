//! A game's frame loop for a campfire: bake once, then in each frame refresh the emissive texture and
//! the lamp above it. It prints what an engine would be given.

use std::error::Error;
use std::io::{self, Write};

use fuel_bed::{Bed, Moment, Settings};

const WIDTH_M: f32 = 0.6;
const FRAMES_A_SECOND: u32 = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout().lock();
    let bed = Bed::new(7, Settings { round: true, ..Settings::default() })?;
    let maps = bed.material(Moment::default(), (512, 512))?;

    // The colour, normal and occlusion-roughness-metallic textures are uploaded once.
    let mut textures = maps.packed()?;
    writeln!(out, "Baked four textures of {:?} texels.", textures.base_color.dim())?;

    for frame in 0..3 * FRAMES_A_SECOND {
        let seconds = f64::from(frame) / f64::from(FRAMES_A_SECOND);
        // Upload this as RGBA16F. Or upload `maps.glow.texture()` once, and use `Glow::WGSL`.
        maps.glow.half_emissive_into(seconds, textures.emissive.view_mut())?;

        let [red, green, blue] = maps.glow.mean_light(seconds)?;
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        let candelas = luminance * WIDTH_M * WIDTH_M;
        if frame % 10 == 0 {
            let bar = "#".repeat((10.0 * candelas) as usize);
            writeln!(out, "{seconds:4.2} s: the lamp has {candelas:.2} cd {bar}")?;
        }
    }
    Ok(())
}
