//! Public elevation files, against the figures listed with them. See `docs/architecture.md`.

use std::path::PathBuf;

use crate::folder::Folder;

pub fn dem_folder() -> PathBuf {
    let data = std::env::var_os("GLOAMING_TEST_DATA").expect("GLOAMING_TEST_DATA is not set");
    PathBuf::from(data).join("dem")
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
        assert!((found - mean.parse::<f64>().unwrap()).abs() < 0.006, "{name}: {found}");
    }
}
