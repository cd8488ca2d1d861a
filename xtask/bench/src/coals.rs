use anyhow::ensure;
use gloaming::fuel_bed::{Bed, Material, Moment, Settings};
use gloaming::ndarray::Array2;

use crate::allocations::peak_mb;
use crate::command::{Bench, cost};
use crate::report::{Target, alone, memory, seconds, times};

#[path = "../../../crates/fuel-bed/tests/plain/mod.rs"]
mod plain;

pub fn run() -> anyhow::Result<()> {
    const SHAPE: (usize, usize) = (1024, 1024);
    let centre = |index: usize| (index as f32 + 0.5) / 1024.0;
    let baseline =
        seconds(|| Array2::from_shape_fn(SHAPE, |(r, c)| plain::field(centre(c), centre(r), 7, 2)));
    let (bed, peer) = (Bed::new(7, Settings::default())?, "each texel from 5 × 5 cells");
    times("the field, 1024²", seconds(|| bed.bake(SHAPE)), peer, baseline, Target::Faster(150.0));
    let mut maps = Material::zeros(SHAPE)?;
    let material = seconds(|| bed.material_into(Moment::default(), &mut maps));
    times("the whole material", material, peer, baseline, Target::Faster(15.0));
    for side in [1024, 2048] {
        frames(&bed, side)?;
    }
    shapes(&bed);
    whole_process()
}

fn frames(bed: &Bed, side: usize) -> anyhow::Result<()> {
    let (moment, shape) = (Moment::default(), (side, side));
    let mut maps = Material::zeros(shape)?;
    let material = seconds(|| bed.material_into(moment, &mut maps));
    let mut frame = || maps.glow.emissive_into(1.0, maps.emissive.view_mut());
    ensure!(peak_mb(&mut frame) == 0.0, "a frame allocated");
    let work = format!("a frame's emissive map, {side}², allocating nothing");
    times(&work, seconds(frame), "the material", material, Target::Faster(25.0));
    let work = format!("the preview, {side}², baked and drawn");
    times(&work, preview(bed, shape), "the material", material, Target::Within(1.7));

    let mut live = bed.preview(moment, shape)?;
    let mut rgba = vec![0; 4 * side * side];
    alone("each further frame of it", seconds(|| (live.seek(1.0), live.draw_into(0.0, &mut rgba))));
    Ok(())
}

fn preview(bed: &Bed, shape: (usize, usize)) -> f64 {
    seconds(|| bed.preview(Moment::default(), shape).and_then(|preview| preview.draw(0.0)))
}

fn shapes(bed: &Bed) {
    let square = preview(bed, (512, 512));
    for (rows, columns) in [(128, 2048), (16, 16384)] {
        let work = format!("a preview of {columns} × {rows}");
        times(&work, preview(bed, (rows, columns)), "512²", square, Target::Within(1.7));
    }
    let material = |side| seconds(|| bed.material(Moment::default(), (side, side)));
    times("the material, 720²", material(720), "1024²", material(1024), Target::Within(1.0));
}

fn whole_process() -> anyhow::Result<()> {
    const PIXELS: f64 = 4096.0 * 4096.0;
    let Bench { shell, gloaming, .. } = &Bench::new()?;
    let on = |threads| {
        cost(shell, gloaming, &format!("coals -q --size 4096 --threads {threads} -o a.png"))
    };
    let (one, two) = (on(1)?, on(2)?);
    times("`coals --size 4096`, two threads", two.seconds, "one", one.seconds, Target::Faster(1.7));
    let allowed_mb = 40.0 * PIXELS / 1e6;
    memory("its peak memory", two.peak_mb, "40 bytes a pixel", allowed_mb, allowed_mb);
    Ok(())
}
