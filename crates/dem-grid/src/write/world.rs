//! The two small files that give a PNG its place: a world file, and GDAL's `.aux.xml`.

use std::path::{Path, PathBuf};

use crate::ground::{Georeference, as_text};

/// The name and the text of each, for a picture that has the map's top at its top.
pub(super) fn sidecars(
    picture: &Path,
    shape: (usize, usize),
    georeference: &Georeference,
) -> Vec<(PathBuf, String)> {
    let Some(transform) = georeference.upright(shape).transform else { return Vec::new() };
    let numbers = [transform.across, transform.down, transform.centre([0, 0])];
    // Adding 0 turns -0 into 0.
    let world = numbers.as_flattened().iter().map(|number| format!("{}\n", number + 0.0)).collect();
    let mut files = vec![(picture.with_extension("pgw"), world)];
    if let Some(system) = georeference.keys.as_ref().and_then(as_text) {
        let mut name = picture.as_os_str().to_owned();
        name.push(".aux.xml");
        let system = html_escape::encode_text(&system);
        files.push((name.into(), format!("<PAMDataset>\n  <SRS>{system}</SRS>\n</PAMDataset>\n")));
    }
    files
}
