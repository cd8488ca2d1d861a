use dem_grid::write::{Finished, Staged};
use fuel_bed::{Bed, Material, Moment, Preview, Settings, tone_map};
use ndarray::{Array2, Zip};

use crate::cli::failure::Failure;
use crate::cli::output::apng::Animation;
use crate::cli::output::coals_glb::{self, Texel};
use crate::cli::output::{self, ImageFormat, Output};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{memory, values};
use crate::error::require;
use crate::srgb;

/// A bed of glowing coals, or one map of its material
///
/// Writes .png, .exr or .npy (floats; light is in cd/m2), .apng (the preview, in a seamless loop), or
/// .glb: a patch with every map, for a glTF viewer.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming coals --seed 7 --tile --map emissive -o emissive.exr")]
pub struct Coals {
    #[command(flatten)]
    output: Output,
    /// What to write
    #[arg(long, default_value = "preview")]
    map: Map,
    /// Pixels, up to 16384 each way; a map is stretched to fit, and the preview is cropped
    /// [default: 1024x1024, or 400x400 for an .apng]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::shape)]
    size: Option<(usize, usize)>,
    /// Any whole number under 2^32; each gives another bed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Large lumps across the bed, 1 to 64
    #[arg(long, value_name = "N", default_value_t = Settings::default().coarse_cells)]
    cells: f32,
    /// Make the bed repeat without a seam
    #[arg(long)]
    tile: bool,
    /// Make a round heap with a ragged edge of ash, which is clear outside
    #[arg(long, conflicts_with = "tile")]
    round: bool,
    /// The moment shown, or an animation's first; only the light changes with it
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    time: f64,
    /// Make time repeat after this long [default: 6 for an .apng]
    #[arg(long = "loop", value_name = "SECONDS")]
    loop_seconds: Option<f64>,
    /// Frames a second of an .apng, 1 to 60
    #[arg(long, value_name = "HERTZ", default_value_t = 12.0)]
    rate: f64,
    /// From 0, freshly lit, to 1, cold powder
    #[arg(long, value_name = "SHARE", default_value_t = Moment::default().burn)]
    burn: f32,
    /// Brightens light in a .png, .apng or .glb; each stop doubles it, -30 to 30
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
    /// The base colour; sRGB in a .png, with alpha if the bed is round
    Albedo,
    /// Height as a share of the width; stretched over 16 bits in a .png
    Height,
    /// Normals as in OpenGL and glTF
    Normal,
    /// Perceptual roughness, 0 to 1
    Roughness,
    /// The share of the light from all around that arrives, 0 to 1
    Occlusion,
    /// Opacity, 0 to 1
    Alpha,
    /// glTF's occlusion, roughness and metalness, in a .png
    Orm,
    /// The texture that the glow's shader reads, in a .png
    Glow,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Image(ImageFormat),
    Apng,
    Glb,
}

const PNG: Format = Format::Image(ImageFormat::Png);
const FORMATS: [(&str, Format); 5] = [
    ("png", PNG),
    ("exr", Format::Image(ImageFormat::Exr)),
    ("npy", Format::Image(ImageFormat::Npy)),
    ("apng", Format::Apng),
    ("glb", Format::Glb),
];

impl Coals {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let format = self.output.format(&FORMATS)?;
        self.refuse_misfits(typed, format)?;
        let exposure = self.exposure.into();
        require((-30.0..=30.0).contains(&exposure), "--exposure", exposure, "from -30 to 30")?;
        let usual = Settings::default();
        let settings = Settings {
            coarse_cells: self.cells,
            fine_cells: usual.fine_cells * (self.cells / usual.coarse_cells),
            tiling: self.tile,
            round: self.round,
            ..usual
        };
        let is_animated = format == Format::Apng;
        let loop_seconds = self.loop_seconds.or(is_animated.then_some(6.0));
        let job = Job {
            bed: Bed::new(self.seed, settings)?,
            settings,
            moment: Moment { time: self.time, loop_seconds, burn: self.burn },
            shape: self.size.unwrap_or(if is_animated { (400, 400) } else { (1024, 1024) }),
            exposure_stops: self.exposure,
        };

        let file = Staged::create(&self.output.path)?;
        let finished = match format {
            Format::Apng => job.write_loop(file, self.rate, console),
            Format::Glb => console.with_progress("Drawing", None, |_| job.write_glb(file)),
            Format::Image(format) => {
                console.with_progress("Drawing", None, |_| job.write_map(file, self.map, format))
            }
        };
        Ok(finished?.commit()?)
    }

    fn refuse_misfits(&self, typed: &Typed, format: Format) -> Result<(), Failure> {
        match (format, self.map) {
            (_, Map::Preview) | (PNG, _) => {}
            (Format::Glb, _) => {
                Err(self.output.refusal("a .glb holds every map; leave out --map"))?
            }
            (Format::Apng, _) => {
                Err(self.output.refusal("an .apng shows the preview; leave out --map"))?
            }
            (_, Map::Orm | Map::Glow) => {
                Err(self.output.refusal("that --map is bytes; write a .png"))?
            }
            _ => {}
        }
        let shows_light = matches!(self.map, Map::Preview | Map::Emissive);
        let is_in_floats = matches!(format, Format::Image(ImageFormat::Exr | ImageFormat::Npy));
        typed.refuse_if(!shows_light, &["--exposure"], "on a map that is not of light")?;
        typed.refuse_if(is_in_floats, &["--exposure"], "on light in cd/m2")?;
        typed.refuse_if(format != Format::Apng, &["--rate"], "on anything but an .apng")?;
        let of_the_material = ["--time", "--loop", "--burn", "--round"];
        typed.refuse_if(self.map == Map::Field, &of_the_material, "with --map field")
    }
}

struct Job {
    bed: Bed,
    settings: Settings,
    moment: Moment,
    shape: (usize, usize),
    exposure_stops: f32,
}

impl Job {
    /// Its PNG or its floats take as much memory again.
    fn map<T: Copy + Default + Send>(
        &self,
        pick: impl Fn(Material) -> Result<Array2<T>, fuel_bed::Error> + Sync,
    ) -> Result<Array2<T>, Failure> {
        memory::require(2 * size_of::<T>(), self.shape)?;
        Ok(self.bed.map(self.moment, self.shape, pick)?)
    }

    fn preview(&self) -> Result<Preview, Failure> {
        memory::require(25, self.shape)?;
        Ok(self.bed.preview(self.moment, self.shape)?)
    }

    fn write_glb(&self, file: Staged) -> Result<Finished, Failure> {
        let texels = self.map(|tile| {
            let packed = tile.packed()?;
            let maps = Zip::from(&packed.base_color)
                .and(&packed.occlusion_roughness_metallic)
                .and(&packed.normal)
                .and(&tile.emissive)
                .and(&tile.height);
            // An 8-bit map cannot span the light of coals, so it holds the preview's tones.
            Ok(maps.map_collect(|&color, &orm, &normal, &light, &height| Texel {
                images: [color, orm, normal, self.exposed(light)],
                height,
            }))
        })?;
        Ok(coals_glb::write(file, &texels, self.settings)?)
    }

    fn exposed(&self, light: [f32; 3]) -> [u8; 4] {
        srgb::to_pixel(tone_map(light, self.exposure_stops), 1.0)
    }

    fn write_loop(
        &self,
        file: Staged,
        rate_hz: f64,
        console: Console,
    ) -> Result<Finished, Failure> {
        let length = self.moment.loop_seconds.unwrap_or_default();
        let animation = Animation::new(self.shape, length, rate_hz)?;
        animation.write(
            file,
            self.settings.round,
            console,
            self.preview()?,
            |preview, since, rgba| {
                preview.seek(self.moment.time % length + since)?;
                preview.draw_into(self.exposure_stops, rgba)
            },
        )
    }

    fn write_map(&self, file: Staged, map: Map, format: ImageFormat) -> Result<Finished, Failure> {
        let is_png = format == ImageFormat::Png;
        let has_alpha = self.settings.round;
        let share = |file, map| output::write_grey(file, format, &map, [0.0, 1.0]);
        let triples = |file, map| output::write_triples(file, format, &map);
        let opaque = |file, map| output::write_png(file, &map, false);
        match map {
            Map::Preview if is_png => {
                let picture = self.preview()?.draw(self.exposure_stops)?;
                output::write_png(file, &picture, has_alpha)
            }
            Map::Albedo if is_png => {
                let picture = self.map(|tile| Ok(tile.packed()?.base_color))?;
                output::write_png(file, &picture, has_alpha)
            }
            Map::Normal if is_png => opaque(file, self.map(|tile| Ok(tile.packed()?.normal))?),
            Map::Orm => {
                opaque(file, self.map(|tile| Ok(tile.packed()?.occlusion_roughness_metallic))?)
            }
            Map::Glow => {
                let picture = self.map(|tile| Ok(tile.glow.texture().to_owned()))?;
                output::write_png(file, &picture, true)
            }
            Map::Emissive if is_png => {
                opaque(file, self.map(|tile| Ok(tile.emissive.mapv(|light| self.exposed(light))))?)
            }
            Map::Preview => triples(file, self.preview()?.light()),
            Map::Emissive => triples(file, self.map(|tile| Ok(tile.emissive))?),
            Map::Albedo => triples(file, self.map(|tile| Ok(tile.albedo))?),
            Map::Normal => triples(file, self.map(|tile| Ok(tile.normal))?),
            Map::Height => {
                let range = [0.0, self.bed.greatest_height()];
                output::write_grey(file, format, &self.map(|tile| Ok(tile.height))?, range)
            }
            Map::Roughness => share(file, self.map(|tile| Ok(tile.roughness))?),
            Map::Occlusion => share(file, self.map(|tile| Ok(tile.occlusion))?),
            Map::Alpha => share(file, self.map(|tile| Ok(tile.alpha))?),
            Map::Field => {
                memory::require(8, self.shape)?;
                share(file, self.bed.bake(self.shape)?)
            }
        }
    }
}
