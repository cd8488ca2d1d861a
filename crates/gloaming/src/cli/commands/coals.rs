use dem_grid::write::{Finished, Staged};
use fuel_bed::{Bed, Material, Moment, Settings};
use ndarray::{Array2, s};

use crate::cli::failure::Failure;
use crate::cli::output::{self, ImageFormat, Output, coals_glb};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{memory, values};
use crate::error::require;
use crate::{coals, srgb};

/// A bed of glowing coals, or one map of its material
///
/// Writes .png, .exr or .npy (floats; light is in cd/m2), or .glb: a patch with every map, for a
/// glTF viewer.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming coals --seed 7 --tile --map emissive -o emissive.exr")]
pub struct Coals {
    #[command(flatten)]
    output: Output,
    /// What to write
    #[arg(long, default_value = "preview")]
    map: Map,
    /// Pixels, up to 16384 each way; a map is stretched to fit, and the preview is cropped
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1024x1024", value_parser = values::shape)]
    size: (usize, usize),
    /// Any whole number under 2^32; each gives another bed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Large lumps across the bed, 1 to 64
    #[arg(long, value_name = "N", default_value_t = Settings::default().coarse_cells)]
    cells: f32,
    /// Make the bed repeat without a seam
    #[arg(long)]
    tile: bool,
    /// The moment shown; the lumps breathe every few seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    time: f64,
    /// Make time repeat after this long
    #[arg(long = "loop", value_name = "SECONDS")]
    loop_seconds: Option<f64>,
    /// From 0, freshly lit, to 1, cold ash
    #[arg(long, value_name = "SHARE", default_value_t = Moment::default().burn)]
    burn: f32,
    /// Brightens light in a .png or .glb; each stop doubles it, -30 to 30
    #[arg(long, value_name = "STOPS", default_value_t = 0.0)]
    exposure: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Map {
    /// The bed from above, lit
    Preview,
    /// The bare char field, 0 to 1
    Field,
    /// The light given off; tone-mapped in a .png
    Emissive,
    /// The base colour; sRGB in a .png
    Albedo,
    /// Height as a share of the width; stretched over 16 bits in a .png
    Height,
    /// Normals as in OpenGL and glTF
    Normal,
    /// Perceptual roughness, 0 to 1
    Roughness,
}

impl Coals {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let formats = ImageFormat::ALL.map(|(extension, format)| (extension, Some(format)));
        let format = self.output.format(&[&formats[..], &[("glb", None)]].concat())?;
        if format.is_none() && self.map != Map::Preview {
            return Err(self.output.refusal("a .glb holds every map; leave out --map"));
        }
        self.refuse_idle_options(typed, format)?;
        let exposure = self.exposure.into();
        require((-30.0..=30.0).contains(&exposure), "--exposure", exposure, "from -30 to 30")?;
        let usual = Settings::default();
        let fine_cells = usual.fine_cells * (self.cells / usual.coarse_cells);
        let bed = Bed::new(
            self.seed,
            Settings { coarse_cells: self.cells, fine_cells, tiling: self.tile, ..usual },
        )?;
        let file = Staged::create(&self.output.path)?;
        let finished = console.with_progress("Drawing", None, |_| match format {
            Some(format) => self.write_map(&bed, file, format),
            None => Ok(coals_glb::write(
                file,
                &self.material(&bed, self.size)?,
                self.exposure,
                self.tile,
            )?),
        });
        Ok(finished?.commit()?)
    }

    fn refuse_idle_options(
        &self,
        typed: &Typed,
        format: Option<ImageFormat>,
    ) -> Result<(), Failure> {
        let shows_light = matches!(self.map, Map::Preview | Map::Emissive);
        let is_in_floats = matches!(format, Some(ImageFormat::Exr | ImageFormat::Npy));
        typed.refuse_if(!shows_light, &["--exposure"], "on a map that is not of light")?;
        typed.refuse_if(is_in_floats, &["--exposure"], "on light in cd/m2")?;
        typed.refuse_if(self.map == Map::Field, &["--time", "--loop", "--burn"], "with --map field")
    }

    fn material(&self, bed: &Bed, shape: (usize, usize)) -> Result<Material, Failure> {
        memory::require(100, shape)?;
        let Self { time, loop_seconds, burn, .. } = *self;
        Ok(bed.material(Moment { time, loop_seconds, burn }, shape)?)
    }

    fn write_map(&self, bed: &Bed, file: Staged, format: ImageFormat) -> Result<Finished, Failure> {
        let material = || self.material(bed, self.size);
        let exposed = |light| coals::tone_map(light, self.exposure).map(srgb::to_byte);
        match self.map {
            Map::Preview => output::write_colors(file, format, &self.preview(bed)?, exposed),
            Map::Emissive => output::write_colors(file, format, &material()?.emissive, exposed),
            Map::Albedo => {
                output::write_colors(file, format, &material()?.albedo, |c| c.map(srgb::to_byte))
            }
            Map::Normal => {
                output::write_colors(file, format, &material()?.normal, coals_glb::normal_bytes)
            }
            Map::Height => {
                output::write_grey(file, format, &material()?.height, [0.0, bed.greatest_height()])
            }
            Map::Roughness => output::write_grey(file, format, &material()?.roughness, [0.0, 1.0]),
            Map::Field => {
                memory::require(8, self.size)?;
                output::write_grey(file, format, &bed.bake(self.size)?, [0.0, 1.0])
            }
        }
    }

    fn preview(&self, bed: &Bed) -> Result<Array2<[f32; 3]>, Failure> {
        let (rows, columns) = self.size;
        // A crop would not tile.
        let side = rows.max(columns);
        let shape = if self.tile { self.size } else { (side, side) };
        let light = coals::light(&self.material(bed, shape)?, self.tile);
        let (top, left) = ((shape.0 - rows) / 2, (shape.1 - columns) / 2);
        Ok(light.slice(s![top..top + rows, left..left + columns]).to_owned())
    }
}
