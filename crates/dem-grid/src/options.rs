use crate::ground::{Overrides, Unit};

/// What the caller knows better than the file. The default takes the file at its word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// The band that holds the heights, counted from 1. The default is the first.
    pub band: Option<usize>,
    /// How colours hold the heights.
    pub encoding: Option<Encoding>,
    /// Which stored value means that a height is missing.
    pub nodata: Nodata,
    /// The width and height of every cell on the ground, each from 1e-12 to 1e12. They are in the
    /// grid's unit, but in metres on a grid in degrees unless `grid_unit` is an angle.
    pub cell_size: Option<[f64; 2]>,
    /// The unit of the grid's coordinates.
    pub grid_unit: Option<Unit>,
    /// The unit of the heights, which must be a length.
    pub height_unit: Option<Unit>,
}

impl Options {
    pub(crate) fn overrides(self) -> Overrides {
        let Self { cell_size, grid_unit, height_unit, .. } = self;
        Overrides { cell_size, grid_unit, height_unit }
    }
}

/// Which stored value means that a height is missing. NaN, masks and clear pixels always do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Nodata {
    /// The one that the file declares. If it declares none, the customary ones: −32768, and −9999
    /// unless the ground around it is that deep.
    #[default]
    Declared,
    /// This one, as stored, in place of the file's; and the customary ones.
    Value(f64),
    /// None: every number is a height.
    None,
}

/// How the bytes of a colour picture hold metres, as in the tiles of web maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Mapbox's: `(65536 R + 256 G + B) / 10 − 10000`.
    TerrainRgb,
    /// Mapzen's: `256 R + G + B / 256 − 32768`.
    Terrarium,
}

impl Encoding {
    pub(crate) fn metres(self, [red, green, blue]: [u8; 3]) -> f64 {
        let count = f64::from(u32::from_be_bytes([0, red, green, blue]));
        match self {
            Self::TerrainRgb => (count - 100_000.0) / 10.0,
            Self::Terrarium => count / 256.0 - 32768.0,
        }
    }
}
