use std::path::PathBuf;

/// Why a map could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A file could not be read or written, or does not say enough for this product.
    #[error(transparent)]
    File(#[from] dem_grid::Error),
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] crate::Error),
    /// A date was given for the grid of this file, which lies on another planet.
    #[error("{}: it is not on the Earth, so a date does not say where its sun is", .0.display())]
    NotEarth(PathBuf),
    /// A place is off the grid, or its height is missing.
    #[error("{}: it has no ground at longitude {:?}, latitude {:?}", path.display(), place_deg[0], place_deg[1])]
    NoGround {
        /// The grid's file.
        path: PathBuf,
        /// The longitude and the latitude.
        place_deg: [f64; 2],
    },
    /// Numbers were asked of a map in colours.
    #[error("a map in colours has no numbers; it needs a .tif or a .png")]
    HasColors,
}

impl From<horn_hillshade::Error> for MapError {
    fn from(error: horn_hillshade::Error) -> Self {
        Self::Setting(error.into())
    }
}

impl From<terminator_march::Error> for MapError {
    fn from(error: terminator_march::Error) -> Self {
        Self::Setting(error.into())
    }
}
