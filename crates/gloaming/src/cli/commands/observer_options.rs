//! Where on the Earth a file without a place lies, and how high its observer stands.

use dem_grid::Dem;

use crate::cli::failure::Failure;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::map::Map;

#[derive(Debug, clap::Args)]
pub struct PlaceOptions {
    /// Where on the Earth the centre of a file without a reference system lies, in degrees; north is
    /// then its top
    #[arg(long, value_name = "LON,LAT", value_parser = values::place)]
    pub place: Option<[f64; 2]>,
}

#[derive(Debug, clap::Args)]
pub struct ObserverOptions {
    /// Lifts the observer over the ground, as for a panel or a mast, 0 to 1000000
    #[arg(long, value_name = "METRES", default_value = "0", value_parser = values::number)]
    height: f64,
    #[command(flatten)]
    place: PlaceOptions,
}

impl PlaceOptions {
    pub fn apply_to(&self, map: Map, dem: &Dem, typed: &Typed) -> Result<Map, Failure> {
        typed.refuse_if(
            dem.ground().knows_north(),
            &["--place"],
            "on a file that has a place of its own",
        )?;
        Ok(Map { place: self.place, ..map })
    }
}

impl ObserverOptions {
    pub fn apply_to(&self, map: Map, dem: &Dem, typed: &Typed) -> Result<Map, Failure> {
        self.place.apply_to(Map { eye_height_m: self.height, ..map }, dem, typed)
    }
}
