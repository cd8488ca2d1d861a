//! Noise, and terrain shaded by its slopes.

use gloaming::horn_hillshade::{CellSize, Ramp, Shading, Terrain, Variant};
use gloaming::map::MapStyle;
use gloaming::ndarray::{Array2, s};
use gloaming::noise_hash::{Grid, Kind, Noise, Seed, Settings, Warp};
use gloaming::{noise_hash, scenery};

use crate::Described;
use crate::describe::exactly;

fn value_noise() -> Array2<f32> {
    Array2::from_shape_fn((60, 101), |(row, column)| {
        noise_hash::value_noise(column as f32 / 19.0 - 2.0, row as f32 / 19.0 - 1.0, 7)
    })
}

pub fn lattice() -> Described {
    Ok(exactly("value noise", value_noise().view()))
}

pub fn noise() -> Described {
    let seed = Seed::new(7);
    let hashes = Array2::from_shape_fn((2, 48), |(row, column)| match row {
        0 => seed.child(3).unit([column as i64, -1]),
        _ => seed.named("a").stream([column as i64]).next_unit(),
    });
    let mut text = exactly("hashes", hashes.view());
    for kind in [Kind::Value, Kind::Gradient, Kind::Simplex, Kind::Cellular, Kind::SecondNearest] {
        let fractal = Settings { kind, octaves: 4, ..Settings::default() };
        let plane = Grid::new([101, 60], 0.05)?.with_origin([-50, 9]);
        text += &exactly(&format!("{kind:?}"), Noise::new(seed, fractal)?.grid(&plane).view());
        let plain = Noise::new(seed, Settings { octaves: 1, ..fractal })?;
        let points = Array2::from_shape_fn((4, 48), |(y, x)| plain.sample(plane.point([x, 9 * y])));
        text += &exactly("single points", points.view());
        let period = [Some(2).filter(|_| kind != Kind::Simplex); 3];
        let tiling = Noise::new(seed, Settings { ridged: true, period, ..fractal })?;
        let layers = tiling.grid(&Grid::new([101, 60, 2], 0.05)?);
        text += &exactly("ridged and tiling in three dimensions", layers.slice(s![1, .., ..]));
    }
    let settings = Settings { octaves: 3, ..Settings::default() };
    let (noise, warp) = (Noise::new(seed, settings)?, Warp::new(seed, settings, 1.0)?);
    let far = Grid::new([101, 60], 0.05)?.with_origin([1_000_000_000_000, -9]);
    text += &exactly("warped, far away", noise.warped_grid(&warp, &far).view());
    Ok(text)
}

pub fn hillshade_of_noise() -> Described {
    let mut heights = value_noise();
    heights.slice_mut(s![20..30, 40..55]).fill(f32::NAN);
    let terrain =
        Terrain::new(heights.view(), CellSize::new([1.0, 1.5])?)?.with_exaggeration(20.0)?;
    let mut text = exactly("slope", terrain.slope_degrees().view());
    text += &exactly("aspect", terrain.aspect_degrees().view());
    for variant in [Variant::Regular, Variant::Combined, Variant::Multidirectional, Variant::Igor] {
        let shade = terrain.shade(Shading::default().with_variant(variant));
        text += &exactly(&format!("{variant:?}"), shade.view());
    }
    Ok(text)
}

pub fn tinted_island() -> Described {
    let heights = scenery::island(1, (60, 96))?;
    let terrain = Terrain::new(heights.view(), CellSize::square(scenery::WIDTH_M / 96.0)?)?;
    let map = MapStyle::new(Ramp::atlas(-200.0, 0.0, 900.0)?).draw(&terrain, Default::default())?;
    Ok(exactly("heights", heights.view()) + &exactly("red", map.mapv(|[r, ..]| r.into()).view()))
}
