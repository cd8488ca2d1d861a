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
