//! Whole maps of real terrain: colour, compression and tiles beside `gdaldem`, and two threads beside one.

use anyhow::ensure;
use xshell::cmd;

use crate::command::{Bench, Cost, cost, write_geotiff};
use crate::report::{Target, memory, times};
use crate::shadows::karakoram;

const SIDE: usize = 8192;
const TILES_ACROSS: usize = 50;
const COLORS: &str =
    "3000 110 160 110\n4000 195 200 140\n5000 215 190 140\n6500 185 170 160\n8600 245 245 240";
const AS_COG: &str = "-of COG -co COMPRESS=DEFLATE -co NUM_THREADS=ALL_CPUS";

pub fn run() -> anyhow::Result<()> {
    let bench = Bench::new()?;
    write_geotiff(&bench.shell, "dem.tif", &karakoram(SIDE)?, 1)?;
    bench.colors()?;
    bench.cogs()?;
    bench.inputs()?;
    bench.threads()?;
    bench.tiles()
}

impl Bench {
    fn colors(&self) -> anyhow::Result<()> {
        self.shell.write_file("colors.txt", COLORS)?;
        let theirs = self.theirs("color-relief dem.tif colors.txt")?;
        for (work, tint) in [("a colour file", "colors.txt"), ("the atlas tint", "atlas")] {
            let ours = self.ours(&format!("hillshade dem.tif --tint {tint}"))?;
            let peer = "`color-relief`, unshaded";
            times(
                &format!("shaded in {work}"),
                ours.seconds,
                peer,
                theirs.seconds,
                Target::Faster(5.0),
            );
        }
        Ok(())
    }

    fn cogs(&self) -> anyhow::Result<()> {
        self.translate("-ot Int16", "i16.tif")?;
        for (work, input, options) in [
            ("hillshade", "dem.tif", ""),
            ("slope", "dem.tif", ""),
            ("slope", "i16.tif", ""),
            ("slope", "i16.tif", " --cell-size 30"),
        ] {
            let line = format!("{work} {input} --cog{options}");
            let ours = self.ours(&line)?;
            let our_mb = self.result_mb()?;
            self.validate()?;
            let theirs = self.theirs(&format!("{work} {AS_COG} {input}"))?;
            let their_mb = self.result_mb()?;
            let verdict = if our_mb <= their_mb { "" } else { ", **larger**" };
            let work = format!("`{line}`, of {our_mb:.0} MB{verdict}");
            times(
                &work,
                ours.seconds,
                &format!("`-of COG`, of {their_mb:.0} MB"),
                theirs.seconds,
                Target::Faster(2.5),
            );
            if input == "dem.tif" {
                memory("its peak memory", ours.peak_mb, "gdaldem", theirs.peak_mb, 96.0);
            }
        }
        self.ours("hillshade dem.tif --tint atlas --cog")?;
        self.validate()
    }

    fn inputs(&self) -> anyhow::Result<()> {
        for (work, options) in [
            ("Deflate tiles of `f32`", "-co PREDICTOR=1"),
            ("the same with the float predictor", "-co PREDICTOR=3"),
            ("Deflate tiles of `i16`", "-co PREDICTOR=2 -ot Int16"),
        ] {
            self.translate(
                &format!("{options} -co TILED=YES -co COMPRESS=DEFLATE -co NUM_THREADS=ALL_CPUS"),
                "packed.tif",
            )?;
            let ours = self.ours("hillshade packed.tif")?;
            let theirs = self.theirs("hillshade packed.tif")?;
            times(work, ours.seconds, "gdaldem", theirs.seconds, Target::Faster(2.0));
        }
        Ok(())
    }

    fn threads(&self) -> anyhow::Result<()> {
        self.translate("-of AAIGrid -co DECIMAL_PRECISION=2", "dem.asc")?;
        for (work, line) in [
            ("grey PNG", "dem.tif -o out.png"),
            ("tinted PNG", "dem.tif --tint atlas -o out.png"),
            ("Esri ASCII input", "dem.asc -o out.tif"),
        ] {
            let on = |threads| {
                cost(
                    &self.shell,
                    &self.gloaming,
                    &format!("hillshade -q --threads {threads} {line}"),
                )
            };
            times(
                &format!("{work}, two threads"),
                on(2)?.seconds,
                "one",
                on(1)?.seconds,
                Target::Faster(1.6),
            );
        }
        Ok(self.shell.remove_path("dem.asc")?)
    }

    fn tiles(&self) -> anyhow::Result<()> {
        let (shell, python) = (&self.shell, crate::python::interpreter());
        let side = SIDE.div_ceil(TILES_ACROSS).to_string();
        let tiles = shell.create_dir("tiles")?;
        cmd!(
            shell,
            "{python} -m osgeo_utils.gdal_retile -q -ps {side} {side} -targetDir tiles dem.tif"
        )
        .quiet()
        .run()?;
        let tiles = shell.read_dir(tiles)?;
        cmd!(shell, "gdalbuildvrt -q tiles.vrt {tiles...}").quiet().run()?;
        let ours = self.ours("hillshade tiles.vrt")?;
        let theirs = self.theirs("hillshade tiles.vrt")?;
        times("2,500 tiles in a VRT", ours.seconds, "gdaldem", theirs.seconds, Target::Faster(2.0));
        memory("its peak memory", ours.peak_mb, "gdaldem", theirs.peak_mb, 64.0);

        let whole = self.ours("shadows dem.tif")?;
        let window = self.ours("shadows dem.tif --window 400000,4850000,430000,4880000")?;
        times(
            "`shadows` in a window of 1000²",
            window.seconds,
            "the whole",
            whole.seconds,
            Target::None,
        );
        // As much as the heights alone take.
        shell.write_file(
            "capped.sh",
            format!("ulimit -v 262144 && exec {} \"$@\"", self.gloaming),
        )?;
        let capped = cost(shell, "sh", "capped.sh shadows -q dem.tif -o out.tif")?;
        times(
            "`shadows` under a cap of 256 MiB",
            capped.seconds,
            "uncapped",
            whole.seconds,
            Target::None,
        );
        Ok(())
    }

    fn ours(&self, line: &str) -> anyhow::Result<Cost> {
        cost(&self.shell, &self.gloaming, &format!("{line} -q -o out.tif"))
    }

    fn theirs(&self, line: &str) -> anyhow::Result<Cost> {
        cost(&self.shell, "gdaldem", &format!("{line} -q out.tif"))
    }

    fn result_mb(&self) -> anyhow::Result<f64> {
        Ok(self.shell.current_dir().join("out.tif").metadata()?.len() as f64 / 1e6)
    }

    fn translate(&self, options: &str, name: &str) -> anyhow::Result<()> {
        let options = options.split(' ');
        cmd!(self.shell, "gdal_translate -q {options...} dem.tif {name}").quiet().run()?;
        Ok(cmd!(self.shell, "sync").quiet().run()?)
    }

    fn validate(&self) -> anyhow::Result<()> {
        let python = crate::python::interpreter();
        let validator = "osgeo_utils.samples.validate_cloud_optimized_geotiff";
        let said = cmd!(self.shell, "{python} -m {validator} --full-check=yes out.tif").read()?;
        ensure!(said.contains("is a valid") && !said.contains("warning"), "{said}");
        Ok(())
    }
}
