//! Each kind of elevation file gives the library's answer, in the right place.

use gloaming::horn_hillshade::{CellSize, Edges, Shading, Terrain};
use gloaming::ndarray::{Array2, Axis, array, s};
use npyz::Order;
use png::{BitDepth, ColorType};
use tiff_core::{ByteOrder, Compression, Predictor};

use crate::fixtures::{self, GeoTiff, esri_ascii, hills, plane};
use crate::folder::{Folder, assert_all_near, bits};

const UTM: u16 = 32632;
const TEN_METRES: &str = "xllcorner 0\nyllcorner 0\ncellsize 10";

fn terrain(heights: &Array2<f32>) -> Terrain<'_, f32> {
    Terrain::new(heights.view(), CellSize::square(10.0).unwrap()).unwrap()
}

#[test]
fn every_format_and_layout_gives_the_same_bits() {
    // Wide and tall enough for several bands.
    let (folder, heights) = (Folder::new(), hills((150, 9000)));
    let local = || GeoTiff::local([10.0, -10.0]);
    let packed =
        |codec, predictor| GeoTiff { codec: (codec, predictor), tile: Some(48), ..local() };
    let big_endian =
        GeoTiff { order: ByteOrder::BigEndian, ..packed(Compression::Lzw, Predictor::Horizontal) };
    let upside_down = heights.slice(s![..;-1, ..]).to_owned();
    let turned = heights.slice(s![..;-1, ..;-1]).to_owned();
    let grey16: Vec<u8> = heights.iter().flat_map(|&h| (h as u16).to_be_bytes()).collect();
    let rgb8: Vec<u8> = heights.iter().flat_map(|&h| [h as u8; 3]).collect();
    let files = [
        ("strips.TIF", local().encode(&heights)),
        ("wide.tiff", local().encode(&heights.mapv(f64::from))),
        ("tiles.tif", GeoTiff { tile: Some(32), ..local() }.encode(&heights.mapv(|h| h as i32))),
        ("float.tif", packed(Compression::Deflate, Predictor::FloatingPoint).encode(&heights)),
        ("big.tif", big_endian.encode(&heights.mapv(|h| h as i16))),
        (
            "south.tif",
            GeoTiff { step: [10.0; 2], ..packed(Compression::Deflate, Predictor::None) }
                .encode(&upside_down),
        ),
        ("turned.tif", GeoTiff { step: [-10.0, 10.0], ..local() }.encode(&turned)),
        ("strips.tif.GZ", fixtures::gzip(&local().encode(&heights))),
        (
            "one.zip",
            fixtures::zip(&[("read me.txt", b"heights"), ("in/a.tif", &local().encode(&heights))]),
        ),
        ("text.asc", esri_ascii(&heights, TEN_METRES).into()),
        ("rows.npy", fixtures::npy(&heights, Order::C)),
        ("columns.npy", fixtures::npy(&heights.mapv(|h| h as i64), Order::Fortran)),
        (
            "grey.png",
            fixtures::png(heights.dim(), ColorType::Grayscale, BitDepth::Sixteen, &grey16),
        ),
        ("rgb.png", fixtures::png(heights.dim(), ColorType::Rgb, BitDepth::Eight, &rgb8)),
    ];
    let shade = |edges| bits(&terrain(&heights).with_edges(edges).shade(Shading::default()));
    let (open, wrapped) = (shade(Edges::Extrapolate), shade(Edges::Wrap));
    for (name, bytes) in files {
        folder.write(name, bytes);
        let scale =
            if name.ends_with("npy") || name.ends_with("png") { "--cell-size 10" } else { "" };
        assert!(bits(&folder.grid(&format!("hillshade {name} {scale}"))) == open, "{name}");
        let line = format!("hillshade {name} {scale} --edges wrap --threads 3");
        assert!(bits(&folder.grid(&line)) == wrapped, "{name}");
    }
}

#[test]
fn a_geotiff_keeps_the_row_order_and_a_png_has_north_at_the_top() {
    let (folder, heights) = (Folder::new(), hills((40, 30)));
    let stored = heights.slice(s![..;-1, ..]).to_owned();
    folder.write("south.tif", GeoTiff::local([10.0, 10.0]).encode(&stored));
    let said = folder.ok("hillshade south.tif -o out.tif");
    assert_eq!(
        said,
        "south.tif: 30 x 40, cells 10 x 10 m, heights in m, stored south-up, grid north (the map's top), exaggeration 1\n"
    );
    assert_eq!(folder.ok("hillshade south.tif -o out.PNG --quiet"), "");
    let expected = terrain(&heights).shade_bytes(Shading::default());
    assert_eq!(folder.tiff::<u8>("out.tif").slice(s![..;-1, ..]), expected);
    assert_eq!(folder.png("out.PNG").index_axis(Axis(2), 0), expected);
    let tags = |name| {
        let tiff = tiff_reader::TiffFile::open(folder.path(name)).unwrap();
        format!("{:?}", tiff.ifd(0).unwrap().tag(34264).unwrap().value)
    };
    assert_eq!(tags("out.tif"), tags("south.tif"));
}

#[test]
fn a_plane_rising_north_faces_south_however_it_is_stored() {
    let folder = Folder::new();
    for (row_step, rise_per_row) in [(-10.0, 3.0), (10.0, -3.0)] {
        let heights = plane((9, 9), 0.0, rise_per_row);
        folder.write("a.tif", GeoTiff::local([10.0, row_step]).encode(&heights));
        assert_all_near(&folder.grid("aspect a.tif"), 180.0, 0.0);
    }
}

#[test]
fn oblong_cells_give_the_aspect_on_the_ground() {
    let folder = Folder::new();
    folder.write(
        "a.asc",
        esri_ascii(&plane((5, 5), 10.0, 20.0), "xllcenter 0\nyllcenter 0\ndx 10\ndy 20"),
    );
    assert_all_near(&folder.grid("aspect a.asc"), 225.0, 1e-4);
}

#[test]
fn every_kind_of_hole_is_missing_and_leaves_the_slope_whole() {
    let (folder, mut heights) = (Folder::new(), plane((48, 48), 3.0, 4.0) + 500.0);
    heights.slice_mut(s![16..32, 16..32]).fill(0.0);
    (heights[[3, 3]], heights[[40, 8]], heights[[8, 40]]) = (-9999.9, f32::NAN, f32::MIN);
    let text_tags = vec![(42113, "-9999.9")];
    let file = GeoTiff { tile: Some(16), text_tags, ..GeoTiff::local([10.0, -10.0]) };
    folder.write("a.tif", file.encode(&heights));
    let slopes = folder.grid("slope a.tif --percent");
    assert_eq!(slopes.iter().filter(|slope| slope.is_nan()).count(), 16 * 16 + 3);
    assert_all_near(&slopes, 50.0, 1e-4);
}

#[test]
fn the_mercators_are_measured_on_the_ground() {
    let folder = Folder::new();
    // At 60° N on WGS 84, 10 m of either map's width is 5.0126 m of ground.
    let heights = plane((5, 5), 5.0126 * libm::tanf(30_f32.to_radians()), 0.0);
    for (epsg, northing) in [(3857, 8_399_738.0), (3395, 8_362_699.0)] {
        let file =
            GeoTiff { corner: [0.0, northing + 25.0], ..GeoTiff::projected(epsg, [10.0, -10.0]) };
        folder.write("a.tif", file.encode(&heights));
        assert_all_near(&folder.grid("slope a.tif"), 30.0, 1e-3);
    }
}

#[test]
fn units_scale_and_overrides_apply() {
    let (folder, heights) = (Folder::new(), plane((5, 5), 10.0, 0.0));
    let feet = || GeoTiff { keys: vec![[3076, 9002]], ..GeoTiff::local([10.0, -10.0]) };
    let scale =
        r#"<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>"#;
    folder.write("feet.tif", feet().encode(&heights));
    folder
        .write("half.tif", GeoTiff { text_tags: vec![(42112, scale)], ..feet() }.encode(&heights));
    let keys = vec![[3076, 9001], [4096, 8228]];
    folder.write("mixed.tif", GeoTiff { keys, ..feet() }.encode(&heights));
    for (line, percent) in [
        ("feet.tif", 100.0),
        ("half.tif", 50.0),
        ("mixed.tif", 30.48),
        ("feet.tif --height-unit m", 100.0 / 0.3048),
        ("mixed.tif --grid-unit ft", 100.0),
        ("feet.tif --cell-size 40,1 --zfactor 3", 75.0),
    ] {
        assert_all_near(&folder.grid(&format!("slope --percent {line}")), percent, 1e-3);
    }
    let remark =
        |line: &str| folder.ok(&format!("slope {line} -o a.npy")).lines().nth(1).map(String::from);
    assert!(
        remark("feet.tif")
            .is_some_and(|line| line.contains("assumed") && line.contains("--height-unit"))
    );
    assert_eq!([remark("mixed.tif"), remark("feet.tif --height-unit ft")], [None, None]);
}

#[test]
fn degrees_come_from_a_tile_name_a_prj_or_the_coordinates() {
    let folder = Folder::new();
    // Three arcseconds of longitude at 60.5° S are 45.795 m.
    let tile = plane((1201, 1201), 10.0, 0.0)
        .iter()
        .flat_map(|&h| (h as i16).to_be_bytes())
        .collect::<Vec<_>>();
    folder.write("s61w072.HGT", [&[0x80, 0], &tile[2..]].concat());
    let slopes = folder.grid("slope s61w072.HGT --percent");
    assert!(slopes[[0, 0]].is_nan() && (slopes[[600, 600]] - 1000.0 / 45.795).abs() < 2e-3);

    let placement = "xllcenter 5\nyllcenter 60\ncellsize 0.001";
    folder.write("a.asc", esri_ascii(&plane((1, 5), 55.8, 0.0), placement));
    assert_all_near(&folder.grid("slope a.asc"), 45.0, 1e-3);
    let moon =
        r#"GEOGCS["Moon",DATUM["D",SPHEROID["S",1737400,0]],UNIT["Degree",0.0174532925199433]]"#;
    folder.write("a.prj", moon);
    assert_all_near(&folder.grid("slope a.asc --percent"), 5580.0 / 15.161_67, 1e-2);
    folder.write("a.prj", "Projection STATEPLANE\r\nUnits METERS\r\nZunits NO\r\n");
    folder.fails("slope a.asc -o b.npy", 1, &["a.asc", "--cell-size"]);
    assert_all_near(&folder.grid("slope a.asc --percent --cell-size 0.001"), 5_580_000.0, 10.0);
}

#[test]
fn text_grids_read_the_same_however_they_were_saved() {
    let (folder, heights) = (Folder::new(), hills((6, 8)) / 4.0);
    let clean = esri_ascii(&heights, TEN_METRES);
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}\r\n{}\r\n\r\n", clean.to_uppercase().replace('\n', " \r\n")).into(),
        clean.replace(' ', "\t").replace('.', ",").into(),
        clean.replace(' ', ",").into(),
        clean.replace(' ', ";").replace('\n', "\r").into(),
        utf16,
    ] {
        folder.write("a.asc", bytes);
        assert_eq!(folder.grid("slope a.asc"), terrain(&heights).slope_degrees());
    }
}

#[test]
fn without_a_scale_a_picture_is_exaggerated_and_a_slope_refused() {
    let folder = Folder::new();
    folder.write("a.npy", fixtures::npy(&plane((9, 9), 0.0038, 0.0), Order::C));
    let from_the_west = folder.grid("hillshade a.npy --azimuth 270 --altitude 14");
    assert_all_near(&from_the_west, libm::sinf((14.0_f32 + 16.0).to_radians()), 1e-3);
    assert_all_near(&folder.grid("aspect a.npy"), 270.0, 0.0);
    folder.fails("slope a.npy -o b.png", 1, &["a.npy", "--cell-size"]);
    assert_all_near(&folder.grid("slope a.npy --cell-size 0.0038"), 45.0, 1e-3);
}

#[test]
fn flat_ground_has_exactly_the_colour_of_the_file() {
    let folder = Folder::new();
    folder.write("a.asc", esri_ascii(&array![[0.0, -9999.0, 50.0, -9999.0, 100.0]], TEN_METRES));
    folder.write("c.txt", "\u{feff}100% 200 100 0 55\r\n0 Blue\r\nnv 1 2 3\r\n");
    folder.ok("hillshade a.asc --tint c.txt -o out.png");
    let expected = array![
        [0, 0, 255, 255],
        [1, 2, 3, 255],
        [100, 50, 128, 155],
        [1, 2, 3, 255],
        [200, 100, 0, 55]
    ];
    let found = folder.png("out.png").index_axis_move(Axis(0), 0);
    // The middle blue is 127.5, which may round either way.
    assert_eq!(found.mapv(|byte| if byte == 127 { 128 } else { byte }), expected);
}

#[test]
fn shadows_fall_on_the_ground_as_measured_and_darken_a_hillshade() {
    // At 60° N these cells are 5.58 m wide.
    let (folder, wall) = (
        Folder::new(),
        Array2::from_shape_fn((9, 60), |(_, column)| if column < 5 { 100.0 } else { 0.0 }),
    );
    folder.write("a.asc", esri_ascii(&wall, "xllcorner 5\nyllcorner 60\ncellsize 0.0001"));
    let sun = "a.asc --azimuth 270 --altitude 45 --sun-diameter 0";
    let sunlit = folder.grid(&format!("shadows {sun}"));
    assert!(sunlit.outer_iter().all(|row| row.sum() == 60.0 - 17.0));
    assert_eq!(
        folder.grid(&format!("hillshade {sun} --shadows")),
        folder.grid("hillshade a.asc --azimuth 270 --altitude 45") * &sunlit
    );
    let (sky, both) = (
        folder.grid("sky-view a.asc"),
        folder.grid(&format!("hillshade {sun} --shadows --sky-view")),
    );
    assert!(sky[[4, 0]] == 1.0 && sky[[4, 5]] < 0.7 && (0.1..0.25).contains(&both[[4, 9]]));
    assert!((both[[4, 0]] - 0.5_f32.sqrt()).abs() < 1e-6);
}

#[test]
fn the_ground_curves_only_where_the_file_names_a_planet() {
    // On the Earth the sun sets at the middle, 50 cells from the end. At the tower it is still 0.45°
    // up, and the shadow is 15 cells long.
    let (folder, mut heights) = (Folder::new(), Array2::zeros((1, 100)));
    heights[[0, 0]] = 100.0;
    folder.write("flat.asc", esri_ascii(&heights, "xllcorner 0\nyllcorner 0\ncellsize 1000"));
    folder.write("round.tif", GeoTiff::projected(UTM, [1000.0, -1000.0]).encode(&heights));
    let dark = |name| {
        100.0
            - folder
                .grid(&format!("shadows {name} --azimuth 270 --altitude 0 --sun-diameter 0"))
                .sum()
    };
    assert_eq!([dark("flat.asc"), dark("round.tif")], [99.0, 65.0]);
}
