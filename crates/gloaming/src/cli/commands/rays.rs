use dem_grid::write::{self, Pixel, Staged};
use sea_rays::{Settings, Shaft, Water, WaterType};
use serde_json::json;

use crate::cli::failure::Failure;
use crate::cli::output::apng::Animation;
use crate::cli::output::{Output, rays_svg, write_pixels, write_png};
use crate::cli::progress::Console;
use crate::cli::typed::Typed;
use crate::cli::{memory, values};

/// Shafts of sunlight under water
///
/// Writes .png, .apng (a seamless loop), .svg (small, and moving if it has a --loop), .npy (the
/// shafts' light alone) or .json (each shaft's x, span and reach in pixels, tilt in radians, and glow).
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gloaming rays --size 3840x2160 --water II -o wallpaper.png")]
pub struct Rays {
    #[command(flatten)]
    output: Output,
    /// Pixels, up to 16384 each way [default: 1920x1080, or 640x360 for an .apng]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::shape)]
    size: Option<(usize, usize)>,
    /// Any whole number; each gives another scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Shafts, 0 to 1000
    #[arg(long, value_name = "N", default_value_t = Settings::default().count)]
    count: usize,
    /// The moment shown, or an animation's first
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = values::number)]
    time: f64,
    /// Make the scene repeat after this long, and an .svg move [default: 12 for an .apng]
    #[arg(long = "loop", value_name = "SECONDS")]
    loop_seconds: Option<f64>,
    /// Frames a second of an .apng, 1 to 60
    #[arg(long, value_name = "HERTZ", default_value_t = 10.0)]
    rate: f64,
    /// Jerlov's type of water: I, IA, IB, II or III for oceans; 1C, 3C, 5C, 7C or 9C for coasts
    #[arg(long, value_name = "TYPE", default_value = "IB", value_parser = water_type)]
    water: WaterType,
    /// The depth at the bottom of the picture, 0 to 11000 metres
    #[arg(long, value_name = "METRES", default_value_t = Water::default().depth_m)]
    depth: f32,
    /// The sun's angle from overhead, -90 to 90 degrees, which sets the shafts' tilt; positive is to
    /// the left [default: about 12]
    #[arg(long, value_name = "DEGREES")]
    sun_zenith: Option<f32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Apng,
    Svg,
    Npy,
    Json,
}

const FORMATS: [(&str, Format); 5] = [
    ("png", Format::Png),
    ("apng", Format::Apng),
    ("svg", Format::Svg),
    ("npy", Format::Npy),
    ("json", Format::Json),
];

fn water_type(name: &str) -> Result<WaterType, String> {
    let found = WaterType::ALL.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, kind)| kind).ok_or_else(|| {
        format!("it must be one of {}", WaterType::ALL.map(|(name, _)| name).join(", "))
    })
}

impl Rays {
    pub fn run(&self, typed: &Typed, console: Console) -> Result<(), Failure> {
        let format = self.output.format(&FORMATS)?;
        let is_animated = format == Format::Apng;
        let has_water = !matches!(format, Format::Npy | Format::Json);
        typed.refuse_if(!is_animated, &["--rate"], "on anything but an .apng")?;
        typed.refuse_if(!has_water, &["--water", "--depth"], "on the shafts alone")?;
        let shape = self.size.unwrap_or(if is_animated { (360, 640) } else { (1080, 1920) });
        let usual = Settings::default();
        let settings = Settings {
            count: self.count,
            tilt_rad: self.sun_zenith.map_or(Ok(usual.tilt_rad), sea_rays::tilt_for_sun)?,
            loop_seconds: self.loop_seconds.or(is_animated.then_some(12.0)),
            water: Some(Water { kind: self.water, depth_m: self.depth }),
            ..usual
        };
        let mut rays = sea_rays::Rays::new(self.seed, settings, [shape.1 as f32, shape.0 as f32])?;
        rays.seek(self.time);
        if !matches!(format, Format::Svg | Format::Json) {
            memory::require(7, shape)?;
        }
        let file = Staged::create(&self.output.path)?;
        let finished = match format {
            Format::Apng => {
                let length = settings.loop_seconds.unwrap_or_default();
                let animation = Animation::new(shape, length, self.rate)?;
                animation.write(file, false, console, rays, |rays, since, rgba| {
                    rays.seek(self.time + since);
                    rays.scene_into(rgba, shape)
                })?
            }
            Format::Png => console
                .with_progress("Drawing", None, |_| write_png(file, &rays.scene(shape)?, false))?,
            Format::Npy => {
                write_pixels(file, write::Format::Npy, Pixel::Float, &rays.draw(shape)?)?
            }
            Format::Svg => file.write_text(&rays_svg::draw(&rays))?,
            Format::Json => file.write_text(&shafts_as_json(&rays))?,
        };
        Ok(finished.commit()?)
    }
}

fn shafts_as_json(rays: &sea_rays::Rays) -> String {
    let object = |Shaft { x, span, reach, tilt, glow, .. }| json!({ "x": x, "span": span, "reach": reach, "tilt": tilt, "glow": glow });
    let shafts: Vec<_> = rays.shafts().map(object).collect();
    format!("{:#}\n", json!({ "shafts": shafts }))
}
