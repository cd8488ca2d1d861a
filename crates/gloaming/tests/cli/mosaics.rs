//! Several files, a folder and a VRT, against the one file that they were cut from.

use gloaming::dem_grid::{Dem, Place};
use gloaming::ndarray::{Array2, ArrayView2, s};
use tiff_reader::TiffFile;

use crate::fixtures::{GeoTiff, MERCATOR_WKT, esri_ascii, gzip, hills};
use crate::folder::{Folder, bits};

const CELL: f64 = 10.0;

/// The tile whose first cell is this one of the whole.
fn placed([row, column]: [usize; 2]) -> GeoTiff {
    let whole = GeoTiff::projected(32632, [CELL, -CELL]);
    let [x, y] = whole.corner;
    GeoTiff { corner: [x + CELL * column as f64, y - CELL * row as f64], ..whole }
}

fn tile(corner: [usize; 2], heights: ArrayView2<'_, f32>) -> Vec<u8> {
    placed(corner).encode(&heights.to_owned())
}

fn source(name: &str, [row, column]: [usize; 2], (rows, columns): (usize, usize)) -> String {
    let size = format!(r#"xSize="{columns}" ySize="{rows}""#);
    format!(
        r#"<SimpleSource><SourceFilename relativeToVRT="1">{name}</SourceFilename><SourceBand>1</SourceBand>
        <SrcRect xOff="0" yOff="0" {size}/><DstRect xOff="{column}" yOff="{row}" {size}/></SimpleSource>"#
    )
}

fn vrt((rows, columns): (usize, usize), sources: &str) -> String {
    format!(
        r#"<VRTDataset rasterXSize="{columns}" rasterYSize="{rows}"><SRS>EPSG:32632</SRS>
        <GeoTransform>5e5, 10, 0, 5e6, 0, -10</GeoTransform>
        <VRTRasterBand dataType="Float32" band="1">{sources}</VRTRasterBand></VRTDataset>"#
    )
}

/// Writes the tiles between these rows and columns into `tiles`, and returns their names and a VRT.
fn cut(
    folder: &Folder,
    heights: &Array2<f32>,
    rows: &[usize],
    columns: &[usize],
) -> (Vec<String>, String) {
    std::fs::create_dir(folder.path("tiles")).unwrap();
    let (mut names, mut sources) = (Vec::new(), String::new());
    for down in rows.windows(2) {
        for across in columns.windows(2) {
            let part = heights.slice(s![down[0]..down[1], across[0]..across[1]]);
            let name = format!("tiles/{}-{}.tif", across[0], down[0]);
            folder.write(&name, tile([down[0], across[0]], part));
            sources += &source(&name, [down[0], across[0]], part.dim());
            names.push(name);
        }
    }
    (names, vrt(heights.dim(), &sources))
}

/// A result's bytes, and the place of its corner.
fn contents(folder: &Folder, name: &str) -> (Vec<u8>, Option<Place>) {
    let bytes = TiffFile::open(folder.path(name)).unwrap().read_image_bytes(0).unwrap();
    (bytes, Dem::open(folder.path(name)).unwrap().ground().place([0.0; 2]))
}

#[test]
fn uneven_tiles_give_exactly_the_whole_as_files_as_a_folder_and_as_a_vrt() {
    let folder = Folder::new();
    let mut heights = hills((150, 170));
    heights.slice_mut(s![60..70, 90..101]).fill(f32::NAN);
    folder.write("whole.tif", tile([0, 0], heights.view()));
    let (mut names, mosaic) = cut(&folder, &heights, &[0, 1, 64, 150], &[0, 37, 95, 170]);
    folder.write("mosaic.vrt", mosaic);
    folder.write("nested.vrt", vrt((150, 170), &source("mosaic.vrt", [0, 0], (150, 170))));
    names.reverse();
    for work in [
        "hillshade --tint atlas --shadows --sky-view --altitude 9",
        "aspect",
        "shadows",
        "sky-view",
    ] {
        folder.ok(&format!("{work} whole.tif -o expected.tif"));
        for input in [&names.join(" "), "tiles", "mosaic.vrt", "nested.vrt"] {
            let said = folder.ok(&format!("{work} {input} -o found.tif"));
            assert!(
                contents(&folder, "found.tif") == contents(&folder, "expected.tif"),
                "{work} {input}"
            );
            assert!(said.contains("170 x 150 in "), "{said}");
        }
    }
}

#[test]
fn formats_mix_the_later_valid_cell_wins_and_a_gap_is_missing() {
    let folder = Folder::new();
    let mut expected = hills((40, 60));
    folder.write("under.tif", tile([0, 0], expected.slice(s![..20, ..40])));
    let mut over = expected.slice(s![10.., 30..]).mapv(|height| height + 50.0);
    over[[2, 2]] = -9999.0;
    let text =
        esri_ascii(&over, "xllcorner 500300\nyllcorner 4999600\ncellsize 10\nnodata_value -9999");
    folder.write("over.asc.gz", gzip(text.as_bytes()));
    folder.write("over.prj", "EPSG:32632");
    let south_up = GeoTiff { step: [CELL, CELL], ..placed([40, 0]) };
    folder.write(
        "south-up.tif",
        south_up.encode(&expected.slice(s![30..;-1, ..20]).mapv(|h| h as i16)),
    );

    over[[2, 2]] = expected[[12, 32]];
    expected.slice_mut(s![10.., 30..]).assign(&over);
    for gap in [s![..10, 40..], s![20..30, ..30], s![30.., 20..30]] {
        expected.slice_mut(gap).fill(f32::NAN);
    }
    folder.write("whole.tif", tile([0, 0], expected.view()));
    let whole = bits(&folder.grid("slope whole.tif"));
    assert_eq!(bits(&folder.grid("slope under.tif south-up.tif over.asc.gz")), whole);
    assert_ne!(bits(&folder.grid("slope over.asc.gz south-up.tif under.tif")), whole);
}

#[test]
fn tiles_of_different_grids_are_refused_by_both_names() {
    let folder = Folder::new();
    let heights = hills((20, 20));
    folder.write("a.tif", tile([0, 0], heights.view()));
    let next = || placed([0, 20]);
    let in_feet = [next().keys, vec![[4099, 9002]]].concat();
    for (other, cause) in [
        (GeoTiff { keys: vec![[1024, 1], [3072, 25832]], ..next() }, "EPSG:25832 and EPSG:32632"),
        (GeoTiff { keys: Vec::new(), ..next() }, "reference system"),
        (GeoTiff { step: [10.1, -10.1], ..next() }, "cell size"),
        (GeoTiff { skew: [0.1, 0.1], ..next() }, "rotation"),
        (GeoTiff { corner: [500_201.0, 5e6], ..next() }, "alignment (by 0.10"),
        (GeoTiff { keys: in_feet, ..next() }, "unit of the heights"),
    ] {
        folder.write("b.tif", other.encode(&heights));
        folder.fails("slope a.tif b.tif -o out.tif", 1, &["a.tif", "b.tif", cause]);
    }
    folder.write("far.tif", GeoTiff { corner: [5e5, 1e9], ..next() }.encode(&heights));
    folder.fails("slope a.tif far.tif -o out.tif", 1, &["apart"]);
}

#[test]
fn a_vrt_that_does_more_than_place_local_files_is_refused() {
    let folder = Folder::new();
    folder.write("a.tif", tile([0, 0], hills((20, 20)).view()));
    let sound = vrt((20, 20), &source("a.tif", [0, 0], (20, 20)));
    for (from, to, cause) in [
        ("<VRTDataset", r#"<VRTDataset subClass="VRTWarpedDataset""#, "warps"),
        ("band=", r#"subClass="VRTDerivedRasterBand" band="#, "computes"),
        ("SimpleSource", "KernelFilteredSource", "computes"),
        ("<SrcRect", "<ScaleRatio>2</ScaleRatio><SrcRect", "ScaleRatio"),
        (r#"<SrcRect xOff="0""#, r#"<SrcRect xOff="0.5""#, "resamples a.tif"),
        (r#"xSize="20" ySize="20"/><Dst"#, r#"xSize="10" ySize="10"/><Dst"#, "resamples"),
        ("a.tif", "/vsicurl/a.tif", "no local file"),
        ("a.tif", "s3://a.tif", "no local file"),
        ("a.tif", "NETCDF:a.nc:z", "no local file"),
        ("a.tif", "gone.tif", "gone.tif"),
        ("a.tif", "bad.vrt", "too deep"),
        ("</VRTDataset>", "", "bad.vrt"),
    ] {
        folder.write("bad.vrt", sound.replace(from, to));
        folder.fails("slope bad.vrt -o out.tif", 1, &[cause]);
    }
}

#[test]
fn a_vrts_mask_is_refused_unless_it_repeats_its_tiles() {
    let folder = Folder::new();
    folder.write("a.tif", tile([0, 0], hills((20, 20)).view()));
    let plain = vrt((20, 20), &source("a.tif", [0, 0], (20, 20)));
    for end in ["</VRTRasterBand>", "</VRTDataset>"] {
        let write_masked = |name, band: &str| {
            let mask = source(name, [0, 0], (20, 20)).replace(">1<", &format!(">{band}<"));
            let mask = format!("<MaskBand><VRTRasterBand>{mask}</VRTRasterBand></MaskBand>{end}");
            folder.write("a.vrt", plain.replace(end, &mask));
        };
        write_masked("a.tif", "mask,1");
        assert_eq!(bits(&folder.grid("slope a.vrt")), bits(&folder.grid("slope a.tif")));
        for (name, band) in [("a.tif", "2"), ("b.tif", "mask,1")] {
            write_masked(name, band);
            folder.fails("slope a.vrt -o refused.tif", 1, &["mask"]);
        }
    }
}

#[test]
fn a_vrts_own_crop_nodata_and_scale_hold() {
    let folder = Folder::new();
    let heights = hills((30, 30));
    folder.write("a.tif", tile([0, 0], heights.view()));
    let marked = heights[[10, 10]];
    let shifted =
        source("a.tif", [0, 0], (30, 30)).replace(r#"<DstRect xOff="0""#, r#"<DstRect xOff="-4""#);
    let notes = format!("<NoDataValue>{marked}</NoDataValue><Scale>0.5</Scale>");
    folder.write("a.vrt", vrt((25, 20), &(notes + &shifted)));
    let expected =
        heights.slice(s![..25, 4..24]).mapv(|h| if h == marked { f32::NAN } else { 0.5 * h });
    folder.write("b.tif", tile([0, 0], expected.view()));
    assert_eq!(bits(&folder.grid("slope a.vrt")), bits(&folder.grid("slope b.tif")));
}

#[test]
fn each_vrt_around_a_file_adds_its_nodata_and_the_outermost_scale_holds() {
    let folder = Folder::new();
    let mut heights = hills((30, 30));
    let marks = [-1.0, -2.0, -3.0, -4.0];
    heights.slice_mut(s![10, 10..14]).assign(&ndarray::arr1(&marks));
    folder.write("a.tif", tile([0, 0], heights.view()));
    let around = |name, of_source: f32, of_band: f32, scale: f32| {
        let marked = source(name, [0, 0], (30, 30))
            .replace("<SrcRect", &format!("<NODATA>{of_source}</NODATA><SrcRect"));
        vrt(
            (30, 30),
            &format!("<NoDataValue>{of_band}</NoDataValue><Scale>{scale}</Scale>{marked}"),
        )
    };
    folder.write("inner.vrt", around("a.tif", marks[0], marks[1], 4.0));
    folder.write("outer.vrt", around("inner.vrt", marks[2], marks[3], 0.5));
    for (name, marks, scale) in [("inner.vrt", &marks[..2], 4.0), ("outer.vrt", &marks[..], 0.5)] {
        let expected = heights.mapv(|h| if marks.contains(&h) { f32::NAN } else { scale * h });
        let found = Dem::open(folder.path(name)).unwrap().heights::<f32>().unwrap();
        assert_eq!(bits(&found), bits(&expected), "{name}");
    }
}

#[test]
fn a_vrt_that_names_no_unit_has_that_of_its_tiles() {
    let folder = Folder::new();
    let heights = hills((20, 20));
    let in_feet = r#"<GDALMetadata><Item sample="0" role="unittype">ft</Item></GDALMetadata>"#;
    let in_feet = GeoTiff { text_tags: vec![(42112, in_feet)], ..placed([0, 0]) };
    folder.write("feet.tif", in_feet.encode(&heights));
    folder.write("metres.tif", tile([0, 0], heights.view()));
    let whole = |name| source(name, [0, 0], (20, 20));
    folder.write("feet.vrt", vrt((20, 20), &whole("feet.tif")));
    folder.write("metres.vrt", vrt((20, 20), &whole("metres.tif")));
    folder.write("nested.vrt", vrt((20, 20), &whole("feet.vrt")));
    let slope = |input: &str| bits(&folder.grid(&format!("slope {input}")));
    assert_ne!(slope("feet.tif"), slope("metres.tif"));
    assert_eq!(slope("feet.vrt"), slope("feet.tif"));
    assert_eq!(slope("nested.vrt"), slope("feet.tif"));

    for (first, second) in
        [("feet.tif", "metres.tif"), ("metres.tif", "feet.vrt"), ("metres.vrt", "feet.tif")]
    {
        let both = whole(first) + &whole(second);
        folder.write("mixed.vrt", vrt((20, 20), &both));
        folder.fails("slope mixed.vrt -o out.tif", 1, &[first, second, "unit of the heights"]);
        assert_eq!(slope("mixed.vrt --height-unit ft"), slope("feet.tif"));
        folder.write("named.vrt", vrt((20, 20), &format!("<UnitType>m</UnitType>{both}")));
        assert_eq!(slope("named.vrt"), slope("metres.tif"));
    }
}

#[test]
fn a_vrts_vertical_system_says_which_way_is_up_or_else_its_tiles_do() {
    // Depths and heights from mean sea level.
    const DEPTHS: u16 = 5715;
    const HEIGHTS: u16 = 5714;
    let folder = Folder::new();
    let stored = hills((20, 20));
    for (of_tile, of_vrt, upward) in [
        (None, Some(DEPTHS), -1.0),
        (Some(DEPTHS), Some(DEPTHS), -1.0),
        (Some(DEPTHS), None, -1.0),
        (Some(DEPTHS), Some(HEIGHTS), 1.0),
    ] {
        let mut file = placed([0, 0]);
        file.keys.extend(of_tile.map(|code| [4096, code]));
        folder.write("a.tif", file.encode(&stored));
        let system = of_vrt.map_or("EPSG:32632".into(), |code| {
            let direction = if code == DEPTHS { "DOWN" } else { "UP" };
            let vertical = format!(r#"VERT_CS["sea",UNIT["metre",1],AXIS["z",{direction}]]"#);
            format!(r#"COMPD_CS["both",{MERCATOR_WKT},{vertical}]"#)
        });
        let mosaic = vrt((20, 20), &source("a.tif", [0, 0], (20, 20)));
        folder.write("a.vrt", mosaic.replace("EPSG:32632", &system));
        let found = Dem::open(folder.path("a.vrt")).unwrap().heights::<f32>().unwrap();
        assert_eq!(found, &stored * upward, "{of_tile:?} in {of_vrt:?}");
    }
}

#[test]
fn results_and_notes_among_the_tiles_are_never_read_and_no_tile_is_replaced() {
    let folder = Folder::new();
    let (names, mosaic) = cut(&folder, &hills((30, 30)), &[0, 30], &[0, 9, 30]);
    let expected = bits(&folder.grid("slope tiles"));
    folder.write("tiles/all.vrt", mosaic.replace("tiles/", ""));
    folder.write("tiles/README.txt", "Heights, in metres.");
    folder.write("tiles/._0-0.tif", "a fork");
    for _ in 0..2 {
        for output in ["z.tif", "z.png", "z.npy", "zz.tif --cog"] {
            folder.ok(&format!("hillshade tiles -o tiles/{output}"));
        }
    }
    assert_eq!(bits(&folder.grid("slope tiles")), expected);
    assert_eq!(bits(&folder.grid(&format!("slope {} tiles/z.tif", names.join(" ")))), expected);

    let before = folder.read(&names[1]);
    for input in ["tiles", "tiles/all.vrt", &names.join(" ")] {
        folder.fails(&format!("slope {input} -o {}", names[1]), 2, &["input"]);
    }
    folder.fails(&format!("slope {}", names.join(" ")), 2, &["-o FILE", "gdaldem"]);
    assert_eq!(folder.read(&names[1]), before);
}

#[test]
fn a_flag_of_gdaldem_is_answered_with_ours() {
    let folder = Folder::new();
    folder.write("a.tif", tile([0, 0], hills((9, 9)).view()));
    for (flag, ours) in [
        ("-az 90", "--azimuth"),
        ("-alt 9", "--altitude"),
        ("-s 111120", "--cell-size"),
        ("-co COMPRESS=DEFLATE", "--cog"),
        ("-of COG", "--cog"),
        ("-b 1", "--band"),
    ] {
        folder.fails(&format!("hillshade a.tif b.tif {flag}"), 2, &[ours]);
        folder.fails(&format!("--threads 1 slope {flag} a.tif -o b.tif"), 2, &[ours]);
    }
    folder.fails("color-relief a.tif colors.txt b.tif", 2, &["--tint"]);
    assert_eq!(folder.names(), ["a.tif"]);
}

#[cfg(unix)]
#[test]
fn thousands_of_tiles_need_few_descriptors_in_a_square_or_packed_in_one_row() {
    let edges = |count: usize| (0..=count).map(|tile| 3 * tile).collect::<Vec<_>>();
    for (down, across, is_packed) in [(50, 50, false), (1, 600, false), (1, 600, true)] {
        let folder = Folder::new();
        let heights = hills((3 * down, 3 * across));
        folder.write("whole.tif", tile([0, 0], heights.view()));
        for name in
            cut(&folder, &heights, &edges(down), &edges(across)).0.iter().filter(|_| is_packed)
        {
            folder.write(&format!("{name}.gz"), gzip(&folder.read(name)));
            std::fs::remove_file(folder.path(name)).unwrap();
        }
        let output =
            folder.after("ulimit -n 256", "hillshade tiles -o found.tif").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        folder.ok("hillshade whole.tif -o expected.tif");
        assert!(folder.read("found.tif") == folder.read("expected.tif"));
    }
}

#[test]
fn a_window_reads_no_tile_that_cannot_matter() {
    let folder = Folder::new();
    let (names, mosaic) = cut(&folder, &hills((60, 6000)), &[0, 60], &[0, 600, 4500, 5700, 6000]);
    folder.write("mosaic.vrt", mosaic);
    let line = |work: &str| format!("{work} mosaic.vrt --window 548000,4999500,549000,4999900");
    let works = ["slope", "shadows --azimuth 270 --altitude 40", "sky-view --radius 100"];
    let expected = works.map(|work| bits(&folder.grid(&line(work))));
    for name in [&names[0], &names[3]] {
        folder.write(name, "damaged");
    }
    assert_eq!(works.map(|work| bits(&folder.grid(&line(work)))), expected);
    folder.fails(&line("shadows --azimuth 270 --altitude 3 -o a.tif"), 1, &[&names[0]]);
}

#[cfg(target_os = "linux")]
#[test]
fn shadows_on_a_mosaic_four_times_the_memory_cap_equal_the_uncapped_ones() {
    const SIDE: usize = 1024;
    let folder = Folder::new();
    let heights = hills((SIDE, SIDE)).mapv(|height| height as u8);
    folder.write("a.tif", placed([0, 0]).encode(&heights));
    let corners = (0..81).map(|tile| [tile / 9 * SIDE, tile % 9 * SIDE]);
    let sources: String = corners.map(|corner| source("a.tif", corner, heights.dim())).collect();
    folder.write("mosaic.vrt", vrt((9 * SIDE, 9 * SIDE), &sources));
    let line = "shadows mosaic.vrt --threads 2 --altitude 8";
    // As `f32`, the heights take 4 × 81 MiB.
    let output =
        folder.after("ulimit -v 82944", &format!("{line} -o capped.png")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    folder.ok(&format!("{line} -o free.png"));
    assert!(folder.png("capped.png") == folder.png("free.png"));
}
