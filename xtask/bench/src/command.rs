//! Whole processes on files in the page cache: the command beside `gdaldem`.

use std::time::Instant;

use gloaming::ndarray::Array2;
use xshell::{Shell, cmd};

use crate::hillshade::mountains;
use crate::report::{Target, memory, times};

/// A shell in an empty folder of its own, and the command to run there.
pub struct Bench {
    pub shell: Shell,
    pub gloaming: String,
    _folder: tempfile::TempDir,
}

impl Bench {
    pub fn new() -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let shell = Shell::new()?;
        shell.change_dir(folder.path());
        Ok(Self { shell, gloaming: std::env::var("GLOAMING")?, _folder: folder })
    }
}

pub struct Cost {
    pub seconds: f64,
    pub peak_mb: f64,
}

/// The best of several runs. The last word names the output, which is removed before each.
pub fn cost(shell: &Shell, program: &str, arguments: &str) -> anyhow::Result<Cost> {
    cost_within(3.0, shell, program, arguments)
}

/// As [`cost`], starting no third or later run after this many seconds.
pub fn cost_within(
    seconds: f64,
    shell: &Shell,
    program: &str,
    arguments: &str,
) -> anyhow::Result<Cost> {
    let arguments: Vec<&str> = arguments.split(' ').collect();
    let start = Instant::now();
    let mut best = Cost { seconds: f64::INFINITY, peak_mb: 0.0 };
    let mut runs = 0;
    // On a virtual machine, the first run also waits for the host to hand over memory.
    while runs < 2 || start.elapsed().as_secs_f64() < seconds {
        runs += 1;
        let (arguments, output) = (&arguments, arguments[arguments.len() - 1]);
        shell.remove_path(output)?;
        let run = Instant::now();
        let peak_kb =
            cmd!(shell, "time -f %M {program} {arguments...}").ignore_stdout().read_stderr()?;
        best.seconds = best.seconds.min(run.elapsed().as_secs_f64());
        best.peak_mb = best.peak_mb.max(peak_kb.trim().parse::<f64>()? * 1024.0 / 1e6);
    }
    Ok(best)
}

/// Writes an uncompressed GeoTIFF in UTM, by GDAL, with the heights repeated from north to south.
pub fn write_geotiff(
    shell: &Shell,
    name: &str,
    heights: &Array2<f32>,
    repeats: usize,
) -> anyhow::Result<()> {
    let bytes: Vec<u8> = heights.iter().flat_map(|h| h.to_le_bytes()).collect();
    shell.write_file("raw.bil", bytes.repeat(repeats))?;
    let (rows, side) = (heights.nrows() * repeats, heights.ncols());
    let header = format!("ncols {side}\nnrows {rows}\nnbits 32\npixeltype float\nbyteorder I\n");
    shell.write_file("raw.hdr", header + "ulxmap 300000\nulymap 5000000\nxdim 30\nydim 30\n")?;
    cmd!(shell, "gdal_translate -q -a_srs EPSG:32632 -a_nodata none raw.bil {name}")
        .quiet()
        .run()?;
    shell.remove_path("raw.bil")?;
    // Otherwise the disk is still busy with this file while the next run is timed.
    Ok(cmd!(shell, "sync").quiet().run()?)
}

pub fn run() -> anyhow::Result<()> {
    let Bench { shell, gloaming, .. } = &Bench::new()?;
    let version = cmd!(shell, "gdal_translate --version").read()?;
    let peer = format!("gdaldem {}", version.split(' ').nth(1).unwrap_or_default());
    let heights = mountains((8192, 8192));
    write_geotiff(shell, "plain.tif", &heights, 1)?;
    let around_the_pole = "-q -a_srs EPSG:3031 -a_ullr -100000 100000 145760 -145760".split(' ');
    cmd!(shell, "gdal_translate {around_the_pole...} plain.tif polar.tif").quiet().run()?;
    cmd!(shell, "sync").quiet().run()?;

    let compare = |work: &str, [ours, theirs]: [&str; 2], [input, output]: [&str; 2], least| {
        let ours = cost(shell, gloaming, &format!("{ours} -q {input} -o {output}"))?;
        let theirs = cost(shell, "gdaldem", &format!("{theirs} -q {input} {output}"))?;
        times(work, ours.seconds, &peer, theirs.seconds, Target::Faster(least));
        anyhow::Ok((ours, theirs))
    };
    let (shade, plain) = (["hillshade"; 2], ["plain.tif", "out.tif"]);
    let (square, theirs) = compare("hillshade, 8192² `f32` in UTM", shade, plain, 4.0)?;
    memory("its peak memory", square.peak_mb, &peer, theirs.peak_mb, 64.0);
    let polar = ["polar.tif", "out.tif"];
    let (ours, theirs) = compare("polar stereographic, with its pole", shade, polar, 4.0)?;
    memory("its peak memory", ours.peak_mb, &peer, theirs.peak_mb, 64.0);
    compare("its aspect", ["aspect"; 2], polar, 6.0)?;
    compare("slope", ["slope"; 2], plain, 6.0)?;
    compare("aspect", ["aspect"; 2], plain, 6.0)?;
    compare("igor", ["hillshade --variant igor", "hillshade -igor"], plain, 6.0)?;
    compare("combined", ["hillshade --variant combined", "hillshade -combined"], plain, 6.0)?;
    compare("to PNG", shade, ["plain.tif", "out.png"], 6.0)?;

    write_geotiff(shell, "tall.tif", &heights, 10)?;
    let tall = cost(shell, gloaming, "hillshade -q tall.tif -o out.tif")?;
    times("ten times the rows", tall.seconds, "8192²", square.seconds, Target::Within(11.0));
    memory("its peak memory", tall.peak_mb, "8192²", square.peak_mb, 64.0);
    Ok(())
}
