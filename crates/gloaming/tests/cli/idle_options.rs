//! An option that would do nothing is refused, and one out of range is repeated as it was typed.

use crate::fixtures::{GeoTiff, hills};
use crate::folder::Folder;

#[test]
fn each_is_refused_alone_and_changes_the_result_beside_its_partner() {
    let folder = Folder::new();
    folder.write("a.tif", GeoTiff::projected(32632, [30.0, -30.0]).encode(&hills((20, 20))));
    for (line, option, partner) in [
        (
            "hillshade a.tif --variant multidirectional -o b.npy",
            "--azimuth 100",
            "--shadows --altitude 5",
        ),
        ("hillshade a.tif --variant igor -o b.npy", "--altitude 10", "--shadows"),
        ("hillshade a.tif -o b.npy", "--sun-diameter 20", "--shadows --altitude 5"),
        ("hillshade a.tif -o b.npy", "--directions 3", "--sky-view"),
        ("hillshade a.tif -o b.png", "--sea-level 90", "--tint atlas"),
        ("noise --size 9 --octaves 1 -o b.npy", "--gain 0.9", "--octaves 2"),
        ("relief --size 9 -o b.npy", "--exponent 2", "--spectrum power-law"),
        ("relief --size 9 -o b.npy", "--smoothness 2", "--spectrum von-karman"),
        ("relief --size 9 -o b.npy", "--max-degree 9", "--spectrum power-law"),
        ("relief --size 9 --spectrum power-law -o b.npy", "--correlation 9", "--spectrum gaussian"),
        ("body --radius 9 -o b.npy", "--lunar-weight 0.1", "--law lunar-lambert"),
        ("body --radius 9 -o b.npy", "--minnaert-exponent 1.5", "--law minnaert"),
        ("body --radius 9 -o b.npy", "--surge-width 40", "--surge 1"),
        ("body --radius 9 -o b.npy", "--albedo-correlation 40", "--albedo-rms 0.1"),
        ("coals --size 9 --map field -o b.png", "--burn 0.9", "--map albedo"),
        ("coals --size 9 --map normal -o b.png", "--exposure 2", "--map emissive"),
    ] {
        folder.fails(&format!("{line} {option}"), 2, &[option, "no effect"]);
        let result = |line: String| {
            folder.ok(&line);
            folder.read(line.split(' ').find(|word| word.starts_with("b.")).unwrap())
        };
        assert!(
            result(format!("{line} {partner}")) != result(format!("{line} {partner} {option}")),
            "{option}"
        );
    }
    for (line, option) in [
        ("slope a.tif -o b.png", "--percent"),
        ("slope a.tif -o b.tif", "--north true"),
        ("aspect a.tif -o b.tif", "--zfactor 2"),
        ("relief -o b.png", "--rms 0.1"),
        ("rays -o b.png", "--rate 30"),
        ("rays -o b.json", "--depth 3"),
        ("lamp candle -o b.svg", "--linear"),
        ("lamp candle -o b.toml", "--switch 0,2"),
    ] {
        folder.fails(&format!("{line} {option}"), 2, &[option, "no effect"]);
    }
}

#[test]
fn a_number_out_of_range_is_repeated_as_typed() {
    for (line, said) in [
        ("coals --cells 0", "gloaming: --cells 0: it must be"),
        ("coals --burn 1.1", "gloaming: --burn 1.1: it must be from 0 to 1"),
        ("body --rms 0.1 --albedo-rms 1.50", "gloaming: --albedo-rms 1.50: it must be"),
        (
            "noise --octaves 32 --lacunarity 16",
            "gloaming: --octaves 32 --lacunarity 16: the finest",
        ),
    ] {
        Folder::new().fails(&format!("{line} -o b.png"), 2, &[said]);
    }
}
