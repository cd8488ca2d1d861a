mod exposure;
mod frames;
mod light_options;
mod presets;
mod shape_options;
mod truth_files;
mod view_options;
mod views_file;

use std::path::PathBuf;

use self::frames::Frames;
use self::light_options::LightOptions;
use self::presets::Preset;
use self::shape_options::ShapeOptions;
use self::view_options::ViewOptions;
use crate::body::{BodyScene, Sensor, Shape};
use crate::cli::failure::Failure;
use crate::cli::output::{ImageFormat, Output};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::values;

/// A moon or an asteroid, with relief that shapes its outline and casts its shadows
///
/// Writes .exr or .npy (linear; ground that faces both sun and observer is 1), or .png (16-bit sRGB,
/// exposed so that the brightest ground is white). With --views, a .csv is the light curve alone.
/// In the body's frame z is the north pole; unless it is turned, x is right, y up and z toward the
/// observer.
#[derive(Clone, Debug, clap::Args, serde::Serialize)]
#[command(after_help = "Example:\n  gloaming body --preset moon --phase 90 -o moon.png")]
pub struct Body {
    #[command(flatten)]
    #[serde(skip)]
    output: Output,
    /// Other defaults for the shape, the view and the law; any option that is typed still wins
    #[arg(long, value_name = "NAME")]
    preset: Option<Preset>,
    /// Pixels, up to 16384 each way [default: large enough for the body]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::shape)]
    #[serde(skip)]
    size: Option<(usize, usize)>,
    /// A table with a line for each frame, whose columns stand in for the options of the view. Frames
    /// go to NAME-0000.png and on, and the light curve to NAME-light-curve.csv
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    views: Option<PathBuf>,
    /// A folder for the points, normals, shadows, albedo, craters, outline and camera
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    truth: Option<PathBuf>,
    /// Where the body ends
    #[arg(long, default_value = "surface")]
    outline: OutlineName,
    #[command(flatten)]
    #[serde(flatten)]
    shape: ShapeOptions,
    #[command(flatten)]
    #[serde(skip)]
    view: ViewOptions,
    #[command(flatten)]
    #[serde(flatten)]
    light: LightOptions,
    #[command(flatten)]
    #[serde(flatten)]
    detector: DetectorOptions,
}

#[derive(Clone, Copy, Debug, clap::Args, serde::Serialize)]
#[command(next_help_heading = "The detector")]
struct DetectorOptions {
    /// Standard deviation of a Gaussian point-spread function, 0 to 30 pixels
    #[arg(long, value_name = "SIGMA", default_value_t = 0.0)]
    psf: f64,
    /// Add shot noise, as if a pixel of brightness 1 gathered this many electrons
    #[arg(long, value_name = "N")]
    electrons: Option<f64>,
    /// Standard deviation of the read noise
    #[arg(long, value_name = "ELECTRONS", default_value_t = 0.0)]
    read_noise: f64,
    /// Any whole number; each gives other noise on the same body [default: the seed]
    #[arg(long, value_name = "N")]
    noise_seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum OutlineName {
    /// The solid body's true outline
    Surface,
    /// The equator's profile, which has exactly the rms and no offset
    Limb,
}

impl Body {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let pictures = ImageFormat::ALL.map(|(extension, format)| (extension, Some(format)));
        let curve = self.views.as_ref().map(|_| ("csv", None));
        let format = self.output.format(&pictures.into_iter().chain(curve).collect::<Vec<_>>())?;
        let mut body = self.clone();
        if let Some(preset) = self.preset {
            preset.fill_in(&mut body, typed);
        }
        let views = body.views(typed)?;
        let is_turned = views.iter().any(ViewOptions::is_turned);
        body.shape.settle(typed, is_turned)?;
        body.refuse_misfits(typed, &views)?;

        let DetectorOptions { electrons, read_noise, .. } = body.detector;
        let sensor = electrons.map(|electrons| Sensor::new(electrons, read_noise)).transpose()?;
        let frames = Frames { body: &body, views: &views, format, sensor };
        console.with_progress("Drawing", self.views.as_ref().map(|_| views.len()), |progress| {
            frames.write(progress)
        })
    }

    fn views(&self, typed: &Typed) -> Result<Vec<ViewOptions>, Failure> {
        let mut view = self.view;
        // Nobody expects a real planet to be seen from its pole.
        if self.shape.has_map() {
            view.sub_observer.get_or_insert([0.0; 2]);
        }
        let views = match &self.views {
            Some(path) => views_file::read(path, view, typed)?,
            None => vec![view.with_lens(view.distance)],
        };
        let has_sub_solar = views.iter().all(|view| view.sub_solar.is_some());
        typed.refuse_if(has_sub_solar, &["--phase", "--sun-angle"], "with a sub-solar point")?;
        Ok(views)
    }

    fn refuse_misfits(&self, typed: &Typed, views: &[ViewOptions]) -> Result<(), Failure> {
        self.light.refuse_idle_options(typed)?;
        let is_noiseless = self.detector.electrons.is_none();
        typed.refuse_if(is_noiseless, &["--read-noise", "--noise-seed"], "without --electrons")?;
        if self.outline == OutlineName::Limb {
            let is_plain = views.iter().all(|view| !view.is_turned() && view.distance.is_none());
            if !is_plain || self.shape.field.whole_surface || self.shape.maria > 0.0 {
                return Err(Failure::Usage(
                    "--outline limb needs the rms on the limb of a body seen from far over its pole; \
                     leave out --whole-surface, --distance, --maria, a preset, a map and any attitude"
                        .into(),
                ));
            }
        }
        let mut inputs =
            [&self.views, &self.shape.dem, &self.shape.albedo_map].into_iter().flatten();
        inputs.try_for_each(|input| self.output.require_apart_from(input))
    }

    fn scene(&self, shape: &Shape, view: &ViewOptions) -> Result<BodyScene, Failure> {
        let camera = view.camera()?;
        let scene = BodyScene::of(shape, self.light.lighting(view.toward_sun(&camera)?), camera)?;
        Ok(if self.outline == OutlineName::Limb { scene.trimmed_to_limb()? } else { scene })
    }
}
