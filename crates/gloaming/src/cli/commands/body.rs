use std::path::{Path, PathBuf};

use dem_grid::write::{Finished, Format, Pixel, Staged};
use serde_json::json;
use spectral_relief::SphereSettings;

use super::relief::FieldOptions;
use crate::body::{BodyScene, BodySettings, Law, Outline, Surge};
use crate::cli::failure::{Failure, InFile};
use crate::cli::output::{ImageFormat, Output, write_grey, write_pixels};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{memory, values};
use crate::srgb;

/// A moon or an asteroid, with relief that shapes its outline and casts its shadows
///
/// Writes .exr or .npy (linear; ground that faces both sun and observer is 1), or .png (16-bit sRGB,
/// exposed so that the brightest ground is white). x is right, y up and z toward the observer.
#[derive(Debug, clap::Args, serde::Serialize)]
#[command(after_help = "Example:\n  gloaming body --phase 90 --spectrum power-law -o moon.png")]
pub struct Body {
    #[command(flatten)]
    #[serde(skip)]
    output: Output,
    /// Pixels, up to 16384 each way [default: large enough for the body]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::shape)]
    #[serde(skip)]
    size: Option<(usize, usize)>,
    /// Radius in pixels, 1 to 8000; or the semi-axes along x, y and z
    #[arg(long, value_name = "R|A,B,C", default_value = "250", value_parser = values::one_or_each::<3>)]
    radius: [f64; 3],
    /// The body's centre, in pixels right of and down from the top left corner [default: the middle]
    #[arg(long, value_name = "X,Y", value_parser = values::one_or_each::<2>)]
    #[serde(skip)]
    center: Option<[f64; 2]>,
    /// The angle between the sun and the observer, 0 to 180 degrees
    #[arg(long, value_name = "DEGREES", default_value_t = BodySettings::default().phase_deg)]
    phase: f64,
    /// Which side the sun is on, in degrees clockwise from up
    #[arg(long, value_name = "DEGREES", default_value_t = BodySettings::default().sun_angle_deg)]
    sun_angle: f64,
    /// The sun's diameter, 0 to 30 degrees; 0 makes hard shadows
    #[arg(long, value_name = "DEGREES", default_value_t = BodySettings::default().sun_diameter_deg)]
    sun_diameter: f64,
    #[command(flatten)]
    #[serde(flatten)]
    field: FieldOptions,
    /// Craters to add to the relief, up to 1000000; they change its statistics
    #[arg(long, value_name = "N", default_value_t = 0)]
    craters: u32,
    /// Standard deviation of the light and dark ground, 0 to 1; it has the relief's kind of spectrum
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    albedo_rms: f64,
    /// Its correlation length, 0.112 to 180 degrees of arc
    #[arg(long, value_name = "DEGREES", default_value_t = SphereSettings::default().correlation_deg)]
    albedo_correlation: f64,
    /// How the ground reflects
    #[arg(long, default_value = "lambert")]
    law: LawName,
    /// The exponent k of the Minnaert law, 0 to 2
    #[arg(long, value_name = "K", default_value_t = 0.7)]
    minnaert_exponent: f64,
    /// The share of Lommel-Seeliger in the lunar-Lambert law, 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.6)]
    lunar_weight: f64,
    /// The opposition surge: how much brighter the body is at phase 0, 0 to 10
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    surge: f64,
    /// The phase at which half of the surge is left, 0.01 to 90 degrees
    #[arg(long, value_name = "DEGREES", default_value_t = 6.0)]
    surge_width: f64,
    /// Where the body ends
    #[arg(long, default_value = "surface")]
    outline: OutlineName,
    /// A folder for point.npy, sunlit.npy and truth.json
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    truth: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum LawName {
    /// Matt paint, and bright ice
    Lambert,
    /// Dark dust; the full disc is evenly bright
    LommelSeeliger,
    /// A power of both cosines
    Minnaert,
    /// A blend of the first two, like the Moon
    LunarLambert,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum OutlineName {
    /// The solid body's true outline
    Surface,
    /// The equator's profile, which has exactly the rms and no offset
    Limb,
}

/// The space around a body whose picture is sized to fit.
const MARGIN_PX: f64 = 4.0;

impl Body {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let format = self.output.format(&ImageFormat::ALL)?;
        self.refuse_idle_options(typed)?;
        let settings = self.settings()?;
        let truth_files = self.truth.as_deref().map(stage_truth).transpose()?;
        let file = Staged::create(&self.output.path)?;
        console.with_progress("Drawing", None, |_| {
            let largest = self.radius.into_iter().fold(0.0, f64::max).min(2000.0) as usize;
            memory::require(if self.craters > 0 { 400 } else { 160 }, (largest, largest))?;
            let scene = BodyScene::new(self.field.seed, settings)?;
            let (center, shape) = self.frame(&scene)?;
            memory::require(if self.truth.is_some() { 40 } else { 8 }, shape)?;
            let mut picture = scene.draw(center, shape)?;
            let truth = truth_files.map(|files| self.write_truth(files, &scene, center, shape));
            let truth = truth.transpose()?;
            if format == ImageFormat::Png {
                let white = white_level(&picture);
                picture.par_mapv_inplace(|brightness| srgb::encode(brightness / white));
            }
            // No file is replaced until all are whole, so a picture never gets another's truth.
            let picture = write_grey(file, format, &picture, [0.0, 1.0])?;
            Ok(truth.into_iter().flatten().chain([picture]).try_for_each(Finished::commit)?)
        })
    }

    fn refuse_idle_options(&self, typed: &Typed) -> Result<(), Failure> {
        self.field.refuse_idle_options(typed)?;
        let is_not = |law| self.law != law;
        typed.refuse_if(
            is_not(LawName::Minnaert),
            &["--minnaert-exponent"],
            "without --law minnaert",
        )?;
        typed.refuse_if(
            is_not(LawName::LunarLambert),
            &["--lunar-weight"],
            "without --law lunar-lambert",
        )?;
        typed.refuse_if(self.surge == 0.0, &["--surge-width"], "without --surge")?;
        typed.refuse_if(self.albedo_rms == 0.0, &["--albedo-correlation"], "without --albedo-rms")
    }

    fn settings(&self) -> Result<BodySettings, Failure> {
        let relief = self.field.sphere()?;
        Ok(BodySettings {
            semi_axes_px: self.radius,
            relief,
            albedo: SphereSettings {
                rms: self.albedo_rms,
                correlation_deg: self.albedo_correlation,
                ..relief
            },
            craters: self.craters,
            phase_deg: self.phase,
            sun_angle_deg: self.sun_angle,
            sun_diameter_deg: self.sun_diameter,
            law: match self.law {
                LawName::Lambert => Law::Lambert,
                LawName::LommelSeeliger => Law::LommelSeeliger,
                LawName::Minnaert => Law::Minnaert { exponent: self.minnaert_exponent },
                LawName::LunarLambert => Law::LunarLambert { weight: self.lunar_weight },
            },
            surge: Some(Surge { amplitude: self.surge, width_deg: self.surge_width }),
            outline: if self.outline == OutlineName::Limb {
                Outline::Limb
            } else {
                Outline::Surface
            },
        })
    }

    fn frame(&self, scene: &BodyScene) -> Result<([f64; 2], (usize, usize)), Failure> {
        let fitting = |axis: usize| {
            let half = (scene.extent_px()[axis] + MARGIN_PX).ceil();
            (half + self.center.map_or(half, |center| center[axis].max(half))).ceil() as usize
        };
        let (rows, columns) = self.size.unwrap_or((fitting(1), fitting(0)));
        let side = rows.max(columns) as f64;
        crate::error::require(
            side <= 16384.0,
            "the picture's side",
            side,
            "at most 16384; give --size",
        )?;
        Ok((self.center.unwrap_or([columns, rows].map(|side| 0.5 * side as f64)), (rows, columns)))
    }

    fn write_truth(
        &self,
        [points, sunlit, summary]: [Staged; 3],
        scene: &BodyScene,
        center: [f64; 2],
        shape: (usize, usize),
    ) -> Result<[Finished; 3], Failure> {
        let (truth, outline, settings) =
            (scene.truth(center, shape)?, scene.outline(), self.settings()?);
        let points = write_pixels(points, Format::Npy, Pixel::FloatTriple, &truth.point)?;
        let sunlit = write_pixels(sunlit, Format::Npy, Pixel::Float, &truth.sunlit)?;
        let mut inputs = json!(self);
        inputs["size"] = json!([shape.1, shape.0]);
        inputs["center"] = json!(center);
        inputs["correlation"] = json!(settings.relief.correlation_deg);
        let [right, up] = outline.offset_px;
        let document = json!({
            "inputs": inputs,
            "toward_sun": settings.toward_sun(),
            "outline": { "center": [center[0] + right, center[1] - up], "radii": outline.radii_px, "rms": outline.rms },
        });
        let summary =
            summary.write_with(|file| Ok(serde_json::to_writer_pretty(file, &document)?))?;
        Ok([points, sunlit, summary])
    }
}

fn stage_truth(folder: &Path) -> Result<[Staged; 3], Failure> {
    std::fs::create_dir_all(folder).in_file(folder)?;
    let create = |name| Staged::create(&folder.join(name));
    Ok([create("point.npy")?, create("sunlit.npy")?, create("truth.json")?])
}

/// A little over all but the brightest five-hundredth of the lit pixels, so that a few glints do not
/// darken the rest.
fn white_level(picture: &ndarray::Array2<f32>) -> f32 {
    let mut lit: Vec<f32> =
        picture.iter().copied().filter(|&brightness| brightness > 0.0).collect();
    let rank = lit.len() - lit.len() / 500;
    if rank == 0 { 1.0 } else { 1.1 * *lit.select_nth_unstable_by(rank - 1, f32::total_cmp).1 }
}
