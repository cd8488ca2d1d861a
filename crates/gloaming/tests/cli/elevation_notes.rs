//! What a file leaves unsaid, or says in a sidecar: missing cells, units and encodings.

use gloaming::ndarray::{Array2, s};

use crate::fixtures::{self, GeoTiff, esri_ascii, plane};
use crate::folder::{Folder, assert_all_near};

const TEN_METRES: &str = "xllcorner 500\nyllcorner 500\ncellsize 10";

fn missing(grid: &Array2<f32>) -> usize {
    grid.iter().filter(|cell| cell.is_nan()).count()
}

#[test]
fn customary_nodata_is_missing_unless_the_ground_is_that_deep() {
    let (folder, file) = (Folder::new(), GeoTiff::local([10.0, -10.0]));
    let mut land = plane((20, 20), 1.0, 0.0).mapv(|height| height as i16);
    land.slice_mut(s![3..6, 3..7]).fill(-9999);
    land[[15, 15]] = i16::MIN;
    folder.write("land.tif", file.encode(&land));
    let missing_in = |line: &str| missing(&folder.grid(&format!("slope {line}")));
    assert_eq!(missing_in("land.tif"), 13);
    assert_eq!(missing_in("land.tif --nodata none"), 0);
    assert_eq!(missing_in("land.tif --nodata 0"), 33);
    folder.write("trench.tif", file.encode(&(plane((20, 20), 1.0, 0.0) - 10_009.0)));
    assert_eq!(missing_in("trench.tif"), 0);
}

#[test]
fn an_aux_xml_overrides_the_file_and_an_unknown_unit_is_refused() {
    let folder = Folder::new();
    folder.write("a.tif", GeoTiff::local([10.0, -10.0]).encode(&plane((5, 5), 10.0, 0.0)));
    let aux = |notes| {
        format!(r#"<PAMDataset><PAMRasterBand band="1">{notes}</PAMRasterBand></PAMDataset>"#)
    };
    folder.write(
        "a.tif.aux.xml",
        aux("<NoDataValue>40</NoDataValue><Scale>2</Scale><UnitType>ft</UnitType>"),
    );
    let slopes = folder.grid("slope a.tif --percent");
    assert_eq!(missing(&slopes), 5);
    assert_all_near(&slopes, 60.96, 1e-3);
    folder.write("a.tif.aux.xml", aux("<UnitType>cubits</UnitType>"));
    folder.fails("slope a.tif -o b.tif", 1, &["cubits", "--height-unit"]);
    assert_all_near(&folder.grid("slope a.tif --height-unit m"), 45.0, 1e-4);
}

#[test]
fn the_heights_tell_degrees_from_metres_or_the_file_is_refused() {
    let folder = Folder::new();
    let save = |rise, cell| {
        let placement = format!("xllcenter 0\nyllcenter 0\ncellsize {cell}");
        folder.write("a.asc", esri_ascii(&plane((1, 9), rise, 0.0), &placement));
    };
    // An arcminute of the equator is 1855.3 m.
    save(185.53, 1.0 / 60.0);
    assert_all_near(&folder.grid("slope a.asc --percent"), 10.0, 1e-3);
    save(0.001, 0.005);
    assert_all_near(&folder.grid("slope a.asc --percent"), 20.0, 1e-3);
    save(10.0, 1.0);
    folder.fails("slope a.asc -o b.tif", 1, &["a.asc", "--grid-unit"]);
    assert_all_near(&folder.grid("slope a.asc --percent --grid-unit m"), 1000.0, 1e-2);
}

#[test]
fn a_text_grid_may_name_a_byte_order_but_not_group_its_thousands() {
    let folder = Folder::new();
    let text = esri_ascii(
        &(plane((2, 3), 10.0, 0.0) + 981.0),
        &format!("{TEN_METRES}\nbyteorder LSBFIRST"),
    );
    folder.write("a.asc", &text);
    assert_all_near(&folder.grid("slope a.asc"), 45.0, 1e-4);
    folder.write("a.asc", text.replace("1001", "1,001"));
    folder.fails("slope a.asc -o b.tif", 1, &["1,001", "ambiguous"]);
}

#[test]
fn colours_hold_heights_by_either_encoding() {
    let folder = Folder::new();
    // The count grows by 200 a cell, and so carries from blue into green.
    let bytes: Vec<u8> = (0..5_u32)
        .flat_map(|column| (100_000 + 200 * column).to_be_bytes()[1..].to_vec())
        .collect();
    folder.write("a.png", fixtures::png((1, 5), png::ColorType::Rgb, png::BitDepth::Eight, &bytes));
    let slopes = |encoding| {
        folder.grid(&format!("slope a.png --percent --cell-size 100 --encoding {encoding}"))
    };
    assert_all_near(&slopes("terrain-rgb"), 20.0, 1e-3);
    assert_all_near(&slopes("terrarium"), 200.0 / 256.0, 1e-4);
}

#[test]
fn depths_grow_downward_and_a_result_has_no_vertical_system() {
    let folder = Folder::new();
    let keys = vec![[1024, 1], [3072, 32632], [4096, 5715]];
    folder.write(
        "a.tif",
        GeoTiff { keys, ..GeoTiff::local([10.0, -10.0]) }.encode(&plane((5, 5), 1.0, 0.0)),
    );
    folder.ok("aspect a.tif -o b.tif");
    assert_all_near(&folder.tiff("b.tif"), 90.0, 0.01);
    let tiff = tiff_reader::TiffFile::open(folder.path("b.tif")).unwrap();
    let keys = format!("{:?}", tiff.ifd(0).unwrap().tag(34735).unwrap().value);
    assert!(keys.contains("32632") && !keys.contains("5715"), "{keys}");
}
