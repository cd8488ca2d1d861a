//! Every option of every subcommand, given numbers that make no sense, with little memory.
#![cfg(target_os = "linux")]

use tiff_core::{Compression, Predictor};

use crate::fixtures::{GeoTiff, hills, plane};
use crate::folder::Folder;

const NUMBERS: [&str; 11] = [
    "0",
    "-1",
    "NaN",
    "inf",
    "-inf",
    "1e300",
    "-1e300",
    "1e-300",
    "3e38",
    "4294967295",
    "99999999999999999999",
];

#[test]
fn each_gives_a_result_or_one_clear_line() {
    let folder = Folder::new();
    folder.write("a.tif", GeoTiff::projected(32632, [10.0, -10.0]).encode(&hills((9, 9))));
    let mut tried = 0;
    for line in [
        "hillshade a.tif --tint atlas --shadows --sky-view -o b.png",
        "slope a.tif -o b.png",
        "aspect a.tif -o b.tif",
        "shadows a.tif -o b.tif",
        "sky-view a.tif -o b.npy",
        "sky-view a.tif --radius 30 --measure openness -o b.png",
        "sun-hours a.tif --from 2026-06-21 --step 120 -o b.png",
        "horizon a.tif --at 9.0005,45.153 -o b.svg",
        "horizon a.tif --azimuth 5 -o b.png",
        "noise --size 9 -o b.png",
        "noise --size 9 --tile --warp 1 --tint atlas -o b.png",
        "coals --size 9 --cells 1 -o b.png",
        "relief --size 9 --spectrum power-law --max-degree 9 -o b.tif",
        "relief --size 9 --plane --spectrum von-karman --tint grey -o b.png",
        "body --radius 9 --law minnaert --surge 1 --albedo-rms 0.1 --truth t -o b.png",
        "body --radius 9 --law lunar-lambert -o b.png",
        "body --radius 9 --size 30 --craters 9 --law hapke --sub-observer 9,9 --electrons 9 -o b.png",
        "lamp candle -o b.csv",
        "lamp candle -o b.svg",
        "lamp candle -o b.css",
        "lamp candle -o b.glb",
        "rays --size 9 --loop 1 -o b.apng",
    ] {
        let help = folder.help(line.split(' ').next().unwrap());
        let words: Vec<&str> = help.split_whitespace().collect();
        let options =
            words.windows(2).filter(|pair| pair[0].starts_with("--") && pair[1].starts_with('<'));
        for option in options
            .map(|pair| pair[0])
            .filter(|option| !["--output", "--truth", "--suns"].contains(option))
        {
            for number in NUMBERS {
                let line = format!("{line} --quiet {option} {number}");
                let output = folder.run_capped(&line);
                let said = String::from_utf8_lossy(&output.stderr);
                let outcome = (output.status.code(), said.lines().count());
                assert!(
                    matches!(outcome, (Some(0), 0) | (Some(1 | 2), 1)) && said.len() < 250,
                    "{line}: {said}"
                );
                // A file's name that starts with a dash is taken for an option.
                let is_file = ["--tint", "--views", "--dem", "--albedo-map"].contains(&option);
                let is_named = (said.contains(option) && said.contains(number)) || is_file;
                // A value may instead leave another option with nothing to do.
                assert!(
                    outcome.0 != Some(2) || is_named || said.contains("no effect"),
                    "{line}: {said}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 1500, "{tried}");
}

#[test]
fn the_largest_sizes_fit_or_say_that_they_do_not() {
    for line in ["noise", "coals", "relief --plane --no-tile", "rays", "body --radius 9 --truth t"]
    {
        let (folder, line) = (Folder::new(), format!("{line} --size 16384 -o b.png"));
        let output = folder.after("ulimit -v 1000000", &line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("MB of memory"), "{line}: {said}");
    }
}

#[test]
fn under_any_memory_cap_a_job_runs_or_is_refused_in_one_line() {
    let folder = Folder::new();
    let codec = (Compression::Deflate, Predictor::None);
    let one_strip = GeoTiff { codec, strip_rows: 3000, ..GeoTiff::projected(32632, [10.0, -10.0]) };
    folder.write("strip.tif", one_strip.encode(&plane((3000, 3000), 1.0, 0.0)));
    let tall = GeoTiff { strip_rows: 4096, ..GeoTiff::projected(32632, [0.1, -0.1]) };
    folder.write("tall.tif", tall.encode(&plane((500_000, 2), 1.0, 0.0)));
    for line in [
        "slope strip.tif -o b.tif",
        "slope tall.tif -o b.npy",
        "shadows tall.tif -o b.npy",
        "body --radius 30 --spectrum power-law --max-degree 700 --albedo-rms 0.2 -o b.png",
    ] {
        let codes = [30, 45, 70, 100, 150, 220, 2000].map(|megabytes| {
            let cap = format!("ulimit -v {megabytes}000");
            let output = folder.after(&cap, &format!("{line} -q --threads 2")).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            let outcome = (output.status.code(), said.lines().count());
            assert!(matches!(outcome, (Some(0), 0) | (Some(1), 1)), "{cap}; {line}: {said}");
            assert!(!folder.names().concat().contains("partial"), "{cap}; {line}");
            outcome.0
        });
        assert_eq!(codes.last(), Some(&Some(0)), "{line}");
    }
}
