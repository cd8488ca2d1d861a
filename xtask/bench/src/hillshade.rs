use std::hint::black_box;

use gloaming::horn_hillshade::{CellSize, Ellipsoid, Shading, Terrain, Variant};
use gloaming::ndarray::Array2;
use gloaming::noise_hash::value_noise;

use crate::report::{Target, seconds, times};

/// Mountains in metres, for 30 m cells.
pub fn mountains(shape: (usize, usize)) -> Array2<f32> {
    Array2::from_shape_fn(shape, |(row, column)| {
        let octave = |i: u32| {
            let scale = (1 << (2 * i)) as f32;
            value_noise(column as f32 * scale / 200.0, row as f32 * scale / 200.0, i) / scale
        };
        1500.0 * (0..4).map(octave).sum::<f32>()
    })
}

pub fn run() -> anyhow::Result<()> {
    const SIDE: usize = 8192;
    let heights = mountains((SIDE, SIDE));
    let (mut floats, mut bytes) = (heights.clone(), Array2::ones(heights.dim()));
    let (from, to) = (heights.as_slice().unwrap(), floats.as_slice_mut().unwrap());
    let copy = seconds(|| black_box(&mut *to).copy_from_slice(from));

    let terrain = Terrain::new(heights.view(), CellSize::square(30.0)?)?;
    let mut shade = |terrain: &Terrain<'_, f32>, variant| {
        let shading = Shading::default().with_variant(variant);
        seconds(|| terrain.shade_bytes_into(shading, bytes.view_mut()))
    };
    let regular = shade(&terrain, Variant::Regular);
    times("8192² `f32` to bytes", regular, "copying the input", copy, Target::Within(4.0));
    let degrees = CellSize::geographic(Ellipsoid::WGS84, 46.0, [1.0 / 3600.0; 2], SIDE)?;
    let per_row = shade(&Terrain::new(heights.view(), degrees)?, Variant::Regular);
    times("a cell size per row", per_row, "one size", regular, Target::Within(1.1));
    for variant in [Variant::Combined, Variant::Multidirectional, Variant::Igor] {
        let work = format!("{variant:?}").to_lowercase();
        times(&work, shade(&terrain, variant), "regular", regular, Target::None);
    }
    let slope = seconds(|| terrain.slope_degrees_into(floats.view_mut()));
    times("slope", slope, "regular", regular, Target::None);
    let aspect = seconds(|| terrain.aspect_degrees_into(floats.view_mut()));
    times("aspect", aspect, "regular", regular, Target::None);
    Ok(())
}
