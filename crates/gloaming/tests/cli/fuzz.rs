//! Damages sound files and options at random. Whatever comes of it must not be a panic.
//!
//! Set `GLOAMING_FUZZ_ROUNDS` for a longer run; a failure names the round that repeats it.

use std::panic::catch_unwind;

use noise_hash::{Seed, Stream};
use tiff_core::{Compression, Predictor};

use crate::fixtures::{self, GeoTiff, MERCATOR_WKT, esri_ascii, hills};
use crate::folder::Folder;

const SPLICES: [&[u8]; 22] = [
    b"",
    b"0",
    b"-",
    b"1e308",
    b"1e-320",
    b"NaN",
    b"inf",
    b"4194304",
    b"99999999999999999999",
    b",",
    b"\n",
    b" ",
    b"[",
    b"]",
    b"\"",
    b"%",
    b"\xc3\xa9",
    b"\xff\xff\xff\xff",
    b"\0\0\0\0",
    b"\xff\x7f",
    b"\0\0\xf0\x7f",
    b"\x01\0",
];

fn damaged(sound: &[u8], random: &mut Stream) -> Vec<u8> {
    let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
    let mut bytes = sound.to_vec();
    for _ in 0..1 + below(3) {
        let (at, splice) = (below(bytes.len() + 1), SPLICES[below(SPLICES.len())]);
        let end = |length: usize| bytes.len().min(at + length);
        match below(8) {
            0..=2 => drop(bytes.splice(at..end(splice.len()), splice.iter().copied())),
            3..=4 => drop(bytes.splice(at..end(1), [below(256) as u8])),
            5 => drop(bytes.splice(at..end(1), [below(20) as u8])),
            _ => drop(bytes.splice(at..end(below(6)), splice.iter().copied())),
        }
    }
    bytes
}

const QGIS_COLORS: &str = "# QGIS Generated Color Map Export File
INTERPOLATION:DISCRETE
5,20,90,30,255,low
12.5,200,180,90,255,5 - 12.5
inf,255,255,255,128,high
";
const GMT_COLORS: &str = "# COLOR_MODEL = hsv
# RANGE = -2/3
# HARD_HINGE
-1 240-1-0.5 0 180-0.5-1 L
0 120 1 0.6 1 0 0 1 ;peaks
B black
F 255/255/255
N 128
";
const VRT: &str = r#"<VRTDataset rasterXSize="6" rasterYSize="5">
<SRS>EPSG:3395</SRS><GeoTransform>0, 10, 0, 900, 0, -10</GeoTransform>
<VRTRasterBand dataType="Float32" band="1"><NoDataValue>-1</NoDataValue><UnitType>m</UnitType>
<Scale>2</Scale><Offset>1</Offset>
<ComplexSource><SourceFilename relativeToVRT="1">b.tif</SourceFilename><SourceBand>1</SourceBand>
<SrcRect xOff="1" yOff="0" xSize="3" ySize="5"/><DstRect xOff="2" yOff="0" xSize="3" ySize="5"/>
<NODATA>7</NODATA></ComplexSource>
</VRTRasterBand></VRTDataset>"#;
const VIEWS: &str = "time,lon,lat,phase,distance,center_x,center_y\n0,-40,10,60,12,3,2.5\n";

/// Each sound file, and a command line that reads it. `@` stands for the folder.
fn targets() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    let heights = hills((5, 4));
    let grid = |placement| esri_ascii(&heights, placement).into_bytes();
    let metadata = r#"<GDALMetadata><Item sample="0" role="scale">0.5</Item></GDALMetadata>"#;
    let keys = vec![
        [1024, 2],
        [1025, 2],
        [2048, 4326],
        [2054, 9102],
        [3075, 7],
        [3076, 9002],
        [4096, 6360],
    ];
    let in_degrees = GeoTiff {
        corner: [7.0, 60.0],
        keys,
        text_tags: vec![(42112, metadata), (42113, "-9999")],
        ..GeoTiff::projected(0, [0.1, -0.1])
    };
    let codec = (Compression::Deflate, Predictor::FloatingPoint);
    let tiled = GeoTiff { tile: Some(16), codec, ..GeoTiff::projected(3395, [10.0, 10.0]) };
    let grey = fixtures::png((5, 4), png::ColorType::Grayscale, png::BitDepth::Eight, &[9; 20]);
    let aux = format!(
        "<PAMDataset><SRS>{MERCATOR_WKT}</SRS><GeoTransform>5, 9, 1, 70, 1, -9</GeoTransform>\
         <PAMRasterBand band=\"1\"><NoDataValue>9</NoDataValue><Scale>2</Scale>\
         <UnitType>ft</UnitType></PAMRasterBand></PAMDataset>"
    );
    let text = grid("xllcorner 0\nyllcorner 9000\ncellsize 10");
    vec![
        (
            "a.asc",
            grid("xllcenter 5\nyllcorner 60\ndx 0.001\ndy 0.002\nNODATA_value -1"),
            "shadows @a.asc -o @out.tif",
        ),
        (
            "b.asc",
            grid("xllcorner 0\nyllcorner 9000\ncellsize 10"),
            "hillshade @b.asc --tint atlas -z auto -o @out.png",
        ),
        ("b.prj", MERCATOR_WKT.into(), "sky-view @b.asc --directions 3 -o @out.tif"),
        (
            "b.prj",
            b"Projection UTM\nZone 33\nDatum WGS84\nZunits FEET\nUnits METERS\n".into(),
            "slope @b.asc -o @out.tif",
        ),
        (
            "a.tif",
            in_degrees.encode(&heights.mapv(|h| h as i16)),
            "hillshade @a.tif --shadows --edges wrap -o @out.tif",
        ),
        ("b.tif", tiled.encode(&heights), "aspect @b.tif -o @out.tif"),
        (
            "a.npy",
            fixtures::npy(&heights, npyz::Order::Fortran),
            "slope @a.npy --cell-size 9 -o @out.png",
        ),
        ("a.npy.aux.xml", aux.into(), "aspect @a.npy -o @out.tif"),
        ("c.asc.gz", fixtures::gzip(&text), "aspect @c.asc.gz -o @out.tif"),
        (
            "c.zip",
            fixtures::zip(&[("c.asc", &text), ("c.prj", b"EPSG:3031")]),
            "aspect @c.zip -o @out.tif",
        ),
        (
            "s.csv",
            b"lon;lat;hours\n10;-1,5;2\n\"100\";20;1\n".into(),
            "sun-hours @b.tif --suns @s.csv -o @out.png",
        ),
        ("a.png", grey, "hillshade @a.png -o @out.npy"),
        ("a.pgw", b"10\n0\n0\n-10\n500\n900\n".into(), "shadows @a.png -o @out.tif"),
        (
            "c.txt",
            b"# c\n-5 blue\n50% 1,2,3\n100:9:9:9:9\nnv 0 0 0 0\n".into(),
            "hillshade @a.png --tint @c.txt -o @out.png",
        ),
        ("q.txt", QGIS_COLORS.into(), "hillshade @a.png --tint @q.txt -o @out.png"),
        ("g.cpt", GMT_COLORS.into(), "noise --size 4 --tint @g.cpt -o @out.png"),
        ("inner.vrt", VRT.into(), "slope @inner.vrt -o @out.tif"),
        ("outer.vrt", VRT.replace("b.tif", "inner.vrt").into(), "shadows @outer.vrt -o @out.png"),
        ("v.csv", VIEWS.into(), "body --radius 2 --size 6 --rms 0 --views @v.csv -o @out.csv"),
        (
            "a.toml",
            include_bytes!("../programs/format-1.toml").into(),
            "lamp @a.toml --until 9 --rate 4 -o @out.css",
        ),
        ("a.json", include_bytes!("../programs/format-1.json").into(), "lamp @a.json -o @out.svg"),
    ]
}

const OPTION_LINES: [&str; 4] = [
    "--quake mmnazq --color #cfe8ff --switch 0,1.5,2 --until 3 --rate 4",
    "--color hsl(20,50%,50%) --until 1 candle",
    "--cell-size 10,20 --grid-unit us-ft --height-unit km --zfactor 2.5 --azimuth -45",
    "--size 8x6 --cells 2.5 --octaves 3 --gain 0.5",
];

fn must_not_panic(folder: &Folder, line: &str, round: u64) -> bool {
    let in_folder =
        |word: &str| word.strip_prefix('@').map_or(word.into(), |name| folder.path(name));
    let words: Vec<_> =
        format!("gloaming -q --threads 1 {line}").split(' ').map(in_folder).collect();
    let result = catch_unwind(|| gloaming::cli::run(words).is_ok());
    result.unwrap_or_else(|_| panic!("round {round}: {line}"))
}

#[test]
fn no_parser_panics() {
    let rounds =
        std::env::var("GLOAMING_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let folder = Folder::new();
    for (index, (name, sound, line)) in (0..).zip(targets()) {
        let mut refused = 0;
        folder.write(name, &sound);
        assert!(must_not_panic(&folder, line, 0), "{line} fails on the sound file");
        for round in 0..rounds {
            folder.write(name, damaged(&sound, &mut Seed::new(round).stream([index])));
            refused += u64::from(!must_not_panic(&folder, line, round));
        }
        assert!(refused > 0, "{line} never read {name}");
        folder.write(name, &sound);
    }
    let commands = [
        "lamp -o @out.csv",
        "lamp -o @out.csv",
        "hillshade @b.asc -o @out.png",
        "noise -o @out.npy",
    ];
    for (command, options) in commands.into_iter().zip(OPTION_LINES) {
        for round in 0..rounds {
            let options = damaged(options.as_bytes(), &mut Seed::new(round).stream([-1]));
            must_not_panic(
                &folder,
                &format!("{command} {}", String::from_utf8_lossy(&options)),
                round,
            );
        }
    }
}
