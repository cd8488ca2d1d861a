use gloaming::ndarray::Array2;
use gloaming::spectral_relief::{Sphere, SphereSettings};
use gloaming::terminator_march::{Azimuth, Body, CellSize, March, Points};

use crate::command::{Bench, Cost, cost};
use crate::report::{Target, alone, seconds, times};

const FRAMES: u32 = 50;

pub fn run() -> anyhow::Result<()> {
    body()?;
    let Bench { shell, gloaming, .. } = &Bench::new()?;
    let draw = |options: &str| {
        cost(shell, gloaming, &format!("body -q --threads 1 {options} -o body.npy"))
    };
    let mut bare = 0.0;
    for radius in [250, 1000] {
        let Cost { seconds, peak_mb } = draw(&format!("--radius {radius}"))?;
        alone(&format!("a whole picture at radius {radius}, in {peak_mb:.0} MB"), seconds);
        bare = seconds;
    }
    let cratered = draw("--radius 1000 --craters 20000")?.seconds;
    times("the same with 20,000 craters", cratered, "none", bare, Target::Within(2.5));

    let views: String = (0..FRAMES).map(|frame| format!("{},10\n", 7 * frame)).collect();
    shell.write_file("views.csv", format!("lon,lat\n{views}"))?;
    for (options, target) in [("--seed 0", Target::Within(1.0)), ("--craters 20000", Target::None)]
    {
        let sequence =
            cost(shell, gloaming, &format!("body -q {options} --views views.csv -o a.png"))?;
        let work = format!("a frame of a sequence at radius 250, `{options}`, on every core");
        times(&work, sequence.seconds / f64::from(FRAMES), "25 a second", 0.04, target);
    }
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
