//! Every option of every subcommand, given numbers that make no sense, with little memory.
#![cfg(target_os = "linux")]

use crate::fixtures::{GeoTiff, hills};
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
        "noise --size 9 -o b.png",
        "noise --size 9 --tile --warp 1 --tint atlas -o b.png",
        "coals --size 9 --cells 1 -o b.png",
        "relief --size 9 -o b.png",
        "relief --size 9 --plane --spectrum von-karman --tint grey -o b.png",
        "body --radius 9 --law minnaert --truth t -o b.png",
        "lamp candle -o b.csv",
        "lamp candle -o b.svg",
        "lamp candle -o b.css",
        "rays --size 9 --loop 1 -o b.apng",
    ] {
        let help = folder.help(line.split(' ').next().unwrap());
        let words: Vec<&str> = help.split_whitespace().collect();
        let options =
            words.windows(2).filter(|pair| pair[0].starts_with("--") && pair[1].starts_with('<'));
        for option in
            options.map(|pair| pair[0]).filter(|option| !["--output", "--truth"].contains(option))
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
        let output = Folder::new().run_capped(&format!("{line} --size 16384 -o b.png"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("MB of memory"), "{line}: {said}");
    }
}
