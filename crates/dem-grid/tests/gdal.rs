//! TIFFs that GDAL wrote, by `xtask/scripts/gdal_fixtures.py`.
#![cfg(test)]

use dem_grid::Dem;
use dem_grid::ndarray::{Array2, s};

#[test]
fn every_form_has_the_heights_and_the_place_that_gdal_was_given() {
    let mut expected = Array2::from_shape_fn((21, 35), |(row, column)| {
        Some(((row * row * 7 + column * 31) % 900) as f64 - 200.0)
    });
    expected.slice_mut(s![..16, 16..32]).fill(None);

    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gdal");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|f| f.unwrap().path()).collect();
    assert_eq!(files.len(), 11);
    for file in files {
        let dem = Dem::open(&file).unwrap();
        let heights = dem.heights::<f64>().unwrap().mapv(|h| Some(h).filter(|h| !h.is_nan()));
        assert_eq!(heights, expected, "{file:?}");

        // The place is PROJ's. On its middle meridian, UTM shrinks the ground by 0.9996.
        let cell = dem.ground().cell([10, 17]).unwrap();
        let place = cell.place.unwrap();
        assert!((place.longitude_deg - 9.00667867).abs() < 1e-7, "{file:?}");
        assert!((place.latitude_deg - 45.15064146).abs() < 1e-7, "{file:?}");
        assert!(cell.footprint.size().iter().all(|side| (side - 30.0 / 0.9996).abs() < 1e-3));
    }
}
