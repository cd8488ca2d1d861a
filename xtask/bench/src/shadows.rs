//! The terrain sweep with its defaults: a soft sun, a round world and real mountains.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gloaming::dem_grid::{Dem, Options, Unit};
use gloaming::ndarray::{Array2, s};
use gloaming::terminator_march::{Altitude, Azimuth, CellSize, Places, Sun, Terrain, Wrap};
use xshell::{Shell, cmd};

use crate::command::{Bench, cost, write_geotiff};
use crate::python::peer;
use crate::report::{Target, alone, seconds, times};

const SIDE: usize = 4096;
const AZIMUTHS: [f64; 6] = [0.0, 23.0, 50.0, 90.0, 250.0, 323.0];
/// The command's default, and a low sun, whose shadows are long.
const DEFAULT_ALTITUDE_DEG: f64 = 15.0;
const LOW_ALTITUDE_DEG: f64 = 5.0;
/// Each altitude, and the share of the cells on which the peer may differ. Its rays step from cell to
/// cell, so the edges of its shadows are ragged, and short shadows have more edge.
const SUNS: [(f64, f64); 2] = [(DEFAULT_ALTITUDE_DEG, 0.06), (LOW_ALTITUDE_DEG, 0.03)];
const EARTH_M: f64 = 6.371e6;
/// Each grid's name, and where `gdal_translate` is to put it.
const GRIDS: [(&str, &str); 2] = [
    ("UTM", "-a_srs EPSG:32643 -a_ullr 560000 4000000 682880 3877120"),
    ("degrees", "-a_srs EPSG:4326 -a_ullr 76 36.5 77.137778 35.362222"),
];

pub fn run() -> anyhow::Result<()> {
    let bench = Bench::new()?;
    let shell = &bench.shell;
    let heights = karakoram(SIDE)?;
    write_geotiff(shell, "plain.tif", &heights, 1)?;
    for (name, placement) in GRIDS {
        let placement = placement.split(' ');
        cmd!(shell, "gdal_translate -q {placement...} plain.tif {name}.tif").quiet().run()?;
        cmd!(shell, "sync").quiet().run()?;
    }
    for (altitude_deg, most_differing) in SUNS {
        let theirs = insolation(shell, &heights, altitude_deg, most_differing)?;
        for (name, _) in GRIDS {
            beside_insolation(&bench, name, &heights, altitude_deg, theirs)?;
            if altitude_deg == LOW_ALTITUDE_DEG {
                sky_view(&bench, name, theirs)?;
            }
        }
    }
    threads(&heights)?;
    odd_shapes(&heights)?;
    horizons(shell, &heights.slice(s![..2048, ..2048]).to_owned())
}

pub fn real_file(name: &str) -> anyhow::Result<PathBuf> {
    let data = std::env::var("GLOAMING_TEST_DATA").context("GLOAMING_TEST_DATA is not set")?;
    Ok(Path::new(&data).join("dem").join(name))
}

/// The public file, enlarged threefold to cells of about 30 m, and mirrored until it is square.
pub fn karakoram(side: usize) -> anyhow::Result<Array2<f32>> {
    let small = Dem::open(real_file("baltoro_srtm_clip.tif")?)?.heights::<f32>()?;
    let between = |index: usize, count: usize| {
        let period = 6 * (count - 1);
        let thirds = (index % period).min(period - index % period);
        (thirds / 3, (thirds / 3 + 1).min(count - 1), (thirds % 3) as f32 / 3.0)
    };
    Ok(Array2::from_shape_fn((side, side), |(row, column)| {
        let (top, bottom, down) = between(row, small.nrows());
        let (left, right, across) = between(column, small.ncols());
        let along = |row| small[[row, left]] + across * (small[[row, right]] - small[[row, left]]);
        along(top) + down * (along(bottom) - along(top))
    }))
}

fn sun(azimuth_deg: f64, altitude_deg: f64, diameter_deg: f64) -> anyhow::Result<Sun> {
    let altitude = Altitude::from_degrees(altitude_deg)?;
    Ok(Sun::disc(Azimuth::from_degrees(azimuth_deg)?, altitude, diameter_deg)?)
}

/// Its time at each azimuth. It knows only a point sun and a flat world, so that is what is compared.
fn insolation(
    shell: &Shell,
    heights: &Array2<f32>,
    altitude_deg: f64,
    most_differing: f64,
) -> anyhow::Result<[f64; AZIMUTHS.len()]> {
    ndarray_npy::write_npy(shell.current_dir().join("heights.npy"), &heights.mapv(f64::from))?;
    let flat = Terrain::new(heights.view(), CellSize::square(30.0)?)?;
    let mut all = [0.0; AZIMUTHS.len()];
    for (time, azimuth) in all.iter_mut().zip(AZIMUTHS) {
        ndarray_npy::write_npy(
            shell.current_dir().join("ours.npy"),
            &flat.sunlit(sun(azimuth, altitude_deg, 0.0)?),
        )?;
        let call = format!("insolation heights.npy 30 {azimuth} {altitude_deg} ours.npy");
        let [seconds, differing] = peer(shell, &call)?;
        ensure!(differing < most_differing, "insolation differs on {differing} of the cells");
        *time = seconds;
    }
    Ok(all)
}

fn beside_insolation(
    Bench { shell, gloaming, .. }: &Bench,
    name: &str,
    heights: &Array2<f32>,
    altitude_deg: f64,
    theirs: [f64; AZIMUTHS.len()],
) -> anyhow::Result<()> {
    let dem = Dem::open(shell.current_dir().join(format!("{name}.tif")))?;
    let place = |point| dem.ground().place(point).map(|at| [at.longitude_deg, at.latitude_deg]);
    let places = Places::new(heights.dim(), dem.ground().semi_axes().context("no planet")?, place)?;
    let (terrain, mut out) = (Terrain::on_planet(heights.view(), &places)?, heights.clone());
    let (mut library, mut command) = (Vec::new(), Vec::new());
    for azimuth in AZIMUTHS {
        let distant = terrain.distant(sun(azimuth, altitude_deg, Sun::DIAMETER_DEG)?)?;
        library.push(seconds(|| terrain.sunlit_by_into(distant, out.view_mut())));
        let line = format!(
            "shadows {name}.tif -q --threads 1 --azimuth {azimuth} --altitude {altitude_deg} -o out.tif"
        );
        command.push(cost(shell, gloaming, &line)?.seconds);
    }
    for (work, ours, least) in [("shadows", library, 4.0), ("the whole command", command, 1.5)] {
        let ratio = |index: &usize| theirs[*index] / ours[*index];
        let worst = (0..AZIMUTHS.len()).min_by(|a, b| ratio(a).total_cmp(&ratio(b))).unwrap_or(0);
        let azimuth = AZIMUTHS[worst];
        let work = format!(
            "{work}, 4096² in {name}, {altitude_deg}° up, at the worst azimuth ({azimuth}°)"
        );
        times(&work, ours[worst], "insolation", theirs[worst], Target::Faster(least));
    }
    Ok(())
}

fn sky_view(
    Bench { shell, gloaming, .. }: &Bench,
    name: &str,
    theirs: [f64; AZIMUTHS.len()],
) -> anyhow::Result<()> {
    let sky = cost(shell, gloaming, &format!("sky-view {name}.tif -q --threads 1 -o out.tif"))?;
    let one = sky.seconds / f64::from(Terrain::SKY_DIRECTIONS);
    let mean = theirs.iter().sum::<f64>() / theirs.len() as f64;
    times(
        &format!("one direction of `sky-view`, 4096² in {name}"),
        one,
        "insolation's mean",
        mean,
        Target::Faster(3.0),
    );
    Ok(())
}

fn threads(heights: &Array2<f32>) -> anyhow::Result<()> {
    let sun = sun(323.0, LOW_ALTITUDE_DEG, Sun::DIAMETER_DEG)?;
    for side in [1024, SIDE] {
        let part = heights.slice(s![..side, ..side]).to_owned();
        let terrain =
            Terrain::new(part.view(), CellSize::square(30.0)?)?.with_planet_radius(EARTH_M)?;
        let mut out = part.clone();
        let mut on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            anyhow::Ok(pool.install(|| seconds(|| terrain.sunlit_into(sun, out.view_mut()))))
        };
        times(&format!("two threads, {side}²"), on(2)?, "one", on(1)?, Target::Faster(1.7));
    }
    Ok(())
}

fn odd_shapes(heights: &Array2<f32>) -> anyhow::Result<()> {
    let along_row = sun(270.0, LOW_ALTITUDE_DEG, Sun::DIAMETER_DEG)?;
    let row = |cells| {
        let row =
            Array2::from_shape_vec((1, cells), heights.iter().copied().take(cells).collect())?;
        let terrain =
            Terrain::new(row.view(), CellSize::square(30.0)?)?.with_planet_radius(EARTH_M)?;
        anyhow::Ok(seconds(|| terrain.sunlit(along_row)))
    };
    times(
        "one row of 4 million cells",
        row(4_000_000)?,
        "a tenth of it",
        row(400_000)?,
        Target::Within(11.0),
    );

    let globe = heights.slice(s![..SIDE / 2, ..]);
    let place = |[row, column]: [f64; 2]| {
        Some([column, SIDE as f64 / 4.0 - row].map(|cells| cells * 360.0 / SIDE as f64))
    };
    let places = Places::new(globe.dim(), [1_737_400.0; 2], place)?;
    let moon = Terrain::on_planet(globe, &places)?.with_wrap(Wrap::Planet);
    let distant = moon.distant(along_row)?;
    alone("shadows on a whole Moon in degrees, 4096 × 2048", seconds(|| moon.sunlit_by(distant)));
    Ok(())
}

/// GRASS is timed inside its own session, so that starting it and importing the map do not count.
fn horizons(shell: &Shell, heights: &Array2<f32>) -> anyhow::Result<()> {
    let terrain =
        Terrain::new(heights.view(), CellSize::square(30.0)?)?.with_planet_radius(EARTH_M)?;
    let toward = Azimuth::from_degrees(323.0)?;
    write_geotiff(shell, "dem.tif", heights, 1)?;
    let script = "r.in.gdal --quiet input=dem.tif output=dem && g.region raster=dem && \
        env time -f %e -o seconds r.horizon --quiet -d elevation=dem direction=127 step=0 output=horizon && \
        r.out.gdal --quiet -f input=$(g.list raster pattern='horizon*') output=theirs.tif type=Float32";
    cmd!(shell, "grass -c dem.tif project --exec sh -c {script}")
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()?;
    let as_numbers = Options { height_unit: Some(Unit::METRE), ..Options::default() };
    let theirs =
        Dem::open_with(shell.current_dir().join("theirs.tif"), as_numbers)?.heights::<f32>()?;
    let errors = (terrain.horizon_degrees(toward) - theirs).abs();
    let error_deg = errors.slice(s![100.., 100..]).mean().unwrap_or(f32::NAN);
    ensure!(error_deg < 2.0, "GRASS differs by {error_deg} degrees on average");
    let ours = seconds(|| terrain.horizon_degrees(toward));
    let grass = shell.read_file("seconds")?.trim().parse()?;
    times(
        &format!("horizon angles, 2048² (agree to {error_deg:.1}°)"),
        ours,
        "GRASS r.horizon",
        grass,
        Target::Faster(100.0),
    );
    Ok(())
}
