use std::path::PathBuf;

use dem_grid::Georeference;
use dem_grid::write::{Format, Pixel, Raster, Staged};
use spectral_relief::{PlaneBands, PlaneSettings, Sphere};

use super::field_options::FieldOptions;
use crate::cli::failure::{Failure, InFile};
use crate::cli::output::{Output, write_field};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{memory, tint, values};
use crate::map::Colors;

/// A random surface with exact statistics: a map of a sphere, or a plane that tiles
///
/// Writes .png (16-bit, from the lowest value to the highest), .tif or .npy (floats). On the sphere,
/// row i of H is latitude 90 - (i + 0.5) 180/H, and column j of W is longitude (j + 0.5) 360/W; a
/// .tif is placed so, on a sphere of radius 1.
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming relief --spectrum power-law --seed 7 -o relief.png")]
pub struct Relief {
    #[command(flatten)]
    output: Output,
    /// Pixels, up to 16384 each way [default: 2048x1024, or 1024x1024 with --plane]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::shape)]
    size: Option<(usize, usize)>,
    #[command(flatten)]
    field: FieldOptions,
    /// The sphere's albedo field, which is independent of its relief
    #[arg(long, conflicts_with = "plane")]
    albedo: bool,
    /// A flat field that tiles; the correlation length is then in cells
    #[arg(long)]
    plane: bool,
    /// Make a plane whose opposite edges have nothing in common
    #[arg(long, requires = "plane")]
    no_tile: bool,
    /// How far the axes of a plane's two correlation lengths are turned clockwise
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0)]
    grain_angle: f64,
    /// Leave longer waves out of a plane
    #[arg(long, value_name = "CELLS", value_parser = values::number)]
    longest_wavelength: Option<f64>,
    /// Leave shorter waves out of a plane; at least 2
    #[arg(long, value_name = "CELLS", default_value_t = 2.0)]
    shortest_wavelength: f64,
    /// Colour by value: atlas, grey, lunar, or a gdaldem colour file
    #[arg(long, value_name = "NAME|FILE")]
    tint: Option<PathBuf>,
}

impl Relief {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let mut settled = self.clone();
        settled.field.settle(typed)?;
        settled.draw(typed, console)
    }

    fn draw(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let format = self.output.format(&Format::ALL)?;
        let colors =
            self.tint.as_deref().map(|name| tint::colors(name, &self.output)).transpose()?;
        typed.refuse_if(
            !self.field.has_grain(),
            &["--grain-angle"],
            "without two correlation lengths",
        )?;
        typed.refuse_if(self.plane, &["--max-degree", "--whole-surface"], "with --plane")?;
        let of_a_plane = ["--grain-angle", "--longest-wavelength", "--shortest-wavelength"];
        typed.refuse_if(!self.plane, &of_a_plane, "without --plane")?;
        typed.refuse_if(self.albedo, &["--whole-surface"], "with --albedo")?;
        let is_stretched = colors.as_ref().map_or(format == Format::Png, Colors::are_stretched);
        let stretched = "on a picture that runs from the lowest value to the highest";
        typed.refuse_if(is_stretched, &["--rms", "--whole-surface"], stretched)?;
        let shape = self.size.unwrap_or(if self.plane { (1024, 1024) } else { (1024, 2048) });
        let file = Staged::create(&self.output.path)?;
        console.with_progress("Drawing", None, |_| {
            if self.plane && !is_stretched && colors.is_none() {
                return self.write_plane(file, format, shape);
            }
            let field = if self.plane {
                spectral_relief::plane(self.field.seed, self.plane(shape)?, shape)?
            } else {
                self.sphere(shape)?
            };
            let is_globe = format == Format::Tiff && !self.plane;
            let place = is_globe.then(|| Georeference::of_globe(shape, 0.0, 1.0));
            let georeference = place.transpose().in_file(&self.output.path)?.unwrap_or_default();
            let raster = |pixel| Raster { georeference, ..Raster::new(format, pixel) };
            let finished = match colors {
                Some(colors) => {
                    raster(Pixel::Rgba).write(file, colors.paint(field.view())?.view())?
                }
                None if format == Format::Png => {
                    write_field(file, format, &field, crate::range::of(field.view()))?
                }
                None => raster(Pixel::Float).write(file, field.view())?,
            };
            Ok(finished.commit()?)
        })
    }

    fn sphere(&self, shape: (usize, usize)) -> Result<ndarray::Array2<f32>, Failure> {
        let synthesize = if self.albedo { Sphere::albedo } else { Sphere::relief };
        let sphere = synthesize(self.field.seed, self.field.sphere()?)?;
        memory::require(8, shape)?;
        Ok(sphere.equirectangular(shape)?)
    }

    /// Writing takes about as long as summing the rows, so each band is written while the next is made.
    fn write_plane(
        &self,
        file: Staged,
        format: Format,
        shape: (usize, usize),
    ) -> Result<(), Failure> {
        let mut bands = PlaneBands::<f32>::new(self.field.seed, self.plane(shape)?, shape)?;
        let mut writer = Raster::new(format, Pixel::Float).start(file, shape)?;
        let mut ready = bands.next();
        while let Some(band) = ready {
            let cells = band.as_slice().expect("a band is in row order");
            let written;
            (written, ready) = rayon::join(|| writer.write(cells), || bands.next());
            written?;
        }
        Ok(writer.finish()?.commit()?)
    }

    /// The settings, once there is memory for their field.
    fn plane(&self, shape: (usize, usize)) -> Result<PlaneSettings, Failure> {
        memory::require(if self.no_tile { 20 } else { 8 }, shape)?;
        let field = &self.field;
        let usual = PlaneSettings::default();
        let [along_x, along_y] = field.correlation.unwrap_or([usual.correlation_cells; 2]);
        Ok(PlaneSettings {
            rms: field.rms,
            correlation_cells: along_x,
            y_correlation_cells: Some(along_y),
            grain_angle_deg: self.grain_angle,
            longest_wavelength_cells: self.longest_wavelength,
            shortest_wavelength_cells: self.shortest_wavelength,
            spectrum: field.spectrum(),
            tiling: !self.no_tile,
        })
    }
}
