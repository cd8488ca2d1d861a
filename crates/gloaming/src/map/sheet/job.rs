//! Settles what a map leaves to its grid, and sends each product on its way.

use dem_grid::write::Format;
use dem_grid::{Dem, ErrorKind, Ground, North, Window};
use horn_hillshade::Edges;
use ndarray::Array2;
use terminator_march::Wrap;

use super::error::MapError;
use super::levels::{self, Stretch};
use super::map::Map;
use super::pass::{Height, Pass, Write};
use super::product::{Exaggeration, Product, SunMeasure, Sunlight, Suns};
use super::progress::{Progress, Stage};
use super::report::Report;
use super::site::Site;
use super::sweep::Sweep;
use super::{angles, memory, relief, sunshine};

/// A grid up to this size is held in memory if it would be read twice: 16 MB of `f32`.
const SMALL_CELLS: u64 = 1 << 22;
/// A sweep that needs no more than this does not ask the system what there is.
const TRIFLING_BYTES: u64 = 16 << 20;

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
        let window = map.window_of(dem)?;
        let piecewise_bytes = piecewise_bytes(map, dem, &window);
        let is_swept_whole = product.swept_grids() > 0 && piecewise_bytes.is_none();
        let dem = if is_swept_whole || is_small_and_surveyed(product, exaggeration, dem) {
            progress(Progress { stage: Stage::Reading, share: None });
            dem.loaded()?
        } else {
            dem.clone()
        };
        let (edges, wrap) = beyond_edges(map.edges, dem.ground());
        let mut pass = Pass {
            dem,
            window,
            piecewise_bytes,
            swept_grids: product.swept_grids(),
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
        Sweep::new(&self.pass)?
            .with_terrain(&self.pass.window, |terrain| Ok(terrain.skyline_degrees(point, 360)?))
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
        match *self.product {
            Product::Hillshade(ref relief) => relief::pour::<H>(pass, relief, format, write)?,
            Product::Slope(unit) => angles::pour_slope::<H>(pass, unit, format, write)?,
            Product::Aspect => angles::pour_aspect::<H>(pass, format, write)?,
            Product::Shadows(sun) => {
                return self.pour_swept(
                    |sweep, part| sweep.sunlit_by(part, sun),
                    Stretch::None,
                    format,
                    write,
                );
            }
            Product::SkyView(view) => {
                return self.pour_swept(
                    |sweep, part| sweep.sky_view(part, view),
                    Stretch::Both,
                    format,
                    write,
                );
            }
            Product::Horizon(toward) => {
                let measure =
                    |sweep: &Sweep<'_>, part: &Window| sweep.horizon_degrees(part, toward);
                return self.pour_swept(measure, Stretch::Both, format, write);
            }
            Product::SunHours { ref suns, measure } => {
                let is_sum = matches!(measure, SunMeasure::Hours | SunMeasure::Share);
                let stretch = if is_sum { Stretch::FromZero } else { Stretch::Both };
                let tally =
                    |sweep: &Sweep<'_>, part: &Window| sunshine::tally(sweep, part, suns, measure);
                return self.pour_swept(tally, stretch, format, write);
            }
        }
        Ok(None)
    }

    fn pour_swept(
        &self,
        measure: impl Fn(&Sweep<'_>, &Window) -> Result<Array2<f32>, MapError>,
        stretch: Stretch,
        format: Format,
        write: Write<'_>,
    ) -> Result<Option<[f32; 2]>, MapError> {
        let sweep = Sweep::new(&self.pass)?;
        levels::pour(&sweep.parts(), |part| measure(&sweep, part), stretch, format, write)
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

/// The memory for a sweep that reads its ground as it goes: that of a window, or of too large a grid.
fn piecewise_bytes(map: &Map, dem: &Dem, window: &Window) -> Option<usize> {
    let height_bytes = if dem.needs_f64() { 8 } else { 4 };
    // Beside the heights and the results, there may be an exaggerated copy.
    let grids = map.product.swept_grids() as u64;
    let whole_bytes = cells(dem) * (height_bytes + 4 * (grids + 1));
    let is_whole = window.shape() == dem.shape();
    let is_trifling = is_whole && whole_bytes <= TRIFLING_BYTES && map.memory_bytes.is_none();
    if grids == 0 || is_trifling {
        return None;
    }
    let memory_bytes = map.memory_bytes.unwrap_or_else(memory::available_bytes);
    (!is_whole || whole_bytes > memory_bytes as u64).then_some(memory_bytes)
}

fn is_small_and_surveyed(product: &Product, exaggeration: Exaggeration, dem: &Dem) -> bool {
    let needs_range = matches!(product, Product::Hillshade(relief) if relief.needs_height_range());
    (needs_range || exaggeration == Exaggeration::Auto) && cells(dem) <= SMALL_CELLS
}

fn cells(dem: &Dem) -> u64 {
    let (rows, columns) = dem.shape();
    rows as u64 * columns as u64
}
