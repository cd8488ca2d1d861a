//! Settles what a map leaves to its grid, and sends each product on its way.

use dem_grid::write::Format;
use dem_grid::{Dem, ErrorKind, Ground, North};
use horn_hillshade::Edges;
use terminator_march::Wrap;

use super::error::MapError;
use super::levels::{self, Stretch};
use super::map::Map;
use super::pass::{Height, Pass, Write};
use super::product::{Exaggeration, Hillshade, Product, SunMeasure, Sunlight, Suns};
use super::progress::{Progress, Stage};
use super::report::Report;
use super::site::Site;
use super::{angles, relief, sunshine, sweep};

/// A grid up to this size is held in memory if it would be read twice: 16 MB of `f32`.
const SMALL_CELLS: u64 = 1 << 22;
const MOST_CELLS_SWEPT: u64 = 1 << 31;

pub(super) struct Job<'a> {
    product: &'a Product,
    pass: Pass<'a>,
}

impl<'a> Job<'a> {
    pub fn new(
        map: &'a Map,
        dem: &Dem,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self, MapError> {
        let product = &map.product;
        let north = north(map, dem)?;
        let exaggeration = exaggeration(map, dem)?;
        check_sun(map, dem)?;
        let dem = if is_held_whole(product, exaggeration, dem)? {
            progress(Progress { stage: Stage::Reading, share: None });
            dem.loaded()?
        } else {
            dem.clone()
        };
        let (edges, wrap) = beyond_edges(map.edges, dem.ground());
        let mut pass = Pass {
            dem,
            north,
            exaggeration: 1.0,
            method: map.method,
            edges,
            wrap,
            place: map.place,
            eye_height_m: map.eye_height_m,
            progress,
        };
        let sea_level =
            if let Product::Hillshade(relief) = product { relief.sea_level() } else { None };
        pass.exaggeration = match exaggeration {
            Exaggeration::Factor(factor) => factor,
            Exaggeration::Auto if pass.dem.needs_f64() => {
                pass.atlas_exaggeration::<f64>(sea_level)?
            }
            Exaggeration::Auto => pass.atlas_exaggeration::<f32>(sea_level)?,
        };
        let is_usable = (1e-18..=1e18).contains(&pass.exaggeration);
        crate::error::require(is_usable, "exaggeration", pass.exaggeration, "from 1e-18 to 1e18")?;
        Ok(Self { product, pass })
    }

    /// Hands `write` the pixels of a file of this format, in reading order. Returns the two ends of a
    /// picture that was stretched.
    pub fn pour(&self, format: Format, write: Write<'_>) -> Result<Option<[f32; 2]>, MapError> {
        if self.pass.dem.needs_f64() {
            self.pour_in::<f64>(format, write)
        } else {
            self.pour_in::<f32>(format, write)
        }
    }

    /// From a `[row, column]`, toward each whole degree.
    pub fn skyline_degrees(&self, point: [f64; 2]) -> Result<Vec<f32>, MapError> {
        sweep::with_terrain(&self.pass, |terrain| Ok(terrain.skyline_degrees(point, 360)?))
    }

    pub fn report(&self) -> Report {
        let has_north =
            self.product.measures_direction() || matches!(self.product, Product::Hillshade(_));
        Report {
            exaggeration: self.pass.exaggeration,
            north: has_north.then_some(self.pass.north),
            stretch: None,
        }
    }

    fn pour_in<H: Height>(
        &self,
        format: Format,
        write: Write<'_>,
    ) -> Result<Option<[f32; 2]>, MapError> {
        let pass = &self.pass;
        let (grid, stretch) = match *self.product {
            Product::Hillshade(ref relief) => {
                return relief::pour::<H>(pass, relief, format, write).map(|()| None);
            }
            Product::Slope(unit) => {
                return angles::pour_slope::<H>(pass, unit, format, write).map(|()| None);
            }
            Product::Aspect => return angles::pour_aspect::<H>(pass, format, write).map(|()| None),
            Product::Shadows(sun) => (sweep::sunlit_by(pass, sun)?, Stretch::None),
            Product::SkyView(view) => (sweep::sky_view(pass, view)?, Stretch::Both),
            Product::Horizon(toward) => (sweep::horizon_degrees(pass, toward)?, Stretch::Both),
            Product::SunHours { ref suns, measure } => {
                let is_sum = matches!(measure, SunMeasure::Hours | SunMeasure::Share);
                (
                    sunshine::tally(pass, suns, measure)?,
                    if is_sum { Stretch::FromZero } else { Stretch::Both },
                )
            }
        };
        levels::pour(&grid, stretch, format, write)
    }
}

/// Refuses a sun that does not fit the grid, before the grid is read.
fn check_sun(map: &Map, dem: &Dem) -> Result<(), MapError> {
    let eye_height_m = map.eye_height_m;
    crate::error::require(
        (0.0..=1e6).contains(&eye_height_m),
        "the eye's height",
        eye_height_m,
        "from 0 to 1e6 metres",
    )?;
    let site = || Site::required(dem, map.place);
    match &map.product {
        Product::SunHours { suns: Suns::Days(days), .. } => {
            days.count()?;
            site()?.centre_on_earth().map(drop)
        }
        Product::Shadows(Sunlight::At { .. }) => site()?.centre_on_earth().map(drop),
        Product::SunHours { .. } | Product::Shadows(Sunlight::Distant(_)) => site().map(drop),
        _ => Ok(()),
    }
}

fn north(map: &Map, dem: &Dem) -> Result<North, MapError> {
    let ground = dem.ground();
    let knows_north = ground.knows_north() || map.place.is_some();
    let wanted = match (map.north, &map.product) {
        (_, Product::Shadows(_)) if is_centred_on_pole(ground) => North::Grid,
        (Some(given), _) => given,
        // A file that names no reference system has no other north than its top.
        (None, product)
            if product.measures_direction()
                && (knows_north || ground.reference_fault().is_some()) =>
        {
            North::True
        }
        (None, _) => North::Grid,
    };
    if wanted == North::Grid || knows_north {
        return Ok(wanted);
    }
    let cause = match ground.reference_fault() {
        Some(fault) => ErrorKind::Reference(Box::new(ErrorKind::Malformed(fault.into()))),
        None => ErrorKind::NoTrueNorth,
    };
    Err(dem.error(cause).into())
}

/// Whether a pole is nearer to the grid's centre than the next cell is.
fn is_centred_on_pole(ground: &Ground) -> bool {
    let (rows, columns) = ground.shape();
    let [row, column] = [rows, columns].map(|count| 0.5 * count as f64);
    let from_pole_deg =
        |point| ground.place(point).map_or(f64::NAN, |place| 90.0 - place.latitude_deg.abs());
    from_pole_deg([row, column])
        < 0.5 * from_pole_deg([row + 1.0, column]).min(from_pole_deg([row - 1.0, column]))
}

/// For gradients, and for shadows.
fn beyond_edges(given: Option<Edges>, ground: &Ground) -> (Edges, Wrap) {
    match (given, ground.columns_around()) {
        (None, Some(turn)) if turn == ground.shape().1 => (Edges::WrapEastWest, Wrap::Planet),
        // A last column that repeats the first is no neighbour of it, but a shadow may cross both.
        (None, Some(_)) => (Edges::Extrapolate, Wrap::Planet),
        (None, None) => (Edges::Extrapolate, Wrap::None),
        (Some(edges @ Edges::WrapEastWest), Some(_)) => (edges, Wrap::Planet),
        (Some(edges @ Edges::WrapEastWest), None) => (edges, Wrap::EastWest),
        (Some(edges @ Edges::WrapNorthSouth), _) => (edges, Wrap::NorthSouth),
        (Some(edges @ Edges::Wrap), _) => (edges, Wrap::Both),
        (Some(edges), _) => (edges, Wrap::None),
    }
}

fn exaggeration(map: &Map, dem: &Dem) -> Result<Exaggeration, MapError> {
    let is_scaled = dem.ground().is_scaled();
    match (&map.product, map.exaggeration) {
        (product, _) if product.needs_scale() && !is_scaled => {
            Err(dem.error(ErrorKind::NoCellSize).into())
        }
        (_, Some(given)) => Ok(given),
        (Product::Aspect, None) => Ok(Exaggeration::Factor(1.0)),
        (_, None) => Ok(if is_scaled { Exaggeration::Factor(1.0) } else { Exaggeration::Auto }),
    }
}

fn is_held_whole(
    product: &Product,
    exaggeration: Exaggeration,
    dem: &Dem,
) -> Result<bool, MapError> {
    let (rows, columns) = dem.shape();
    let cells = rows as u64 * columns as u64;
    if product.sweeps() && cells > MOST_CELLS_SWEPT {
        let claim = format!("it has {cells} cells, all of which shadows need in memory");
        return Err(dem.error(ErrorKind::TooLarge { claim, limit: MOST_CELLS_SWEPT }).into());
    }
    let needs_range = matches!(product, Product::Hillshade(Hillshade { colors: Some(colors), .. }) if colors.need_range());
    let is_surveyed = needs_range || exaggeration == Exaggeration::Auto;
    Ok(product.sweeps() || (is_surveyed && cells <= SMALL_CELLS))
}
