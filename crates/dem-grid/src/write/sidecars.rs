//! The files that describe a raster, and are wrong once it has been replaced.

use std::io::ErrorKind::{InvalidFilename, NotFound};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::formats::world_extensions;
use crate::text;

/// These follow the raster's whole name, so they belong to it alone.
const ENDINGS: [&str; 7] =
    ["aux.xml", "aux", "ovr", "ovr.aux.xml", "msk", "msk.ovr", "msk.aux.xml"];
/// The rasters that a world file may place.
const PLACED: [&str; 8] = ["tif", "tiff", "png", "jpg", "jpeg", "jp2", "bmp", "npy"];

pub(super) fn remove(raster: &Path, was_replaced: bool) -> Result<(), Error> {
    let own = raster.extension().unwrap_or_default().to_string_lossy();
    let mut stale: Vec<PathBuf> = in_both_cases(&ENDINGS)
        .map(|ending| raster.with_extension(format!("{own}.{ending}")))
        .collect();
    if was_replaced && PLACED.contains(&&*text::extension(raster)) {
        let worlds = world_extensions(&text::extension(raster));
        let unshared: Vec<&str> =
            worlds.iter().map(String::as_str).filter(|world| !is_shared(raster, world)).collect();
        stale.extend(in_both_cases(&unshared).map(|world| raster.with_extension(world)));
    }
    for path in stale.iter().filter(|path| !path.is_dir()) {
        match std::fs::remove_file(path) {
            Err(error) if ![NotFound, InvalidFilename].contains(&error.kind()) => {
                return Err(Error::new(path, error));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether another raster of the same stem, perhaps the input, may be placed by this world file.
fn is_shared(raster: &Path, world: &str) -> bool {
    let reads_it = |other: &&str| world_extensions(other).iter().any(|name| name == world);
    let others: Vec<&str> = PLACED.into_iter().filter(reads_it).collect();
    in_both_cases(&others)
        .map(|other| raster.with_extension(other))
        .any(|other| other != raster && other.exists())
}

fn in_both_cases(extensions: &[&str]) -> impl Iterator<Item = String> {
    extensions.iter().flat_map(|&lower| [lower.to_owned(), lower.to_ascii_uppercase()])
}
