use std::hint::black_box;

use gloaming::horn_hillshade::{CellSize, Ellipsoid, Footprint, Run, Shading, Terrain, Variant};
use gloaming::ndarray::Array2;
use noise_hash::{Grid, Noise, Settings};

use crate::report::{Target, seconds, times};

/// Mountains in metres, for 30 m cells.
pub fn mountains((rows, columns): (usize, usize)) -> Array2<f32> {
    let noise = Noise::new(1, Settings { octaves: 7, ..Settings::default() }).unwrap();
    noise.grid(&Grid::new([columns, rows], 1.0 / 256.0).unwrap()) * 2000.0 + 2000.0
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
    let most = if has_avx512() { 3.0 } else { 4.0 };
    let regular = shade(&terrain, Variant::Regular);
    times("8192² `f32` to bytes", regular, "copying the input", copy, Target::Within(most));
    let degrees = CellSize::geographic(Ellipsoid::WGS84, 46.0, [1.0 / 3600.0; 2], SIDE)?;
    let per_row = shade(&Terrain::new(heights.view(), degrees)?, Variant::Regular);
    times("a cell size per row", per_row, "one size", regular, Target::Within(1.1));
    let projected = shade(&Terrain::new(heights.view(), growing_cells(SIDE)?)?, Variant::Regular);
    times("cells that change along each row", projected, "one size", regular, Target::None);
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

/// As on a conformal map.
fn growing_cells(side: usize) -> anyhow::Result<CellSize> {
    let square =
        |size: f64| Footprint { across: [size, 0.0], down: [0.0, -size], north: [0.0, 1.0] };
    let run = Run { columns: 0..side, first: square(30.0), last: square(30.03) };
    Ok(CellSize::from_runs(vec![vec![run]; side])?)
}

fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512f");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
