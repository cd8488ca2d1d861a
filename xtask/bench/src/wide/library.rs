//! Each subcommand beside the library call that it wraps, both on one thread.

use gloaming::body::{BodyScene, BodySettings};
use gloaming::fuel_bed::{Bed, Moment};
use gloaming::horn_hillshade::{self, Shading};
use gloaming::sea_rays::Rays;
use gloaming::spectral_relief::{Sphere, SphereSettings};
use gloaming::terminator_march::{self, Altitude, Azimuth, Sun};
use noise_hash::{Grid, Noise};

use super::jobs::TERRAIN_SIDES;
use crate::command::{Bench, cost_within};
use crate::report::{Target, alone, seconds, times};
use crate::shadows::karakoram;

const SIDE: usize = TERRAIN_SIDES[2];
const SHAPE: (usize, usize) = (SIDE, SIDE);
const GALLERY_SECONDS: f64 = 4.0;
/// Reading, encoding and writing may cost twice what the call does.
const MOST_OVERHEAD: f64 = 3.0;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let beside = |line: &str, call: f64| {
        let command = bench.cost(line, SIDE, 1)?.seconds;
        let work = format!("`{}`", line.replace("{side}", &SIDE.to_string()));
        times(&work, command, "its library call", call, Target::Within(MOST_OVERHEAD));
        anyhow::Ok(())
    };

    let heights = karakoram(SIDE)?;
    let slopes =
        horn_hillshade::Terrain::new(heights.view(), horn_hillshade::CellSize::square(30.0)?)?;
    beside("hillshade {side}.tif -o a.npy", seconds(|| slopes.shade(Shading::default())))?;
    let ground =
        terminator_march::Terrain::new(heights.view(), terminator_march::CellSize::square(30.0)?)?;
    let sun =
        Sun::disc(Azimuth::from_degrees(315.0)?, Altitude::from_degrees(15.0)?, Sun::DIAMETER_DEG)?;
    beside("shadows {side}.tif -o a.npy", seconds(|| ground.sunlit(sun)))?;

    let noise = Noise::new(0, noise_hash::Settings { octaves: 6, ..Default::default() })?;
    let grid = Grid::new([SIDE; 2], 6.0 / SIDE as f64)?;
    beside("noise --size {side} -o a.npy", seconds(|| noise.grid(&grid)))?;
    let relief = || Sphere::relief(0, SphereSettings::default())?.equirectangular(SHAPE);
    beside("relief --size {side} -o a.npy", seconds(relief))?;
    let bed = Bed::new(0, Default::default())?;
    beside(
        "coals --size {side} -o a.png",
        seconds(|| bed.preview(Moment::default(), SHAPE)?.draw(0.0)),
    )?;
    let rays = Rays::new(0, Default::default(), [SIDE as f32; 2])?;
    beside("rays --size {side} -o a.png", seconds(|| rays.scene(SHAPE)))?;
    let body = || BodyScene::new(0, BodySettings::default())?.draw([256.0; 2], (512, 512));
    beside("body --size 512 -o a.npy", seconds(body))?;

    let gallery = cost_within(
        3.0 * GALLERY_SECONDS,
        &bench.shell,
        &bench.gloaming,
        "-q --threads 2 gallery gallery",
    )?;
    alone("`gallery`, on two threads", gallery.seconds);
    Ok(())
}
