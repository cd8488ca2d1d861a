//! Hours of sun beside GRASS, and views within a radius beside RVT.

use anyhow::ensure;
use gloaming::dem_grid::{Dem, Options, Unit};
use xshell::{Shell, cmd};

use crate::command::{Bench, cost, write_geotiff};
use crate::python::peer;
use crate::report::{Target, memory, times};
use crate::shadows::{karakoram, real_file};

pub fn run() -> anyhow::Result<()> {
    let Bench { shell, gloaming, .. } = &Bench::new()?;
    nearby(shell, gloaming)?;
    hours(shell, gloaming)
}

fn nearby(shell: &Shell, gloaming: &str) -> anyhow::Result<()> {
    shell.copy_file(real_file("TM1_564_146_nodata.tif")?, "lidar.tif")?;
    // A hair over ten cells, since those of this projection are not quite a metre.
    let line = "sky-view lidar.tif -q --threads 1 --radius 10.01";
    cost(shell, gloaming, &format!("{line} --measure openness -o openness.npy"))?;
    let ours = cost(shell, gloaming, &format!("{line} -o sky.npy"))?;
    let [theirs, sky, openness] = peer(shell, "rvt lidar.tif sky.npy openness.npy")?;
    ensure!(sky < 0.01 && openness < 1.0, "RVT differs by {sky} and {openness} degrees");
    let work = format!(
        "`sky-view` within 10 cells, 1000² (agrees to {sky:.4}; openness to {openness:.2}°)"
    );
    times(&work, ours.seconds, "RVT", theirs, Target::Faster(10.0));
    Ok(())
}

/// GRASS is timed inside its own session, with its slopes and aspects at hand.
fn hours(shell: &Shell, gloaming: &str) -> anyhow::Result<()> {
    write_geotiff(shell, "dem.tif", &karakoram(1024)?, 1)?;
    let threads = std::thread::available_parallelism()?;
    let script = format!(
        "r.in.gdal --quiet input=dem.tif output=dem && g.region raster=dem && \
        r.slope.aspect --quiet -e elevation=dem slope=slope aspect=aspect && \
        env time -f %e -o seconds r.sun --quiet elevation=dem slope=slope aspect=aspect day=79 \
        step=0.25 nprocs={threads} insol_time=hours && \
        r.out.gdal --quiet -f input=hours output=theirs.tif type=Float32"
    );
    cmd!(shell, "grass -c dem.tif project --exec sh -c {script}")
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()?;
    let line = "sun-hours dem.tif -q --from 2026-03-20";
    let ours = cost(shell, gloaming, &format!("{line} --step 15 -o ours.tif"))?;
    let as_numbers = Options { height_unit: Some(Unit::METRE), ..Options::default() };
    let hours = |name| Dem::open_with(shell.current_dir().join(name), as_numbers)?.heights::<f32>();
    let errors = (hours("ours.tif")? - hours("theirs.tif")?.mapv(|hours| hours.max(0.0))).abs();
    let error = errors.mean().unwrap_or(f32::NAN);
    ensure!(error < 0.5, "GRASS differs by {error} hours on average");
    let work = format!("the equinox at steps of 15 minutes, 1024² (agrees to {error:.2} h)");
    times(
        &work,
        ours.seconds,
        "GRASS r.sun",
        shell.read_file("seconds")?.trim().parse()?,
        Target::Faster(100.0),
    );

    let day = cost(shell, gloaming, &format!("{line} -o ours.tif"))?;
    let year = cost(shell, gloaming, &format!("{line} --to 2027-03-19 -o ours.tif"))?;
    times("a year", year.seconds, "that day at 5 minutes", day.seconds, Target::Within(30.0));
    memory("its peak memory", year.peak_mb, "that day", day.peak_mb, 64.0);
    Ok(())
}
