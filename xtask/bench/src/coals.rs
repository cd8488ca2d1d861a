use gloaming::fuel_bed::{Bed, Material, Moment, Settings};
use gloaming::ndarray::Array2;

use crate::report::{Target, seconds, times};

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
    Ok(())
}
