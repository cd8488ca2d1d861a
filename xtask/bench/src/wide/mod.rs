//! The whole command, at three sizes and on one and two threads.

mod jobs;
mod library;

use xshell::cmd;

use self::jobs::{GROUPS, Group, SEQUENCE_FRAMES, TERRAIN_SIDES};
use crate::command::{Bench, Cost, cost_within, write_geotiff};
use crate::report::{duration, figure};
use crate::shadows::{karakoram, real_file};

/// A line is run again until this much time has gone.
const PATIENCE_SECONDS: f64 = 0.4;
/// In a job that is shorter than this, starting up hides what threads gain.
const LONG_SECONDS: f64 = 0.5;
const LEAST_GAIN: f64 = 1.5;
/// Of the time for each cell, from the usual size to ten times it.
const MOST_GROWTH: f64 = 1.5;

/// With `WIDE` set, only the lines that hold its text are run.
pub fn run() -> anyhow::Result<()> {
    let bench = Bench::new()?;
    bench.write_inputs()?;

    let wanted = std::env::var("WIDE").unwrap_or_default();
    library::run(&bench)?;
    println!(
        "\n| command | a cell: small | usual | large | large: in all | memory | two threads | |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for group in GROUPS {
        for line in group.lines.iter().filter(|line| line.contains(&wanted)) {
            bench.report(group, line)?;
        }
    }
    Ok(())
}

impl Bench {
    fn write_inputs(&self) -> anyhow::Result<()> {
        let shell = &self.shell;
        for side in TERRAIN_SIDES {
            write_geotiff(shell, &format!("{side}.tif"), &karakoram(side)?, 1)?;
            let degrees = side as f64 / 3600.0;
            let on_earth =
                format!("-a_srs EPSG:4326 -a_ullr 76 36 {} {}", 76.0 + degrees, 36.0 - degrees);
            for (ending, options) in [
                ("-degrees.tif", on_earth.as_str()),
                ("-moon.tif", "-a_srs IAU_2015:30100 -a_ullr -180 90 180 -90"),
                ("-deflate.tif", "-co TILED=YES -co COMPRESS=DEFLATE -co PREDICTOR=3"),
                (".asc", "-of AAIGrid -co DECIMAL_PRECISION=2"),
                (".png", "-ot UInt16"),
            ] {
                let options = options.split(' ');
                let side = side.to_string();
                cmd!(shell, "gdal_translate -q {options...} {side}.tif {side}{ending}")
                    .quiet()
                    .run()?;
            }
        }
        shell.copy_file(real_file("moon_dem.tif")?, "moon.tif")?;
        let views: String =
            (0..SEQUENCE_FRAMES).map(|frame| format!("{},10\n", 30 * frame)).collect();
        shell.write_file("views.csv", format!("lon,lat\n{views}"))?;
        Ok(cmd!(shell, "sync").quiet().run()?)
    }

    fn cost(&self, line: &str, side: usize, threads: usize) -> anyhow::Result<Cost> {
        let line = line
            .replace("{side}", &side.to_string())
            .replace("{half}", &(side / 2).to_string())
            .replace("{cells}", &(side * side).to_string());
        let arguments = format!("-q --threads {threads} {line}");
        cost_within(PATIENCE_SECONDS, &self.shell, &self.gloaming, &arguments)
    }

    fn report(&self, group: &Group, line: &str) -> anyhow::Result<()> {
        let [small, usual, large] = group.sides;
        let per_cell =
            |cost: &Cost, side: usize| cost.seconds / (side * side * group.frames) as f64;
        let small_cell = per_cell(&self.cost(line, small, 2)?, small);
        let usual_cell = per_cell(&self.cost(line, usual, 2)?, usual);
        let on_two = self.cost(line, large, 2)?;
        let on_one = self.cost(line, large, 1)?;
        let large_cell = per_cell(&on_two, large);
        let gain = on_one.seconds / on_two.seconds;

        let fault = if large_cell > MOST_GROWTH * usual_cell {
            "**grows too fast**"
        } else if on_two.seconds > LONG_SECONDS && gain < LEAST_GAIN {
            "**gains too little**"
        } else {
            ""
        };
        let times = [small_cell, usual_cell, large_cell, on_two.seconds].map(duration).join(" | ");
        println!("| `{line}` | {times} | {:.0} MB | {}× | {fault} |", on_two.peak_mb, figure(gain));
        Ok(())
    }
}
