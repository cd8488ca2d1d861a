//! Planes that GDAL saved in many ways, against their closed forms. See `docs/architecture.md`.

use gloaming::dem_grid::{Dem, Encoding, Options};

use crate::folder::{Folder, assert_all_near};
use crate::real_files::data_folder;

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn every_case_holds() {
    let (folder, grids) = (Folder::new(), data_folder().join("grids"));
    for entry in grids.read_dir().unwrap().map(Result::unwrap) {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    let cases = csv::Reader::from_path(grids.join("cases.csv")).unwrap().into_deserialize();
    let cases: Vec<(String, String, f32, f32, usize, f32, String)> =
        cases.map(Result::unwrap).collect();
    assert!(cases.len() >= 45);
    for (name, options, slope, aspect, missing, within, _) in cases {
        let slopes = folder.grid(&format!("slope {name} {options}"));
        let aspects = folder.grid(&format!("aspect {name} {options}"));
        let middle = [slopes.nrows() / 2, slopes.ncols() / 2];
        assert!((slopes[middle] - slope).abs() <= within, "{name}: {}", slopes[middle]);
        assert!((aspects[middle] - aspect).abs() <= within, "{name}: {}", aspects[middle]);
        assert_eq!(slopes.iter().filter(|slope| slope.is_nan()).count(), missing, "{name}");
        assert_all_near(&slopes, slopes[middle], 1.0 + within);

        folder.ok(&format!("slope {name} {options} -o result.tif"));
        let encoding = options.contains("--encoding").then_some(Encoding::Terrarium);
        let input =
            Dem::open_with(folder.path(&name), Options { encoding, ..Options::default() }).unwrap();
        let result = Dem::open(folder.path("result.tif"));
        // Without a reference system, slopes do not show whether they lie in degrees or in metres.
        if !["arcminute.asc", "bench_scan.asc", "packed.asc.gz"].contains(&&*name) {
            let result = result.unwrap();
            let corners =
                |dem: &Dem| [[0, 0], [0, 9], [9, 0]].map(|at| dem.ground().cell(at).unwrap().place);
            assert_eq!(corners(&result), corners(&input), "{name}");
        }
    }
}
