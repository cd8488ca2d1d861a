//! Public elevation files, against the figures listed with them. See `docs/architecture.md`.

use std::path::PathBuf;

use crate::folder::Folder;

pub fn data_folder() -> PathBuf {
    std::env::var_os("GLOAMING_TEST_DATA").expect("GLOAMING_TEST_DATA is not set").into()
}

pub fn dem_folder() -> PathBuf {
    data_folder().join("dem")
}

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn each_real_file_has_the_listed_mean_and_count() {
    let table = std::fs::read_to_string(dem_folder().join("README.md")).unwrap();
    let rows: Vec<&str> = table.lines().filter(|line| line.starts_with("| `")).collect();
    assert!(rows.len() >= 12);
    for row in rows {
        let name = row.split('`').nth(1).unwrap();
        let (mean, count) = row.rsplit('|').nth(1).unwrap().trim().split_once("; ").unwrap();
        let folder = Folder::new();
        folder.write(name, std::fs::read(dem_folder().join(name)).unwrap());
        let scale = if name.ends_with(".png") { "--cell-size 75 --zfactor 0.0610361" } else { "" };
        folder.ok(&format!("hillshade {name} {scale} -o whole.tif"));
        folder.ok(&format!("hillshade {name} {scale} --edges missing -o inner.tif"));

        // The listed figures leave out the cells at borders and holes, as gdaldem does.
        let pairs = folder.tiff::<u8>("whole.tif").into_iter().zip(folder.tiff::<u8>("inner.tif"));
        let greys: Vec<f64> = pairs.filter(|pair| pair.1 > 0).map(|pair| pair.0.into()).collect();
        assert_eq!(greys.len().to_string(), count, "{name}");
        let found = greys.iter().sum::<f64>() / greys.len() as f64;
        // The table takes a projected grid's step at face value; a note under it has the true means.
        let at_true_scale =
            table.split_once("gives these means").unwrap().1.split_once(&format!("`{name}` "));
        let mean = at_true_scale.map_or(mean, |(_, rest)| &rest[.."147.329".len()]);
        assert!((found - mean.parse::<f64>().unwrap()).abs() < 0.006, "{name}: {found}");
    }
}

#[path = "../../../terminator-march/tests/rays/mod.rs"]
mod rays;

#[test]
#[ignore = "reads GLOAMING_TEST_DATA"]
fn shadows_on_the_karakoram_agree_with_brute_force() {
    use terminator_march::{Azimuth, CellSize, March, Points};
    let folder = Folder::new();
    folder.write("a.tif", std::fs::read(dem_folder().join("baltoro_srtm_clip.tif")).unwrap());
    let heights = folder.tiff::<i16>("a.tif").mapv(f32::from);
    let cell = |row: usize| {
        let latitude = 35.931_25 - (row as f64 + 0.5) / 1200.0;
        horn_hillshade::Ellipsoid::WGS84.degree_lengths(latitude).map(|length| length / 1200.0)
    };
    let places: Vec<_> =
        heights.indexed_iter().map(|((r, c), _)| [r as f64 + 0.5, c as f64 + 0.5]).collect();
    let (incidences_deg, radii) = (&vec![80.0; places.len()], &vec![6.371e6; places.len()]);
    for azimuth in [0.0, 23.0, 135.0, 179.9, 260.0, 359.9] {
        let tangents = rays::horizon_tangents(heights.view(), cell, azimuth, (6.371e6, 0.176));
        let sunlit = folder
            .grid(&format!("shadows a.tif --azimuth {azimuth} --altitude 10 --sun-diameter 0"));
        let sizes = CellSize::per_row((0..heights.nrows()).map(cell)).unwrap();
        let march =
            March::new(heights.view(), sizes, Azimuth::from_degrees(azimuth).unwrap()).unwrap();
        let marched = march
            .run(Points {
                places: &places,
                heights: heights.as_slice().unwrap(),
                incidences_deg,
                radii,
            })
            .unwrap()
            .0;
        let wrong = [
            rays::share_wrong(sunlit.mapv(|share| share == 1.0), &tangents, 10.0),
            rays::share_wrong(marched, &tangents, 10.0),
        ];
        assert!(wrong[0].max(wrong[1]) < 0.01, "{azimuth}: {wrong:?}");
    }
}
