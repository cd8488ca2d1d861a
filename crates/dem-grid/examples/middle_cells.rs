//! Surveys a folder of elevation files: where the middle cell of each is, and its two sides on the
//! ground, each as a length and a bearing from true north.
//!
//! `cargo run -p dem-grid --example middle_cells -- FOLDER`

use std::io::Write;
use std::path::Path;

use dem_grid::{Dem, text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name a folder")?;
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if ["tif", "asc", "hgt"].contains(&&*text::extension(&path)) {
            writeln!(std::io::stdout(), "{}\t{}", path.display(), describe(&path))?;
        }
    }
    Ok(())
}

fn describe(path: &Path) -> String {
    let dem = match Dem::open(path) {
        Ok(dem) => dem,
        Err(error) => return format!("refused: {}", error.kind),
    };
    let cell = dem.ground().middle();
    let Some(place) = cell.place else { return "on no planet".into() };
    let footprint = cell.footprint;
    let [width_m, height_m] = footprint.size().map(|side| side * dem.ground().height_unit().size());
    let bearing_deg =
        |[right, up]: [f64; 2]| libm::atan2(right, up).to_degrees() - footprint.north_deg();
    let numbers = [
        place.longitude_deg,
        place.latitude_deg,
        width_m,
        bearing_deg(footprint.across),
        height_m,
        bearing_deg(footprint.down),
    ];
    numbers.map(|number| number.to_string()).join("\t")
}
