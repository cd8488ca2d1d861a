//! What the subcommands on elevation files share: the file, the output, and the line that sums up.

use std::path::PathBuf;

use dem_grid::write::Format;
use dem_grid::{Dem, North, Window};

use super::file_options::FileOptions;
use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;
use crate::map::{Exaggeration, Map, Product, Report};

/// The help of `--north` where it is not that of a drawing.
pub const TRUE_NORTH: &str = "What directions are measured from [default: true, or grid if the file has no reference system]";
pub const NORTH_WITHOUT_DIRECTIONS: &str =
    "Only grid, with --cell-size, which sets the projection aside";

/// The help of `--zfactor` for a measurement.
pub const UNINVENTED_ZFACTOR: &str =
    "Vertical exaggeration; auto makes the median slope 16 degrees [default: 1]";

#[derive(Debug, clap::Args)]
pub struct TerrainOptions {
    /// An elevation file: GeoTIFF, SRTM .hgt, Esri ASCII .asc, PNG or NumPy .npy; or a .gz or a .zip
    /// of one. Several, a folder or a GDAL .vrt are read as one grid
    #[arg(value_name = "DEM", required = true)]
    dems: Vec<PathBuf>,
    #[command(flatten)]
    pub output: Output,
    /// Write only this part, in the grid's coordinates; the ground around it still counts
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", value_parser = values::bounds)]
    window: Option<[f64; 4]>,
    /// Make the .tif cloud-optimised: tiled, compressed, and with overviews
    #[arg(long)]
    cog: bool,
    /// Vertical exaggeration; auto makes the median slope 16 degrees [default: 1, or auto if the
    /// file has no scale]
    #[arg(long, short, value_name = "N|auto", value_parser = values::exaggeration)]
    zfactor: Option<Exaggeration>,
    /// What directions are measured from [default: grid]
    #[arg(long)]
    north: Option<NorthName>,
    #[command(flatten)]
    file: FileOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum NorthName {
    /// Along each cell's meridian
    True,
    /// The top of the map
    Grid,
}

impl TerrainOptions {
    pub fn map(&self, product: Product) -> Map {
        let north =
            self.north.map(|name| if name == NorthName::True { North::True } else { North::Grid });
        Map { exaggeration: self.zfactor, north, is_cloud_optimised: self.cog, ..Map::new(product) }
    }

    /// For a product without directions, `--north grid --cell-size X` only sets a projection aside.
    pub fn refuse_idle_north(&self, typed: &Typed) -> Result<(), Failure> {
        let sets_aside =
            self.north == Some(NorthName::Grid) && self.file.options().cell_size.is_some();
        typed.refuse_if(!sets_aside, &["--north"], "on a result without directions")
    }

    pub fn open(&self, typed: &Typed) -> Result<Dem, Failure> {
        let format = self.output.format(&Format::ALL)?;
        typed.refuse_if(format != Format::Tiff, &["--cog"], "unless the output is a .tif")?;
        self.open_for_any_format(typed)
    }

    pub fn open_for_any_format(&self, typed: &Typed) -> Result<Dem, Failure> {
        if let [only] = &self.dems[..] {
            self.output.require_apart_from(only)?;
        }
        let dem = Dem::open_all(&self.dems, self.file.options())?;
        for tile in dem.tiles() {
            self.output.require_apart_from(tile)?;
        }
        typed.refuse_if(
            !dem.ground().is_scaled(),
            &["--height-unit"],
            "on this file without --cell-size",
        )?;
        Ok(dem)
    }

    pub fn write(&self, map: &Map, dem: &Dem, console: Console) -> Result<(), Failure> {
        let window = self.window.map(|bounds| window(dem, bounds)).transpose()?;
        let map = Map { window, ..map.clone() };
        let report = console
            .with_stages(|progress| map.write_with_progress(dem, &self.output.path, progress))?;
        self.sum_up(dem, map.window.as_ref(), report, console);
        Ok(())
    }

    pub fn sum_up(&self, dem: &Dem, window: Option<&Window>, report: Report, console: Console) {
        let mut path = dem.path().display().to_string().replace(char::is_control, " ");
        if self.dems.len() > 1 {
            path += &format!(" and {} more", self.dems.len() - 1);
        }
        console.say(format_args!("{path}: {}", summary(dem, window, report)));
        if dem.ground().is_height_unit_assumed() {
            let unit = dem.ground().height_unit();
            console.say(format_args!(
                "{path}: the heights are assumed to be in {unit}, as the grid is; if not, give --height-unit"
            ));
        }
        if let Some(ends) = report.stretch {
            let [darkest, lightest] = ends.map(|end| values::rounded(end.into()));
            let output = self.output.path.display().to_string().replace(char::is_control, " ");
            console.say(format_args!(
                "{output}: from {darkest} at the darkest to {lightest} at the lightest"
            ));
        }
    }
}

fn window(dem: &Dem, bounds: [f64; 4]) -> Result<Window, Failure> {
    let typed = bounds.map(|side| side.to_string()).join(",");
    dem.window_over(bounds).map_err(|error| Failure::Usage(format!("--window {typed}: {error}")))
}

/// What was taken, for the user to check.
fn summary(dem: &Dem, window: Option<&Window>, report: Report) -> String {
    let (rows, columns) = dem.shape();
    let mut size = format!("{columns} x {rows}");
    match dem.tiles().len() {
        0 => {}
        1 => size += " in 1 tile",
        tiles => size += &format!(" in {tiles} tiles"),
    }
    let mut parts = vec![size];
    parts.extend(
        window.map(Window::shape).map(|(rows, columns)| format!("window {columns} x {rows}")),
    );
    parts.push(scale(dem));
    if dem.georeference().is_stored_south_up() {
        parts.push("stored south-up".into());
    }
    match report.north {
        Some(North::True) => parts.push("true north".into()),
        Some(North::Grid) => parts.push("grid north (the map's top)".into()),
        None => {}
    }
    parts.push(format!("exaggeration {}", values::rounded(report.exaggeration)));
    parts.join(", ")
}

fn scale(dem: &Dem) -> String {
    let ground = dem.ground();
    if !ground.is_scaled() {
        return "no scale (give --cell-size)".into();
    }
    let height_unit = ground.height_unit();
    let shown =
        if ground.grid_unit().is_angle() { dem_grid::Unit::METRE } else { ground.grid_unit() };
    let in_shown = |side: f64| values::rounded(side * height_unit.size() / shown.size());
    let [width, height] = ground.middle().footprint.size().map(in_shown);
    let remark = if ground.is_taken_for_degrees() {
        " in the middle (the grid is taken to be in degrees)"
    } else if ground.knows_north() {
        " in the middle"
    } else {
        ""
    };
    format!("cells {width} x {height} {shown}{remark}, heights in {height_unit}")
}
