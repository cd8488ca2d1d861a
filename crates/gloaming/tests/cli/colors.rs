//! Tints that must match between sheets, and colour files on real nodata.

use gloaming::ndarray::{Array2, s};

use crate::fixtures::{GeoTiff, esri_ascii, hills};
use crate::folder::Folder;

#[test]
fn a_fixed_range_gives_separate_sheets_the_colours_of_the_whole() {
    let folder = Folder::new();
    let heights = hills((40, 40)) + Array2::from_shape_fn((40, 40), |(row, _)| 20.0 * row as f32);
    let grid = GeoTiff::local([10.0, -10.0]);
    folder.write("whole.tif", grid.encode(&heights));
    folder.write("sheet.tif", grid.encode(&heights.slice(s![..20, ..]).to_owned()));
    folder.write("shares.txt", "0% blue\n100% white");
    let matches = |options: &str| {
        let [whole, sheet] = ["whole", "sheet"].map(|name| {
            folder.ok(&format!("hillshade {name}.tif --tint {options} -o {name}.png"));
            folder.png(&format!("{name}.png")).slice_move(s![..19, .., ..])
        });
        whole == sheet
    };
    for tint in ["atlas", "grey", "lunar", "shares.txt"] {
        assert!(!matches(tint) && matches(&format!("{tint} --tint-range -50,900")), "{tint}");
    }
    folder.write("heights.txt", "0 blue\n900 white");
    folder.fails(
        "hillshade whole.tif --tint heights.txt --tint-range 0,9 -o a.png",
        2,
        &["no effect"],
    );
    folder.fails(
        "hillshade whole.tif --tint atlas --tint-range 9,0 -o a.png",
        2,
        &["--tint-range", "9,0"],
    );
}

#[test]
fn a_line_for_the_nodata_value_paints_the_missing_cells_and_no_others() {
    let folder = Folder::new();
    let heights = gloaming::ndarray::array![[-500.0, -400.0, 50.0]];
    folder.write(
        "a.asc",
        esri_ascii(&heights, "xllcorner 900\nyllcorner 0\ncellsize 1\nnodata_value -500"),
    );
    folder.write("colors.txt", "-500 #ff0000 void\n0 0 0 0\n100 200 100 0");
    folder.ok("hillshade a.asc --tint colors.txt --tint-strength 0 -o a.png");
    let expected = [[255, 0, 0, 255], [0, 0, 0, 255], [100, 50, 0, 255]];
    assert_eq!(folder.png("a.png").as_slice().unwrap(), expected.as_flattened());
}
