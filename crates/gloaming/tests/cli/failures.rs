//! Bad input gives one clear line and loses nothing.

use npyz::Order;
use png::{BitDepth, ColorType};

use crate::fixtures::{self, GeoTiff, esri_ascii, hills};
use crate::folder::Folder;

fn utm() -> GeoTiff {
    GeoTiff::projected(32632, [10.0, -10.0])
}

/// Sets a tag of one value in a little-endian TIFF's directory.
fn with_tag(mut tiff: Vec<u8>, code: u16, value: u32) -> Vec<u8> {
    let directory = u32::from_le_bytes(tiff[4..8].try_into().unwrap()) as usize;
    let mut entries = tiff[directory + 2..].chunks_exact_mut(12);
    let entry = entries.find(|entry| entry[..2] == code.to_le_bytes()).unwrap();
    entry[8..].copy_from_slice(&value.to_le_bytes());
    tiff
}

#[test]
fn a_bad_input_is_named_and_leaves_the_earlier_output_whole() {
    let heights = hills((40, 40));
    let (tiff, text) =
        (utm().encode(&heights), esri_ascii(&heights, "xllcorner 0\nyllcorner 0\ncellsize 10"));
    let bytes: Vec<u8> = heights.iter().map(|&h| h as u8).collect();
    let cut = |bytes: &[u8]| bytes[..bytes.len() * 3 / 4].to_vec();
    let cases: [(&str, Vec<u8>, &str); 16] = [
        ("cut.tif", cut(&tiff), "truncated"),
        ("cut.asc", cut(text.as_bytes()), "truncated"),
        ("cut.npy", cut(&fixtures::npy(&heights, Order::C)), "truncated"),
        (
            "cut.png",
            cut(&fixtures::png((40, 40), ColorType::Grayscale, BitDepth::Eight, &bytes)),
            "truncated",
        ),
        ("N00E000.hgt", vec![0; 2_000_000], "truncated"),
        ("nameless.hgt", vec![0; 2_884_802], "latitude"),
        (
            "huge.tif",
            with_tag(with_tag(tiff.clone(), 256, 2_000_000_000), 257, 2_000_000_000),
            "limit",
        ),
        ("huge.asc", text.replace(" 40\n", " 2000000000\n").into(), "limit"),
        ("codec.tif", with_tag(tiff.clone(), 259, 34925), "LZMA"),
        ("cut.tif.gz", cut(&fixtures::gzip(&tiff)), "incomplete"),
        ("two.zip", fixtures::zip(&[("a.tif", &tiff), ("b.tif", &tiff)]), "b.tif"),
        ("long.asc", format!("{text} 1").into(), "more than"),
        (
            "word.asc",
            text.replacen("cellsize 10", "cellsize 10\n1 two", 1).into(),
            "line 6: \"two\"",
        ),
        (
            "color.png",
            fixtures::png((10, 10), ColorType::Rgb, BitDepth::Eight, &bytes[..300]),
            "--encoding",
        ),
        ("blank.tif", Vec::new(), "empty"),
        ("notes.doc", vec![1], ".tif"),
    ];
    for (name, bytes, cause) in cases {
        let folder = Folder::new();
        folder.write(name, bytes);
        folder.write("out.png", "earlier");
        folder.fails(&format!("hillshade {name} -o out.png"), 1, &[name, cause]);
        assert_eq!((folder.read("out.png"), folder.names().len()), (b"earlier".to_vec(), 2));
    }
}

#[test]
fn bad_options_and_outputs_are_named() {
    let folder = Folder::new();
    folder.write("a.tif", utm().encode(&hills((9, 9))));
    folder.write("colors.txt", "0 red\n10 0 0 300\n");
    std::fs::create_dir(folder.path("folder.png")).unwrap();
    let fails = |options: &str, code, words: &[&str]| {
        folder.fails(&format!("hillshade a.tif {options}"), code, words);
    };
    fails("--tint colors.txt -o out.png", 1, &["colors.txt", "line 2", "300"]);
    fails("--tint atlass -o out.png", 2, &["--tint", "lunar"]);
    fails("--tint atlas -o out.npy", 2, &["--tint"]);
    fails("-o nowhere/out.png", 1, &["nowhere/out.png", "cannot write"]);
    fails("-o folder.png", 1, &["folder.png", "cannot write"]);
    fails("-o ./a.tif", 2, &["input"]);
    fails("-o out.bmp", 2, &["out.bmp", ".png"]);
    fails("--altitude -5 -o out.png", 2, &["--altitude", "0 to 90"]);
    fails("--variant igr -o out.png", 2, &["--variant", "igor"]);
    fails("", 2, &["--output"]);
    folder.fails("slope absent.tif -o out.png", 1, &["absent.tif"]);
    assert_eq!(folder.names(), ["a.tif", "colors.txt", "folder.png"]);
}
