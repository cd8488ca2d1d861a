use gloaming::ndarray::{Array2, s};
use gloaming::spectral_relief::{Sphere, SphereSettings};
use gloaming::terminator_march::{Altitude, Azimuth, Body, CellSize, March, Points, Sun, Terrain};
use xshell::{Shell, cmd};

use crate::command::{Cost, cost, write_geotiff};
use crate::hillshade::mountains;
use crate::python::peer;
use crate::report::{Target, alone, seconds, times};

pub fn run() -> anyhow::Result<()> {
    let (shell, folder) = (Shell::new()?, tempfile::tempdir()?);
    shell.change_dir(folder.path());
    terrain(&shell)?;
    body()?;
    for radius in [250, 1000] {
        let line = format!("body -q --threads 1 --radius {radius} --correlation 5 -o body.npy");
        let Cost { seconds, peak_mb } = cost(&shell, &std::env::var("GLOAMING")?, &line)?;
        alone(&format!("a whole picture at radius {radius}, in {peak_mb:.0} MB"), seconds);
    }
    horizons(&shell)
}

fn terrain(shell: &Shell) -> anyhow::Result<()> {
    let (heights, cells) = (mountains((4096, 4096)), CellSize::square(30.0)?);
    let (terrain, mut out) = (Terrain::new(heights.view(), cells.clone())?, heights.clone());
    let (low, north_west) = (Altitude::from_degrees(5.0)?, Azimuth::from_degrees(323.0)?);
    let mut sweep = |sun| seconds(|| terrain.sunlit_into(sun, out.view_mut()));
    let hard = sweep(Sun::point(north_west, low));

    // Every sixteenth row stands for all, which would take most of a minute.
    let some = heights.slice(s![8..;16, ..]).to_owned();
    let places: Vec<_> =
        some.indexed_iter().map(|((r, c), _)| [16.0 * r as f64 + 8.5, c as f64 + 0.5]).collect();
    let (incidences_deg, radii) = (&vec![85.0; places.len()], &vec![f64::INFINITY; places.len()]);
    let points =
        Points { places: &places, heights: some.as_slice().unwrap(), incidences_deg, radii };
    let march = March::new(heights.view(), cells, north_west)?;
    let work = "hard shadows, 4096², sun at 5°";
    times(
        work,
        hard,
        "marching every cell",
        16.0 * seconds(|| march.run(points)),
        Target::Faster(30.0),
    );
    ndarray_npy::write_npy(shell.current_dir().join("heights.npy"), &heights.mapv(f64::from))?;
    let [insolation] = peer(shell, "insolation heights.npy 30 323 5")?;
    times(work, hard, "insolation", insolation, Target::Faster(10.0));
    let soft = sweep(Sun::disc(north_west, low, Sun::DIAMETER_DEG)?);
    times("soft shadows, the same", soft, "insolation's hard ones", insolation, Target::None);

    let azimuths = [0.0, 23.0, 45.0, 70.0, 90.0, 135.0, 179.9, 250.0, 270.0]
        .map(|a| Azimuth::from_degrees(a).unwrap());
    let all = azimuths.map(|azimuth| sweep(Sun::point(azimuth, low)));
    let (best, worst) =
        (all.into_iter().fold(hard, f64::min), all.into_iter().fold(hard, f64::max));
    times("hard shadows at the worst azimuth", worst, "the best", best, Target::Within(2.0));
    Ok(())
}

/// Both start from the same field, and end with a value for each pixel of a half-lit disc.
fn body() -> anyhow::Result<()> {
    const RADIUS: f64 = 1000.0;
    let relief = Sphere::relief(1, SphereSettings { correlation_deg: 5.0, ..Default::default() })?;
    let on_disc = Array2::from_shape_fn((2000, 2000), |(row, column)| {
        let (x, y) = ((column as f64 + 0.5) / RADIUS - 1.0, 1.0 - (row as f64 + 0.5) / RADIUS);
        [x, y, (1.0 - x * x - y * y).sqrt()]
    });
    let seen = || on_disc.indexed_iter().filter(|(_, [_, _, z])| *z > 0.0);
    let directions: Vec<[f64; 3]> = seen().map(|(_, &direction)| direction).collect();
    let mut sunlit = vec![0.0; directions.len()];
    let body = Body::new([RADIUS; 3], |at: &[[f64; 3]], out: &mut [f32]| {
        relief.samples_toward_into(at, out).unwrap()
    })?;
    let sweep =
        seconds(|| body.shadows([1.0, 0.0, 0.0], 0.0)?.sunlit_into(&directions, &mut sunlit));

    let heights = on_disc.mapv(|direction| RADIUS as f32 * relief.sample_toward(direction));
    let lengths = on_disc.mapv(|[x, _, z]| (x.hypot(z) / z.max(1e-3)) as f32);
    let march = March::new(heights.view(), CellSize::square(1.0)?, Azimuth::from_degrees(90.0)?)?;
    let march = march.with_cell_lengths(lengths.view())?.with_step(1.0)?;
    let places: Vec<_> = seen().map(|((r, c), _)| [r as f64 + 0.5, c as f64 + 0.5]).collect();
    let own: Vec<f32> = seen().map(|(cell, _)| heights[cell]).collect();
    let incidences: Vec<f64> = directions.iter().map(|[x, ..]| x.acos().to_degrees()).collect();
    let points = Points {
        places: &places,
        heights: &own,
        incidences_deg: &incidences,
        radii: &vec![RADIUS; own.len()],
    };
    times(
        "a body of radius 1000 px",
        sweep,
        "marching every pixel",
        seconds(|| march.run(points)),
        Target::Faster(10.0),
    );
    Ok(())
}

/// GRASS is timed inside its own session, so that starting it and importing the map do not count.
fn horizons(shell: &Shell) -> anyhow::Result<()> {
    let heights = mountains((2048, 2048));
    let terrain =
        Terrain::new(heights.view(), CellSize::square(30.0)?)?.with_planet_radius(6.371e6)?;
    let toward = Azimuth::from_degrees(323.0)?;
    let ours = seconds(|| terrain.horizon_degrees(toward));
    write_geotiff(shell, "dem.tif", 2048, 1)?;
    let script = "r.in.gdal --quiet input=dem.tif output=dem && g.region raster=dem && \
        env time -f %e -o seconds r.horizon --quiet elevation=dem direction=127 step=0 output=horizon";
    cmd!(shell, "grass -c dem.tif project --exec sh -c {script}")
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()?;
    let grass = shell.read_file("seconds")?.trim().parse()?;
    times("horizon angles, 2048²", ours, "GRASS r.horizon", grass, Target::Faster(100.0));
    Ok(())
}
